"""Rows that wait on disk until all of their columns are known."""

import pickle
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from tempfile import SpooledTemporaryFile
from typing import IO

from pagegrain.output.cells import Row

SPOOLED_IN_MEMORY = 8 << 20
ROWS_A_BATCH = 1_000


class Spool:
    """Any number of rows in little memory, with the union of their columns."""

    def __init__(self, scratch: IO[bytes]) -> None:
        self._scratch = scratch
        self._batches = 0
        self._waiting: list[Row] = []
        self.columns: list[str] = []
        self.count = 0

    def add(self, columns: Iterable[str], rows: Sequence[Row]) -> None:
        self.columns = list(dict.fromkeys([*self.columns, *columns]))
        self._waiting += rows
        self.count += len(rows)
        if len(self._waiting) >= ROWS_A_BATCH:
            pickle.dump(self._waiting, self._scratch)
            self._batches, self._waiting = self._batches + 1, []

    def __iter__(self) -> Iterator[Row]:
        self._scratch.seek(0)
        for _ in range(self._batches):
            yield from pickle.load(self._scratch)
        yield from self._waiting


@contextmanager
def spooling() -> Iterator[Spool]:
    with SpooledTemporaryFile(SPOOLED_IN_MEMORY) as scratch:
        yield Spool(scratch)
