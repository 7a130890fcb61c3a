"""From whatever a caller hands over to a Page."""

import codecs
import os
import re
import zlib
from dataclasses import replace
from io import BytesIO
from pathlib import Path
from typing import BinaryIO

from pagegrain.errors import InputError
from pagegrain.sources.kinds import data_kind, refuse_binary, refuse_other_kinds
from pagegrain.sources.markup import decode
from pagegrain.sources.page import Page, PageLike
from pagegrain.sources.saved import out_of_bundle, saved_from, xhtml_as_html

MAX_BYTES = 100_000_000
TOO_LARGE = f"it holds more than {MAX_BYTES // 1_000_000} MB, the limit for one page"
_HEAD = 2048
_GZIP = b"\x1f\x8b"
_TABLE_PART = re.compile(
    rb"(?:\xef\xbb\xbf)?(?:\s|<!--.*?-->|<meta\b[^<>]*>)*+<(?:t[rdh]|tbody|thead|caption|colgroup)[\s>]",
    re.IGNORECASE | re.DOTALL,
)


def load(page: PageLike, *, encoding: str | None = None) -> Page:
    """The page behind markup, a path or a Page: unpacked, and checked to be a web page, JSON or a feed.

    `encoding` overrules whatever the bytes or their server declare. Loading a loaded page changes nothing.
    """
    page = _as_page(page)
    if isinstance(page.content, bytes):
        page = _unpacked(page, page.content)
    content = page.content
    if isinstance(content, str):
        content = _well_formed(content)
    elif label := encoding or _wide_encoding(content):
        refuse_other_kinds(page.name, content[:_HEAD])
        content = _well_formed(decode(content, label))

    head = content[:_HEAD].encode() if isinstance(content, str) else content[:_HEAD]
    refuse_other_kinds(page.name, head)
    if isinstance(content, bytes):
        refuse_binary(page.name, head)
    if max(len(content), len(page.content)) > MAX_BYTES:
        raise InputError(f"Could not read {page.name}: {TOO_LARGE}. Split it into smaller pages.")
    if data_kind(head):
        return page if content is page.content else replace(page, content=content)
    if b"<?xml" in head[:16] or page.name.endswith((".xhtml", ".xhtml.gz")):
        content = xhtml_as_html(content)
    if _TABLE_PART.match(head):
        content = _in_table(content)
    url = page.url or saved_from(head, content)
    return page if content is page.content and url == page.url else replace(page, content=content, url=url)


def load_markup(page: PageLike, *, encoding: str | None = None) -> Page:
    """As `load`, for the jobs that can do nothing with JSON or a feed."""
    loaded = load(page, encoding=encoding)
    if kind := data_kind(loaded.content):
        raise InputError(
            f"Could not read {loaded.name}: it is {kind}, not a web page. "
            "For a table of its records, run: pagegrain extract"
        )
    return loaded


def read_stream(stream: BinaryIO, name: str) -> Page:
    """A stream's bytes, up to just past the limit, so that an endless one ends in an error."""
    pieces, size = [], 0
    while size <= MAX_BYTES and (piece := stream.read(1 << 20)):
        pieces.append(piece)
        size += len(piece)
    return Page(b"".join(pieces), name=name)


def _as_page(page: PageLike) -> Page:
    if isinstance(page, Page):
        return page
    if isinstance(page, str | bytes):
        return Page(page)
    if not isinstance(page, os.PathLike):
        raise InputError(
            f"A page cannot be of type {type(page).__name__}. "
            "Give its HTML as str or bytes, a pathlib.Path, or what pagegrain.fetch returns."
        )
    path = Path(page)
    name = _well_formed(str(path))
    try:
        with path.open("rb") as file:
            return read_stream(file, name)
    except (OSError, ValueError) as error:
        if isinstance(error, FileNotFoundError | ValueError):
            reason = "there is no such file. Check its name; an address must start with https:// or http://"
        elif os.path.isdir(path):  # noqa: PTH112 (Path.is_dir raises where it may not look)
            reason = f"it is a folder. Name the pages in it, or run: pagegrain harvest {name} -o OUT"
        else:
            reason = f"{error.strerror}. Check its name, and that you may read it."
        raise InputError(f"Could not read {name}: {reason}") from None


def _unpacked(page: Page, data: bytes) -> Page:
    for _ in range(2):  # Some servers compress a .gz file again.
        if data.startswith(_GZIP):
            data = _gunzipped(data, page.name)
            page = replace(page, content=data)
    if len(data) <= MAX_BYTES:
        page = out_of_bundle(page, data) or page
    if not page.content or page.content.isspace():
        raise InputError(f"Could not read {page.name}: it is empty. Save or fetch the page again.")
    return page


def _gunzipped(data: bytes, name: str) -> bytes:
    import gzip

    try:
        with gzip.GzipFile(fileobj=BytesIO(data)) as file:
            head = file.read(_HEAD)
            refuse_other_kinds(name, head)
            whole = head + file.read(MAX_BYTES + 1 - len(head)) if len(data) <= MAX_BYTES else data
    except (OSError, EOFError, zlib.error):
        raise InputError(
            f"Could not read {name}: it is a gzip file that is damaged or cut short. Download it again."
        ) from None
    if len(whole) > MAX_BYTES:
        raise InputError(f"Could not read {name}: unpacked, {TOO_LARGE}. Split it into smaller pages.")
    return whole


def _in_table(content: bytes | str) -> bytes | str:
    """Rows copied out of their table. Outside one, a parser drops their tags and runs the cells together."""
    if isinstance(content, str):
        return f"<table>{content}"
    mark = codecs.BOM_UTF8 if content.startswith(codecs.BOM_UTF8) else b""
    return mark + b"<table>" + content[len(mark) :]


def _wide_encoding(data: bytes) -> str | None:
    """UTF-16 or UTF-32, by a byte-order mark or by the zeros that pad the ASCII of markup."""
    if data.startswith((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE)):
        return "utf-32"
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return "utf-16"
    head = data[:256]
    if b"\0" in head:
        for label in ("utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be"):
            text = head.decode(label, "ignore")
            if text.lstrip().startswith(("<", "{", "[")) and "\0" not in text:
                return label
    return None


def _well_formed(text: str) -> str:
    """Text without a byte-order mark or lone surrogates, which no writer could encode."""
    if not text.isascii():
        try:
            text.encode()
        except UnicodeEncodeError:
            text = text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    return text.removeprefix("\ufeff")
