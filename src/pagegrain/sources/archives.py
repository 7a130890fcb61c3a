"""The HTTP answers of a WARC, ARC or WACZ file: in order, or one by its offset."""

import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from itertools import chain
from tempfile import TemporaryFile
from typing import IO, Self

from pagegrain.errors import InputError
from pagegrain.sources import wacz, warc
from pagegrain.sources.answers import Answer, answer_of, is_answer
from pagegrain.sources.captures import reason_of
from pagegrain.sources.storage import Place

_NAME = re.compile(r"\.(?:w?arc(?:\.gz)?(?:\.open)?|wacz)$", re.IGNORECASE)


def has_archive_name(name: str) -> bool:
    return _NAME.search(name) is not None


def is_archive(file: IO[bytes]) -> bool:
    return warc.is_archive(file) or wacz.is_wacz(file)


class Archive:
    """An open archive. One that is compressed as a whole is unpacked into a temporary file."""

    def __init__(self, source: str | os.PathLike[str]) -> None:
        self.name = os.fspath(source)
        self._originals: dict[tuple[str, ...], int] | None = None
        with self._errors_named():
            self._file: IO[bytes] = Place(self.name).open()
            try:
                self._spans = self._reachable_spans()
            except BaseException:
                self._file.close()
                raise

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._file.close()

    def __iter__(self) -> Iterator[Answer]:
        """Every answer. A stretch of damage is one too, which has only its `damage` to tell."""
        before, record = None, None
        for after in chain(self._records(), [None]):
            if record and is_answer(record):
                yield replace(answer_of(record), method=_method(record, before, after))
            before, record = record, after

    def at(self, offset: int) -> Answer:
        """The answer at an offset that going through them gave, but for its `method`."""
        with self._errors_named():
            for record in warc.records(self._file, offset, offset + 1):
                return answer_of(record)
        raise InputError(f"{self.name} has no record at offset {offset}. Has it changed since it was opened?")

    def resolved(self, answer: Answer) -> Answer:
        """A revisit with the body that it stands for, if this archive holds it. Any other stays as it is."""
        if answer.revisit is None:
            return answer
        if self._originals is None:
            self._originals = self._find_originals()
        [record] = warc.records(self._file, answer.offset, answer.offset + 1)
        url = answer.revisit.url or answer.url
        digest = record.headers.get("warc-payload-digest", "")
        keys = [(answer.revisit.record_id,), (url, answer.revisit.date), (digest,)]
        offset = next((self._originals[key] for key in keys if key in self._originals), None)
        if offset is None:
            return answer
        original = self.at(offset)
        # A 304 brings only the headers that changed, and a revisit need bring none.
        told = answer if answer.headers and answer.status != 304 else original
        return replace(
            answer,
            status=told.status,
            phrase=told.phrase,
            headers=original.headers | answer.headers,
            body=original.body,
            revisit=None,
            shortfall=original.shortfall,
            damage=original.damage,
        )

    def _find_originals(self) -> dict[tuple[str, ...], int]:
        originals: dict[tuple[str, ...], int] = {}
        for record in self._records():
            if record.kind in ("response", "resource") and not record.damage:
                names = [(record.uri("warc-record-id"),), (record.headers.get("warc-payload-digest", ""),)]
                keys = [*filter(all, names), (record.uri(), record.headers.get("warc-date", ""))]
                originals |= dict.fromkeys(keys, record.offset)
        return originals

    def _records(self) -> Iterator[warc.Record]:
        with self._errors_named():
            for start, stop in self._spans:
                yield from warc.records(self._file, start, stop)

    def _reachable_spans(self) -> list[tuple[int, int | None]]:
        try:
            spans = wacz.spans(self._file)
            for start, _ in spans:
                next(warc.records(self._file, start, start + 1), None)
        except warc.SolidArchiveError:
            with self._file as packed:
                self._file = TemporaryFile()  # noqa: SIM115 (closed with the archive)
                wacz.unpack(packed, self._file)
            return [(0, None)]
        return spans

    @contextmanager
    def _errors_named(self) -> Iterator[None]:
        try:
            yield
        except (OSError, warc.SolidArchiveError) as error:
            raise InputError(f"Could not read {self.name}. {reason_of(error, self.name)}") from error


def _method(record: warc.Record, before: warc.Record | None, after: warc.Record | None) -> str:
    """Some crawlers write a request before its answer, and some after. One of the two names the other."""
    for request in (before, after):
        if request and request.kind == "request" and (_names(request, record) or _names(record, request)):
            return request.block[:16].partition(b" ")[0].decode(errors="replace")
    return ""


def _names(record: warc.Record, other: warc.Record) -> bool:
    return record.uri("warc-concurrent-to") == other.uri("warc-record-id") != ""
