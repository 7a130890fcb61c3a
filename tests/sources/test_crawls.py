import gzip
import os
import shutil
import subprocess
import zlib
from mimetypes import MimeTypes
from pathlib import Path

import pytest
from fsspec import AbstractFileSystem, register_implementation
from fsspec.implementations.local import LocalFileSystem
from hypothesis import given
from hypothesis import strategies as st
from support.server import Reply, Server, redirect
from support.warcs import chunked, compressed, record, response, zipped

from pagegrain import InputError
from pagegrain.sources.crawls import cut, files_of, read
from pagegrain.sources.storage import Place

PAGE = b"<p>A page of some length, with a word or two.</p>"
URL = "https://a.example/"
FIVE = [response(f"{URL}{number}", PAGE + b"%d" % number) for number in range(5)]
FORMS = {"plain": b"".join, "gzip": compressed, "solid": lambda records: gzip.compress(b"".join(records))}


@pytest.fixture(scope="module")
def captures_in(tmp_path_factory):
    folder = tmp_path_factory.mktemp("archives")

    def captures(archive):
        (folder / "crawl.warc").write_bytes(archive)
        [whole] = files_of(str(folder / "crawl.warc"), leave_out=lambda place: False)
        found = list(read(part for part, _ in cut(whole, 2, Place(str(folder / "spare")))))
        assert list(read(part for part, _ in found)) == found  # Each can be read again by itself.
        return [capture for _, capture in found]

    return captures


def captures_under(source):
    parts = sorted(files_of(str(source), leave_out=lambda place: False))
    return {Path(capture.source).name: capture for _, capture in read(parts)}


@pytest.mark.parametrize("form", FORMS)
def test_an_archive_gives_its_pages_once_and_in_order(captures_in, form):
    notes = [record("warcinfo", None, b"software: x"), record("request", URL, b"GET / HTTP/1.1\r\n\r\n")]
    captures = captures_in(FORMS[form]([*notes, *FIVE, record("metadata", URL, b"fetchTimeMs: 3")]))

    assert [(c.page.url, c.page.content) for c in captures] == [
        (f"{URL}{number}", PAGE + b"%d" % number) for number in range(5)
    ]


@pytest.mark.parametrize(
    ("body", "headers"),
    [
        (chunked(PAGE), {"Transfer-Encoding": "Chunked"}),
        (gzip.compress(PAGE, mtime=0), {"Content-Encoding": "gzip"}),
        (chunked(gzip.compress(PAGE, mtime=0)), {"transfer-encoding": "chunked", "content-encoding": "gzip"}),
        (zlib.compress(PAGE), {"Content-Encoding": "deflate"}),
        (zlib.compress(PAGE, wbits=-15), {"Content-Encoding": "deflate"}),
        (PAGE, {"Transfer-Encoding": "chunked", "Content-Encoding": "gzip"}),  # decoded by the crawler
        (PAGE, {"Content-Encoding": "br"}),
        (PAGE, {"X-Crawler-Content-Encoding": "gzip", "Content-Length": 9}),
        (PAGE, {"Content-Type": None}),
    ],
    ids=lambda value: " ".join(value) if isinstance(value, dict) else "",
)
def test_a_body_is_read_as_the_server_meant_it(captures_in, body, headers):
    [capture] = captures_in(response(URL, body, headers))
    assert capture.page.content == PAGE


def test_a_page_keeps_its_charset_and_word_of_being_cut(captures_in):
    headers = {"Content-Type": 'Text/HTML; charset="koi8-r"'}
    [capture] = captures_in(response(f"<{URL}>", PAGE, headers, warc_headers={"WARC-Truncated": "length"}))

    assert (capture.source, capture.page.encoding) == (URL, "koi8-r")
    assert "cut it short" in capture.remark


@pytest.mark.parametrize(
    ("stored", "reason"),
    [
        (response(URL, "p {}", {"Content-Type": "text/css"}), "It is text/css, not a web page."),
        (response(URL, "%PDF-1.4"), "It is a PDF document"),
        (response(URL, PAGE, status="404 Not Found"), "The server answered 404 Not Found."),
        (response(URL, "", {"Location": "/b"}, status="301 Moved"), "301 Moved, pointing to /b."),
        (record("revisit", URL, b"", {"WARC-Refers-To-Target-URI": f"{URL}b"}), f"is that of {URL}b."),
        (record("conversion", URL, b"Text", {"Content-Type": "text/plain"}), "It is text/plain"),
    ],
    ids=["css", "pdf", "missing", "moved", "revisit", "text"],
)
def test_what_is_no_page_is_named(captures_in, stored, reason):
    [capture] = captures_in(stored)
    assert (capture.source, capture.page, capture.failed) == (URL, None, False)
    assert reason in capture.remark


def test_a_resource_record_is_a_page(captures_in):
    [capture] = captures_in(record("resource", URL, PAGE, {"Content-Type": "text/html"}))
    assert capture.page.content == PAGE


@pytest.mark.parametrize("form", FORMS)
def test_wherever_an_archive_is_cut_short_that_is_reported(captures_in, form):
    archive = FORMS[form](FIVE[:2])
    first = len(FORMS[form](FIVE[:1]))
    # Without the blank lines after it, a record is still whole.
    whole = {"plain": {*range(first - 4, first + 1), *range(len(archive) - 4, len(archive))}, "gzip": {first}}
    for length in set(range(1, len(archive), 3)) - whole.get(form, set()):
        *kept, last = captures_in(archive[:length])

        assert last.failed, length
        assert [capture.page.content for capture in kept] == [PAGE + b"0", PAGE + b"1"][: len(kept)]
        assert len(kept) == (length > first) or form == "solid"


@pytest.mark.parametrize("form", ["plain", "gzip"])
def test_reading_goes_on_where_a_crawler_died_and_started_again(captures_in, form):
    pack = FORMS[form]
    captures = captures_in(pack(FIVE[:2]) + pack(FIVE[2:3])[:-30] + pack(FIVE[3:]))

    assert [capture.failed for capture in captures] == [False, False, True, False, False]
    assert captures[4].page.content == PAGE + b"4"


@given(st.sampled_from(list(FORMS)), st.integers(0, 10_000), st.integers(0, 40), st.binary(max_size=40))
def test_no_damage_raises_or_loses_pages_far_from_it(captures_in, form, place, removed, junk):
    archive = FORMS[form](FIVE)
    place %= len(archive)
    captures = captures_in(archive[:place] + junk + archive[place + removed :])

    assert sum(capture.page is not None for capture in captures) >= (0 if form == "solid" else 3)
    assert captures


@pytest.mark.skipif(not shutil.which("wget"), reason="needs wget")
@pytest.mark.parametrize("options", [[], ["--no-warc-compression"]])
def test_an_archive_that_wget_wrote(tmp_path, options):
    packed = {"Content-Encoding": "gzip", "Transfer-Encoding": "chunked"}
    with Server() as server:
        server.routes["/"] = '<a href="packed">1</a> <a href="old">2</a> <a href="gone">3</a>'
        server.routes["/packed"] = Reply([chunked(gzip.compress(PAGE))], headers=packed)
        server.routes["/old"] = redirect("/new")
        server.routes["/new"] = Reply(b"\x89PNG", content_type="image/png")
        command = ["wget", "-qr", "--no-proxy", "-erobots=off", "--warc-file=site", *options, server.url()]
        subprocess.run(command, cwd=tmp_path, check=False)
    [archive] = tmp_path.glob("site.warc*")

    captures = [capture for _, capture in read(files_of(str(archive), leave_out=lambda place: False))]

    assert [(capture.source.removeprefix(server.origin), capture.remark) for capture in captures] == [
        ("/", ""),
        ("/packed", ""),
        ("/old", "The server answered 302 Found, pointing to /new."),
        ("/new", "It is image/png, not a web page."),
        ("/gone", "The server answered 404 Not Found."),
    ]
    assert captures[1].page.content == PAGE


@pytest.mark.parametrize("prefix", ["", "file://"])
def test_a_mirror_has_pages_under_any_name(tmp_path, prefix):
    files = {
        "list?page=2&sort=a.b": PAGE,
        "deep/er/index.php": PAGE,
        "saved.html.gz": gzip.compress(PAGE),
        "export.txt": b"<!DOCTYPE html>" + PAGE,
        "wide": PAGE.decode().encode("utf-16"),
        "app.js?ver=1.2": b"document.write('<li>a<li>b<li>c')",
        "logo": b"\x89PNG\r\n",
        "font.woff2": b"wOF2" + bytes(200),
        ".git/config": PAGE,
    }
    for name, content in files.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_bytes(content)

    captures = captures_under(f"{prefix}{tmp_path}")

    assert {name for name, capture in captures.items() if capture.page} == {
        Path(name).name for name in list(files)[:5]
    }
    assert {name for name, capture in captures.items() if capture.remark} == set(list(files)[5:8])


@pytest.mark.parametrize("name", ["index.php", "list.PHP@page=2", "search.pl", "view.py"])
def test_a_page_named_after_its_servers_script_is_a_page(tmp_path, monkeypatch, name):
    suffixes = MimeTypes()
    suffixes.add_type("application/x-httpd-php", ".php")  # as from Python 3.14
    monkeypatch.setattr("pagegrain.sources.captures._SUFFIXES", suffixes)
    (tmp_path / name).write_bytes(PAGE)

    assert captures_under(tmp_path)[name].page.content == PAGE


class ObjectStore(LocalFileSystem):
    """Local files, read in ranges as those of S3 are. One of them fails with its library's own error."""

    protocol = "store"
    _open = AbstractFileSystem._open

    @classmethod
    def _strip_protocol(cls, path):
        return path.removeprefix("store://")

    def cat_file(self, path, start=None, end=None):
        if path.endswith("lost.warc"):
            raise RuntimeError("The connection was lost")
        return Path(path).read_bytes()[start:end]


def test_archives_are_read_from_an_object_store(tmp_path, monkeypatch):
    monkeypatch.setattr("pagegrain.sources.storage.PAUSES", (0,))
    register_implementation("store", ObjectStore, clobber=True)
    (tmp_path / "plain.warc").write_bytes(FIVE[0] + FIVE[1])
    (tmp_path / "packed.warc.gz").write_bytes(compressed(FIVE[2:4]))
    (tmp_path / "lost.warc").write_bytes(FIVE[4])

    captures = captures_under(f"store://{tmp_path}")

    assert captures.pop("lost.warc").remark == "RuntimeError: The connection was lost."
    assert {name: c.page.content for name, c in captures.items()} == {
        f"{n}": PAGE + b"%d" % n for n in range(4)
    }


@pytest.mark.parametrize("inner", ["", "archive"])
def test_a_folder_in_a_zip_file_is_read(tmp_path, inner):
    (tmp_path / "crawl.zip").write_bytes(zipped({"archive/a.warc.gz": compressed(FIVE)}))

    captures = captures_under(f"zip://{inner}::{tmp_path / 'crawl.zip'}")

    assert [capture.page.url for capture in captures.values()] == [f"{URL}{n}" for n in range(5)]


def test_links_and_pipes_neither_loop_nor_hang(tmp_path):
    (tmp_path / "page.html").write_bytes(PAGE)
    (tmp_path / "up").symlink_to(tmp_path)
    (tmp_path / "broken.html").symlink_to("nowhere")
    os.mkfifo(tmp_path / "pipe")

    assert {name: capture.remark for name, capture in captures_under(tmp_path).items()} == {
        "broken.html": "No such file or directory.",
        "page.html": "",
        "pipe": "It is a pipe or a device, not a file.",
    }


@pytest.mark.parametrize(("source", "message"), [("missing", "no such file"), ("nosuch://x", "Cannot reach")])
def test_a_source_that_is_not_there_is_an_error(source, message):
    with pytest.raises(InputError, match=message):
        captures_under(source)
