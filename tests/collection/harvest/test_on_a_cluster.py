import socket

import pytest
from support.dask_cluster import dask_cluster
from support.sites import files_in

import pagegrain as pg
from pagegrain.collection import workers


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    with dask_cluster(tmp_path_factory.mktemp("cluster")) as running:
        yield running


def test_a_cluster_that_loses_a_worker_gives_the_tables_of_a_local_run(long_crawl, cluster, tmp_path):
    archive, expected = long_crawl

    def kill_a_worker(step, done, total):
        if step == "Sorting pages" and 0 < done < total:
            cluster.workers[0].kill()

    pg.harvest(archive.as_uri(), output=tmp_path.as_uri(), scheduler=cluster.address, progress=kill_a_worker)

    assert cluster.workers[0].poll() is not None
    # Only the name of the source differs, and a lock is for local folders.
    files = {name: content.replace(b"file://", b"") for name, content in files_in(tmp_path).items()}
    assert files | {".pagegrain/lock": b""} == expected


def test_an_output_that_the_workers_cannot_see_is_an_error(long_crawl, cluster):
    with pytest.raises(pg.OutputError, match="A worker cannot see"):
        pg.harvest(long_crawl[0], output="memory://only-in-this-process", scheduler=cluster.address)


def test_a_cluster_without_workers_and_then_without_its_scheduler_says_so(long_crawl, tmp_path):
    with (
        dask_cluster(tmp_path, workers=0) as empty,
        pytest.warns(UserWarning, match="no workers yet"),
        pytest.raises(pg.InputError, match="Lost the Dask scheduler"),
    ):
        pg.harvest(
            long_crawl[0],
            output=tmp_path / "out",
            scheduler=empty.address,
            progress=lambda *_: empty.scheduler.kill(),
        )


def test_a_scheduler_that_does_not_answer_is_an_error(long_crawl, tmp_path, monkeypatch):
    monkeypatch.setattr(workers, "SECONDS_TO_CONNECT", 0.2)
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        with pytest.raises(pg.InputError, match="No Dask scheduler answers"):
            pg.harvest(long_crawl[0], output=tmp_path, scheduler=f"tcp://127.0.0.1:{unused.getsockname()[1]}")
