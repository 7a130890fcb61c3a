"""Telling whether two readings of a page found the same list, however they cut it into columns."""

from collections import Counter
from collections.abc import Collection

from pagegrain.api.table import Table
from pagegrain.output.cells import as_text

MARKS = 8
LONGEST_MARK = 120
ENOUGH_MARKS = 0.75
ENOUGH_COLUMNS = 0.5


def marks_of(table: Table) -> list[str]:
    """The most telling text of a few rows, spread over the table."""
    count = min(MARKS, len(table))
    rows = [table.rows[(len(table) - 1) * step // max(count - 1, 1)] for step in range(count)]
    texts = [[as_text(cell)[:LONGEST_MARK] for cell in row.values()] for row in rows]
    seen = Counter(text for row in texts for text in set(row))
    return [max(row, key=lambda text: (bool(text), seen[text] == 1, len(text))) for row in texts]


def bears(table: Table, marks: list[str]) -> bool:
    text = "\n".join(as_text(cell) for row in table for cell in row.values())
    return sum(mark in text for mark in marks) >= ENOUGH_MARKS * len(marks)


def kinship(columns: Collection[str], others: Collection[str]) -> float:
    """How alike two sets of columns are, or 0 if they are too unlike to be of one list."""
    shared = len(set(columns).intersection(others))
    if not shared or shared < ENOUGH_COLUMNS * min(len(columns), len(others)):
        return 0
    return shared / (len(columns) + len(others) - shared)
