import gzip
import shutil
import signal
import subprocess
import sys
import threading
from pathlib import Path
from random import Random

import pytest
from support.commands import column, run
from support.joinery import NAMES, WALL, list_page, stock
from support.server import Reply, redirect
from warcio.archiveiterator import ArchiveIterator

import pagegrain as pg

CACHE = Path("c.warc.gz")
SAMPLE = Path(__file__).parents[1] / "samples" / "cache-1.warc.gz"


@pytest.fixture(autouse=True)
def shop(server, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    stock(server)


def words(server, *options):
    return ["extract", server.url("/list"), "--follow", "--delay", "0", "--cache", str(CACHE), *options]


def records():
    """The kind and address of each record, as warcio reads them and checks their digests."""
    with CACHE.open("rb") as file:
        return [
            (record.content_stream().read(), record.rec_type, record.rec_headers["WARC-Target-URI"])[1:]
            for record in ArchiveIterator(file, check_digests="raise")
        ]


def test_a_second_run_asks_for_nothing_and_writes_the_same(server):
    server.routes["/item/1"] = Reply(status=404)
    server.routes["/item/2"] = redirect("/item/3")
    server.routes["/item/4"] = Reply(b"%PDF-1.7")
    server.routes["/list"] = Reply(
        gzip.compress(server.routes["/list"].encode()), headers={"Content-Encoding": "gzip"}
    )
    first = run(*words(server, "--details"))
    server.requests.clear()

    again = run(*words(server, "--details"))

    assert (again.exit_code, again.stdout, again.stderr, server.paths) == (0, first.stdout, first.stderr, [])
    assert records()[:3] == [
        ("warcinfo", None),
        ("response", server.url("/list")),
        ("request", server.url("/list")),
    ]


@pytest.mark.skipif(sys.platform == "win32", reason="has no signals")
@pytest.mark.parametrize("how", ["SIGKILL", "SIGTERM"])
def test_a_stopped_run_goes_on_where_it_was(server, how):
    is_asked = threading.Event()
    server.routes["/list?p=3"] = [lambda _: is_asked.set() or Reply(delay=60), list_page(3)]
    with subprocess.Popen([sys.executable, "-m", "pagegrain", *words(server, "-o", "out.csv")]) as process:
        assert is_asked.wait(60)
        process.send_signal(getattr(signal, how))
    if how == "SIGTERM":
        assert (process.returncode, column(Path("out.csv").read_text("utf-8"))) == (143, NAMES[:8])
    server.requests.clear()

    run(*words(server, "-o", "out.csv"))

    assert (column(Path("out.csv").read_text("utf-8")), server.paths) == (NAMES[:12], ["/list?p=3"])


def test_a_file_that_ends_at_any_byte_is_mended(server):
    whole = run(*words(server)).stdout
    data = CACHE.read_bytes()

    for size in Random(1).sample(range(400, len(data)), 12):
        CACHE.write_bytes(data[:size])

        assert run(*words(server)).stdout == whole
        assert ("response", server.url("/list?p=3")) in records()


def test_damage_anywhere_gives_the_page_or_an_error_of_ours(server):
    run(*words(server))
    data, random = CACHE.read_bytes(), Random(2)

    for _ in range(40):
        at = random.randrange(len(data))
        CACHE.write_bytes(data[:at] + random.randbytes(3) + data[at + random.randrange(6) :])
        try:
            with pg.Client(cache=CACHE) as client:
                assert client.fetch(server.url("/list?p=2")).content == server.routes["/list?p=2"].encode()
        except pg.InputError:
            assert at < 400


def test_no_credential_is_kept(server):
    echoes = {"Set-Cookie": "id=secret1", "X-Key": "secret2", "X-CSRF-Token": "secret3"}
    form = "<form method=post><input type=hidden name=t value=sec&#114;et4><button>Next</button></form>"
    server.routes["/list"] = [Reply(list_page(1) + form, headers=echoes), list_page(2)]
    url = server.url("/list?api_key=secret5").replace("://", "://ann:secret6@")
    options = (
        "--follow",
        "--delay",
        "0",
        "--cache",
        str(CACHE),
        "-H",
        "X-Key: secret2",
        "--cookie",
        "a=secret7",
    )

    first = run("extract", url, *options)

    kept = gzip.decompress(CACHE.read_bytes())
    assert (b"secret" in kept, b"Basic" in kept, column(first.stdout)) == (False, False, NAMES[:8])
    assert run("extract", url, *options).stdout == first.stdout


def test_refresh_asks_whether_each_page_has_changed(server):
    def tagged(page, name, condition, value):
        return lambda request: (
            Reply(status=304) if request.headers[condition] == value else Reply(page, headers={name: value})
        )

    date = "Tue, 01 Dec 2026 10:00:00 GMT"
    server.routes["/list"] = tagged(server.routes["/list"], "ETag", "If-None-Match", '"1"')
    server.routes["/list?p=2"] = tagged(
        server.routes["/list?p=2"], "Last-Modified", "If-Modified-Since", date
    )
    run(*words(server))
    server.routes["/list?p=3"] = list_page(4)

    refreshed = run(*words(server, "--refresh"))

    assert column(refreshed.stdout) == NAMES[:8] + NAMES[12:]
    assert [url for kind, url in records() if kind == "revisit"] == [
        server.url("/list"),
        server.url("/list?p=2"),
    ]
    assert run(*words(server)).stdout == refreshed.stdout


@pytest.mark.parametrize("path", ["/list", "/list?p=2", "/item/1"])
@pytest.mark.parametrize(
    "refusal", [WALL, redirect("/login"), Reply(status=503)], ids=["wall", "redirect", "503"]
)
def test_a_wall_or_a_fault_is_not_served_from_the_cache(server, path, refusal):
    server.routes |= {path: [refusal, server.routes[path]], "/login": WALL}
    run(*words(server, "--details", "--retries", "0"))

    done = run(*words(server, "--details"))

    assert (done.exit_code, column(done.stdout, "Code")) == (0, [f"JN-{n:03}" for n in range(12)])


@pytest.mark.parametrize("by_form", [False, True])
def test_a_pager_that_needs_its_session_gets_a_new_one(server, by_form):
    sessions = []

    def answer(request):
        number = int((request.form | request.query).get("p", 1))
        if number == 1:
            sessions.append(f"id={len(sessions)}")
        elif request.headers["Cookie"] != sessions[-1] or request.form.get("t", sessions[-1]) != sessions[-1]:
            return Reply(status=403)
        token = f"<input type=hidden name=t value={sessions[-1]}>"
        form = f"<form method=post>{token}<button name=p value={number + 1}>Next"
        pager = form if by_form else f'<a href="?p={number + 1}">Next</a>'
        return Reply(list_page(number) + pager * (number < 4), headers={"Set-Cookie": sessions[-1]})

    server.routes = {"/list": answer}
    run(*words(server, "--max-pages", "2"))

    done = run(*words(server))
    server.requests.clear()

    assert (done.exit_code, column(done.stdout)) == (0, NAMES)
    assert (run(*words(server)).stdout, server.paths) == (done.stdout, [])


def test_harvest_reads_the_cache(server):
    run(*words(server))

    run("harvest", str(CACHE), "-o", "out", "--workers", "1")

    tables = [file.read_text("utf-8") for file in Path("out").rglob("*.csv")]
    assert NAMES[:12] in [column(table) for table in tables if table.startswith("title")]


def test_a_cache_of_version_1_is_read():
    shutil.copy(SAMPLE, CACHE)

    with pg.Client(cache=CACHE) as client:
        tables = list(client.follow("http://127.0.0.1:8000/list"))

    assert [row["title"] for table in tables for row in table] == NAMES[:8]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"title,price\n", "not a cache that pagegrain made"),
        (b"WARC/1.1\r\nContent-Length: 20\r\n\r\npagegrain-cache: 2\r\n\r\n\r\n", "newer pagegrain"),
    ],
)
def test_another_file_is_left_as_it_is(content, message):
    CACHE.write_bytes(content)

    with pytest.raises(pg.InputError, match=message):
        pg.Client(cache=CACHE)
    assert CACHE.read_bytes() == content


def test_two_runs_cannot_share_a_cache_at_once():
    with pg.Client(cache=CACHE), pytest.raises(pg.InputError, match="Another run"):
        pg.Client(cache=CACHE)
