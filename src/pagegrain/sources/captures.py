"""What a crawler stored, be it a file or a WARC record: a page, or the reason why it is none."""

import re
from dataclasses import dataclass
from email.message import Message
from io import BytesIO
from mimetypes import MimeTypes
from typing import BinaryIO

from urllib3 import HTTPResponse
from urllib3.exceptions import HTTPError
from warcio.bufferedreaders import ChunkedDataReader
from warcio.statusandheaders import StatusAndHeadersParser

from pagegrain.errors import InputError
from pagegrain.sources.kinds import refuse_binary, refuse_other_kinds
from pagegrain.sources.loading import MAX_BYTES, read_stream
from pagegrain.sources.page import Page
from pagegrain.sources.warc import Record

_HEAD = 2048
_PAGE_TYPES = ("", "text/html", "application/xhtml+xml", "message/rfc822", "multipart/related")
_PLAINLY_HTML = re.compile(rb"(?:\xef\xbb\xbf)?\s*<(?:!doctype\s+html|html)\b", re.IGNORECASE)
_HEADERS = StatusAndHeadersParser([], verify=False)
_SUFFIXES = MimeTypes()  # Python's own table: the system's differs between the machines of a cluster.
# Such a suffix names the program that made a page, and says nothing of what it made.
_SERVER_SCRIPT = re.compile(r"\.(?:php\d?|phtml|aspx?|jsp|cfm|cgi|pl|py|rb|sh|tcl|dll|exe)$", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class Capture:
    source: str  # its address, or its file's name
    offset: int | None  # in an archive
    page: Page | None = None
    remark: str = ""  # why there is no page, or what is amiss with it
    failed: bool = False  # whether there may have been a page, which could not be read


def from_file(file: BinaryIO, name: str) -> Capture:
    """A file of a folder. Mirrors have pages with any suffix or none, so the content has the last word."""
    head = file.read(_HEAD)
    bare_name = "file" + re.split(r"[?@](?=[^.]*=)", re.split(r"[/\\]", name)[-1])[0]  # wget keeps the query.
    media_type = "" if _SERVER_SCRIPT.search(bare_name) else _SUFFIXES.guess_type(bare_name)[0] or ""
    if reason := _why_no_page(name, media_type, head):
        return Capture(name, None, remark=reason)
    file.seek(0)
    return Capture(name, None, read_stream(file, name))


def is_capture(record: Record) -> bool:
    """Whether a record stands for something fetched, unlike a request or the crawler's own notes."""
    fetched = record.headers.get("warc-type") not in ("warcinfo", "request", "metadata")
    return bool(record.damage) or (fetched and not _target(record).startswith(("metadata:", "dns:", "urn:")))


def from_record(record: Record, archive: str) -> Capture:
    url = _target(record)
    kind = record.headers.get("warc-type")

    def no_page(reason: str, *, failed: bool = False) -> Capture:
        return Capture(url or archive, record.offset, remark=reason, failed=failed)

    if record.damage:
        return no_page(record.damage, failed=True)
    if kind == "revisit":
        earlier = record.headers.get("warc-refers-to-target-uri", "").strip("<>") or "an earlier capture"
        return no_page(f"A revisit: its content is that of {earlier}.")
    if kind == "continuation" or "warc-segment-number" in record.headers:
        return no_page("It is one segment of a record that is split over archives.", failed=True)

    headers, body = record.headers, record.block
    if kind == "response" and body.startswith(b"HTTP/"):
        stream = BytesIO(body)
        response = _HEADERS.parse(stream)
        headers = {name.lower(): value for name, value in response.headers}
        if not response.statusline.startswith("2"):
            moved = f", pointing to {headers['location']}" if "location" in headers else ""
            return no_page(f"The server answered {response.statusline}{moved}.")
        chunked = "chunked" in headers.get("transfer-encoding", "").lower()
        coding = headers.get("content-encoding", "").lower()
        body = _decoded((ChunkedDataReader(stream) if chunked else stream).read(), coding)
        if coding in ("br", "zstd") and coding not in HTTPResponse.CONTENT_DECODERS and not _is_text(body):
            library = "brotli" if coding == "br" else "backports.zstd"
            return no_page(f"It is compressed as {coding}. To read that: pip install {library}", failed=True)

    declared = Message()
    declared["content-type"] = headers.get("content-type", "")
    media_type = headers.get("content-type", "").partition(";")[0].strip().lower()
    if reason := _why_no_page(url, media_type, body[:_HEAD]):
        return no_page(reason)
    page = Page(body, url or None, declared.get_content_charset(), url or archive)
    cut = "The crawler cut it short, so its last rows may be missing." * ("warc-truncated" in record.headers)
    return Capture(page.name, record.offset, page, cut)


def _target(record: Record) -> str:
    return record.headers.get("warc-target-uri", "").strip("<>")  # Some versions of wget add the brackets.


def _decoded(body: bytes, coding: str) -> bytes:
    """Undo a content encoding, unless the crawler did so and left the header, as Common Crawl once did."""
    if not coding:
        return body
    try:
        response = HTTPResponse(BytesIO(body), {"content-encoding": coding}, preload_content=False)
        return response.read(MAX_BYTES + 1) or body
    except HTTPError:
        return body


def _is_text(body: bytes) -> bool:
    return body[:_HEAD].lstrip(b"\xef\xbb\xbf \t\r\n").startswith(b"<")


def _why_no_page(name: str, media_type: str, head: bytes) -> str:
    if media_type not in _PAGE_TYPES and not _PLAINLY_HTML.match(head):
        return f"It is {media_type}, not a web page."
    try:
        refuse_other_kinds(name, head)
        if not media_type and not head.startswith((b"\x1f\x8b", b"bplist")) and b"<\0" not in head[:8]:
            refuse_binary(name, head)
    except InputError as error:
        return reason_of(error, name)
    return ""


def reason_of(error: Exception, name: str) -> str:
    """An error's text, for a list that names the page already."""
    text = error.strerror if isinstance(error, OSError) and error.strerror else str(error)
    text = text.removeprefix(f"Could not read {name}: ")
    return text[:1].upper() + text[1:] + "." * (not text.endswith("."))
