"""A group's table and wrapper, from the pieces that the workers left."""

import json
import zlib
from collections.abc import Iterator
from dataclasses import dataclass
from heapq import merge
from itertools import islice
from operator import itemgetter
from typing import Any

from pagegrain.collection.harvest.tasks import Contents, Piece
from pagegrain.output.cells import Row, unused_name
from pagegrain.output.formats import Format
from pagegrain.sources.storage import Place

SOURCE, CAPTURED = "_source", "_captured"
SAMPLE_ROWS = 5


@dataclass(frozen=True, slots=True)
class GroupFiles:
    table_place: Place
    wrapper_place: Place
    format: Format
    contents: Contents

    @property
    def header(self) -> list[str]:
        columns = self.contents.columns
        added = [CAPTURED, SOURCE] if self.contents.is_dated else [SOURCE]
        # A page may have a column of such a name itself.
        return [*(unused_name(name, columns) if name in added else name for name in columns), *added]

    def __iter__(self) -> Iterator[Row]:
        header, contents = self.header, self.contents
        for _, source, date, doubted, rows in merge(*map(_pages, contents.sweeps), key=itemgetter(0)):
            added = (date or None, source) if contents.is_dated else (source,)
            for cells in rows if contents.keeps_doubted or not doubted else ():
                yield dict(zip(header, (*cells, *added), strict=True))


def _pages(pieces: list[Piece]) -> Iterator[Any]:
    for piece in pieces:
        with Place(piece.address).open() as file:
            file.seek(piece.start)
            lines = zlib.decompress(file.read(piece.length)).splitlines()
        yield from map(json.loads, lines)


def write_group(group: GroupFiles) -> tuple[list[str], list[Row], list[str]]:
    """Gives the table's header, its first rows, and notes on what its format could not hold."""
    group.wrapper_place.write_bytes(group.contents.wrapper.encode())
    with group.table_place.writing() as draft:
        notes = group.format.save(draft, group.header, group)
    return group.header, list(islice(group, SAMPLE_ROWS)), notes
