from itertools import pairwise

import pytest
from support.joinery import NAMES, card, document, list_page, stock
from support.server import Reply, redirect

import pagegrain as pg


@pytest.fixture(autouse=True)
def shop(server):
    stock(server)


def follow(server, **options):
    return pg.follow(server.url("/list"), **{"delay": 0, **options})


def titles(tables):
    return [row["title"] for table in tables for row in table]


def test_every_page_is_read_into_the_same_columns_with_its_address(server):
    tables = list(follow(server))

    assert titles(tables) == NAMES[:12]
    assert [table.columns for table in tables] == [["title", "url", "summary", "price", "_source"]] * 3
    assert [table.rows[0]["_source"] for table in tables] == [
        server.url(path) for path in ("/list", "/list?p=2", "/list?p=3")
    ]
    assert [table.notes for table in tables] == [()] * 3


def test_the_list_is_chosen_as_in_extract(server):
    assert titles(follow(server, like=NAMES[1])) == NAMES[:12]
    with pytest.raises(pg.NoRecordsError, match="Nothing with text"):
        next(follow(server, records=".absent"))
    with pytest.raises(pg.InputError, match="knows its list"):
        next(follow(server, wrapper=pg.learn(list_page(1)), region=2))


def test_a_page_is_given_before_the_next_is_asked_for(server):
    next(follow(server))

    assert server.paths == ["/list"]


def test_max_pages_stops_and_names_the_next_page(server):
    tables = list(follow(server, max_pages=2))

    assert titles(tables) == NAMES[:8]
    assert tables[-1].notes == (f"Stopped after 2 pages, as asked. The next is {server.url('/list?p=3')}",)


def test_a_selector_overrules_the_signs(server):
    server.routes["/list"] += '<a class="jump" href="/list?p=3">Far</a>'

    assert titles(follow(server, next_link="a.jump")) == NAMES[:4] + NAMES[8:12]


def test_a_loop_ends_without_another_request(server):
    server.routes["/list?p=3"] = list_page(3, "/list")

    assert titles(follow(server)) == NAMES[:12]
    assert server.paths.count("/list") == 1


@pytest.mark.parametrize(
    "answer",
    [
        list_page(2, "/list?p=4"),
        list_page(2, "/list?p=4", lambda n: card(n, f"/item/{n}?token=fresh")),
        redirect("/list"),
        document('<div class="list"></div><p><a href="/list?p=4">Next</a></p>'),
    ],
    ids=["repeated", "repeated with other tokens", "redirected", "empty"],
)
def test_a_page_with_nothing_new_ends_the_crawl(server, answer, caplog):
    server.routes["/list?p=3"] = answer

    assert titles(follow(server)) == NAMES[:8]
    assert f"Stopped at {server.url('/list?p=3')}" in caplog.text


def test_a_field_that_first_shows_on_a_later_page_gets_a_column(server):
    def with_maker(n):
        return card(n, extra=f'<p class="maker">Workshop {"ABCDEFGHIJKL"[n]}</p>')

    server.routes["/list?p=2"] = list_page(2, "/list?p=3", with_maker)

    _, second, third = follow(server)

    assert [(row["title"], row["maker"], row["price"]) for row in (second.rows[0], third.rows[0])] == [
        ("Oak bench", "Workshop E", "£32.50"),
        ("Oak café table", None, "£44.50"),
    ]


@pytest.mark.parametrize(
    ("answer", "cause"),
    [
        (Reply(status=500), "500 Internal Server Error"),
        (Reply(b"%PDF-1.7"), "a PDF document"),
        ("<h1>One moment</h1><form><p>Are you a person?<input></form>", "not like the pages before it"),
    ],
)
def test_a_failure_keeps_the_pages_before_it_and_says_where_to_go_on(server, answer, cause):
    server.routes["/list?p=3"] = answer
    tables = []

    with pytest.raises(pg.FetchError, match=cause) as caught:
        tables.extend(follow(server))

    assert titles(tables) == NAMES[:8]
    assert caught.value.url == server.url("/list?p=3")
    assert f"pagegrain extract '{caught.value.url}' --follow" in str(caught.value)


@pytest.mark.parametrize("by_redirect", [False, True])
def test_another_site_is_not_entered(server, other, by_redirect, caplog):
    server.routes["/list?p=2"] = list_page(2, "/out" if by_redirect else other.url())
    server.routes["/out"] = redirect(other.url())

    assert titles(follow(server)) == NAMES[:8]
    assert other.paths == []
    assert "another site" in caplog.text


def test_another_site_is_entered_if_allowed_but_without_credentials(server, other):
    server.routes["/list?p=2"] = list_page(2, other.url())
    other.routes["/"] = list_page(3)

    tables = follow(server, other_sites=True, headers={"X-Key": "1"}, cookies={"session": "2"})

    assert titles(tables) == NAMES[:12]
    assert {(r.headers["X-Key"], r.headers["Cookie"]) for r in server.requests} == {("1", "session=2")}
    assert {(r.headers["X-Key"], r.headers["Cookie"]) for r in other.requests} == {(None, None)}


@pytest.mark.parametrize("agent", ["*", "pagegrain"])
@pytest.mark.parametrize("onward", ["/list?p=3", "/hop"])
def test_robots_txt_is_obeyed_on_every_hop(server, agent, onward, caplog):
    server.routes["/robots.txt"] = f"\ufeffUser-agent: {agent}\nDisallow: /*p=3$"
    server.routes["/list?p=2"] = list_page(2, onward)
    server.routes["/hop"] = redirect("/list?p=3")

    assert titles(follow(server)) == NAMES[:8]
    assert "/list?p=3" not in server.paths
    assert server.paths.count("/robots.txt") == 1
    assert "robots.txt forbids it" in caplog.text


def test_robots_txt_can_be_set_aside(server):
    server.routes["/robots.txt"] = "User-agent: *\nDisallow: /"

    assert titles(follow(server, robots=False)) == NAMES[:12]


def test_a_robots_txt_that_fails_allows_nothing(server):
    server.routes["/robots.txt"] = Reply(status=503)

    with pytest.raises(pg.FetchError, match=r"robots\.txt must be read first"):
        list(follow(server))
    assert "/list?p=2" not in server.paths


@pytest.mark.parametrize(("delay", "robots"), [(0.15, ""), (0, "User-agent: *\nCrawl-delay: 0.15")])
def test_requests_keep_the_longer_of_our_delay_and_the_sites(server, delay, robots):
    server.routes["/robots.txt"] = robots

    list(follow(server, delay=delay))

    times = [request.time for request in server.requests if request.path.startswith("/list")]
    assert [later - earlier >= 0.15 for earlier, later in pairwise(times)] == [True, True]


def test_a_pager_that_needs_scripts_is_reported(server):
    server.routes["/list"] = list_page(1) + '<div class="pager"><button>Next</button></div>'

    (table,) = follow(server)

    assert "by a script" in table.notes[0]


def test_details_are_added_to_every_page(server):
    rows = [row for table in follow(server, details=True, max_pages=2) for row in table]

    assert list(rows[0]) == ["title", "url", "summary", "price", "Code", "Weight", "_source"]
    assert [(row["Code"], row["Weight"]) for row in rows] == [(f"JN-{n:03}", f"{n + 2} kg") for n in range(8)]


def test_a_detail_page_that_fails_or_is_off_limits_leaves_a_hole(server, other):
    links = {1: "/gone", 2: other.url(), 3: "/private", 5: "file:///page.html", 6: "/item/0#reviews"}
    cards = "".join(card(n, links.get(n)) for n in range(8))
    server.routes["/list"] = document(f'<div class="list">{cards}</div>')
    server.routes["/robots.txt"] = "User-agent: *\nDisallow: /private"

    (table,) = follow(server, details=True)

    assert [row["Code"] for row in table] == ["JN-000", None, None, None, "JN-004", None, "JN-000", "JN-007"]
    assert "No details for 4 of 8 rows." in table.notes
    assert (other.paths, server.paths.count("/item/0"), server.paths.count("/private")) == ([], 1, 0)


def test_when_detail_pages_keep_failing_the_crawl_can_go_on_from_their_list(server):
    server.routes |= {f"/item/{n}": Reply(status=503) for n in range(4, 12)}

    with pytest.raises(pg.FetchError) as caught:
        list(follow(server, details=True))

    assert caught.value.url == server.url("/list?p=2")
    assert "/item/7" not in server.paths


def test_details_need_a_column_of_links(server):
    with pytest.raises(pg.InputError, match="no column 'link'"):
        list(follow(server, details="link"))
