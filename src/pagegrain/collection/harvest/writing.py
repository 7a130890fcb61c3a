"""A group's table and wrapper, from the pieces that the workers left."""

import json
import zlib
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

from pagegrain.collection.harvest.tasks import Piece
from pagegrain.output.cells import Row, unused_name
from pagegrain.output.formats import Format
from pagegrain.sources.storage import Place

SOURCE = "_source"
SAMPLE_ROWS = 5


@dataclass(frozen=True, slots=True)
class GroupFiles:
    table_place: Place
    wrapper_place: Place
    format: Format
    wrapper: str
    columns: list[str]
    pieces: list[Piece]
    keeps_doubted: bool

    @property
    def header(self) -> list[str]:
        renamed = unused_name(SOURCE, self.columns)  # A page may have a column of that name itself.
        return [*(renamed if name == SOURCE else name for name in self.columns), SOURCE]

    def __iter__(self) -> Iterator[Row]:
        header = self.header
        for piece in self.pieces:
            with Place(piece.address).open() as file:
                file.seek(piece.start)
                pages = zlib.decompress(file.read(piece.length)).splitlines()
            for source, doubted, rows in map(json.loads, pages):
                for cells in rows if self.keeps_doubted or not doubted else ():
                    yield dict(zip(header, (*cells, source), strict=True))


def write_group(group: GroupFiles) -> tuple[list[str], list[Row], list[str]]:
    """Gives the table's header, its first rows, and notes on what its format could not hold."""
    group.wrapper_place.write_bytes(group.wrapper.encode())
    with group.table_place.writing() as draft:
        notes = group.format.save(draft, group.header, group)
    return group.header, list(islice(group, SAMPLE_ROWS)), notes
