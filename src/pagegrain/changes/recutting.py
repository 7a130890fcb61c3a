"""Passages that say the same, and are only cut up anew by other markup."""

from collections import defaultdict
from itertools import accumulate

from pagegrain.changes.sequences import shared_start

_MOST_TRIED = 10  # passages that begin with one word


def recut(old: dict[int, str], new: dict[int, str]) -> tuple[list[int], list[int]]:
    """Of two stretches of texts by their places, those on each side that spell the same letters."""
    if not old or not new:
        return [], []
    ours, theirs = ({place: "".join(text.split()) for place, text in side.items()} for side in (old, new))
    if len(ours) != len(theirs):  # A block may have been put into the middle of a paragraph, or taken out.
        if kept := _ends_that_spell(theirs, "".join(ours.values())):
            return list(ours), kept
        if kept := _ends_that_spell(ours, "".join(theirs.values())):
            return kept, list(theirs)
    starts = defaultdict(list)
    for number, text in enumerate(new.values()):
        starts[text.split()[0]].append(number)
    first_words = [text.split()[0] for text in old.values()]
    old_places, new_places, a, b = list(old), list(new), list(ours.values()), list(theirs.values())
    old_kept, new_kept, i, least = [], [], 0, 0
    while i < len(a):
        tried = (j for j in starts[first_words[i]][:_MOST_TRIED] if j >= least)
        if found := next(((j, ends) for j in tried if (ends := _meeting(a, i, b, j))), None):
            j, (end, least) = found
            old_kept += old_places[i:end]
            new_kept += new_places[j:least]
            i = end
        else:
            i += 1
    return old_kept, new_kept


def _meeting(a: list[str], i: int, b: list[str], j: int) -> tuple[int, int] | None:
    """Where texts from `i` and from `j` on first end together, having spelled the same."""
    ours, theirs, i, j = a[i], b[j], i + 1, j + 1
    while ours != theirs:
        if theirs.startswith(ours) and i < len(a):
            ours, theirs, i = a[i], theirs[len(ours) :], i + 1
        elif ours.startswith(theirs) and j < len(b):
            ours, theirs, j = ours[len(theirs) :], b[j], j + 1
        else:
            return None
    return i, j


def _ends_that_spell(texts: dict[int, str], letters: str) -> list[int]:
    """Some first and some last of the texts that together are these letters, if there are such."""
    places, whole = list(texts), "".join(texts.values())
    starts = list(accumulate(map(len, texts.values()), initial=0))
    numbers = {start: number for number, start in enumerate(starts)}
    head, tail = shared_start(whole, letters), shared_start(whole[::-1], letters[::-1])
    for first, start in enumerate(starts):
        last = numbers.get(start + len(whole) - len(letters), -1)
        if last >= first and start <= head and len(letters) - start <= tail:
            return places[:first] + places[last:]
    return []
