# cython: infer_types=True, boundscheck=False, wraparound=False
"""Running totals, which give the sum over any element's segments in constant time."""

from array import array

from pagegrain.content.segments import Segments

_ZERO = array("d", [0.0])


class Totals:
    """One amount for each segment, added in order."""

    def __init__(self, segments: Segments) -> None:
        self._before = segments.before
        self._end = segments.tree.end
        self._sums = _ZERO * (segments.count + 1)
        self._count = 0
        self.whole = 0.0

    def add(self, amount: float) -> None:
        self.whole += amount
        self._count += 1
        self._sums[self._count] = self.whole

    def at(self, segment: int) -> float:
        return self.between(segment, segment + 1)

    def between(self, start: int, stop: int) -> float:
        """The sum over a range of segments, which may reach past either end."""
        return self._sums[max(min(stop, self._count), 0)] - self._sums[max(min(start, self._count), 0)]

    def within(self, node: int) -> float:
        return self._sums[self._before[self._end[node]]] - self._sums[self._before[node]]


def share(part: float, whole: float) -> float:
    return part / whole if whole > 1e-6 else 0.0
