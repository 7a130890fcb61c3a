# cython: infer_types=True, boundscheck=False, wraparound=False, cdivision=True
"""Boosted trees, summed without walking them, as in QuickScorer (Lucchese et al., 2015).

A walk guesses wrong at every other branch. Here each tree has a bit for each leaf, from left to right.
A test that an input exceeds strikes out the leaves of its lower branch, and the first that is left is the
one at which the walk would have ended. So an input only runs through its thresholds, from the lowest up.
"""

from array import array
from itertools import accumulate
from math import inf
from typing import Any, TypeAlias

Test: TypeAlias = tuple[float, int, int]  # a threshold, its tree, and the leaves that stay above it

MOST_LEAVES = 32
_ALL = 0xFFFFFFFF
_WORD = array("I", [0])
# No two of the first 32 powers of two leave the same remainder by 37.
_LEAF_OF = array("i", [next((n for n in range(32) if 2**n % 37 == left), 0) for left in range(37)])


class Forest:
    """A tree is a leaf's value, or `[feature, threshold, tree for at most that, tree for more]`."""

    def __init__(self, trees: list[Any]) -> None:
        tests: dict[str, list[Test]] = {}
        leaves: list[list[float]] = []
        for tree in trees:
            leaves.append([])
            _lay_out(tree, len(leaves) - 1, leaves[len(leaves) - 1], tests)
        self.size = len(trees)
        self.inputs = list(tests)
        # Each input's tests end with one that nothing exceeds.
        ordered = [test for own in tests.values() for test in [*sorted(own), (inf, 0, 0)]]
        self._first_test = array("i", accumulate([len(own) + 1 for own in tests.values()], initial=0))
        self._threshold = array("d", [test[0] for test in ordered])
        self._tree = array("i", [test[1] for test in ordered])
        self._staying = array("I", [test[2] for test in ordered])
        self._first_leaf = array("i", accumulate(map(len, leaves), initial=0))
        self._leaf = array("d", [leaf for own in leaves for leaf in own])

    def scratch(self) -> "array[int]":
        return _WORD * (self.size + 1)

    def add_to(self, total: float, inputs: "array[float]", left: "array[int]", floor: float) -> float:
        """Add tree after tree, unless the total falls below `floor`. `left` is from `scratch`."""
        for tree in range(self.size):
            left[tree] = _ALL
        for number in range(len(self.inputs)):
            value = inputs[number]
            test = self._first_test[number]
            while self._threshold[test] < value:
                left[self._tree[test]] &= self._staying[test]
                test += 1
        for tree in range(self.size):
            first = left[tree] & ~(left[tree] - 1)
            total += self._leaf[self._first_leaf[tree] + _LEAF_OF[first % 37]]
            if total < floor:
                break
        return total


def _lay_out(tree: Any, number: int, leaves: list[float], tests: dict[str, list[Test]]) -> None:
    start = len(leaves)
    if isinstance(tree, list):
        _lay_out(tree[2], number, leaves, tests)
        lower = _ALL >> (MOST_LEAVES - (len(leaves) - start)) << start
        tests.setdefault(tree[0], []).append((tree[1], number, _ALL ^ lower))
        _lay_out(tree[3], number, leaves, tests)
    elif start < MOST_LEAVES:
        leaves.append(tree)
    else:
        raise ValueError(f"A tree has more than {MOST_LEAVES} leaves.")
