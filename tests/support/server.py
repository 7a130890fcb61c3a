"""A real HTTP server on loopback, which answers as a test tells it to.

with Server() as server:
    server.routes["/"] = "<p>A page</p>"
    server.routes["/busy"] = [Reply(status=429), "<p>The last answer repeats</p>"]
    server.routes["/echo"] = lambda request: request.headers["User-Agent"]
    fetch(server.url("/busy"))
    assert server.paths == ["/busy", "/busy"]
"""

import mimetypes
import ssl
import threading
import time
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from email.message import Message
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import parse_qsl, unquote, urlsplit


@dataclass(frozen=True)
class Reply:
    body: str | bytes | Iterable[bytes] = b""  # text goes as UTF-8; pieces go as they come, with no length
    status: int = 200
    headers: dict[str, str | list[str]] = field(default_factory=dict)
    content_type: str | None = "text/html; charset=utf-8"
    delay: float = 0  # seconds before the answer starts, cut short when the server stops


@dataclass(frozen=True)
class Raw:
    """An answer's very bytes, from its status line on. The connection closes after them."""

    pieces: Iterable[bytes]


@dataclass(frozen=True)
class Request:
    path: str  # with its query, as sent
    headers: Message
    time: float
    body: bytes | None = None  # of a POST

    @property
    def form(self):
        return dict(parse_qsl((self.body or b"").decode(), keep_blank_values=True))

    @property
    def query(self):
        return dict(parse_qsl(urlsplit(self.path).query, keep_blank_values=True))


def redirect(location, status=302, headers=None):
    return Reply(status=status, headers={"Location": location, **(headers or {})})


class Server:
    """Answers from `routes` (by path and query, then by path), then from `folder`, then with 404."""

    def __init__(self, folder=None, tls=None):
        self.routes = {}
        self.requests = []
        self.stopping = threading.Event()
        self._folder = folder and Path(folder).resolve()
        self._http = _Http(("127.0.0.1", 0), _Handler)
        self._http.owner = self
        if tls:
            self._http.socket = tls.wrap_socket(
                self._http.socket, server_side=True, do_handshake_on_connect=False
            )
        self.origin = f"{'https' if tls else 'http'}://127.0.0.1:{self._http.server_port}"

    def __enter__(self):
        threading.Thread(target=self._http.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self.stopping.set()
        self._http.shutdown()
        self._http.server_close()

    def url(self, path="/"):
        return self.origin + path

    @property
    def paths(self):
        return [request.path for request in self.requests]

    def reply_to(self, request):
        self.requests.append(request)
        path = urlsplit(request.path).path
        answer = self.routes.get(request.path, self.routes.get(path))
        if isinstance(answer, list):
            answer = answer.pop(0) if len(answer) > 1 else answer[0]
        if callable(answer):
            answer = answer(request)
        if answer is None:
            return self._file(unquote(path))
        return answer if isinstance(answer, Reply | Raw) else Reply(answer)

    def _file(self, path):
        if self._folder:
            file = (self._folder / path.lstrip("/")).resolve()
            if file.is_file() and file.is_relative_to(self._folder):
                return Reply(file.read_bytes(), content_type=mimetypes.guess_type(file)[0])
        return Reply("Not found", 404)


class _Http(ThreadingHTTPServer):
    request_queue_size = 64

    def handle_error(self, request, client_address):
        with suppress(ConnectionError, ssl.SSLError):  # A client may hang up at any time.
            raise


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def do_POST(self):
        self.do_GET(self.rfile.read(int(self.headers.get("Content-Length", 0))))

    def do_GET(self, posted=None):
        server = self.server.owner
        reply = server.reply_to(Request(self.path, self.headers, time.monotonic(), posted))
        if isinstance(reply, Raw):
            self.close_connection = True
            self._write(reply.pieces)
            return
        server.stopping.wait(reply.delay)
        body = reply.body.encode() if isinstance(reply.body, str) else reply.body
        whole = isinstance(body, bytes)
        headers = {
            "Content-Type": reply.content_type or [],
            "Content-Length": str(len(body)) if whole else [],
        }
        if not whole or "Content-Length" in reply.headers:
            headers["Connection"] = "close"
        self.send_response(reply.status)
        for name, values in (headers | reply.headers).items():
            for value in [values] if isinstance(values, str) else values:
                self.send_header(name, value)
        self.end_headers()
        self._write([body] if whole else body)

    def _write(self, pieces):
        for piece in pieces:
            if self.server.owner.stopping.is_set():
                break
            self.wfile.write(piece)

    def log_message(self, *_):
        pass
