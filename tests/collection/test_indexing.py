import shutil
import sqlite3
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import replace
from io import BytesIO
from pathlib import Path
from random import Random

import fsspec
import pytest
from PIL import Image
from support.dask_cluster import dask_cluster
from support.looks import EXAMPLES, SAMPLES, article, browser, example, page
from support.sign_ins import as_page, screen_of

import pagegrain as pg


def query(database, statement):
    with closing(sqlite3.connect(database)) as connection, connection:
        return connection.execute(statement).fetchall()


def nearest(database, snapshot):
    (match,) = pg.search(database, snapshot, limit=1)
    return match.source, match.comparison.score


@pytest.fixture
def database(tmp_path):
    return tmp_path / "pages.db"


def test_adding_a_page_again_updates_it(database, tmp_path):
    pg.index(database, article("home"), article("news", design=1))

    result = pg.index(database, article("home", design=2))

    assert (result.added, result.updated, result.total) == (0, 1, 2)
    assert nearest(database, article("query", design=2)) == ("home", 1)
    (tmp_path / "out").write_bytes(query(database, "SELECT snapshot FROM pages WHERE source = 'home'")[0][0])
    assert pg.Snapshot.load(tmp_path / "out") == article("home", design=2)


def test_a_folder_is_drawn_on_several_processes_and_a_bad_page_ends_nothing(database, tmp_path):
    site = tmp_path / "site"
    (site / "deep").mkdir(parents=True)
    (site / "site.css").write_text("p { font-size: 40px }")
    (site / "deep/story.html").write_text('<link rel="stylesheet" href="../site.css"><p>Story')
    (site / "bare.html").write_text('<link rel="stylesheet" href="gone.css"><p>Bare')
    (site / "empty.html").touch()

    result = pg.index(database, site, site / "bare.html", browser=browser(), workers=2)

    assert (result.added, result.updated, list(result.failed)) == (2, 0, [str(site / "empty.html")])
    assert result.missing == {str(site / "bare.html"): ("/gone.css",)}


def test_two_writers_at_once_lose_nothing(database):
    batches = [[article(f"{writer}{n}", topic=f"{writer}{n}") for n in range(15)] for writer in "ab"]

    with ThreadPoolExecutor() as threads:
        list(threads.map(lambda batch: pg.index(database, batch, workers=1), batches))

    assert query(database, "SELECT count(*) FROM pages") == [(30,)]
    assert [nearest(database, batch[-1]) for batch in batches] == [("a14", 1), ("b14", 1)]


def test_a_run_that_dies_between_a_page_and_its_signature_leaves_a_sound_index(database):
    script = f"""
import os, sqlite3, pagegrain as pg
from support.looks import article

class Dying(sqlite3.Connection):
    def blobopen(self, *where):
        self.execute("PRAGMA cache_size = 1")  # so that the half-done work reaches the file
        self.execute("UPDATE signatures SET bits = randomblob(length(bits))")
        os._exit(9)

connect = sqlite3.connect
sqlite3.connect = lambda *arguments, **options: connect(*arguments, **options, factory=Dying)
pg.index({str(database)!r}, article("second", design=1))
"""
    pg.index(database, article("first"))
    before = query(database, "SELECT * FROM signatures")

    assert subprocess.run([sys.executable, "-c", script], cwd=Path(__file__).parents[1]).returncode == 9

    assert [match.source for match in pg.search(database, article("query"))] == ["first"]
    assert query(database, "SELECT * FROM signatures") == before
    assert pg.index(database, article("second", design=1)).total == 2


def test_a_cluster_that_loses_a_worker_gives_the_index_of_a_local_run(database, tmp_path):
    pages = [article(f"page {n}", n % 3, f"topic{n}") for n in range(20)]
    pg.index(tmp_path / "local.db", pages, workers=1)

    with dask_cluster(tmp_path) as cluster:
        result = pg.index(
            database,
            pages,
            EXAMPLES / "bank.html",
            browser=browser(),
            scheduler=cluster.address,
            progress=lambda step, done, total: done == 2 and cluster.workers[0].kill(),
        )

    assert (result.added, result.failed) == (21, {})
    assert query(database, "SELECT * FROM pages LIMIT 20") == query(
        tmp_path / "local.db", "SELECT * FROM pages"
    )
    assert nearest(database, example("bank")) == (str(EXAMPLES.resolve() / "bank.html"), 1)


def test_pages_and_the_index_can_lie_where_fsspec_reaches(tmp_path):
    store = f"memory://{tmp_path.name}"
    for name in ("bank.html", "bank.css", "hills.svg"):
        fsspec.filesystem("memory").pipe(f"{store}/site/{name}", (EXAMPLES / name).read_bytes())

    pg.index(f"{store}/pages.db", f"{store}/site", browser=browser())

    assert nearest(f"{store}/pages.db", example("bank")) == (f"{store}/site/bank.html", 1)


@pytest.mark.parametrize("version", [1, 2])
def test_each_version_still_matches_what_is_measured_today(database, version):
    """A change to the features or the signature needs a new version, and a way up from this one."""
    shutil.copy(SAMPLES / f"looks-{version}.db", database)
    snapshot = pg.Snapshot.load(SAMPLES / "looks-1.snapshot")
    ((before,),) = query(database, "SELECT bits FROM signatures")

    assert nearest(database, snapshot) == ("bank.html", pytest.approx(1, abs=0.001))
    pg.index(database, snapshot)
    ((after,),) = query(database, "SELECT bits FROM signatures")
    assert (int.from_bytes(before) ^ int.from_bytes(after)).bit_count() <= 2  # Rounding may tip a bit.


@pytest.mark.parametrize("version", [1, 2])
def test_a_picture_finds_a_page_of_each_version_before_and_after_more_are_added(database, version):
    shutil.copy(SAMPLES / f"looks-{version}.db", database)
    snapshot = pg.Snapshot.load(SAMPLES / "looks-1.snapshot")
    picture = as_page(screen_of(snapshot), viewport=snapshot.viewport)

    before = nearest(database, picture)
    assert query(database, "PRAGMA user_version") == [(version,)]
    pg.index(database, page(viewport=snapshot.viewport))

    assert nearest(database, picture) == before == ("bank.html", pytest.approx(1, abs=0.05))
    assert query(database, "PRAGMA user_version") == [(2,)]
    assert pg.cluster(database, picture, workers=1).groups == [["bank.html", "shot.jpg"], ["page"]]


def test_a_stored_snapshot_keeps_every_box_and_the_first_screen(database, tmp_path):
    noise = Image.frombytes("L", (360, 1125), Random(1).randbytes(360 * 1125))
    long = replace(article("long", paragraphs=50), screenshot=as_page(noise).screenshot)

    pg.index(database, long)

    (tmp_path / "out").write_bytes(query(database, "SELECT snapshot FROM pages")[0][0])
    stored = pg.Snapshot.load(tmp_path / "out")
    assert (stored.boxes, Image.open(BytesIO(stored.screenshot)).size) == (long.boxes, (1440, 900))


def test_a_damaged_index_is_an_error_that_says_so(database):
    random, sound = Random(1), (SAMPLES / "looks-2.db").read_bytes()
    snapshot = pg.Snapshot.load(SAMPLES / "looks-1.snapshot")
    picture = as_page(screen_of(snapshot), viewport=snapshot.viewport)
    for table, column in (("pages", "look"), ("pages", "snapshot"), ("pictures", "signature")):
        for damage in ("x''", "'text'", f"substr({column}, 1, {random.randrange(1, 60)})"):
            database.write_bytes(sound)
            query(database, f"UPDATE {table} SET {column} = {damage}")
            with pytest.raises(pg.InputError, match="damaged"):
                [match.comparison.evidence for match in pg.search(database, picture)]


def test_a_newer_version_another_database_and_another_viewport_are_refused(database, tmp_path):
    pg.index(database, article("home"))
    with pytest.raises(pg.InputError, match="drawn at 1440x900, and page at 400x700"):
        pg.index(database, page(viewport=(400, 700)))

    query(database, "PRAGMA user_version = 3")
    with pytest.raises(pg.InputError, match=r"version 3.*Upgrade"):
        pg.index(database, article("home"))

    query(tmp_path / "other.db", "CREATE TABLE orders (id)")
    with pytest.raises(pg.InputError, match="not an index"):
        pg.index(tmp_path / "other.db", article("home"))
    assert query(tmp_path / "other.db", "SELECT name FROM sqlite_master") == [("orders",)]
