"""Every answer of a run, in a WARC file that the next run reads in place of the web.

The file only grows, a whole exchange at a time, so a kill can damage nothing but its last record.
"""

import http.client
import os
import re
import sys
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from datetime import UTC, datetime
from hashlib import sha256
from io import BytesIO
from pathlib import Path
from threading import Lock
from typing import Any, BinaryIO

from warcio.statusandheaders import StatusAndHeaders
from warcio.warcwriter import BufferWARCWriter

from pagegrain.errors import InputError, OutputError
from pagegrain.files import replacing
from pagegrain.sources import warc
from pagegrain.sources.addresses import origin
from pagegrain.sources.agent import USER_AGENT
from pagegrain.sources.identity import PUBLIC_HEADERS
from pagegrain.sources.messages import LOST_COOKIES, TRANSFER_HEADERS, Reply, Request, headers_of
from pagegrain.sources.redirects import REDIRECTS
from pagegrain.sources.scratch import ScratchMap
from pagegrain.sources.statuses import GONE

VERSION = 1
_KEY = "Pagegrain-Request"
_VERSION = re.compile(rb"^pagegrain-cache: (\d{1,9})\r$", re.MULTILINE)
_REUSABLE = re.compile(rb"HTTP/1\.1 (?:20[0-3]|%s) " % "|".join(map(str, REDIRECTS + GONE)).encode())
_NOT_MODIFIED = "http://netpreserve.org/warc/1.1/revisit/server-not-modified"
_SECRET_HEADER = re.compile("cookie|authoriz|authentication|token|secret|session|[cx]srf|api-?key", re.I)
_SECRET_PARAMETER = re.compile(
    r"([?&;](?:api[-_]?key|key|(?:access|auth|api|private)[-_]?token|(?:client_)?secret|password)=)[^&#>\s]+",
    re.IGNORECASE,
)
_MASK = r"\1REDACTED"
_LOCKED_BYTE = 1 << 40  # Windows keeps other programs from reading a locked byte, so it is past any end.


@dataclass(frozen=True, slots=True)
class Entry:
    reply: Reply
    date: datetime
    record_id: str
    is_current: bool  # False if it is from an earlier run, and this one is to refresh


class Cache:
    """Answers by request. A `variant` tells apart what a browser made of one address."""

    def __init__(self, path: Path, *, refresh: bool, tell: Callable[[str], None]) -> None:
        if not path.name.lower().endswith((".warc", ".warc.gz")):
            raise InputError(f"Cannot use {path} as a cache. Give a name that ends in .warc.gz")
        self._path = path
        self._turn = Lock()
        if not path.exists() or (path.is_file() and not path.stat().st_size):
            writer = self._writer()
            about = {"software": USER_AGENT, "format": "WARC File Format 1.1", "pagegrain-cache": VERSION}
            writer.write_record(writer.create_warcinfo_record(path.name, about))
            with replacing(path) as draft:
                draft.write_bytes(writer.get_contents())
        try:
            self._file = path.open("rb+")
        except OSError as error:
            raise InputError(
                f"Could not open the cache {path}: {error.strerror}. Give another name."
            ) from None
        self._offsets = ScratchMap()
        try:
            _lock(self._file, path)
            self._index(tell)
        except BaseException:
            self.close()
            raise
        self._current_from = self._file.seek(0, os.SEEK_END) if refresh else 0

    def close(self) -> None:
        with self._turn:
            self._file.close()
            self._offsets.close()

    def find(self, request: Request, variant: str = "") -> Entry | None:
        with self._turn:
            if (offset := self._offsets.get(_key(request, variant).encode())) is None:
                return None
            record = next(warc.records(self._file, int(offset)))
        try:
            date = datetime.fromisoformat(record.headers["warc-date"]).astimezone(UTC)
            reply = _reply_in(record, request)
        except (KeyError, ValueError, http.client.HTTPException):
            return None
        return Entry(reply, date, record.headers.get("warc-record-id", ""), int(offset) >= self._current_from)

    def add(self, request: Request, sent: Mapping[str, str], reply: Reply, earlier: Entry | None) -> None:
        """Keep an exchange. `earlier` is the entry that a 304 confirms."""
        writer, address = self._writer(), _masked(request.address)
        private = {name.lower() for name in sent if name not in PUBLIC_HEADERS} - {"content-type"}
        kept = [
            (f"X-Archive-Orig-{name}" if name.lower() in TRANSFER_HEADERS else name, _header_text(value))
            for name, value in reply.headers.items()
            if name.lower() not in private and not _SECRET_HEADER.search(name)
        ]
        if "Set-Cookie" in reply.headers:
            kept.append((LOST_COOKIES, "REDACTED"))
        status = f"{reply.status} {http.client.responses.get(reply.status, 'Unknown')}"
        head = StatusAndHeaders(status, [*kept, ("Content-Length", str(len(reply.body)))], "HTTP/1.1")
        fields = {_KEY: _key(request)} | ({"WARC-Truncated": "unspecified"} if reply.is_cut else {})
        if is_revisit := (earlier is not None and reply.status == 304):
            fields |= {
                "WARC-Profile": _NOT_MODIFIED,
                "WARC-Refers-To": earlier.record_id,
                "WARC-Refers-To-Target-URI": address,
                "WARC-Refers-To-Date": earlier.date.strftime("%Y-%m-%dT%H:%M:%S.%fZ"),
            }
        answer = _record(writer, address, "revisit" if is_revisit else "response", reply.body, fields, head)
        # A form may hold a session's tokens, so only the key tells of it.
        shown = [("Host", origin(address).partition("://")[2])]
        shown += [(name, _header_text(value)) for name, value in sent.items() if name in PUBLIC_HEADERS]
        line = f"{request.method} {address.removeprefix(origin(address))} HTTP/1.1"
        question = _record(writer, address, "request", b"", {}, StatusAndHeaders(line, shown))
        writer.write_request_response_pair(question, answer)
        self._append(writer, fields[_KEY] if _REUSABLE.match(f"HTTP/1.1 {status}".encode()) else None)

    def add_rendering(self, request: Request, variant: str, address: str, markup: str) -> None:
        """Keep a page as a browser left it, at the address where that was."""
        writer = self._writer()
        fields = {_KEY: _key(request, variant), "Content-Type": "text/html; charset=utf-8"}
        if address == request.address:
            address = _masked(address)
        writer.write_record(_record(writer, address, "resource", markup.encode(), fields, None))
        self._append(writer, fields[_KEY])

    def _writer(self) -> Any:
        return BufferWARCWriter(gzip=self._path.suffix.lower() == ".gz", warc_version="1.1")

    def _append(self, writer: Any, key: str | None) -> None:
        with self._turn:
            try:
                offset = self._file.seek(0, os.SEEK_END)
                self._file.write(writer.get_contents())
                self._file.flush()
            except OSError as error:
                reason = f"{error.strerror}. Make room, and run the same command again."
                raise OutputError(f"Could not write to the cache {self._path}: {reason}") from None
            if key:
                self._offsets.put(key.encode(), b"%d" % offset)

    def _index(self, tell: Callable[[str], None]) -> None:
        records = warc.records(self._file)
        try:
            version = _VERSION.search(next(records).block)
        except (StopIteration, warc.SolidArchiveError):
            version = None
        if version is None:
            raise InputError(f"{self._path} is not a cache that pagegrain made. Give the cache another name.")
        if int(version[1]) > VERSION:
            raise InputError(f"{self._path} was made by a newer pagegrain. Upgrade, or give another name.")
        torn_at, has_holes = None, False
        for record in records:
            has_holes |= torn_at is not None
            torn_at = record.offset if record.damage else None
            key, kind = record.headers.get(_KEY.lower()), record.headers.get("warc-type")
            if key and not record.damage and (kind == "resource" or _REUSABLE.match(record.block)):
                self._offsets.put(key.encode(), b"%d" % record.offset)
        if torn_at is not None:
            self._file.truncate(torn_at)
        if has_holes:
            tell(f"The cache {self._path} is damaged in places. What was there is fetched again.")


def _key(request: Request, variant: str = "") -> str:
    asked = f"{request.method} {request.address} {request.turn} {variant}\n".encode() + (request.form or b"")
    return f"sha256:{sha256(asked).hexdigest()}"


def _masked(address: str) -> str:
    return _SECRET_PARAMETER.sub(_MASK, address)


def _header_text(value: str) -> str:
    """On one line, and with its bytes outside ASCII escaped, which warcio would take for characters."""
    return re.sub(r"[^ -~]", lambda byte: f"%{ord(byte[0]):02X}", re.sub(r"\r?\n[ \t]*|\t", " ", value))


def _record(writer: Any, address: str, kind: str, body: bytes, fields: dict[str, str], head: Any) -> Any:
    return writer.create_warc_record(
        address, kind, BytesIO(body), len(body), warc_headers_dict=fields, http_headers=head
    )


def _reply_in(record: warc.Record, request: Request) -> Reply:
    if record.headers["warc-type"] == "resource":
        address = record.headers["warc-target-uri"]
        address = request.address if address == _masked(request.address) else address
        return Reply(address, 200, headers_of([]), record.block, is_stored=True)
    stream = BytesIO(record.block)
    status = int(stream.readline().split()[1])
    headers = http.client.parse_headers(stream)
    return Reply(request.address, status, headers, stream.read(), "warc-truncated" in record.headers, True)


def _lock(file: BinaryIO, path: Path) -> None:
    """Until the file is closed or the process ends. A second run would cut off a half-written record."""
    try:
        if sys.platform == "win32":
            import msvcrt

            os.lseek(file.fileno(), _LOCKED_BYTE, os.SEEK_SET)
            msvcrt.locking(file.fileno(), msvcrt.LK_NBLCK, 1)
            os.lseek(file.fileno(), 0, os.SEEK_SET)
        else:
            import fcntl

            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except (BlockingIOError, PermissionError):
        raise InputError(
            f"Another run is using the cache {path}. Wait for it, or give another name."
        ) from None
    except OSError:
        pass  # Some network file systems have no locks.
