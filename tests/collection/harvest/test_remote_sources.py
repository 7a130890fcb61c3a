import os
import re
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

import pytest
from support.sites import shop_page, write_pages
from support.warcs import compressed, response

import pagegrain as pg

ARCHIVE = compressed(response(f"https://shop.example/{n}", shop_page(n)) for n in range(3))


class Ranges(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.requests += 1
        start, last = map(int, re.findall(r"\d+", self.headers.get("Range", f"0-{len(ARCHIVE)}")))
        is_down = self.server.is_down(self.server.requests)
        body = b"" if is_down else ARCHIVE[start : last + 1]
        self.send_response(503 if is_down else 206 if "Range" in self.headers else 200)
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body if self.command == "GET" else b"")

    def do_HEAD(self):
        self.do_GET()

    def log_message(self, *_):
        pass


@pytest.fixture
def server(tmp_path, monkeypatch):
    no_pauses = "from pagegrain.sources import storage\nstorage.PAUSES = (0, 0, 0)"
    write_pages(tmp_path / "patches", {"sitecustomize.py": no_pauses})
    monkeypatch.setenv("PYTHONPATH", str(tmp_path / "patches"), prepend=os.pathsep)
    monkeypatch.setattr("pagegrain.sources.storage.PAUSES", (0, 0, 0))
    with ThreadingHTTPServer(("127.0.0.1", 0), Ranges) as server:
        server.requests = 0
        server.url = f"http://127.0.0.1:{server.server_port}/crawl.warc.gz"
        Thread(target=server.serve_forever, args=[0.01]).start()
        yield server
        server.shutdown()


def test_a_server_that_fails_now_and_then_loses_no_page(server, tmp_path):
    server.is_down = lambda request: request % 5 in (1, 2)

    result = pg.harvest(server.url, output=tmp_path / "out", workers=1)

    assert result.pages == {"rows": 3, "no list": 0, "skipped": 0, "error": 0}


def test_a_server_that_stays_down_stops_the_run_which_goes_on_later(server, tmp_path):
    def go_down(step, done, total):
        server.is_down = lambda _: step == "Learning templates"

    server.is_down = lambda _: False
    with pytest.raises(pg.InputError, match=r"503.*The work so far is kept"):
        pg.harvest(server.url, output=tmp_path / "out", workers=1, progress=go_down)
    server.is_down = lambda _: False

    assert pg.harvest(server.url, output=tmp_path / "out", workers=1).pages["rows"] == 3
