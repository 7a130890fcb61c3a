"""The records of a WARC file, each with its offset, and the damage between them.

warcio parses the headers. The framing is done here, because warcio ends in silence where an archive is
cut short, and cannot go on after damage.
"""

import gzip
import re
import zlib
from collections.abc import Iterator
from dataclasses import dataclass
from io import BufferedReader, RawIOBase
from typing import IO, TYPE_CHECKING

from warcio.statusandheaders import StatusAndHeadersParser

from pagegrain.sources.loading import MAX_BYTES

if TYPE_CHECKING:
    from _typeshed import WriteableBuffer

LONGEST_BLOCK = MAX_BYTES + (1 << 20)  # a page, and its HTTP headers
_CHUNK = 1 << 16
_GZIP = b"\x1f\x8b"
_VERSION = re.compile(rb"WARC/\d\.\d+\r?\n")
_POSSIBLE_START = re.compile(rb"\x1f\x8b\x08|" + _VERSION.pattern)
_LONGEST_START = 16
_HEADERS = StatusAndHeadersParser([], verify=False)


@dataclass(frozen=True, slots=True)
class Record:
    offset: int
    headers: dict[str, str]  # with names in lower case
    block: bytes = b""  # at most LONGEST_BLOCK of it
    damage: str = ""  # why it could not be read, in which case even the headers may be missing


class SolidArchiveError(Exception):
    """The file was compressed as a whole, so no record but the first can be reached by an offset."""


def is_archive(file: IO[bytes]) -> bool:
    return _starts_record(file, 0)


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
    """Decompress a solid archive, as far as it can be."""
    file.seek(0)
    try:
        with gzip.GzipFile(fileobj=file) as unpacked:
            while piece := unpacked.read1(_CHUNK):
                copy.write(piece)
    except (EOFError, zlib.error, gzip.BadGzipFile):
        copy.write(b"(broken off)")  # Had it broken between two records, the copy would look whole.


def _record_at(file: IO[bytes], offset: int, *, compressed: bool) -> tuple[Record | None, int]:
    """The record, unless this is an empty gzip member, and the offset of its end."""
    file.seek(offset)
    member = _Member(file)
    stream = BufferedReader(member, _CHUNK) if compressed else file
    headers: dict[str, str] = {}
    try:
        version = stream.readline(_LONGEST_START)
        if compressed and not version:
            return None, member.end
        if not _VERSION.fullmatch(version):
            raise ValueError
        headers = {name.lower(): value for name, value in _HEADERS.parse(stream, version).headers}
        if "content-length" not in headers and not stream.read(1):
            raise EOFError
        block = _read_block(stream, int(headers["content-length"]))
        end = stream.tell() if not compressed else 0
        after = stream.read(_LONGEST_START)
        following = after.lstrip(b"\r\n")
        if compressed and following.startswith(b"WARC/"):
            raise SolidArchiveError("The archive is compressed as a whole. Unpack it with gunzip.")
        if following and (compressed or not (after.startswith(b"\r\n\r\n") or following[:5] == b"WARC/")):
            raise ValueError  # Its length was wrong, as when a crawler dies in mid-record and starts again.
        if compressed:
            stream.read(_CHUNK)  # on to the checksum
            end = member.end
    except EOFError:
        return Record(offset, headers, damage="The archive is cut short in this record."), offset
    except (ValueError, KeyError, zlib.error):
        return Record(offset, headers, damage="The archive is damaged here, up to the next record."), offset
    return Record(offset, headers, block), end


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
        window = file.read(_CHUNK + _LONGEST_START)
        for found in _POSSIBLE_START.finditer(window):
            if _starts_record(file, offset + found.start()):
                return offset + found.start()
        if len(window) <= _CHUNK:
            return None
        offset += _CHUNK


def _starts_record(file: IO[bytes], offset: int) -> bool:
    file.seek(offset)
    head = file.read(4096)
    if head.startswith(_GZIP):
        try:
            head = zlib.decompressobj(wbits=31).decompress(head, _LONGEST_START)
        except zlib.error:
            return False
    return _VERSION.match(head) is not None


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
