"""Which frames of the old page became which of the new, told by what they hold."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import zip_longest

from pagegrain.changes.outline import Outline, is_painted
from pagegrain.changes.sequences import Match


def pair_frames(
    old: Outline, new: Outline, boxes: Sequence[Match]
) -> Iterator[tuple[int | None, int | None]]:
    """Frames around the same first and last of these boxes. One that paints and has no partner gets None."""
    ours, theirs = _nests(old, [a for a, _ in boxes]), _nests(new, [b for _, b in boxes])
    for span in ours | theirs:
        before, after = ours[span], theirs[span]
        if len(before) == len(after):
            yield from zip(before, after, strict=True)
            continue
        # A wrapper came or went, which shows only if it paints.
        old_painted = [frame for frame in before if is_painted(old.boxes[frame])]
        new_painted = [frame for frame in after if is_painted(new.boxes[frame])]
        yield from zip_longest(old_painted, new_painted)


def _nests(outline: Outline, boxes: Sequence[int]) -> dict[Match, list[int]]:
    """The frames, from the innermost out, by the first and last of the boxes that they hold."""
    spans: dict[int, Match] = {}

    def widen(frame: int, first: int, last: int) -> None:
        low, high = spans.get(frame, (first, last))
        spans[frame] = min(low, first), max(high, last)

    for number, box in enumerate(boxes):
        widen(outline.boxes[box].parent, number, number)
    nests: dict[Match, list[int]] = defaultdict(list)
    for frame in reversed(range(len(outline.boxes))):
        if frame in spans:
            nests[spans[frame]].append(frame)
            widen(outline.boxes[frame].parent, *spans[frame])
    return nests
