"""A drawn page as flat blocks, at a chosen level of recognition."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Literal

from pagegrain.browser.boxes import Rect
from pagegrain.browser.snapshot import Snapshot, require_snapshot
from pagegrain.errors import InputError
from pagegrain.layout.cutting import Marks, bounds, sections
from pagegrain.layout.flattening import flattened
from pagegrain.layout.grid import Grid
from pagegrain.layout.marks import marks_in_view, usual_size
from pagegrain.layout.roles import Part, Role, page_parts

LEVELS = (1, 2, 3)


@dataclass(frozen=True, slots=True)
class Block:
    role: Role
    rect: Rect
    text: str = field(repr=False)

    @property
    def orientation(self) -> Literal["horizontal", "vertical"]:
        return "vertical" if self.rect.height > self.rect.width else "horizontal"


@dataclass(frozen=True, slots=True)
class Layout:
    level: int
    blocks: tuple[Block, ...]
    grid: Grid  # its spans are in the order of the blocks


def page_layout(snapshot: Snapshot, *, level: int = 1) -> Layout:
    """The blocks of a page: its main parts at level 1, their sections at 2, paragraphs and images at 3."""
    if level not in LEVELS:
        raise InputError(f"There is no level {level!r}. Choose 1 (parts), 2 (sections) or 3 (paragraphs).")
    size = usual_size(require_snapshot(snapshot)._once(marks_in_view))
    pieces = [
        Part(role, piece)
        for role, marks in snapshot._once(page_parts)
        for piece in _pieces(marks, level, size)
    ]
    blocks = tuple(Block(role, bounds(marks), _text(marks)) for role, marks in flattened(pieces))
    return Layout(level, blocks, Grid.of([block.rect for block in blocks], snapshot.width, snapshot.height))


def _pieces(marks: Marks, level: int, size: float) -> list[Marks]:
    if level == 1:
        return [marks]
    found = sections(marks, size)
    return found if level == 2 else [[mark] for section in found for mark in _in_order(section)]


def _in_order(marks: Marks) -> Marks:
    return sorted(marks, key=lambda mark: mark.boxes[0])


def _text(marks: Marks) -> str:
    return " ".join(mark.text for mark in _in_order(marks) if mark.kind == "text")
