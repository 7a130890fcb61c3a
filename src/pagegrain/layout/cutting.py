"""Cutting a set of marks along the white space between them."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import Literal, TypeAlias

from pagegrain.browser.boxes import Rect
from pagegrain.layout.marks import Mark, usual_size

Marks: TypeAlias = list[Mark]
Axis: TypeAlias = Literal[0, 1]

ACROSS: Axis = 0
DOWN: Axis = 1

_TOUCH = 2  # pixels by which neighbours may overlap, from rounding and shared borders
_SECTION_GAP = 2.0  # in units of the page's usual font size


def bounds(marks: Iterable[Mark]) -> Rect:
    return Rect.around(mark.rect for mark in marks)


def joined(groups: Iterable[Marks]) -> Marks:
    return [mark for group in groups for mark in group]


def strips(marks: Iterable[Mark], axis: Axis) -> list[Marks]:
    """The marks in columns (ACROSS) or rows (DOWN) that no mark crosses."""
    found: list[Marks] = []
    reach = 0
    for mark in sorted(marks, key=lambda mark: mark.rect[axis]):
        if not found or mark.rect[axis] >= reach - _TOUCH:
            found.append([])
            reach = mark.rect[axis + 2]
        found[-1].append(mark)
        reach = max(reach, mark.rect[axis + 2])
    return found


def figures_and_grounds(marks: Marks, screen: int) -> tuple[Marks, Marks]:
    """The marks, and apart from them the tall panels and pictures that text lies on."""
    texts = [mark.rect for mark in marks if mark.kind == "text"]
    figures: Marks = []
    grounds: Marks = []
    for mark in marks:
        rect = mark.rect
        is_ground = mark.kind != "text" and rect.height > screen / 2
        if is_ground and mark.kind != "panel":
            is_ground = any(text.within(rect) == text for text in texts)
        (grounds if is_ground else figures).append(mark)
    return figures, grounds


def without_backdrops(marks: Marks) -> Marks:
    """The marks less the panels and pictures that lie behind most of them, and so would bar every cut."""
    letters = sum(len(mark.text) for mark in marks if mark.kind == "text")
    area = bounds(marks).area

    def is_backdrop(mark: Mark) -> bool:
        if mark.kind == "text" or mark.rect.area < 0.4 * area:
            return False
        on_it = [other for other in marks if other is not mark and other.rect.within(mark.rect).area]
        covers_text = sum(len(other.text) for other in on_it if other.kind == "text") > 0.5 * letters
        return covers_text and mark.rect.within(whole).width > 0.9 * whole.width

    content = [mark for mark in marks if mark.kind != "panel"]
    whole = bounds(content or marks)
    return [mark for mark in marks if not is_backdrop(mark)] or marks


def sections(marks: Marks, size: float) -> list[Marks]:
    """Cut at gutters, wide gaps, the edges of large panels and before headings, until none is left."""
    done = []
    pending = [marks]
    while pending:
        part = pending.pop()
        pieces = _cut_once(part, size)
        # A panel is one section, unless it is the ground of several.
        if len(pieces) == 1 and bounds(part).height > 25 * size:
            pieces = _cut_once(without_backdrops(part), size)
        if len(pieces) == 1:
            done.append(part)
        else:
            pending += reversed(pieces)
    return done


def _cut_once(marks: Marks, size: float) -> list[Marks]:
    for axis in (ACROSS, DOWN):
        found = strips(marks, axis)
        if axis == ACROSS and (bounds(marks).height < 5 * size or is_table(found)):
            continue
        pieces = [list(found[0])]
        for before, after in pairwise(found):
            if _parts(before, after, axis, size):
                pieces.append([])
            pieces[-1] += after
        if len(pieces) > 1:
            return pieces
    return [marks]


def _parts(before: Marks, after: Marks, axis: Axis, size: float) -> bool:
    if axis == DOWN and is_heading(before, size):
        return False
    if any(
        mark.kind == "panel" and min(mark.rect.width, mark.rect.height) > 6 * size for mark in before + after
    ):
        return True
    gap = bounds(after)[axis] - bounds(before)[axis + 2]
    return gap >= _SECTION_GAP * size or (axis == DOWN and is_heading(after, size))


def is_heading(row: Marks, size: float) -> bool:
    return len(row) <= 3 and usual_size(row) >= 1.2 * size and any(mark.kind == "text" for mark in row)


def is_table(columns: Sequence[Marks]) -> bool:
    """Whether columns belong together row by row, as labels do with their values."""
    if len(columns) < 2 or any(mark.kind == "panel" and mark.rect.height > 200 for mark in columns[0]):
        return False
    if bounds(columns[0]).height < 0.6 * bounds(joined(columns)).height:
        return False
    first = [mark.rect.top for mark in columns[0] if mark.kind == "text"]
    others = {mark.rect.top for mark in joined(columns[1:])}
    level = sum(any(top + shift in others for shift in range(-3, 4)) for top in first)
    return len(first) >= 3 and level >= 0.7 * len(first)
