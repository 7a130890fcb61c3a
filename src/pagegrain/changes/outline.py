"""A snapshot as a tree of frames, and as a sequence of the pieces that a reader sees."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import pairwise

from pagegrain.browser.boxes import Box, Kind, Rect
from pagegrain.browser.snapshot import Snapshot
from pagegrain.changes.change import quoted

_OVERLAP = 2  # pixels, by which stacked boxes may overlap


@dataclass(frozen=True, slots=True)
class Piece:
    """A passage of text, a picture, a field, or an empty frame that paints, such as a rule."""

    kind: Kind
    boxes: tuple[int, ...]
    text: str


class Outline:
    """A box is its place among the snapshot's boxes. Those within a frame follow it; -1 is the page."""

    def __init__(self, snapshot: Snapshot) -> None:
        self.snapshot = snapshot
        self.boxes = boxes = snapshot.boxes
        self.depths = {-1: 0}
        self.blocks = {-1: -1}  # for each box, the nearest frame around it that is not inline
        self.ends = {place: place for place in range(-1, len(boxes))}  # the last box within each
        self.children: dict[int, list[int]] = {place: [] for place in self.ends}
        for place, box in enumerate(boxes):
            parent = box.parent
            self.depths[place] = self.depths[parent] + 1
            self.blocks[place] = self.blocks[parent] if parent >= 0 and boxes[parent].style.inline else parent
            self.children[parent].append(place)
        for place in reversed(range(len(boxes))):
            self.ends[boxes[place].parent] = max(self.ends[boxes[place].parent], self.ends[place])
        self.pieces = sorted(self._pieces(), key=lambda piece: piece.boxes[0])
        self._stacks: dict[int, bool] = {}

    def rect(self, place: int) -> Rect:
        return self.boxes[place].rect if place >= 0 else Rect(0, 0, self.snapshot.width, self.snapshot.height)

    def around(self, places: Iterable[int]) -> Rect:
        return Rect.around(map(self.rect, places))

    def fork(self, a: int, b: int) -> tuple[int, int, int]:
        """The nearest frame around two boxes, and those of its children that hold each."""
        while self.depths[a] > self.depths[b]:
            a = self.boxes[a].parent
        while self.depths[b] > self.depths[a]:
            b = self.boxes[b].parent
        while self.boxes[a].parent != self.boxes[b].parent:
            a, b = self.boxes[a].parent, self.boxes[b].parent
        return self.boxes[a].parent, a, b

    def ancestors(self, place: int) -> Iterator[int]:
        while place >= 0 and (place := self.boxes[place].parent) >= 0:
            yield place

    def is_stack(self, frame: int) -> bool:
        """Whether a frame's children lie one below another, and none side by side."""
        if frame not in self._stacks:
            rects = [self.rect(child) for child in self.children[frame] if _shows(self.boxes[child])]
            self._stacks[frame] = all(
                below.top >= above.bottom - _OVERLAP for above, below in pairwise(rects)
            )
        return self._stacks[frame]

    def name(self, place: int) -> str:
        """What a reader would call a box."""
        box = self.boxes[place]
        if box.kind == "text":
            return quoted(" ".join(box.text.split()))
        if box.kind == "field":
            return f"the field {quoted(label)}" if (label := box.text or box.value) else "a field"
        texts = (inner for inner in range(place + 1, self.ends[place] + 1) if self.boxes[inner].text.strip())
        if (first := next(texts, None)) is not None:
            return f"the box with {self.name(first)}"
        if box.kind == "frame" and not box.source:
            return f"a box of {box.rect.width} × {box.rect.height} px"
        file = "" if box.source.startswith("data:") else box.source.partition("?")[0].rpartition("/")[2]
        label = box.text.strip() or file
        return (
            f"the picture {quoted(label)}"
            if label
            else f"a picture of {box.rect.width} × {box.rect.height} px"
        )

    def _pieces(self) -> Iterator[Piece]:
        run: list[int] = []
        for place, box in enumerate(self.boxes):
            is_text = box.kind == "text" and box.tag != "br"
            is_break = box.tag == "br" or (box.kind == "frame" and not box.style.inline)
            if run and (is_break or (is_text and not self.blocks[place] == self.blocks[run[0]] >= 0)):
                yield from self._passage(run)
                run = []
            if is_text:
                # An item's number follows from its place in its list.
                if box.parent < 0 or self.boxes[box.parent].tag != "::marker":
                    run.append(place)
            elif box.kind in ("image", "field") or (not self.children[place] and is_painted(box)):
                yield Piece(box.kind, (place,), "")
        yield from self._passage(run)

    def _passage(self, run: list[int]) -> Iterator[Piece]:
        parts = [self.boxes[place].text for place in run[:1]]
        for before, box in pairwise(self.boxes[place] for place in run):
            parts.append(f" {box.text}" if _are_apart(before, box) else box.text)
        if places := tuple(place for place in run if self.boxes[place].text.strip()):
            yield Piece("text", places, " ".join("".join(parts).split()))


def is_painted(box: Box) -> bool:
    style = box.style
    paints = style.filled or style.border_sides or style.shadow or box.source
    return box.kind == "frame" and box.rect.area > 0 and bool(paints)


def is_one_line(box: Box) -> bool:
    return box.rect.height < 1.7 * box.style.size


def _shows(box: Box) -> bool:
    return box.rect.area > 0 and (box.kind != "text" or bool(box.text.strip()))


def _are_apart(before: Box, box: Box) -> bool:
    """Whether a margin, and no space, parts two runs of text, as it does the links of a menu."""
    return is_one_line(before) and is_one_line(box) and box.rect.left - before.rect.right > box.style.size / 2
