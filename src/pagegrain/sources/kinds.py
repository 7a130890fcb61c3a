"""Telling, from its first bytes, that a file is something other than a web page."""

import re
from typing import Literal

from pagegrain.errors import InputError

_HEAD = 2048
_SAVE_AS_HTML = "Save it as HTML first."
_UNPACK = "Unpack it, and give the pages in it."
_HARVEST = "Read it with: pagegrain harvest FILE -o OUT"
_GIVE_THE_PAGE = "Give the page's HTML instead."
_XML_ROOT = rb"\s*<\?xml[^>]*>\s*(?:<[?!][^>]*>\s*)*<"

_SIGNATURES = [
    (rb"\s*%PDF-", "a PDF document", "For the tables in a PDF, try a tool such as pdfplumber."),
    (rb"\x89PNG", "a PNG image", _GIVE_THE_PAGE),
    (rb"\xff\xd8\xff", "a JPEG image", _GIVE_THE_PAGE),
    (rb"GIF8[79]a", "a GIF image", _GIVE_THE_PAGE),
    (rb"RIFF....WEBP", "a WebP image", _GIVE_THE_PAGE),
    (rb"II\*\0|MM\0\*|BM....\0\0\0\0|\0\0\0.ftyp(?:avif|hei)", "an image", _GIVE_THE_PAGE),
    (
        rb"PK\x03\x04.{26}(?:\[Content_Types|_rels/|docProps/|xl/|word/|mimetype)",
        "an office document",
        _SAVE_AS_HTML,
    ),
    (rb"\xd0\xcf\x11\xe0|\{\\rtf", "an office document", _SAVE_AS_HTML),
    (
        rb"PK\x03\x04.{26}(?:archive/|indexes/|pages/pages\.jsonl|datapackage\.json)",
        "a WACZ archive",
        _HARVEST,
    ),
    (rb"PK\x03\x04|PK\x05\x06", "a zip archive", _UNPACK),
    (rb".{257}ustar[\0 ]", "a tar archive", _UNPACK),
    (
        rb"BZh\d1AY|\xfd7zXZ|\x28\xb5\x2f\xfd|7z\xbc\xaf|Rar!\x1a",
        "an archive in a format other than gzip",
        _UNPACK,
    ),
    (rb"WARC/\d", "a WARC archive", _HARVEST),
    (rb"filedesc://", "an ARC archive", _HARVEST),
    (_XML_ROOT + rb"svg\b", "an SVG image", _GIVE_THE_PAGE),
    (
        _XML_ROOT + rb"(?:urlset|sitemapindex)\b",
        "a sitemap",
        "For a row from each of its pages, run: pagegrain extract --items SITEMAP",
    ),
]
# What stands before JSON: comments or a Markdown fence; a guard against its being run, or a JSONP callback.
JSON_PREFIX = (
    r"(?:\s++|(?://|#|```)[^\n]*+\n)*+"
    r"(?:\)\]\}',?|while ?\(1\);|for ?\(;;\);|(?:/\*\*/\s*+)?[\w$.]++\((?=\s*+[\[{]))?\s*+"
)
_JSON = re.compile(
    JSON_PREFIX.encode()
    + rb'(?:[\[\s]*+(?:\{\s*"[^"\n]*"\s*:|\{\s*\}[\s\]]*(?:,\s*\{|\Z))|\[[\[\s]*+[\s\]]*+\Z'
    rb'|\[[\[\s]*+(?:"[^"\n]*"|-?\d[\d.]*|null|true|false)\s*'
    rb'(?:,\s*(?:["\d{\[-]|null|true|false)|\]\s*(?:,?\s*\[["\d]*+\s*+[^\]]|[\s\]]*\Z)))'
)
_FEED = re.compile(
    rb"(?:\s|<\?.*?\?>|<!--.*?-->|<!DOCTYPE[^\[>]*+(?:\[.*?\]\s*)?>)*+"
    rb"<(?:(?:rss|(?:\w+:)?feed|rdf:RDF)[\s>]|!DOCTYPE\s+(?:rss|feed)\b)",
    re.DOTALL,
)
_USUAL_START = re.compile(rb"\s*<[!a-zA-Z]")
_CONTROL_BYTES = bytes([*range(9), *range(14, 26), *range(28, 32)])


def data_kind(content: bytes | str) -> Literal["JSON", "a feed"] | None:
    """Which kind of data a loaded page's content is, if it is not markup. JSON Lines is JSON."""
    head = content[:_HEAD].encode() if isinstance(content, str) else content[:_HEAD]
    if head[:200].lstrip().lower().startswith((b"<!doctype html", b"<html")):  # as nearly all pages do
        return None
    head = head.removeprefix(b"\xef\xbb\xbf")
    return "a feed" if _FEED.match(head) else "JSON" if _JSON.match(head) else None


def refuse_other_kinds(name: str, head: bytes) -> None:
    """Raise an error that says what a file is, if it starts like a known format that is not read."""
    head = head.removeprefix(b"\xef\xbb\xbf")
    if _USUAL_START.match(head):
        return
    for signature, kind, advice in _SIGNATURES:
        if re.match(signature, head, re.DOTALL):
            raise InputError(f"Could not read {name}: it is {kind}, not a web page. {advice}")


def refuse_binary(name: str, head: bytes) -> None:
    """Raise an error if a file starts with neither a tag nor text."""
    if _USUAL_START.match(head):
        return
    if len(head) - len(head.translate(None, _CONTROL_BYTES)) > 8 + len(head) / 20:
        raise InputError(
            f"Could not read {name}: it is binary data, not a web page. "
            "If it is a page in an unusual encoding, name that with --encoding."
        )
