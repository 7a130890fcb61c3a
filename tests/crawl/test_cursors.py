import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pagegrain import Page
from pagegrain.crawl.cursors import linked_next, next_of_feed, next_of_json

API = "https://shop.example/api"


def onward(facts, query="", so_far=10, parameter=None):
    reply = {"items": [{"next": "/no", "count": 99}] * 10} | facts
    return next_of_json(json.dumps(reply), API + query, 10, so_far, parameter)


@pytest.mark.parametrize(
    ("facts", "query", "following"),
    [
        ({"next": f"{API}?p=2", "count": 30}, "", "?p=2"),
        ({"_links": {"next": {"href": "?p=2"}}}, "", "?p=2"),
        ({"links": [{"rel": "self", "href": "?p=1"}, {"rel": "next", "href": "?p=2"}]}, "", "?p=2"),
        ({"@odata.nextLink": "api?$skip=10"}, "", "?$skip=10"),
        ({"nextPageToken": "a/b="}, "?q=", "?q=&pageToken=a%2Fb%3D"),
        ({"meta": {"cursor": "x", "next_cursor": "y"}}, "?cursor=x&n=10", "?cursor=y&n=10"),
        ({"pageInfo": {"endCursor": "y", "hasNextPage": True}}, "", "?after=y"),
        ({"next": "y"}, "?starting_after=x", "?starting_after=y"),
        ({"continue": {"from": "B", "continue": "-"}}, "?list=all", "?list=all&from=B&continue=-"),
        ({"next_page": 2}, "", "?page=2"),
        ({"next_offset": 10}, "", "?offset=10"),
        ({"offset": 0, "limit": 10, "total": 11}, "", "?offset=10"),
        ({"count": 10}, "?offset=0", "?offset=10"),
        ({}, "?page[offset]=20&x=a%20b", "?page[offset]=30&x=a%20b"),
        ({"current_page": 1, "last_page": 2, "from": 1}, "", "?page=2"),
        ({"has_more": True}, "?page=4", "?page=5"),
    ],
)
def test_a_reply_names_its_next_page(facts, query, following):
    assert onward(facts, query).address == API + following


@pytest.mark.parametrize(
    ("facts", "query"),
    [
        ({}, ""),
        ({"next": None}, "?page=3"),
        ({"next_cursor": ""}, "?cursor=x"),
        ({}, "?pageToken=x"),
        ({"nextCursorMark": "x"}, "?cursorMark=x"),
        ({"endCursor": "y", "hasNextPage": False}, ""),
        ({"total": 30}, "?offset=20"),
        ({"page": 3, "total_pages": 3}, "?page=3"),
        ({"total": 10}, ""),
    ],
)
def test_a_last_reply_ends_the_list(facts, query):
    found = onward(facts, query)

    assert (found.address, found.scripted) == (None, False)


@pytest.mark.parametrize("facts", [{"has_more": True}, {"total": 500}])
def test_a_reply_that_has_more_but_shows_no_way_there_is_told(facts):
    assert (onward(facts).address, onward(facts).scripted) == (None, True)


def test_the_user_can_name_the_parameter():
    assert onward({"next_cursor": "y"}, "?since=x", parameter="since").address == f"{API}?since=y"


@pytest.mark.parametrize(
    ("header", "following"),
    [
        ('<?p=1>; rel="prev", <?ids=1,2>; rel="next"', "?ids=1,2"),
        ('<?p=2>; title="a, <b>"; REL=Next', "?p=2"),
        ('<?p=2>; rel="last next"', "?p=2"),
        ('<?p=2>; rel="next-archive"', None),
    ],
)
def test_a_link_header_is_read_by_its_grammar(header, following):
    assert linked_next(header, API) == (following and API + following)


@pytest.mark.parametrize("link", ["<link", "<atom:link"])
def test_a_feed_names_its_next_page(link):
    assert next_of_feed(Page(f'<feed>{link} rel="next" href="?p=2"/></feed>'), API).address == f"{API}?p=2"


NAMES = st.sampled_from(["next", "cursor", "page", "offset", "total", "links", "continue", "href", "rel"])
VALUES = (
    st.none()
    | st.booleans()
    | st.integers()
    | st.floats()
    | st.sampled_from(["", "7", "/a", "\ud800", "next"])
)


@given(st.recursive(VALUES, lambda inner: st.lists(inner) | st.dictionaries(NAMES, inner), max_leaves=8))
def test_any_reply_leads_to_an_address_or_nowhere(reply):
    address = next_of_json(json.dumps(reply), f"{API}?page=1", 3, 3).address

    assert address is None or address.startswith("https://shop.example/")
