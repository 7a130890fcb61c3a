"""A stored crawl, in folders and archives, as parts that any process can read by itself."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from itertools import groupby, pairwise
from typing import BinaryIO, NamedTuple

from pagegrain.errors import InputError
from pagegrain.sources import wacz, warc
from pagegrain.sources.answers import answer_of, is_answer
from pagegrain.sources.archives import has_archive_name, is_archive
from pagegrain.sources.captures import Capture, from_answer, from_file, reason_of
from pagegrain.sources.storage import Place, UnreachableError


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
        # To tell whether a web address is a folder, fsspec would download all of it.
        if (
            not (has_archive_name(source) and source.startswith(("http://", "https://")))
            and place.is_folder()
        ):
            yield from _walk(place, leave_out)
            return
        with place.open() as file:
            archive = has_archive_name(source) or is_archive(file)
        yield Part(source, str(place.absolute()), place.stamp(), 0 if archive else None)
    except OSError as error:
        reason = "There is no such file or folder." if isinstance(error, FileNotFoundError) else ""
        raise InputError(
            f"Could not read {source}. {reason or reason_of(error, source)} "
            "Give folders of saved pages, or WARC, WACZ or ARC files."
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
                    start = 0 if has_archive_name(name) else None
                    yield Part(str(folder / name), str(real / name), stamp, start)
        except OSError:
            if not above:
                raise
            yield Part(str(folder), str(real), "")  # Reading it will give the reason.


def cut(archive: Part, captures_a_part: int, spare: Place) -> list[tuple[Part, int]]:
    """An archive in parts, each with its number of captures. A solid one is first unpacked to `spare`."""
    parts: list[tuple[Part, int]] = []
    with Place(archive.address).open() as file:
        try:
            for start, stop in wacz.spans(file):
                offsets = [record.offset for record in warc.records(file, start, stop) if is_answer(record)]
                starts = offsets[::captures_a_part]
                for number, (first, last) in enumerate(pairwise([*starts, stop])):
                    count = min(captures_a_part, len(offsets) - number * captures_a_part)
                    parts.append((archive._replace(start=first, stop=last), count))
        except warc.SolidArchiveError:
            if archive.address == spare.address:
                return [(archive, 1)]  # Reading it will report that.
            with spare.writing() as draft, draft.open("wb") as copy:
                wacz.unpack(file, copy)
            return cut(archive._replace(address=spare.address), captures_a_part, spare)
    return parts


def read(parts: Iterable[Part], *, with_json: bool = False) -> Iterator[tuple[Part, Capture]]:
    """Every capture of the parts, with the part that holds just it. A failure to read is a capture too."""
    for address, run in groupby(parts, key=lambda part: part.address):
        file = None
        try:
            for part in run:
                try:
                    file = file or Place(address).open()
                    for capture in _captures(file, part, with_json):
                        yield part.at(capture.offset), capture
                except Exception as error:  # No file may end the reading of the others.
                    failed = Capture(part.name, part.start, remark=reason_of(error, part.name), failed=True)
                    yield part, replace(failed, unreachable=isinstance(error, UnreachableError))
        finally:
            if file:
                file.close()


def _captures(file: BinaryIO, part: Part, with_json: bool) -> Iterator[Capture]:
    if part.start is None:
        file.seek(0)
        yield from_file(file, part.name)
        return
    is_whole = part.start == 0 and part.stop is None
    for start, stop in wacz.spans(file) if is_whole else [(part.start, part.stop)]:
        for record in filter(is_answer, warc.records(file, start, stop)):
            yield from_answer(answer_of(record), part.name, with_json=with_json)
