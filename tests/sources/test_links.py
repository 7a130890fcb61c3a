from itertools import product

import pytest

from pagegrain.browser.chromium import Chromium
from pagegrain.browser.visits import Visit
from pagegrain.sources.addresses import web_address
from pagegrain.sources.links import resolve
from pagegrain.sources.page import Page
from pagegrain.tree.urls import Resolver

BASES = [
    "https://shop.example/a/b?q=1#top",
    "http://shop.example",
    "https://archive.example/web/2020/https://shop.example/a//b",
]
PIECES = ["", "/", "\\", "x", ".", "..", "%2E", "?y=/../", "#z\\", "https:", ";p"]
LINKS = sorted({"".join(pieces) for pieces in product(PIECES, repeat=3)})


@pytest.fixture(scope="module")
def chromium():
    with Chromium() as chromium:
        yield chromium


def in_chromium(chromium, markup, script, argument=None):
    visit = Visit.of_page(markup)

    async def job(tab):
        await tab.goto(visit.url)
        return await tab.evaluate(script, argument)

    return chromium.run(visit, job, timeout=60)


def test_links_resolve_as_in_chromium(chromium):
    pairs = [(base, link) for base in BASES for link in LINKS]
    script = "pairs => pairs.map(([base, link]) => URL.parse(link, base)?.href)"

    theirs = in_chromium(chromium, Page("<p>"), script, pairs)

    known = {pair: address for pair, address in zip(pairs, theirs, strict=True) if address}
    assert len(known) > 2000
    for (base, link), address in known.items():
        # Chromium also spells a host its own way, and unescapes the dots that stay.
        for ours in (resolve(base, link), Resolver(base, None).absolute(link)):
            assert web_address(ours.replace("%2E", ".")) == web_address(address.replace("%2E", ".")), link


@pytest.mark.parametrize(
    ("encoding", "text"),
    [("GBK", "茶€"), ("Shift_JIS", "①茶髙～"), ("EUC-JP", "①茶"), ("Big5", "茶"), ("windows-1252", "é€茶")],
)
def test_a_query_is_escaped_in_the_pages_encoding_as_in_chromium(chromium, encoding, text):
    link = f"/é?q={text}"
    markup = f'<a href="{link}">x</a>'.encode("ascii", "xmlcharrefreplace")

    theirs = in_chromium(chromium, Page(markup, BASES[0], encoding), "document.links[0].href")

    assert web_address(link, BASES[0], encoding) == web_address(theirs)
    assert Resolver(BASES[0], None, encoding).absolute(link) == theirs.replace("%C3%A9", "é")


def test_a_link_within_a_web_archive_keeps_its_slashes():
    assert resolve(BASES[2], "../c") == "https://archive.example/web/2020/https://shop.example/a/c"


def test_without_a_base_a_link_stays_as_written():
    assert Resolver(None, None, "GBK").absolute("..\\a?q=茶") == "..\\a?q=茶"
