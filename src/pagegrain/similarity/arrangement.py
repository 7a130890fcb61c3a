"""Layout similarity: how many of the reference page's blocks have a like block in the same place."""

import numpy as np

from pagegrain.similarity.arrays import Array
from pagegrain.similarity.blocks import MATCH, best_matching

_ACROSS = 0.05  # in widths of the page: how far a block may be from its place
_IDENTICAL_ACROSS = 0.12  # the same, for a block that its content vouches for
_DOWN = 0.12  # in screens, and more with the distance from the neighbour
_NEIGHBOURS = 2


def match_in_place(ours: Array, theirs: Array, alike: Array) -> tuple[Array, Array]:
    """Pair the blocks of identical content, then the others by where they lie from those already paired."""
    a, b = ours["rect"], theirs["rect"]
    down = abs(a[:, None, 1] - b[:, 1])
    nearer = 1 / (1 + down + _misalignment(a, b))
    gains = np.where(alike > MATCH, alike * nearer, 0)
    rows, columns = best_matching(gains * identical(ours, theirs) * (_misalignment(a, b) < _IDENTICAL_ACROSS))
    gains[rows] = gains[:, columns] = 0
    # The top of the page is a neighbour that every page has.
    anchors = np.vstack([(0, 0, 1, 0), a[rows]]), np.vstack([(0, 0, 1, 0), b[columns]])
    placed = _placed_alike(a, b, *anchors) | _placed_alike(b, a, *anchors[::-1]).T
    more_rows, more_columns = best_matching(gains * placed)
    return np.append(rows, more_rows), np.append(columns, more_columns)


def identical(ours: Array, theirs: Array) -> Array:
    same: Array = (ours["identity"][:, None] == theirs["identity"]) & (theirs["identity"] != 0)
    same &= ours["kind"][:, None] == theirs["kind"]
    return same


def matched_share(blocks: Array, matched: Array) -> float:
    """The weighted number of a page's matched blocks, over the number of all its blocks."""
    return float(blocks["prominence"][matched].sum() / blocks["prominence"].sum()) if len(blocks) else 0.0


def _placed_alike(a: Array, b: Array, our_anchors: Array, their_anchors: Array) -> Array:
    """Whether a block of `b` lies from a neighbour's partner as one of `a` does from that neighbour."""
    gaps = np.maximum(our_anchors[:, :2] - a[:, None, 2:], a[:, None, :2] - our_anchors[:, 2:]).clip(0)
    placed = np.zeros((len(a), len(b)), bool)
    for neighbours in np.argsort(gaps.sum(axis=2), axis=1, kind="stable")[:, :_NEIGHBOURS].T:
        ours, theirs = our_anchors[neighbours], their_anchors[neighbours]
        shift = (theirs - ours).reshape(-1, 2, 2).mean(axis=1)
        expected = a + np.tile(shift, 2)
        slack = _DOWN + 0.5 * abs(a[:, 1] - ours[:, 1])
        level = abs(expected[:, None, 1] - b[:, 1]) < slack[:, None]
        crossed = _side(a, ours)[:, None] * _side(b, theirs[:, None]) < 0
        placed |= level & ~crossed & (_misalignment(expected, b) < _ACROSS)
    return placed


def _side(blocks: Array, neighbours: Array) -> Array:
    """1 for a block below its neighbour, -1 for one above, and 0 for one beside it."""
    side: Array = (blocks[..., 1] >= neighbours[..., 3]).astype(int) - (blocks[..., 3] <= neighbours[..., 1])
    return side


def _misalignment(a: Array, b: Array) -> Array:
    """How far blocks are from lining up, by their left sides, their right sides or their middles."""
    left, right = a[:, None, 0] - b[:, 0], a[:, None, 2] - b[:, 2]
    least: Array = np.minimum(np.minimum(abs(left), abs(right)), abs(left + right) / 2)
    return least
