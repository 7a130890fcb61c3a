"""Where the WARC files of a WACZ file are. It is a zip file that keeps them under archive/."""

import lzma
import re
import struct
import zlib
from typing import IO
from zipfile import ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from pagegrain.sources import warc

_ZIP = b"PK\x03\x04"
_WARC = re.compile(r"(?:.*/)?archive/[^/]+\.warc(?:\.gz)?", re.IGNORECASE)
_LOCAL_HEADER = struct.Struct("<26xHH")  # It ends with the lengths of the name and the extras that follow it.
_BROKEN = (BadZipFile, EOFError, ValueError, RuntimeError, struct.error, zlib.error, lzma.LZMAError)


def is_wacz(file: IO[bytes]) -> bool:
    return bool(_members(file))


def spans(file: IO[bytes]) -> list[tuple[int, int | None]]:
    """The stretches of a file that hold records: each WARC file of a WACZ, or the whole of any other.

    They should be stored as they are, so a record has an offset in the WACZ itself. If the zip's directory is
    lost, as in a download that broke off, they are found as any record after damage is.
    """
    found: list[tuple[int, int | None]] = []
    for member in _members(file):
        if member.compress_type != ZIP_STORED or not _WARC.fullmatch(member.filename):
            raise warc.SolidArchiveError("Its archives are compressed. Unpack it with unzip.")
        file.seek(member.header_offset)
        header = file.read(_LOCAL_HEADER.size)
        if len(header) < _LOCAL_HEADER.size or not header.startswith(_ZIP):
            return [(0, None)]
        start = file.tell() + sum(_LOCAL_HEADER.unpack(header))
        found.append((start, start + member.compress_size))
    return found or [(0, None)]


def unpack(file: IO[bytes], copy: IO[bytes], *, is_inner: bool = False) -> None:
    """Copy the records of any archive, uncompressed, as far as they can be."""
    if not (members := _members(file)):
        warc.unpack(file, copy)
    for member in members:
        try:
            with ZipFile(file).open(member) as inner:
                if is_inner or _WARC.fullmatch(member.filename):
                    warc.unpack(inner, copy)
                else:
                    unpack(inner, copy, is_inner=True)
        except _BROKEN:
            copy.write(warc.BROKEN_OFF)


def _members(file: IO[bytes]) -> list[ZipInfo]:
    """Its WARC files, or the WACZ files that a collection of several crawls holds."""
    file.seek(0)
    if file.read(len(_ZIP)) != _ZIP:
        return []
    try:
        members = [member for member in ZipFile(file).infolist() if member.header_offset >= 0]
    except _BROKEN:
        return []
    return [
        member for member in members if _WARC.fullmatch(member.filename) or member.filename[-5:] == ".wacz"
    ]
