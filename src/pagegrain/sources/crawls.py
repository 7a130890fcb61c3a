"""A stored crawl, in folders and WARC files, as parts that any process can read by itself."""

import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from itertools import groupby
from typing import BinaryIO, NamedTuple

from pagegrain.errors import InputError
from pagegrain.sources import warc
from pagegrain.sources.captures import Capture, from_file, from_record, is_capture, reason_of
from pagegrain.sources.storage import Place

_ARCHIVE_NAME = re.compile(r"\.warc(\.gz)?(\.open)?$", re.IGNORECASE)


class Part(NamedTuple):
    """A file, or the records of an archive that begin from `start` and before `stop`."""

    name: str  # as the user would write it
    address: str  # valid in every process
    stamp: str  # changes when the file does
    start: int | None = None  # None for a file that is not an archive
    stop: int | None = None

    def at(self, offset: int | None) -> "Part":
        """The one capture at this offset."""
        return self if offset is None else self._replace(start=offset, stop=offset + 1)


def files_of(source: str, *, leave_out: Callable[[Place], bool]) -> Iterator[Part]:
    """The file that `source` names, or all those below it, in no order. Hidden ones are left out."""
    place = Place(source)
    try:
        if place.is_folder():
            yield from _walk(place, leave_out)
            return
        with place.open() as file:
            archive = _ARCHIVE_NAME.search(source) or warc.is_archive(file)
        yield Part(source, str(place.absolute()), place.stamp(), 0 if archive else None)
    except OSError as error:
        reason = "There is no such file or folder." if isinstance(error, FileNotFoundError) else ""
        raise InputError(
            f"Could not read {source}. {reason or reason_of(error, source)} "
            "Give folders of saved pages, or WARC files."
        ) from error


def _walk(root: Place, leave_out: Callable[[Place], bool]) -> Iterator[Part]:
    waiting: list[tuple[Place, tuple[Place, ...]]] = [(root, ())]
    while waiting:
        folder, above = waiting.pop()
        real = folder.absolute()
        if real in above or (above and leave_out(real)):  # A link can lead back up.
            continue
        try:
            for name, is_folder, stamp in folder.listing():
                if name.startswith("."):
                    continue
                if is_folder:
                    waiting.append((folder / name, (*above, real)))
                else:
                    start = 0 if _ARCHIVE_NAME.search(name) else None
                    yield Part(str(folder / name), str(real / name), stamp, start)
        except OSError:
            if not above:
                raise
            yield Part(str(folder), str(real), "")  # Reading it will give the reason.


def cut(archive: Part, captures_a_part: int, spare: Place) -> list[tuple[Part, int]]:
    """An archive in parts, each with its number of captures. A solid one is first unpacked to `spare`."""
    starts, counts = [0], [0]
    with suppress(OSError), Place(archive.address).open() as file:  # Reading the last part will report it.
        try:
            for record in filter(is_capture, warc.records(file)):
                if counts[-1] == captures_a_part:
                    starts.append(record.offset)
                    counts.append(0)
                counts[-1] += 1
        except warc.SolidArchiveError:
            if archive.address != spare.address:
                with spare.writing() as draft, draft.open("wb") as copy:
                    warc.unpack(file, copy)
                return cut(archive._replace(address=spare.address), captures_a_part, spare)
    return [
        (archive._replace(start=start, stop=stop), count)
        for start, stop, count in zip(starts, [*starts[1:], None], counts, strict=True)
    ]


def read(parts: Iterable[Part]) -> Iterator[tuple[Part, Capture]]:
    """Every capture of the parts, with the part that holds just it. A failure to read is a capture too."""
    for address, run in groupby(parts, key=lambda part: part.address):
        file = None
        try:
            for part in run:
                try:
                    file = file or Place(address).open()
                    for capture in _captures(file, part):
                        yield part.at(capture.offset), capture
                except Exception as error:  # No file may end the reading of the others.
                    reason = reason_of(error, part.name)
                    yield part, Capture(part.name, part.start, remark=reason, failed=True)
        finally:
            if file:
                file.close()


def _captures(file: BinaryIO, part: Part) -> Iterator[Capture]:
    if part.start is None:
        file.seek(0)
        yield from_file(file, part.name)
        return
    for record in warc.records(file, part.start, part.stop):
        if is_capture(record):
            yield from_record(record, part.name)
