"""A page's blocks as cells of a grid."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import accumulate, pairwise, product
from typing import NamedTuple

from pagegrain.browser.boxes import Rect

_SNAP = 4  # pixels within which edges share a line of the grid


class Span(NamedTuple):
    """The rows and columns that a block occupies, counted from 1, both ends included."""

    first_row: int
    last_row: int
    first_column: int
    last_column: int

    @property
    def cells(self) -> list[tuple[int, int]]:
        """Each cell, as (row, column)."""
        rows = range(self.first_row, self.last_row + 1)
        return list(product(rows, range(self.first_column, self.last_column + 1)))


@dataclass(frozen=True, slots=True)
class Grid:
    """The lines that the edges of a page's blocks draw across it, and where each block lies between them."""

    width: int
    height: int
    column_widths: tuple[int, ...]
    row_heights: tuple[int, ...]
    spans: tuple[Span, ...]  # one for each block

    @classmethod
    def of(cls, rects: Sequence[Rect], width: int, height: int) -> Grid:
        width = max([width, *(rect.right for rect in rects)])
        height = max([height, *(rect.bottom for rect in rects)])
        widths, columns = _lines([(rect.left, rect.right) for rect in rects], width)
        heights, rows = _lines([(rect.top, rect.bottom) for rect in rects], height)
        spans = tuple(Span(*down, *across) for down, across in zip(rows, columns, strict=True))
        return cls(width, height, widths, heights, spans)

    def _rects(self) -> list[Rect]:
        """The cells of each block, in pixels."""
        xs, ys = [0, *accumulate(self.column_widths)], [0, *accumulate(self.row_heights)]
        return [
            Rect(xs[left - 1], ys[top - 1], xs[right], ys[bottom]) for top, bottom, left, right in self.spans
        ]


def _lines(extents: Iterable[tuple[int, int]], length: int) -> tuple[tuple[int, ...], list[tuple[int, int]]]:
    """The sizes of the cells along one axis, and the first and last cell of each extent."""
    extents = list(extents)
    lines = [0]
    line_of = {}
    for edge in sorted({edge for extent in extents for edge in extent}):
        if edge - lines[-1] > _SNAP:
            lines.append(edge)
        line_of[edge] = len(lines) - 1
    if len(lines) > 1 and length - lines[-1] <= _SNAP:
        lines.pop()
    sizes = tuple(after - before for before, after in pairwise([*lines, length]))
    firsts = [min(line_of[start] + 1, len(sizes)) for start, _ in extents]
    return sizes, [(first, max(first, line_of[end])) for first, (_, end) in zip(firsts, extents, strict=True)]
