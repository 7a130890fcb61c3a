"""From a page's labelled main text to the share of each segment that is in it."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from heapq import heapify, heappop, heappush
from itertools import accumulate, groupby

_SEED = 3  # words in a row that are taken for a match
_MOST_PLACES = 20  # at which a seed is tried
_REACH = 12  # segments from matched text, within which a word or two are believed


def words(text: str) -> list[str]:
    return re.findall(r"\w+", text.lower())


def word_f1(got: str, wanted: str) -> float:
    found, labelled = Counter(words(got)), Counter(words(wanted))
    total = found.total() + labelled.total()
    return 2 * (found & labelled).total() / total if total else 1.0


def shares(texts: Sequence[str], main_text: str) -> list[float]:
    """Each labelled word is claimed once, by the longest match: a heading, not its entry in the contents."""
    split = [words(text) for text in texts]
    page, wanted = [word for some in split for word in some], words(main_text)
    in_page, in_wanted = _tiled(page, wanted)
    ends = accumulate(map(len, split))
    found = [
        sum(in_page[end - len(some) : end]) / max(len(some), 1) for some, end in zip(split, ends, strict=True)
    ]

    left = Counter(word for word, is_claimed in zip(wanted, in_wanted, strict=True) if not is_claimed)
    distances = _distances([share > 0.5 for share in found])
    for place in sorted(range(len(texts)), key=distances.__getitem__):
        own = Counter(split[place])
        if own and not found[place] and distances[place] <= _REACH and own <= left:
            left -= own
            found[place] = 1.0
    return found


def _tiled(page: list[str], wanted: list[str]) -> tuple[list[bool], list[bool]]:
    """Greedy string tiling: which words of each side the longest common runs cover."""
    in_page, in_wanted = [False] * len(page), [False] * len(wanted)
    matches = list(_matches(page, wanted))
    heapify(matches)
    while matches:
        negative, here, there = heappop(matches)
        length = -negative
        taken = [in_page[here + step] or in_wanted[there + step] for step in range(length)]
        if not any(taken):
            in_page[here : here + length] = in_wanted[there : there + length] = [True] * length
            continue
        step = 0
        for is_taken, run in groupby(taken):
            size = len(list(run))
            if not is_taken and size >= _SEED:
                heappush(matches, (-size, here + step, there + step))
            step += size
    return in_page, in_wanted


def _matches(page: list[str], wanted: list[str]) -> Iterator[tuple[int, int, int]]:
    """The common runs that cannot be made longer: the negative of the length, and where each side has it."""
    places = defaultdict(list)
    for there in range(len(wanted) - _SEED + 1):
        places[tuple(wanted[there : there + _SEED])].append(there)
    reached: dict[int, int] = {}  # by diagonal
    for here in range(len(page) - _SEED + 1):
        for there in places.get(tuple(page[here : here + _SEED]), [])[:_MOST_PLACES]:
            if reached.get(here - there, 0) <= here:
                length, most = _SEED, min(len(page) - here, len(wanted) - there)
                while length < most and page[here + length] == wanted[there + length]:
                    length += 1
                reached[here - there] = here + length
                yield -length, here, there


def _distances(marked: list[bool]) -> list[int]:
    """From each place to the nearest that is marked."""
    far = len(marked) + _REACH

    def since(marks: Sequence[bool]) -> list[int]:
        return list(accumulate(marks, lambda last, is_marked: 0 if is_marked else last + 1, initial=far))[1:]

    return list(map(min, since(marked), since(marked[::-1])[::-1]))
