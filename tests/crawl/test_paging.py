"""The ways of paging that need more than a link, and the ends that must not pass for the last page."""

import json
import threading
from pathlib import Path

import pytest
from support.commands import column, run
from support.joinery import NAMES, WALL, card, document, list_page, stock
from support.server import Reply, redirect

import pagegrain as pg
from pagegrain.crawl.series import Series


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def extract(url, *options):
    return run("extract", url, "--delay", "0", *options)


def numbered(server, after, key=lambda number: number):
    server.routes["/n"] = after
    server.routes |= {f"/n?p={key(number)}": list_page(number) for number in (1, 2, 3)}
    return server.url("/n?p={page}")


@pytest.mark.parametrize(
    "after",
    [
        Reply(status=404),
        list_page(3),
        document('<div class="list"></div>'),
        "<h1>Page not found</h1>",
        redirect("/n?p=1"),
    ],
    ids=["missing", "repeated", "empty", "soft 404", "redirected"],
)
def test_an_open_range_ends_where_nothing_new_comes(server, after):
    done = extract(numbered(server, after), "--pages", "1..")

    assert (done.exit_code, column(done.stdout)) == (0, NAMES[:12])
    assert f"Stopped at {server.url('/n?p=4')}" in done.stderr


@pytest.mark.parametrize(
    ("pages", "key", "names"),
    [
        ("2..3", str, NAMES[4:12]),
        ("0..:25", lambda n: 25 * n - 25, NAMES[:12]),
        ("01..02", "{:02}".format, NAMES[:8]),
        ("2..1", str, NAMES[4:8] + NAMES[:4]),
        ("0..9", lambda n: 2 * n, NAMES[:12]),
    ],
)
def test_a_range_has_bounds_steps_and_gaps(server, pages, key, names):
    tables = pg.follow(numbered(server, Reply(status=404), key), pages=pages, delay=0)

    assert [row["title"] for table in tables for row in table] == names


def test_a_range_that_breaks_off_names_its_rest(server):
    done = extract(numbered(server, "<h1>Back soon</h1>"), "--pages", "1..9")

    assert (done.exit_code, column(done.stdout)) == (2, NAMES[:12])
    assert "--pages 4..9" in done.stderr


@pytest.mark.parametrize(
    ("url", "pages", "message"), [("/n", "1..", "Put {page} there"), ("/{page}", "1-3", "Write 1..")]
)
def test_a_range_needs_a_place_and_a_form(server, url, pages, message):
    done = extract(server.url(url), "--pages", pages)

    assert (done.exit_code, message in done.stderr, server.paths) == (2, True, [])


def with_button(number, pages=3):
    return list_page(number) + "<form method=post><button name=go>Next</button></form>" * (number < pages)


@pytest.mark.parametrize("redirects", [False, True])
def test_a_form_whose_server_counts_the_pages_is_read_to_its_end_and_from_the_cache(server, redirects):
    def answer(request):
        number = 1 + sum(earlier.body is not None for earlier in server.requests)
        return redirect("/list", 303) if redirects and request.body else with_button(number)

    server.routes["/list"] = answer

    first = extract(server.url("/list"), "--follow", "--cache", "c.warc.gz")
    asked = len(server.requests)
    again = extract(server.url("/list"), "--follow", "--cache", "c.warc.gz")

    assert (first.exit_code, column(first.stdout)) == (0, NAMES[:12])
    assert (again.stdout, len(server.requests)) == (first.stdout, asked)


def test_load_more_gives_each_row_once(server):
    def answer(request):
        count = int(request.form.get("count", 4))
        button = f"<form method=post><button name=count value={count + 4}>Load more</button></form>"
        return document(f'<div class="list">{"".join(map(card, range(count)))}</div>{button * (count < 12)}')

    server.routes["/list"] = answer

    assert column(extract(server.url("/list"), "--follow").stdout) == NAMES[:12]


@pytest.mark.parametrize(
    ("page", "advice"),
    [(list_page(1) + "<button>Next</button>", "Add --render"), (with_button(1), "gave the same")],
)
def test_a_pager_that_cannot_be_worked_is_an_error_and_keeps_the_rows(server, page, advice):
    server.routes["/list"] = page

    done = extract(server.url("/list"), "--follow")

    assert (done.exit_code, column(done.stdout), advice in done.stderr) == (2, NAMES[:4], True)


def test_a_pager_beyond_the_pages_that_were_asked_for_is_no_error(server):
    server.routes["/list"] = list_page(1) + "<button>Next</button>"

    assert extract(server.url("/list"), "--max-pages", "1").exit_code == 0


def api(server, paging):
    def answer(request):
        start = int(request.query.get("offset") or request.query.get("cursor", "c0")[1:])
        items = [{"id": n, "title": NAMES[n], "price": 20 + n} for n in range(start, min(start + 4, 9))]
        facts, headers = paging(start, start + 4 if start < 8 else None)
        return Reply(json.dumps({"items": items} | facts), headers=headers, content_type="application/json")

    server.routes["/api"] = answer


@pytest.mark.parametrize(
    ("query", "paging"),
    [
        ("", lambda _, on: ({"next": on and f"/api?offset={on}"}, {})),
        ("", lambda _, on: ({"next_cursor": on and f"c{on}"}, {})),
        ("", lambda start, _: ({"offset": start, "total": 9}, {})),
        ("?offset=0", lambda *_: ({}, {})),
        ("", lambda _, on: ({}, {"Link": f"</api?offset={on}>; rel=next"} if on else {})),
    ],
    ids=["link", "cursor", "offset and total", "offset to an empty page", "header"],
)
def test_an_api_is_read_to_its_end(server, query, paging):
    api(server, paging)

    done = extract(server.url(f"/api{query}"), "--follow")

    assert (done.exit_code, column(done.stdout)) == (0, NAMES[:9])


def test_a_cursor_that_is_not_taken_is_an_error_until_its_parameter_is_named(server):
    api(server, lambda _, on: ({"nextToken": on and f"c{on}"}, {}))

    guessed = extract(server.url("/api"), "--follow")
    named = extract(server.url("/api"), "--next", "cursor")

    assert (guessed.exit_code, "--next NAME" in guessed.stderr) == (2, True)
    assert (named.exit_code, column(named.stdout)) == (0, NAMES[:9])


@pytest.mark.parametrize("path", ["/list", "/list?p=2", "/item/5"])
@pytest.mark.parametrize(
    "wall", [WALL, "<title>Just a moment...</title><p>Checking your browser"], ids=["log-in", "block"]
)
def test_a_wall_on_any_page_is_an_error_and_spares_a_good_file(server, path, wall):
    stock(server)
    options = ("--follow", "--details", "-o", "out.csv")
    extract(server.url("/list"), *options)
    good = Path("out.csv").read_bytes()
    server.routes[path] = wall

    done = extract(server.url("/list"), *options)

    assert (done.exit_code, Path("out.csv").read_bytes()) == (2, good)
    assert "looks like a" in done.stderr


def test_a_wall_on_a_detail_page_empties_no_cell_of_a_watch(server):
    stock(server)
    options = ("--follow", "--details", "-o", "watch.db", "--append")
    extract(server.url("/list"), *options)
    good = pg.Table.load("watch.db").rows
    server.routes["/item/5"] = WALL

    done = extract(server.url("/list"), *options)

    assert (done.exit_code, pg.Table.load("watch.db").rows) == (2, good)
    assert "0 new, 0 changed, 12 rows the same" in done.stderr


def test_a_saved_wall_is_a_plain_no():
    done = run("extract", input=WALL)

    assert (done.exit_code, done.stdout, "log-in wall" in done.stderr) == (1, "", True)


def test_a_wall_among_the_inputs_is_not_learned_from(server):
    stock(server)
    server.routes["/wall"] = WALL

    done = extract(server.url("/wall"), server.url("/list"))

    assert (done.exit_code, column(done.stdout)) == (2, NAMES[:4])


def test_a_log_in_box_on_every_page_is_no_wall(server):
    box = '<form><input name="u"><input type="password"></form>'
    stock(server)
    server.routes["/list?p=3"] = document('<div class="list"></div>')
    server.routes |= {path: page + box for path, page in server.routes.items()}

    done = extract(server.url("/list"), "--follow", "--details")

    assert (done.exit_code, column(done.stdout, "Code")) == (0, [f"JN-{n:03}" for n in range(8)])


def test_a_list_below_the_least_confidence_is_a_plain_no():
    doubtful = run("extract", "--min-confidence", "0.5", input=document("<p>About us"))

    assert (doubtful.exit_code, doubtful.stdout) == (1, "")
    assert run("extract", "--min-confidence", "0.5", input=list_page(1)).exit_code == 0


@pytest.mark.parametrize("follows", [False, True])
def test_a_fault_of_our_own_costs_one_page_and_is_called_that(server, monkeypatch, follows):
    def read(series, page, *rest, sound=Series.read):
        return [][0] if page.name.endswith("p=2") else sound(series, page, *rest)

    monkeypatch.setattr(Series, "read", read)
    stock(server)
    rest = ["--follow"] if follows else [server.url("/list?p=2"), server.url("/list?p=3")]

    done = extract(server.url("/list"), *rest)

    assert (done.exit_code, column(done.stdout)) == (2, NAMES[:4] + NAMES[8:12])
    assert f"pagegrain itself failed on {server.url('/list?p=2')} (IndexError" in done.stderr


def test_requests_overlap_and_rows_keep_their_order(server):
    stock(server)
    later_was_asked, pages, overlapped = threading.Event(), dict(server.routes), []
    server.routes["/item/1"] = lambda _: overlapped.append(later_was_asked.wait(10)) or pages["/item/1"]
    server.routes["/item/2"] = lambda _: later_was_asked.set() or pages["/item/2"]

    done = extract(server.url("/list"), "--details")

    assert (overlapped, column(done.stdout, "Code")) == ([True], [f"JN-{n:03}" for n in range(4)])


def test_overlapping_requests_still_keep_the_delay(server):
    stock(server)

    run("extract", server.url("/list"), "--details", "--delay", "0.1")

    times = [request.time for request in server.requests if request.path != "/robots.txt"]
    assert times[-1] - times[0] >= 0.4


def test_a_document_is_not_fetched_as_a_detail_page(server):
    stock(server)
    server.routes["/list"] = list_page(1, None, lambda n: card(n, f"/terms/{n}.PDF"))

    done = extract(server.url("/list"), "--details")

    assert (server.paths, "use --download" in done.stderr) == (["/list"], True)


@pytest.mark.parametrize(("agent", "pages"), [("Page", 3), ("pagegrain-bot", 3), ("PageGrain/1.0", 1)])
def test_a_group_in_robots_txt_is_ours_only_by_its_whole_name(server, agent, pages):
    stock(server)
    server.routes["/robots.txt"] = f"User-agent: {agent}\nDisallow: /"

    assert len(list(pg.follow(server.url("/list"), delay=0))) == pages
