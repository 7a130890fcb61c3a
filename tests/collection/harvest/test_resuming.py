import json
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import pytest
from support.sites import files_in, league_page, rows_of, shop_page, write_pages

import pagegrain as pg

SAMPLE = Path(__file__).parents[2] / "samples" / "harvest-state-1.json"
KILLED_RUN = """
import os, signal, sys
import pagegrain as pg

archive, out, fatal_step = sys.argv[1:]

def die(step, done, total):
    if step == fatal_step and done:
        os.kill(os.getpid(), signal.SIGKILL)

pg.harvest(archive, output=out, workers=2, progress=die)
"""


class StoppedError(Exception):
    pass


def stop_before_writing(step, done, total):
    if step == "Writing tables":
        raise StoppedError


def test_killed_in_every_step_it_goes_on_and_gives_the_same_files(long_crawl, tmp_path):
    archive, expected = long_crawl
    work = tmp_path / ".pagegrain" / "work"
    written = {}
    for step in (
        "Indexing archives",
        "Sorting pages",
        "Learning templates",
        "Reading pages",
        "Writing tables",
    ):
        killed = subprocess.run(
            [sys.executable, "-c", KILLED_RUN, archive, tmp_path, step], capture_output=True
        )
        assert killed.returncode == -signal.SIGKILL

        now = {path.name: path.stat().st_mtime_ns for path in work.glob("*.json")}
        assert written.items() <= now.items()  # Nothing that was done is done again.
        assert now
        written = now
    (tmp_path / "tables" / ".01-league.example.csv.0123abcd.part").write_text("half a ta")

    pg.harvest(archive, output=tmp_path, workers=2)

    assert files_in(tmp_path) == expected


def test_pages_that_changed_between_two_runs_are_read_again(tmp_path):
    pages = write_pages(tmp_path / "pages", {"1.html": shop_page(1), "2.html": shop_page(2)})
    with pytest.raises(StoppedError):
        pg.harvest(pages, output=tmp_path / "out", workers=1, progress=stop_before_writing)
    write_pages(pages, {"2.html": shop_page(2, records=9)})

    [group] = pg.harvest(pages, output=tmp_path / "out", workers=1).groups

    assert len(rows_of(group.table)) == 15


def test_a_new_run_replaces_what_an_earlier_one_wrote_and_nothing_else(tmp_path):
    out = tmp_path / "out"  # inside the source, where its overview must not be taken for a page
    write_pages(tmp_path, {"1.html": league_page(1)})
    write_pages(out / "tables", {"01-shop.example.csv": "stale", "mine.csv": "kept"})
    shutil.copy(SAMPLE, write_pages(out / ".pagegrain", {}) / "state.json")

    result = pg.harvest(tmp_path, output=out, workers=1)

    assert {path.name for path in (out / "tables").iterdir()} == {
        Path(result.groups[0].table).name,
        "mine.csv",
    }
    assert len(rows_of(result.manifest)) == 1
    assert (
        json.loads((out / ".pagegrain/state.json").read_text()).keys()
        == json.loads(SAMPLE.read_text()).keys()
    )


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        (
            ".pagegrain/state.json",
            SAMPLE.read_text().replace('"version": 1', '"version": 2'),
            "Upgrade pagegrain",
        ),
        (".pagegrain/state.json", SAMPLE.read_text().replace("tables/", "../"), "is damaged"),
        (".pagegrain/state.json", "{", "is damaged"),
        ("manifest.csv", "mine", "no harvest wrote it"),
    ],
    ids=["newer", "outside", "broken", "foreign"],
)
def test_a_folder_that_is_not_understood_is_left_alone(tmp_path, name, content, message):
    path = tmp_path / "out" / name
    write_pages(path.parent, {path.name: content})

    with pytest.raises(pg.PagegrainError, match=message):
        pg.harvest(write_pages(tmp_path / "pages", {"1.html": shop_page(1)}), output=tmp_path / "out")
    assert path.read_text() == content


def test_a_second_run_into_the_same_folder_is_turned_away(tmp_path):
    pages = write_pages(tmp_path / "pages", {"1.html": shop_page(1)})

    with pytest.raises(pg.OutputError, match="Another harvest is writing"):
        pg.harvest(
            pages, output=tmp_path / "out", progress=lambda *_: pg.harvest(pages, output=tmp_path / "out")
        )
