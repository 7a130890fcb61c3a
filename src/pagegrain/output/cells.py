"""What a cell can hold, and how it reads as text."""

from collections.abc import Container, Iterable, Mapping
from datetime import date
from typing import TypeAlias

Value: TypeAlias = str | int | float | date
Cell: TypeAlias = Value | list[str] | list[Value] | None
Row: TypeAlias = dict[str, Cell]
# The writers of typed formats go through their rows twice, so this is never a one-shot iterator.
Rows: TypeAlias = Iterable[Mapping[str, Cell]]

LIST_SEPARATOR = "; "


def as_text(cell: Cell) -> str:
    """A cell for a format that has only text."""
    if isinstance(cell, str):
        return cell
    if cell is None:
        return ""
    if isinstance(cell, list):
        return LIST_SEPARATOR.join(map(as_text, cell))
    return cell.isoformat() if isinstance(cell, date) else str(cell)


def values_of(cell: Cell) -> list[Value]:
    """The values in a cell: none, one or several."""
    if isinstance(cell, list):
        return list(cell)
    return [] if cell is None else [cell]


def encodable(text: str) -> str:
    """The text without lone surrogates, which undecodable file names bring and UTF-8 cannot hold."""
    return text if text.isascii() else text.encode("utf-8", "replace").decode()


def unused_name(name: str, taken: Container[str]) -> str:
    """`name`, or the first of name_2, name_3... that is not taken."""
    candidate, number = name, 1
    while candidate in taken:
        number += 1
        candidate = f"{name}_{number}"
    return candidate
