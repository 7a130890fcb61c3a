# cython: boundscheck=False, wraparound=False, initializedcheck=False
"""What it is worth to pair two tokens.

Scores are counted in thirds, so that the paper's are whole numbers and ties are exact: a match
earns 3, a mismatch costs 1, and a gap costs 3 to open and 1 a token. Each is scaled by weight.
"""

from array import array
from collections.abc import Callable

Likeness = Callable[[int, int], float]  # of two kinds of token, the lesser first: from 0 to 1

_INTEGER = array("i", [0])
_REAL = array("d", [0])


def integers(count: int) -> "array[int]":
    return _INTEGER * count


def reals(count: int) -> "array[float]":
    return _REAL * count


class Tokens:
    """A sequence with its weights and likenesses. Every method takes positions in the sequence."""

    def __init__(
        self, codes: list[int], kinds: int, likeness: Likeness | None, weights: list[float] | None
    ) -> None:
        # The compiled loops check no bounds, so every index is checked here, once.
        if weights is not None and len(weights) != kinds:
            raise ValueError("weights must hold a number for each kind")
        self.size = len(codes)
        self.kinds = kinds
        self.measure = likeness
        self.codes = integers(self.size)
        self.totals = reals(self.size + 1)
        self.read(codes, weights)

    def read(self, codes: list[int], weights: list[float] | None) -> None:
        for position in range(self.size):
            self.codes[position] = code = codes[position]
            if not 0 <= code < self.kinds:
                raise ValueError("tokens must lie in range(kinds)")
            weight = 1.0 if weights is None else weights[code]
            # A gap that cost nothing could go round a pattern for ever.
            self.totals[position + 1] = self.totals[position] + (weight if weight > 1 / 1024 else 1 / 1024)

    def weight(self, position: int) -> float:
        return self.totals[position + 1] - self.totals[position]

    def mass(self, start: int, stop: int) -> float:
        """The weight of a slice."""
        return self.totals[stop] - self.totals[start]

    def likeness(self, first: int, second: int) -> float:
        """From 0 for a mismatch to 1 for a match."""
        if self.codes[first] == self.codes[second]:
            return 1.0
        if self.measure is None:
            return 0.0
        return self.measured(self.codes[first], self.codes[second])

    def measured(self, kind: int, other: int) -> float:
        assert self.measure is not None
        return self.measure(min(kind, other), max(kind, other))

    def is_copy(self, first: int, second: int) -> bool:
        return self.likeness(first, second) > 0.5

    def pair(self, first: int, second: int) -> float:
        """The score for aligning one token with another."""
        return (4 * self.likeness(first, second) - 1) * (self.weight(first) + self.weight(second)) / 2

    def gap(self, start: int, stop: int) -> float:
        """The cost of leaving a slice unpaired."""
        return 3 * self.weight(stop - 1) + self.mass(start, stop)
