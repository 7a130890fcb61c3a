"""The grid filter: grids brought to one size, and how far they then overlap."""

import numpy as np

from pagegrain.browser.snapshot import Snapshot
from pagegrain.layout.grid import Grid
from pagegrain.layout.marks import Mark
from pagegrain.similarity.arrays import Array, standardised, weighted

LEAST_OVERLAP = 0.4  # Below this, two pages are not compared further.

COLUMNS = 48
# In screens. Scaling a page's whole height would squeeze a long page's header to nothing. So the top
# keeps its scale, and the last row stands for the rest, however long that is.
ROWS = np.array([0, 0.11, 0.33, 0.78, 3.3])
_BLUR = 0.9  # in columns


def normalised_grid(snapshot: Snapshot, marks: list[Mark]) -> Array:
    """The grid of a page's finest blocks, as a vector of a fixed size."""
    width, screen = snapshot.viewport
    drawn = [mark for mark in marks if not mark.is_backdrop(snapshot.viewport)]
    end = max((mark.rect.bottom for mark in marks if mark.kind != "panel"), default=screen)
    return normalise(Grid.of([mark.rect for mark in drawn], width, snapshot.height), screen, end)


def normalise(grid: Grid, screen: int, end: int) -> Array:
    """How much of each standard cell the blocks cover, and how much of it their sides run through.

    `end` is where the page's content ends. Rows count only as far as that, so a short page fills them too.
    """
    left, top, right, bottom = np.array(grid._rects(), float).reshape(-1, 4).T
    left, right = left * COLUMNS / grid.width, right * COLUMNS / grid.width
    columns = np.arange(COLUMNS + 1.0)
    covered = _shares(left, right, columns)
    sides = _shares(left - 0.5, left + 0.5, columns) + _shares(right - 0.5, right + 0.5, columns)
    blur = np.exp(-0.5 * ((columns[:-1, None] - columns[:-1]) / _BLUR) ** 2)

    def cells(rows: Array, across: Array) -> Array:
        filled = np.maximum(np.minimum(rows[1:], end / screen) - rows[:-1], ROWS[1])
        return standardised((_shares(top / screen, bottom / screen, rows) / filled).T @ across @ blur)

    # With the body as one row, pages also overlap where a banner or a long title has pushed it down.
    head_and_body = ROWS[[0, 1, -1]]
    return weighted(
        [(0.2, cells(ROWS, covered)), (0.5, cells(ROWS, sides)), (0.3, cells(head_and_body, sides))]
    )


def _shares(starts: Array, ends: Array, lines: Array) -> Array:
    """How much of each extent lies between each line and the next."""
    inside: Array = np.minimum(ends[:, None], lines[1:]) - np.maximum(starts[:, None], lines[:-1])
    return inside.clip(0)
