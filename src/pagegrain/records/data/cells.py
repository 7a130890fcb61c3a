"""The texts that records have at a path."""

from collections.abc import Sequence

from pagegrain.records.data.candidates import Entry
from pagegrain.records.data.flattening import Path, values_at
from pagegrain.records.data.keys import keys_of, meanings_of
from pagegrain.records.data.texts import cell_text, is_address
from pagegrain.tree.urls import Resolver


def cells_at(entries: Sequence[Entry], path: Path, resolver: Resolver) -> list[list[str]]:
    """Each record's texts. An address is made absolute if its key calls it a link or a picture."""
    are_links = any(meanings_of(key) & {"link", "image"} for key in keys_of(path)[-2:])
    cells: list[list[str]] = [[] for _ in entries]
    for row, value in values_at(entries, path):
        if text := cell_text(value):
            is_relative = are_links and is_address(text) and not text.startswith("http")
            cells[row].append(resolver.absolute(text) if is_relative else text)
    return cells
