"""The items that two sequences share, in order."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Hashable, Iterator, Sequence
from difflib import SequenceMatcher
from itertools import pairwise
from typing import TypeAlias

Match: TypeAlias = tuple[int, int]

_MOST_PAIRS = 250_000  # of items, beyond which difflib must pass over the frequent ones


def matches(old: Sequence[Hashable], new: Sequence[Hashable]) -> list[Match]:
    """A patience diff: items that occur once on each side are tied first, and part the rest."""
    found: list[Match] = []
    waiting = [(range(len(old)), range(len(new)))]
    while waiting:
        ours, theirs = waiting.pop()
        for end, rest in ((0, slice(1, None)), (-1, slice(-1))):
            while ours and theirs and old[ours[end]] == new[theirs[end]]:
                found.append((ours[end], theirs[end]))
                ours, theirs = ours[rest], theirs[rest]
        if not ours or not theirs:
            continue
        if ties := _rising(unique_matches(old, new, ours, theirs)):
            found += ties
            waiting += gaps(ties, ours, theirs)
        else:
            a, b = old[ours.start : ours.stop], new[theirs.start : theirs.stop]
            blocks = SequenceMatcher(None, a, b, len(a) * len(b) > _MOST_PAIRS).get_matching_blocks()
            found += [(ours[i + n], theirs[j + n]) for i, j, size in blocks for n in range(size)]
    return sorted(found)


def gaps(found: Sequence[Match], ours: range, theirs: range) -> Iterator[tuple[range, range]]:
    """The stretches between matches. One side of each may be empty."""
    for (i, j), (next_i, next_j) in pairwise(
        [(ours.start - 1, theirs.start - 1), *found, (ours.stop, theirs.stop)]
    ):
        if next_i - i > 1 or next_j - j > 1:
            yield range(i + 1, next_i), range(j + 1, next_j)


def unique_matches(
    old: Sequence[Hashable], new: Sequence[Hashable], ours: Sequence[int], theirs: Sequence[int]
) -> list[Match]:
    """The items that occur once among each side's places, in whatever order."""
    old_counts, new_counts = Counter(old[i] for i in ours), Counter(new[j] for j in theirs)
    places = {new[j]: j for j in theirs}
    return [(i, places[old[i]]) for i in ours if old_counts[old[i]] == new_counts[old[i]] == 1]


def shared_start(a: str, b: str) -> int:
    """How many letters two texts begin with alike."""
    return next((n for n, (x, y) in enumerate(zip(a, b, strict=False)) if x != y), min(len(a), len(b)))


def _rising(found: list[Match]) -> list[Match]:
    """The most matches that are in order on both sides."""
    lasts: list[int] = []  # of the best run of each length
    tops: list[int] = []
    earlier: list[int] = []
    for place, (_, j) in enumerate(found):
        length = bisect_left(lasts, j)
        earlier.append(tops[length - 1] if length else -1)
        lasts[length : length + 1], tops[length : length + 1] = [j], [place]
    run, place = [], tops[-1] if tops else -1
    while place >= 0:
        run.append(found[place])
        place = earlier[place]
    return run[::-1]
