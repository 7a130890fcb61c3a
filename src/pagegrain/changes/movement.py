"""The moves and changes of size that nothing else on the page explains.

Boxes that keep their order are followed down the page. Where the shift changes from one to the next,
something came between them. That is a move only if no known cause lies where it could have pushed.
"""

from __future__ import annotations

from bisect import bisect_left, insort
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from pagegrain.browser.boxes import Rect
from pagegrain.changes.change import Change
from pagegrain.changes.outline import Outline, is_painted
from pagegrain.changes.sequences import Match

_STILL = 2  # pixels: two places, each rounded
_ROWS = ("table", "tbody", "tr")  # whose cells take their widths from the whole table
_BAND = 4  # pixels
_LOWEST_BAND = 1 << 20


class Causes:
    """The boxes of one page that have changed in a way that takes room."""

    def __init__(self, outline: Outline) -> None:
        self.outline = outline
        self._boxes: list[int] = []
        self._rows = bytearray(min(outline.snapshot.height // _BAND + 1, _LOWEST_BAND))

    def __bool__(self) -> bool:
        return bool(self._boxes)

    def add(self, boxes: Iterable[int]) -> None:
        for box in boxes:
            insort(self._boxes, box)
            rows = self._rows_of(box)
            self._rows[rows.start : rows.stop] = b"\1" * len(rows)

    def within(self, first: int, last: int | None = None) -> bool:
        """Whether one lies in a box, or from one box to the end of another."""
        place = bisect_left(self._boxes, first)
        return (
            place < len(self._boxes)
            and self._boxes[place] <= self.outline.ends[first if last is None else last]
        )

    def beside(self, box: int) -> bool:
        rows = self._rows_of(box)
        return self._rows.find(1, rows.start, rows.stop) >= 0

    def _rows_of(self, box: int) -> range:
        rect = self.outline.rect(box)
        return range(len(self._rows))[max(rect.top, 0) // _BAND : max(rect.bottom, 0) // _BAND + 1]


@dataclass(frozen=True, slots=True)
class _Jump:
    """Boxes in a row that have one shift, other than that of the box before them."""

    previous: Match | None
    boxes: list[Match]


class Movement:
    def __init__(self, old: Causes, new: Causes, anchors: Sequence[Match], frames: Sequence[Match]) -> None:
        """`anchors` are the boxes that kept their content and their order."""
        self._causes = old, new
        self._old, self._new = old.outline, new.outline
        self._anchors, self._frames = anchors, frames
        # The blocks of the new page in which lines break elsewhere.
        self._rewrapped = {
            self._new.blocks[b]
            for a, b in anchors
            if self._new.boxes[b].kind == "text" and self._is_resized((a, b))
        }

    def changes(self) -> list[Change]:
        jumps = self._jumps()
        things = [pair for pair in self._anchors if self._new.boxes[pair[1]].kind != "text"]
        panels = [pair for pair in self._frames if is_painted(self._new.boxes[pair[1]])]
        resized = [pair for pair in (*things, *panels) if self._is_resized(pair)]
        # The smallest comes first, since a change within a frame explains what befalls that frame.
        suspects: list[_Jump | Match] = [*jumps, *resized]
        found = []
        for suspect in sorted(suspects, key=self._reach):
            if isinstance(suspect, _Jump):
                if self._is_own_move(suspect):
                    found.append(self._moved(suspect))
            elif self._is_own_size(suspect):
                found.append(self._resized(suspect))
        if not any(self._causes) and (last_resort := self._likeliest(jumps, resized)):
            found.append(last_resort)
        return found

    def _jumps(self) -> list[_Jump]:
        runs: list[list[Match]] = []
        for pair in self._anchors:
            if runs and _is_near(self._shift(pair), self._shift(runs[-1][-1])):
                runs[-1].append(pair)
            else:
                runs.append([pair])
        jumps = []
        for number, run in enumerate(runs):
            # Past a box that moved, the shift goes back to what it was.
            usual = [(0, 0), self._shift(runs[number - 2][-1])] if number >= 2 else [(0, 0)]
            if not any(_is_near(self._shift(run[0]), shift) for shift in usual):
                jumps.append(_Jump(runs[number - 1][-1] if number else None, run))
        return jumps

    def _forks(self, jump: _Jump) -> list[tuple[int, int, int]]:
        """On each page, the frame in which a jump happens, and the children that it lies between."""
        assert jump.previous is not None
        sides = zip((self._old, self._new), jump.previous, jump.boxes[0], strict=True)
        return [outline.fork(previous, first) for outline, previous, first in sides]

    def _reach(self, suspect: _Jump | Match) -> tuple[int, bool]:
        if not isinstance(suspect, _Jump):
            return self._new.ends[suspect[1]] - suspect[1], True
        frame = self._forks(suspect)[1][0] if suspect.previous else -1
        return self._new.ends[frame] - frame, False

    def _is_own_move(self, jump: _Jump) -> bool:
        """Whether two things that are as they were lie otherwise to each other, with no cause near."""
        if jump.previous is None:
            return False
        forks = self._forks(jump)
        frames, befores, afters = ((old, new) for old, new in zip(*forks, strict=True))
        if self._is_resized(befores) or self._is_resized(afters):
            return False
        for causes, (frame, before, after) in zip(self._causes, forks, strict=True):
            outline = causes.outline
            if causes.within(*sorted((before, after))):
                return False
            if frame >= 0 and outline.boxes[frame].tag in _ROWS and self._in_changed_table(causes, frame):
                return False
            if causes.within(frame) and not outline.is_stack(frame):
                return False
        if self._is_stretched(frames):
            return False
        if not any(self._causes) and self._are_neighbours_in_line(jump.previous, jump.boxes[0]):
            return True
        return not self._is_other_width(frames) and self._new.blocks[afters[1]] not in self._rewrapped

    def _is_stretched(self, frames: Match) -> bool:
        """Whether a frame has only taken on the height of a neighbour that changed."""
        sides = list(zip(self._causes, frames, strict=True))
        return (
            self._is_resized(frames)
            and not any(causes.within(frame) for causes, frame in sides)
            and any(causes.beside(frame) for causes, frame in sides)
        )

    def _are_neighbours_in_line(self, first: Match, second: Match) -> bool:
        """If so on both pages, only a margin can part them."""
        for outline, a, b in zip((self._old, self._new), first, second, strict=True):
            left, right = outline.rect(a), outline.rect(b)
            is_level = right.top < left.bottom and left.top < right.bottom
            if outline.blocks[a] != outline.blocks[b] or not is_level or left.right > right.left + _STILL:
                return False
        return True

    @staticmethod
    def _in_changed_table(causes: Causes, box: int) -> bool:
        frames = [box, *causes.outline.ancestors(box)]
        table = next((frame for frame in frames if causes.outline.boxes[frame].tag == "table"), None)
        return table is not None and causes.within(table)

    def _is_own_size(self, pair: Match) -> bool:
        """Whether a box has another size though its content, its neighbours and its room are as they were."""
        blocks = self._old.blocks[pair[0]], self._new.blocks[pair[1]]
        if self._is_other_width(blocks) or (
            self._new.boxes[pair[1]].style.inline
            and blocks[1] in self._rewrapped
            and self._new.boxes[pair[1]].kind == "frame"
        ):
            return False
        for causes, box, block in zip(self._causes, pair, blocks, strict=True):
            if causes.within(box) or causes.beside(box) or self._in_changed_table(causes, box):
                return False
            if causes.within(block) and not causes.outline.is_stack(block):
                return False
        if self._is_other_width(pair):
            return True
        # What is pushed may lose its foot to the edge of a box. A frame grows with what moves or wraps in it.
        is_frame = bool(self._new.children[pair[1]])
        return not is_frame and not (any(self._causes) and self._shift(pair) != (0, 0))

    def _likeliest(self, jumps: list[_Jump], resized: list[Match]) -> Change | None:
        """With no cause known, what best explains that the page lies otherwise."""
        shaken = Causes(self._new)
        shaken.add(b for _, b in (*resized, *(pair for jump in jumps for pair in jump.boxes)))
        shaken.add(block for block in self._rewrapped if block >= 0)
        rooms = [pair for pair in self._frames if self._is_other_width(pair) and shaken.within(pair[1])]
        if rooms and self._rewrapped:
            return self._resized(min(rooms, key=lambda pair: pair[1]))
        first = jumps[0].boxes[0][1] if jumps else len(self._new.boxes)
        if earlier := [pair for pair in resized if pair[1] <= first]:
            return self._resized(min(earlier, key=self._reach))
        return self._moved(jumps[0]) if jumps else None

    def _moved(self, jump: _Jump) -> Change:
        first = jump.boxes[0]
        across, down = self._shift(first)
        boxes = jump.boxes
        if jump.previous is not None:
            last = self._new.ends[self._forks(jump)[1][2]]
            boxes = [pair for pair in boxes if pair[1] <= last]
            pushed = self._shift(jump.previous)  # This much of its shift has another cause.
            across, down = across - pushed[0], down - pushed[1]
        olds, news = [a for a, _ in boxes], [b for _, b in boxes]
        self._causes[0].add(olds)
        self._causes[1].add(news)
        name = self._new.name(first[1]) + " and what follows" * (len(jump.boxes) > 1)
        return Change(
            "moved",
            f"{name}, {shift_told(across, down)}",
            "",
            "",
            self._old.around(olds),
            self._new.around(news),
        )

    def _resized(self, pair: Match) -> Change:
        for causes, box in zip(self._causes, pair, strict=True):
            causes.add([box])
        before, after = self._old.rect(pair[0]), self._new.rect(pair[1])
        old, new = (f"{rect.width} × {rect.height} px" for rect in (before, after))
        return Change("resized", f"{self._new.name(pair[1])}: {old} → {new}", old, new, before, after)

    def _shift(self, pair: Match) -> tuple[int, int]:
        return shift_of(self._old.rect(pair[0]), self._new.rect(pair[1]))

    def _is_other_width(self, pair: Match) -> bool:
        return abs(self._old.rect(pair[0]).width - self._new.rect(pair[1]).width) > _STILL

    def _is_resized(self, pair: Match) -> bool:
        taller = self._old.rect(pair[0]).height - self._new.rect(pair[1]).height
        return abs(taller) > _STILL or self._is_other_width(pair)


def shift_of(before: Rect, after: Rect) -> tuple[int, int]:
    return after.left - before.left, after.top - before.top


def shift_told(across: int, down: int) -> str:
    ways = ((across, "right" if across > 0 else "left"), (down, "down" if down > 0 else "up"))
    return " and ".join(f"{abs(distance):,} px {way}" for distance, way in ways if abs(distance) > _STILL)


def _is_near(a: tuple[int, int], b: tuple[int, int]) -> bool:
    return abs(a[0] - b[0]) <= _STILL and abs(a[1] - b[1]) <= _STILL
