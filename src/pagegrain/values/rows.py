"""What a table's cells and rows can hold."""

from collections.abc import Container, Iterable, Mapping
from datetime import date
from typing import TypeAlias

Value: TypeAlias = str | int | float | date
Cell: TypeAlias = Value | list[str] | list[Value] | None
Row: TypeAlias = dict[str, Cell]
# Typing and the writers of typed formats go through their rows again, so this is never a one-shot iterator.
Rows: TypeAlias = Iterable[Mapping[str, Cell]]


def values_of(cell: Cell) -> list[Value]:
    """The values in a cell: none, one or several."""
    if isinstance(cell, list):
        return list(cell)
    return [] if cell is None else [cell]


def unused_name(name: str, taken: Container[str]) -> str:
    """`name`, or the first of name_2, name_3... that is not taken."""
    candidate, number = name, 1
    while candidate in taken:
        number += 1
        candidate = f"{name}_{number}"
    return candidate
