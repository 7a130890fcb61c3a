import json
from pathlib import Path

import pytest
from click.testing import CliRunner
from support.looks import browser, drawn
from support.server import Reply
from support.warcs import compressed, response

import pagegrain as pg
from pagegrain.cli.look_options import Drawing
from pagegrain.cli.main import main
from pagegrain.collection.capturing import Task
from pagegrain.collection.versions import Version, paired

HOSTILE = "<img id=injected>"


@pytest.fixture(autouse=True)
def _one_browser(tmp_path, monkeypatch):
    """Starting Chromium takes longer than all else that these commands do."""
    monkeypatch.chdir(tmp_path)
    shared = browser()
    monkeypatch.setattr(Drawing, "browser", lambda *_: shared)
    monkeypatch.setattr(pg.Browser, "__exit__", lambda *_: None)


def run(line):
    return CliRunner().invoke(main, [*line.split(), "--no-javascript"], catch_exceptions=False)


def site(price="$34", year="2025", extra=""):
    def page(body):
        links = '<link rel=stylesheet href="/s.css"><a href="shop/">Shop</a> <a href="#top">Top</a>'
        return f"{links}{body}<p>© {year}"

    return {
        "index.html": page("<p>Welcome <p class=clock>" + price),
        "shop/index.html": page(f"<p>Kettle {price}<p>Jug {price}0{extra}"),
        "about.html": page("<p>About us"),
        "s.css": "p { margin: 30px }",
    }


def folder(name, files):
    for path, content in files.items():
        Path(name, path).parent.mkdir(parents=True, exist_ok=True)
        Path(name, path).write_text(f"\ufeff{content}", "utf-8")


def kind_of(path):
    return "text/css" if path.endswith("css") else "text/html; charset=utf-8"


def test_two_pages_give_their_changes_and_a_status():
    folder(".", {"a.html": "<a href=#top>Up</a><p>Only $34", "b.html": "<a href=#top>Up</a><p>Only $84"})

    changed, ignored = run("changes a.html b.html"), run("changes a.html b.html --ignore p")

    assert (changed.exit_code, changed.stdout) == (1, "text: “$34” → “$84” after “Only”\n")
    assert (ignored.exit_code, ignored.stdout, ignored.stderr) == (0, "", "Nothing changed.\n")


def test_folders_are_paired_by_path_and_what_all_pages_share_is_told_once():
    folder("old", site() | {"gone.html": "<p>Gone"})
    folder("new", site("$84", "2026", " &lt;img id=injected>") | {"jobs.html": "<p>Jobs"})

    result = run("changes old new --workers 1 --report report.html")

    assert result.exit_code == 1
    assert [line for line in result.stdout.splitlines() if not line.startswith(" ")] == [
        "On 3 pages, such as shop/index.html",
        "shop/index.html",
        "index.html",
        "jobs.html is new",
        "gone.html is gone",
    ]
    assert "3 of 3 pages changed, 1 new, 1 gone." in result.stderr
    report = Path("report.html").read_text("utf-8")
    assert (report.count("<image"), HOSTILE in report, "&lt;img id=injected" in report) == (8, False, True)


def test_an_archive_of_a_site_is_no_change_from_its_files():
    folder("files", site())
    records = (
        response(
            f"https://a.example/{path.removesuffix('index.html')}", content, {"Content-Type": kind_of(path)}
        )
        for path, content in site().items()
    )
    Path("site.warc.gz").write_bytes(compressed(records))

    result = run("changes site.warc.gz files --json --workers 1")

    assert (result.exit_code, json.loads(result.stdout)["unchanged"]) == (
        0,
        ["about.html", "index.html", "shop/index.html"],
    )


def test_live_sites_are_followed_by_their_links_as_robots_allow(server, other):
    for host, files in ((server, site()), (other, site("$84"))):
        for path, content in files.items():
            host.routes[f"/{path.removesuffix('index.html')}"] = Reply(content, content_type=kind_of(path))
        host.routes["/"] = '<a href="shop/">Shop</a><a href="jobs">Jobs</a><a href="secret">Secret</a>'
        host.routes["/robots.txt"] = Reply("User-agent: *\nDisallow: /secret", content_type="text/plain")
    other.routes["/jobs"] = "<p>Jobs"

    result = run(f"changes {server.url('/')} {other.url('/')} --site --delay 0 --json --workers 1")

    found = json.loads(result.stdout)
    assert (result.exit_code, found["unchanged"], found["added"], found["removed"]) == (1, [""], ["jobs"], [])
    assert [(page["path"], [change["after"] for change in page["changes"]]) for page in found["changed"]] == [
        ("shop/", ["Kettle $84", "Jug $840"])
    ]
    assert ("/secret" in server.paths, "/s.css" in server.paths) == (False, True)


def test_a_page_that_cannot_be_drawn_is_an_error_and_no_plain_no():
    folder("old", {"a.html": "<p>A"})
    folder("new", {"a.html": "%PDF-1.4"})

    assert run("changes old new").exit_code == run("changes old/a.html none.html").exit_code == 2


def test_paths_are_paired_exactly_before_they_are_paired_loosely():
    old, new = (
        Version("", {path: Task(path) for path in paths}, False)
        for paths in (
            ["a.html", "a/index.html", "b.snapshot", "reindex.html"],
            ["a/", "a.html", "b.html", "re"],
        )
    )

    assert [(pair.old and pair.old.name, pair.new and pair.new.name) for pair in paired(old, new)] == [
        ("a.html", "a.html"),
        ("a/index.html", "a/"),
        ("b.snapshot", "b.html"),
        (None, "re"),
        ("reindex.html", None),
    ]


def test_compare_at_threshold_1_fails_for_a_change_that_the_score_does_not_see():
    for name in "ab":
        drawn(f'<h1>Fees</h1><a href="https://{name}.example/">Pay</a>').save(f"{name}.snapshot")

    statuses = [run(f"compare a.snapshot {name}.snapshot --threshold 1").exit_code for name in "ab"]

    assert statuses == [0, 1]


def test_a_report_that_cannot_be_written_is_refused_before_any_page_is_read(tmp_path):
    result = CliRunner().invoke(main, ["changes", "old", "new", "--report", str(tmp_path / "no" / "r.html")])

    assert (result.exit_code, "missing or read-only" in result.stderr) == (2, True)
