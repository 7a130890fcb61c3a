"""What a crawler stored, be it a file or an archive's record: a page, or the reason why it is none."""

import re
from dataclasses import dataclass, replace
from mimetypes import MimeTypes
from typing import BinaryIO

from pagegrain.errors import InputError
from pagegrain.sources.answers import Answer
from pagegrain.sources.kinds import data_kind, refuse_binary, refuse_other_kinds
from pagegrain.sources.loading import read_stream
from pagegrain.sources.page import Page

_HEAD = 2048
_PAGE_TYPES = ("", "text/html", "application/xhtml+xml", "message/rfc822", "multipart/related")
_REPLY_TYPE = re.compile(r"|text/html|text/plain|.*json.*")
_PLAINLY_HTML = re.compile(rb"(?:\xef\xbb\xbf)?\s*<(?:!doctype\s+html|html)\b", re.IGNORECASE)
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
    date: str = ""  # when it was fetched, if an archive says so
    unreachable: bool = False  # whether it failed because remote storage did, which may pass


def from_file(file: BinaryIO, name: str) -> Capture:
    """A file of a folder. Mirrors have pages with any suffix or none, so the content has the last word."""
    head = file.read(_HEAD)
    bare_name = "file" + re.split(r"[?@](?=[^.]*=)", re.split(r"[/\\]", name)[-1])[0]  # wget keeps the query.
    media_type = "" if _SERVER_SCRIPT.search(bare_name) else _SUFFIXES.guess_type(bare_name)[0] or ""
    if reason := _why_no_page(name, media_type, head):
        return Capture(name, None, remark=reason)
    file.seek(0)
    return Capture(name, None, read_stream(file, name))


def from_answer(answer: Answer, archive: str, *, with_json: bool = False) -> Capture:
    """`with_json` takes an API's reply for a page too."""
    bare = Capture(answer.url or archive, answer.offset, date=answer.date)
    if answer.damage:
        return replace(bare, remark=answer.damage, failed=True)
    if answer.revisit:
        earlier = answer.revisit.url or "an earlier capture"
        when = f" at {answer.revisit.date}" * bool(answer.revisit.date)
        return replace(bare, remark=f"A revisit: its content is that of {earlier}{when}.")
    if not 200 <= answer.status < 300:
        status = f"{answer.status} {answer.phrase}".strip()
        moved = f", pointing to {answer.headers['location']}" if "location" in answer.headers else ""
        return replace(bare, remark=f"The server answered {status}{moved}.")
    is_reply = with_json and _REPLY_TYPE.fullmatch(answer.media_type) and data_kind(answer.body) == "JSON"
    if not is_reply and (reason := _why_no_page(answer.url, answer.media_type, answer.body[:_HEAD])):
        return replace(bare, remark=reason)
    page = Page(answer.body, answer.url or None, answer.charset, bare.source)
    return replace(bare, page=page, remark=answer.shortfall and f"{answer.shortfall} Rows may be missing.")


def _why_no_page(name: str, media_type: str, head: bytes) -> str:
    if media_type not in _PAGE_TYPES and not _PLAINLY_HTML.match(head):
        return f"It is {media_type}, not a web page."
    if kind := data_kind(head):
        return f"It is {kind}, not a web page."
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
