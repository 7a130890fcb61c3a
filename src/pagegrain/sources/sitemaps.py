"""The addresses in a sitemap (sitemaps.org), or in a text file that has one on each line."""

import codecs
import gzip
import json
import re
import zlib
from collections.abc import Iterator
from io import TextIOWrapper
from typing import IO, NamedTuple
from xml.parsers import expat

from pagegrain.errors import InputError
from pagegrain.sources.addresses import is_address
from pagegrain.sources.loading import MAX_BYTES, TOO_LARGE

_PIECE = 1 << 14
_LONGEST_LINE = 1 << 16
_SITEMAP = re.compile(
    r"\s*(?:<!--.*?-->\s*|<[?!][^>]*>[]>\s]*)*+<(?:\w+:)?(?:urlset|sitemapindex)\b", re.DOTALL
)
_ADDRESSES = re.compile(
    r"""(?:\s*#.*\n)*+\s*(?:["']?\w{1,20}["']?\s*\n\s*)?["']?https?://[^\s<>]+\s*(?:\n|\Z)""", re.I
)
_DAMAGE = (OSError, EOFError, zlib.error)


class Listed(NamedTuple):
    address: str
    is_sitemap: bool = False  # An index lists further sitemaps.
    is_given: bool = False  # It stands in a plain list, as a user writes one.


def listed_in(file: IO[bytes], name: str) -> Iterator[Listed] | None:
    """What a sitemap or a list of addresses holds, as it is read. None if the file is neither."""
    is_packed = file.read(2) == b"\x1f\x8b"
    file.seek(0)
    stream: IO[bytes] = gzip.GzipFile(fileobj=file, mode="rb") if is_packed else file  # type: ignore[assignment]
    try:
        head = stream.read(_PIECE)
        stream.seek(0)
    except _DAMAGE:
        return None
    encoding = json.detect_encoding(head)
    text = head.decode(encoding, "replace").replace("\r", "\n")
    if _SITEMAP.match(text):
        return _guarded(_in_sitemap(stream, name), name)
    return _guarded(_in_lines(stream, name, encoding), name) if _ADDRESSES.match(text) else None


def _guarded(listed: Iterator[Listed], name: str) -> Iterator[Listed]:
    try:
        yield from listed
    except (*_DAMAGE, expat.ExpatError, ValueError, LookupError) as error:
        raise InputError(f"Could not read all of {name}: it is damaged or cut short ({error}).") from None


def _in_lines(stream: IO[bytes], name: str, encoding: str) -> Iterator[Listed]:
    with TextIOWrapper(stream, encoding) as lines:
        is_first = True
        for number, line in enumerate(iter(lambda: lines.readline(_LONGEST_LINE), ""), 1):
            address = line.strip().strip("\"'")
            if is_address(address):
                yield Listed(address, is_given=True)
            elif not address or address.startswith("#"):
                continue
            elif not is_first:  # which may be a column's name
                raise InputError(f"Line {number} of {name} is not a web address. Start it with https:// or #")
            is_first = False


def _in_sitemap(stream: IO[bytes], name: str) -> Iterator[Listed]:
    found: list[Listed] = []
    path: list[str] = []
    text: list[str] = []

    def is_in_location() -> bool:  # A picture's location lies one level deeper.
        return len(path) == 3 and path[2] == "loc"

    def end(_: str) -> None:
        if is_in_location():
            found.append(Listed("".join(text).strip(), is_sitemap=path[1] == "sitemap"))
            text.clear()
        path.pop()

    def refuse_entity(*_: object) -> None:
        raise InputError(f"Could not read {name}: it declares entities, which no sitemap needs.")

    parser = expat.ParserCreate()
    parser.StartElementHandler = lambda tag, _: path.append(tag.rpartition(":")[2])
    parser.EndElementHandler = end
    parser.CharacterDataHandler = lambda data: text.append(data) if is_in_location() else None
    parser.EntityDeclHandler = refuse_entity
    piece, size = stream.read(_PIECE).removeprefix(codecs.BOM_UTF8).lstrip(), 0
    while piece:
        if (size := size + len(piece)) > MAX_BYTES:
            raise InputError(f"Could not read all of {name}: {TOO_LARGE}.")
        try:
            parser.Parse(piece)
        finally:  # What stands before the damage is sound.
            yield from found
        found.clear()
        piece = stream.read(_PIECE)
    parser.Parse(b"", True)
    yield from found
