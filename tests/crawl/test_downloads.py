import itertools
from pathlib import Path

import pytest
from support.commands import column, run
from support.joinery import WALL, card, list_page
from support.server import Reply, redirect

import pagegrain as pg

PDF = b"%PDF-1.7 " + bytes(range(256)) * 1000


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def pdf(body=PDF, status=200, **headers):
    return Reply(body, status, {name.replace("_", "-"): v for name, v in headers.items()}, "application/pdf")


def download(server, *paths, limit=500, **options):
    table = pg.Table(["url"], [{"url": server.url(path)} for path in paths])
    with pg.Client(delay=0, **options) as client:
        return [row["url_file"] for row in client.download(table, "url", "files", limit=limit)]


def test_files_are_saved_once_and_their_paths_join_the_table(server):
    server.routes["/list"] = list_page(1, None, lambda n: card(n, f"/{n}/terms.pdf"))
    server.routes |= {f"/{n}/terms.pdf": pdf(PDF + bytes([n])) for n in range(3)}
    words = ("extract", server.url("/list"), "--delay", "0", "--download", "url", "--download-to", "files")

    first = run(*words)
    server.requests.clear()
    again = run(*words)

    *paths, missing = column(first.stdout, "url_file")
    assert [Path(path).read_bytes() for path in paths] == [PDF + bytes([n]) for n in range(3)]
    assert (first.exit_code, missing, first.stdout.split(",")[:3]) == (2, "", ["title", "url", "url_file"])
    assert (again.stdout, server.paths) == (first.stdout, ["/list", "/robots.txt", "/3/terms.pdf"])


@pytest.mark.parametrize(
    ("path", "disposition", "name"),
    [
        ("/a/Annual%20report.PDF?v=2", None, "Annual-report.pdf"),
        ("/get.php?id=7", None, "get.pdf"),
        ("/", None, "file.pdf"),
        ("/..%2F..%2Fup.pdf", None, "up.pdf"),
        ("/x", 'attachment; filename="../../.profile"', "file.profile"),
        ("/x", 'attachment; filename="C:\\\\dir\\\\-a:b.csv"', "a-b.csv"),
        ("/x", "attachment; filename*=UTF-8''%E8%8C%B6.tar.gz", "茶.tar.gz"),
        ("/" + "%C3%A9" * 200, None, "é" * 60 + ".pdf"),
    ],
)
def test_a_name_is_safe_and_stays_in_the_folder(server, path, disposition, name):
    server.routes[path] = pdf(Content_Disposition=disposition or [])

    (saved,) = download(server, path)

    stem, _, suffix = name.partition(".")
    assert [Path(saved)] == list(Path("files").iterdir())
    assert Path(saved).match(f"{stem}-{'?' * 12}.{suffix}")


@pytest.mark.parametrize(
    ("reply", "reason"),
    [
        (pdf(), "larger than 0.1 MB"),
        (pdf(itertools.repeat(PDF)), "larger than 0.1 MB"),
        (Reply(WALL), "log-in wall"),
        (Reply("<p>No such document"), "a web page, and not the file"),
        (redirect("/private/a.pdf"), "robots.txt forbids"),
    ],
)
def test_what_is_not_the_file_leaves_nothing_behind(server, reply, reason, caplog):
    server.routes |= {"/a.pdf": reply, "/robots.txt": "User-agent: *\nDisallow: /private"}

    assert download(server, "/a.pdf", limit=0.1) == [None]
    assert (reason in caplog.text, list(Path("files").iterdir())) == (True, [])


@pytest.mark.parametrize("has_changed", [False, True])
def test_a_broken_download_goes_on_from_its_last_byte_unless_the_file_has_changed(server, has_changed):
    def rest(request):
        start = int(request.headers["Range"].removeprefix("bytes=").rstrip("-"))
        assert (start > 0, request.headers["If-Range"]) == (True, '"1"')
        span = f"bytes {start}-{len(PDF) - 1}/{len(PDF)}"
        return pdf(PDF[::-1], ETag='"2"') if has_changed else pdf(PDF[start:], 206, Content_Range=span)

    server.routes["/a.pdf"] = [pdf(PDF[:100_000], Content_Length=str(len(PDF)), ETag='"1"'), rest]

    assert download(server, "/a.pdf", retries=0) == [None]
    (saved,) = download(server, "/a.pdf", retries=0)

    assert Path(saved).read_bytes() == (PDF[::-1] if has_changed else PDF)
    assert list(Path("files").iterdir()) == [Path(saved)]


def test_a_file_on_another_site_needs_leave(server, other):
    server.routes["/list"] = list_page(1, None, lambda n: card(n, other.url(f"/a.pdf?n={n}")))
    other.routes["/a.pdf"] = pdf()
    words = ("extract", server.url("/list"), "--delay", "0", "--download", "url", "--cookie", "id=1")

    assert (run(*words).exit_code, other.paths) == (2, [])
    assert run(*words, "--other-sites").exit_code == 0
    assert (len(list(Path("downloads").iterdir())), {r.headers["Cookie"] for r in other.requests}) == (
        4,
        {None},
    )


@pytest.mark.parametrize(("name", "message"), [("file", "no column 'file'"), ("url", "add --base-url")])
def test_a_column_without_addresses_is_an_error(name, message):
    done = run("extract", "--download", name, input=list_page(1))

    assert (done.exit_code, message in done.stderr) == (2, True)
