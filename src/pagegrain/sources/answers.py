"""The HTTP answer that an archive's record holds, with its body as the server meant it."""

import re
import zlib
from dataclasses import dataclass, field, replace
from io import BytesIO

from pagegrain.sources.loading import MAX_BYTES
from pagegrain.sources.warc import LONGEST_BLOCK, LONGEST_HEAD, Record, read_head

_STATUS = re.compile(r"\s*([0-9]{3})\s*(.*)")
_CHUNK_SIZE = re.compile(rb"(?:\r?\n)?([0-9A-Fa-f]{1,16})[ \t]*(?:;[^\r\n]*)?\r?\n")
_CHARSET = re.compile(r""";\s*charset\s*=\s*["']?([^\s"';]+)""", re.IGNORECASE)
_RANGE = re.compile(r"bytes 0+-([0-9]{1,18})/([0-9]{1,18})")
_FRAMING = ("content-encoding", "transfer-encoding", "content-length")
_LIBRARIES = {"br": "brotli", "zstd": "backports.zstd"}
_BROKE_OFF = "The answer broke off before its end."


@dataclass(frozen=True, slots=True)
class Revisit:
    """What a revisit says of the answer whose body it shares. Any of it may be missing."""

    url: str
    date: str
    record_id: str


@dataclass(frozen=True, slots=True)
class Answer:
    url: str
    date: str  # in UTC, as 2026-01-31T12:00:00Z, perhaps with a fraction of a second
    offset: int
    status: int = 200
    phrase: str = ""  # "Not Found"
    headers: dict[str, str] = field(default_factory=dict)  # in lower case; none on length or encoding
    body: bytes = field(default=b"", repr=False)
    method: str = ""  # of its request, where that is known
    revisit: Revisit | None = None
    shortfall: str = ""  # why the body is only a part
    damage: str = ""  # why it could not be read at all

    @property
    def media_type(self) -> str:
        return self.headers.get("content-type", "").partition(";")[0].strip().lower()

    @property
    def charset(self) -> str | None:
        found = _CHARSET.search(self.headers.get("content-type", ""))
        return found[1].lower() if found else None


def is_answer(record: Record) -> bool:
    """Whether a record stands for something fetched, unlike a request or the crawler's own notes."""
    fetched = record.kind not in ("warcinfo", "request", "metadata")
    return bool(record.damage) or (fetched and not record.uri().startswith(("metadata:", "dns:", "urn:")))


def answer_of(record: Record) -> Answer:
    answer = Answer(record.uri(), record.headers.get("warc-date", ""), record.offset, damage=record.damage)
    if record.damage:
        return answer
    if record.kind == "continuation" or "warc-segment-number" in record.headers:
        return replace(answer, damage="It is one segment of a record that is split over archives.")
    if record.kind in ("response", "revisit") and record.block.startswith(b"HTTP/"):
        try:
            answer = _with_message(answer, record.block)
        except ValueError as error:
            return replace(answer, damage=str(error))
    elif record.kind != "revisit":
        headers = {"content-type": record.headers.get("content-type", "")}
        answer = replace(answer, headers=headers, body=record.block)

    if record.kind == "revisit":
        url, date = record.uri("warc-refers-to-target-uri"), record.headers.get("warc-refers-to-date", "")
        return replace(
            answer, body=b"", shortfall="", revisit=Revisit(url, date, record.uri("warc-refers-to"))
        )
    if "warc-truncated" in record.headers:
        return replace(answer, shortfall="The crawler cut it short.")
    if len(answer.body) > MAX_BYTES or len(record.block) == LONGEST_BLOCK:
        return replace(answer, shortfall=f"Only its first {MAX_BYTES // 1_000_000} MB are read.")
    return answer


def _with_message(answer: Answer, message: bytes) -> Answer:
    stream = BytesIO(message)
    while True:
        status_line, headers = read_head(stream, stream.readline(LONGEST_HEAD))
        if not (found := _STATUS.match(status_line)):
            raise ValueError("Its HTTP status cannot be read.")
        status = int(found[1])
        if status >= 200 or not message.startswith(b"HTTP/", stream.tell()):
            break  # Interim answers, such as 103 Early Hints, come before the real one.

    body, length = stream.read(), headers.get("content-length", "").strip()
    if "chunked" in headers.get("transfer-encoding", "").lower():
        body, is_whole = _unchunked(body)
    else:
        is_whole = status in (204, 304) or not re.fullmatch("[0-9]{1,18}", length) or len(body) >= int(length)
    for coding in reversed(headers.get("content-encoding", "").lower().split(",")):
        body, has_ended = _decoded(body, coding.strip())
        is_whole = is_whole and has_ended

    shortfall = "" if is_whole else _BROKE_OFF
    if status == 206 and not _is_all(headers.get("content-range", "")):
        shortfall = "The server sent only a part of it (status 206)."
    kept = {name: value for name, value in headers.items() if name not in _FRAMING}
    return replace(answer, status=status, phrase=found[2], headers=kept, body=body, shortfall=shortfall)


def _is_all(content_range: str) -> bool:
    found = _RANGE.fullmatch(content_range.strip())
    return found is not None and int(found[1]) + 1 == int(found[2])


def _unchunked(body: bytes) -> tuple[bytes, bool]:
    """The chunks joined, and whether the last was there. Some crawlers join them and leave the header."""
    chunks: list[bytes] = []
    position = 0
    while found := _CHUNK_SIZE.match(body, position):
        if not (size := int(found[1], 16)):
            return b"".join(chunks), True
        position = min(found.end() + size, len(body))
        chunks.append(body[found.end() : position])
    return (b"".join(chunks), False) if chunks else (body, True)


def _decoded(body: bytes, coding: str) -> tuple[bytes, bool]:
    """Undo a content encoding, unless the crawler did so and left the header. Also: whether it ended."""
    if coding in ("gzip", "x-gzip") and body.startswith(b"\x1f\x8b"):
        return _inflated(body, wbits=31)
    if coding not in ("deflate", *_LIBRARIES) or _is_text(body):
        return body, True
    if coding == "deflate":
        plain, has_ended = _inflated(body, wbits=15)
        if not plain:  # Some servers leave out zlib's header.
            plain, has_ended = _inflated(body, wbits=-15)
        return (plain, has_ended) if plain else (body, True)

    from urllib3 import HTTPResponse
    from urllib3.exceptions import HTTPError

    if coding not in HTTPResponse.CONTENT_DECODERS:
        raise ValueError(f"It is compressed as {coding}. To read that: pip install {_LIBRARIES[coding]}")
    try:
        response = HTTPResponse(BytesIO(body), {"content-encoding": coding}, preload_content=False)
        return response.read(MAX_BYTES + 1) or body, True
    except HTTPError:
        return body, True


def _inflated(packed: bytes, wbits: int) -> tuple[bytes, bool]:
    plain, position, inflater = bytearray(), 0, zlib.decompressobj(wbits)
    while position < len(packed) and len(plain) <= MAX_BYTES:
        if inflater.eof:
            if not packed.startswith(b"\x1f\x8b", position):
                break
            inflater = zlib.decompressobj(wbits)  # gzip may have several members.
        piece = packed[position : position + 4096]  # Small, so that damage loses little before it.
        try:
            plain += inflater.decompress(piece)
        except zlib.error:
            break
        position += len(piece) - len(inflater.unused_data)
    return bytes(plain), inflater.eof


def _is_text(body: bytes) -> bool:
    return re.fullmatch(rb"[^\0-\x08\x0e-\x1f]*", body[:512]) is not None and (
        body[:64].isascii() or body[:512].lstrip(b"\xef\xbb\xbf \t\r\n").startswith(b"<")
    )
