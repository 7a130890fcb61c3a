"""Block similarity: how alike the blocks are that can be paired between two pages."""

from collections.abc import Callable

import numpy as np
from scipy.optimize import linear_sum_assignment

from pagegrain.similarity.arrays import Array
from pagegrain.similarity.features import BOX, IMAGE, TEXT

MATCH = 0.7  # Two blocks match only if they are more alike than this.


class _Pairs:
    """Each feature of every block of one page against that of every block of another, from 0 to 1."""

    def __init__(self, ours: Array, theirs: Array) -> None:
        self._ours, self._theirs = ours, theirs

    def same(self, feature: str) -> Array:
        equal: Array = self._ours[feature][:, None] == self._theirs[feature]
        return equal.mean(axis=2) if equal.ndim == 3 else equal

    def near(self, feature: str, reach: float) -> Array:
        """1 for equal values, falling to 0 for those that are `reach` apart."""
        ours, theirs = (blocks[feature].reshape(len(blocks), -1) for blocks in (self._ours, self._theirs))
        squares = sum((a[:, None] - b) ** 2 for a, b in zip(ours.T, theirs.T, strict=True))
        closeness: Array = np.maximum(1 - np.sqrt(squares) / reach, 0)
        return closeness

    def boundary(self) -> Array:
        border = self.same("border") * self.near("border_width", 2) * self.near("border_colour", 80)
        return _mean((2, border), (1, self.near("radius", 2)), (1, self.same("shadow")))

    def navigation(self) -> Array:
        return _mean((3, self.near("linked", 1)), (1, self.same("target")))


def _texts(pairs: _Pairs) -> Array:
    family = _mean((1, pairs.same("family")), (1, pairs.same("generic")))
    font = _mean(
        (4, family),
        (4, pairs.near("font_size", 0.4)),
        (2, pairs.near("weight", 400)),
        (1, pairs.same("italic")),
    )
    text = _mean(
        (2, pairs.near("leading", 0.5)),
        (1, pairs.same("align")),
        (1, pairs.same("underlined")),
        (1, pairs.near("spacing", 2)),
    )
    # Colours are seen as a pair: the same ink on another ground is another look.
    colour = pairs.near("colour", 40) * pairs.near("ground", 40)
    content = pairs.same("words")
    return _mean(
        (3, content), (6, colour), (1, pairs.boundary()), (7, font), (2, text), (1, pairs.navigation())
    )


def _images(pairs: _Pairs) -> Array:
    content = _mean((3, pairs.near("pixels", 200)), (1, pairs.same("words")))
    colour = _mean((2, pairs.near("colour", 50)), (1, pairs.near("ground", 40)))
    size = pairs.near("size", 1)
    return _mean((2, content), (3, colour), (7, size), (1, pairs.same("source")), (1, pairs.navigation()))


def _boxes(pairs: _Pairs) -> Array:
    return _mean(
        (5, pairs.near("colour", 20)),
        (1, pairs.near("ground", 20)),
        (3, pairs.boundary()),
        (2, pairs.near("size", 1.5)),
    )


_MEASURES: dict[int, Callable[[_Pairs], Array]] = {TEXT: _texts, IMAGE: _images, BOX: _boxes}


def likeness(ours: Array, theirs: Array) -> Array:
    """The weighted sum of the features' similarities, for every pair of blocks. Other kinds get 0."""
    matrix = np.zeros((len(ours), len(theirs)))
    for kind, measure in _MEASURES.items():
        rows, columns = ours["kind"] == kind, theirs["kind"] == kind
        if rows.any() and columns.any():
            matrix[np.ix_(rows, columns)] = measure(_Pairs(ours[rows], theirs[columns]))
    return matrix


def best_matching(gains: Array) -> tuple[Array, Array]:
    """The one-to-one pairs with the greatest total gain, as rows and columns. A gain of 0 is no pair."""
    rows, columns = linear_sum_assignment(gains, maximize=True)
    paired = gains[rows, columns] > 0
    return rows[paired], columns[paired]


def block_similarity(ours: Array, theirs: Array, alike: Array) -> float:
    """The weighted average of the likeness of the matched pairs."""
    weights = np.minimum(ours["prominence"][:, None], theirs["prominence"])
    pairs = best_matching(weights * (alike - MATCH).clip(0))
    if not len(pairs[0]):
        return float(len(ours) == len(theirs) == 0)
    return float(np.average(alike[pairs], weights=weights[pairs]))


def _mean(*terms: tuple[int, Array]) -> Array:
    total = sum(weight for weight, _ in terms)
    return np.asarray(sum(np.float32(weight / total) * values for weight, values in terms))
