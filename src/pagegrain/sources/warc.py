"""The records of a WARC file, or of its forerunner ARC, each with its offset, and the damage between them.

warcio parses the headers. The framing is done here, because warcio ends in silence where an archive is
cut short, and cannot go on after damage.
"""

import gzip
import re
import shutil
import zlib
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from io import BufferedReader, BytesIO, RawIOBase
from typing import IO, TYPE_CHECKING

from warcio.statusandheaders import StatusAndHeadersParser

from pagegrain.sources.loading import MAX_BYTES

if TYPE_CHECKING:
    from _typeshed import WriteableBuffer

LONGEST_HEAD = 1 << 20
LONGEST_BLOCK = MAX_BYTES + LONGEST_HEAD  # a page, and its HTTP headers
BROKEN_OFF = b"(broken off)"  # Without it, a copy that ended between two records would look whole.
_CHUNK = 1 << 16
_GZIP = b"\x1f\x8b"
_VERSION = re.compile(rb"WARC/\d\.\d+\r?\n")
_SCHEME = re.compile(rb"[a-z][a-z0-9+.-]{1,11}:")
# Address, IP address, date, media type and length. Version 2 has five more fields before the length.
_ARC_LINE = re.compile(rb"(%s.*?) \S+ (\d{12}(?:\d\d)?)\d{0,3} (\S+) (?:.* )?(\d+)\r?\n" % _SCHEME.pattern)
_POSSIBLE_START = re.compile(rb"\x1f\x8b\x08|https?://\S{1,2000} [\d.]+ \d{12}|" + _VERSION.pattern)
_LONGEST_START = 16
_LONGEST_LINE = 8192
_HEADERS = StatusAndHeadersParser([], verify=False)


@dataclass(frozen=True, slots=True)
class Record:
    offset: int
    headers: dict[str, str]  # with names in lower case
    block: bytes = b""  # at most LONGEST_BLOCK of it
    damage: str = ""  # why it could not be read, in which case even the headers may be missing

    @property
    def kind(self) -> str:
        return self.headers.get("warc-type", "")

    def uri(self, header: str = "warc-target-uri") -> str:
        return self.headers.get(header, "").strip("<>")  # Some versions of wget bracket an address too.


class SolidArchiveError(Exception):
    """The file was compressed as a whole, so no record but the first can be reached by an offset."""


def is_archive(file: IO[bytes]) -> bool:
    line = _first_line(file, 0)
    return bool(_VERSION.match(line) or (line.startswith(b"filedesc:") and _ARC_LINE.match(line)))


def records(file: IO[bytes], start: int = 0, stop: int | None = None) -> Iterator[Record]:
    """The records that begin from `start` and before `stop`. A stretch of damage counts as one."""
    offset: int | None = start
    while offset is not None and (stop is None or offset < stop):
        file.seek(offset)
        head = file.read(_LONGEST_START)
        if not head:
            return
        if blank := len(head) - len(head.lstrip(b"\r\n\0")):
            offset += blank
            continue
        record, end = _record_at(file, offset, compressed=head.startswith(_GZIP))
        if record:
            yield record
        offset = _next_start(file, offset + 1) if record and record.damage else end


def unpack(file: IO[bytes], copy: IO[bytes]) -> None:
    """Copy an archive uncompressed, as far as it can be."""
    file.seek(0)
    compressed = file.read(len(_GZIP)) == _GZIP
    file.seek(0)
    if not compressed:
        shutil.copyfileobj(file, copy)
        return
    try:
        with gzip.GzipFile(fileobj=file) as unpacked:
            while piece := unpacked.read1(_CHUNK):
                copy.write(piece)
    except (EOFError, zlib.error, gzip.BadGzipFile):
        copy.write(BROKEN_OFF)


def read_head(stream: IO[bytes], first_line: bytes) -> tuple[str, dict[str, str]]:
    """What a first line says after its protocol, and the headers below it, with names in lower case."""
    lines, left = [first_line], LONGEST_HEAD
    while lines[-1].strip():
        lines.append(stream.readline(left))
        if not (left := left - len(lines[-1])):
            raise ValueError("Its headers do not end.")
    head = _HEADERS.parse(BytesIO(b"".join(lines)))
    return head.statusline, {name.lower(): value for name, value in head.headers}


def _record_at(file: IO[bytes], offset: int, *, compressed: bool) -> tuple[Record | None, int]:
    """The record, unless this is an empty gzip member, and the offset of its end."""
    file.seek(offset)
    member = _Member(file)
    stream = BufferedReader(member, _CHUNK) if compressed else file
    headers: dict[str, str] = {}
    try:
        first_line = stream.readline(_LONGEST_LINE)
        if compressed and not first_line:
            return None, member.end
        is_warc = _VERSION.fullmatch(first_line) is not None
        headers = read_head(stream, first_line)[1] if is_warc else _arc_headers(first_line)
        if "content-length" not in headers and not stream.read(1):
            raise EOFError
        block = _read_block(stream, int(headers["content-length"]))
        end = stream.tell() if not compressed else 0
        after = stream.read(_LONGEST_START)
        following = after.lstrip(b"\r\n")
        another_follows = following.startswith(b"WARC/") if is_warc else _SCHEME.match(following)
        if compressed and another_follows:
            raise SolidArchiveError("The archive is compressed as a whole. Unpack it with gunzip.")
        if following and (compressed or not (another_follows or after.startswith(b"\r\n\r\n"))):
            raise ValueError  # Its length was wrong, as when a crawler dies in mid-record and starts again.
        if compressed:
            stream.read(_CHUNK)  # on to the checksum
            end = member.end
    except EOFError:
        return Record(offset, headers, damage="The archive is cut short in this record."), offset
    except (ValueError, KeyError, zlib.error):
        return Record(offset, headers, damage="The archive is damaged here, up to the next record."), offset
    return Record(offset, headers, block), end


def _arc_headers(line: bytes) -> dict[str, str]:
    """The one line that heads an ARC record, as the headers that WARC would give it."""
    if not (found := _ARC_LINE.match(line)):
        raise ValueError
    url, date, media_type, length = (part.decode(errors="replace") for part in found.groups())
    return {
        "warc-type": "warcinfo" if url.startswith("filedesc:") else "response",
        "warc-target-uri": url,
        "warc-date": f"{date[:4]}-{date[4:6]}-{date[6:8]}T{date[8:10]}:{date[10:12]}:{date[12:] or '00'}Z",
        "content-type": "" if media_type == "no-type" else media_type,
        "content-length": length,
    }


def _read_block(stream: IO[bytes], length: int) -> bytes:
    if length < 0:
        raise ValueError
    block = stream.read(min(length, LONGEST_BLOCK))
    left = length - len(block)
    while left:
        if not (passed := len(stream.read(min(left, 16 * _CHUNK)))):
            raise EOFError
        left -= passed
    return block


def _next_start(file: IO[bytes], offset: int) -> int | None:
    while True:
        file.seek(offset)
        window = file.read(_CHUNK + _LONGEST_LINE)
        for found in _POSSIBLE_START.finditer(window):
            line = _first_line(file, offset + found.start())
            if _VERSION.match(line) or _ARC_LINE.match(line):
                with suppress(SolidArchiveError):  # An archive within the damaged one is part of the damage.
                    _record_at(file, offset + found.start(), compressed=found[0].startswith(_GZIP))
                    return offset + found.start()
        if len(window) <= _CHUNK:
            return None
        offset += _CHUNK


def _first_line(file: IO[bytes], offset: int) -> bytes:
    file.seek(offset)
    head = file.read(_LONGEST_LINE)
    stream = BufferedReader(_Member(BytesIO(head)), _LONGEST_START) if head[:2] == _GZIP else BytesIO(head)
    try:
        return stream.readline(_LONGEST_LINE)
    except (EOFError, zlib.error):
        return b""


class _Member(RawIOBase):
    """The content of the gzip member at a file's position. `gzip` would read on into the next one."""

    def __init__(self, file: IO[bytes]) -> None:
        self._file = file
        self._inflater = zlib.decompressobj(wbits=31)

    @property
    def end(self) -> int:
        return self._file.tell() - len(self._inflater.unused_data)

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: "WriteableBuffer") -> int:
        view = memoryview(buffer)
        while not self._inflater.eof:
            packed = self._inflater.unconsumed_tail or self._file.read(_CHUNK // 4)
            if piece := self._inflater.decompress(packed, len(view)):
                view[: len(piece)] = piece
                return len(piece)
            if not packed and not self._inflater.eof:
                raise EOFError
        return 0
