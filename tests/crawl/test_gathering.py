import gzip
import tracemalloc
from contextlib import suppress
from io import BytesIO
from itertools import islice
from pathlib import Path
from random import Random

import pytest
from support.commands import column, run
from support.joinery import NAMES, WALL, document, item_page, stock
from support.server import Reply
from support.sites import write_pages

import pagegrain as pg
from pagegrain.sources.sitemaps import listed_in


@pytest.fixture(autouse=True)
def shop(server, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    stock(server)


def names(*sources, **options):
    with pg.Client(delay=0) as client:
        return [page.name for page in client.pages(*sources, **options)]


def items(server, *numbers):
    return [server.url(f"/item/{n}") for n in numbers]


def sitemap(urls, root="urlset", entry="url"):
    picture = "<image:image><image:loc>/a.png</image:loc></image:image>"
    entries = "".join(f"<{entry}><loc>\n {url} </loc>{picture}</{entry}>" for url in urls)
    return f'\n<?xml version="1.0"?><{root} xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">{entries}</{root}>'


def test_a_sitemap_index_leads_to_each_page_once_and_in_order(server):
    maps = [server.url(path) for path in ("/a.xml.gz", "/b", "/index")]
    server.routes |= {
        "/index": sitemap(maps, "sitemapindex", "sitemap"),
        "/a.xml.gz": Reply(gzip.compress(sitemap([*items(server, 3, 1, 2), server.url("/list")]).encode())),
        "/b": sitemap(items(server, 2, *range(4, 12))),
    }

    assert names(server.url("/index"), match="/item/") == items(server, 3, 1, 2, *range(4, 12))
    assert "/list" not in server.paths


def test_a_sitemaps_pages_keep_to_its_site_and_to_robots_txt(server, other, caplog):
    server.routes["/robots.txt"] = "User-agent: *\nDisallow: /item/2"
    server.routes["/item/3"] = WALL
    server.routes["/map"] = sitemap([other.url(), "file:///page.html", *items(server, 1, 2, 3, 99, 4)])

    assert (names(server.url("/map")), other.paths) == (items(server, 1, 4), [])
    for reason in ("another site", "not a web address", "robots.txt forbids", "log-in wall", "404"):
        assert reason in caplog.text


def test_pages_are_fetched_only_as_they_are_wanted(server):
    server.routes["/map"] = sitemap(items(server, *range(16)))

    with pg.Client(delay=0) as client:
        assert len(list(islice(client.pages(server.url("/map")), 2))) == 2

    assert len(server.paths) <= 6


def test_a_sitemap_that_is_cut_short_gives_its_start_and_says_so(server, caplog):
    server.routes["/map"] = sitemap(items(server, 1, 2, 3))[:-100]

    assert (names(server.url("/map")), "cut short" in caplog.text) == (items(server, 1, 2), True)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("head", ["", "# Stools\r\n\r\n", "url\r\n"])
def test_a_file_of_addresses_is_read_as_editors_save_it(server, encoding, head):
    Path("list.txt").write_bytes((head + " \r\n".join(items(server, 2, 1))).encode(encoding))

    assert names("list.txt") == items(server, 2, 1)


def test_files_folders_archives_and_addresses_mix(server, caplog):
    write_pages(Path("saved"), {"10.html": item_page(1), "9.html": item_page(2), "logo.png": b"\x89PNG"})
    with pg.Client(cache="c.warc.gz") as client:
        client.fetch(server.url("/item/5"))
    Path("one.html").write_text(item_page(3), "utf-8")

    found = names(Path("one.html"), "gone.html", "saved", "c.warc.gz", server.url("/item/6"))

    assert found == ["one.html", str(Path("saved/9.html")), str(Path("saved/10.html")), *items(server, 5, 6)]
    assert "gone.html" in caplog.text


def test_numbered_addresses_pass_over_gaps_and_end(server):
    del server.routes["/item/13"]

    assert names(server.url("/item/{page}"), pages="11..") == items(server, 11, 12, 14, 15)


def test_a_long_sitemap_needs_no_more_memory_than_a_short_one():
    def peak(count):
        file = BytesIO(gzip.compress(sitemap(f"https://shop.example/{n}" for n in range(count)).encode()))
        tracemalloc.start()
        assert sum(1 for _ in listed_in(file, "map")) == count
        _, most = tracemalloc.get_traced_memory()
        tracemalloc.stop()
        return most

    assert peak(5000) < 1.5 * peak(500)


def test_a_sitemap_may_declare_no_entities():
    with pytest.raises(pg.InputError, match="declares entities"):
        list(listed_in(BytesIO(b'<!DOCTYPE a [<!ENTITY b "c">]><urlset/>'), "map"))


def test_any_damage_gives_addresses_or_an_error_of_ours():
    random, urls = Random(3), [f"https://shop.example/{n}" for n in range(5)]
    samples = [
        sitemap(urls).encode(),
        gzip.compress(sitemap(urls).encode()),
        "\n".join(urls).encode("utf-16"),
    ]
    for data in samples * 200:
        at = random.randrange(len(data))
        damaged = data[:at] + random.randbytes(random.randrange(3)) + data[at + random.choice([1, 9999]) :]
        with suppress(pg.InputError):
            assert all(isinstance(entry.address, str) for entry in listed_in(BytesIO(damaged), "map") or ())


def extract_items(server, *options):
    return run("extract", "--items", server.url("/map"), "--delay", "0", *options)


def test_items_give_a_row_for_each_page_of_a_sitemap_and_a_wrapper_for_more(server):
    server.routes["/map"] = sitemap([server.url("/list"), *items(server, 0, 1, 99, 2, 3, 4)])

    done = extract_items(server, "--match", "/item/", "--max-pages", "4", "--save-wrapper", "w.json")
    again = run("extract", "--items", "--wrapper", "w.json", input=item_page(9))

    assert (done.exit_code, column(done.stdout, "_source")) == (2, items(server, 0, 1, 2, 3))
    assert column(done.stdout) + column(again.stdout) == [*NAMES[:4], NAMES[9]]


def test_when_the_site_goes_down_the_items_so_far_are_kept(server):
    server.routes["/map"] = sitemap(items(server, *range(16)))
    server.routes |= {f"/item/{n}": Reply(status=503) for n in range(3, 16)}

    done = extract_items(server, "--retries", "0")

    assert (done.exit_code, column(done.stdout, "_source")) == (2, items(server, 0, 1, 2))
    assert "/item/12" not in server.paths


def test_a_pattern_that_leaves_no_page_says_so(server):
    server.routes["/map"] = sitemap(items(server, 0, 1))

    done = extract_items(server, "--match", "/product/")

    assert (done.exit_code, "--match leaves out 2 pages" in done.stderr) == (2, True)


def test_a_page_of_one_thing_points_to_items():
    assert "add --items" in run("extract", input=document("<h1>Oak stool</h1><p>Made by hand.")).stderr
