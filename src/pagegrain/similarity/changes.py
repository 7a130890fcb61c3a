"""What became of each block of one page on another."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal, TypeAlias

import numpy as np

from pagegrain.browser.boxes import Colour
from pagegrain.browser.snapshot import Snapshot
from pagegrain.layout.marks import Mark, marks_in_view
from pagegrain.similarity.arrangement import identical, match_in_place
from pagegrain.similarity.arrays import lab
from pagegrain.similarity.blocks import best_matching, likeness
from pagegrain.similarity.features import describe, families

Fate: TypeAlias = Literal["same", "moved", "changed", "appeared", "vanished"]

MOST_BLOCKS = 1500  # from the top of each page
_STILL = 8  # pixels
_SAME_COLOUR = 5  # in CIELAB


@dataclass(frozen=True, slots=True)
class Change:
    fate: Fate
    before: Mark | None
    after: Mark | None
    likeness: float = 0.0
    differences: tuple[str, ...] = ()  # of a changed block, such as "font size"


def find_changes(a: Snapshot, b: Snapshot) -> list[Change]:
    """The blocks of `a` from the top down, each with its match, and then those that only `b` has."""
    befores, afters = _blocks(a), _blocks(b)
    ours, theirs = describe(a, befores), describe(b, afters)
    alike, same = likeness(ours, theirs), identical(ours, theirs)
    distance = np.linalg.norm(ours["rect"][:, None, :2] - theirs["rect"][:, :2], axis=2)
    # Identical content is paired wherever it went; the layout measure pairs the rest around it.
    rows, columns = best_matching(same * (alike + 1) / (1 + distance))
    open_pairs = alike.copy()
    open_pairs[rows] = open_pairs[:, columns] = 0
    open_pairs[rows, columns] = 1
    partners = dict(zip(*match_in_place(ours, theirs, open_pairs), strict=True))
    partners.update(zip(rows, columns, strict=True))
    changes = [
        _paired(before, afters[partners[row]], float(alike[row, partners[row]]))
        if row in partners
        else Change("vanished", before, None)
        for row, before in enumerate(befores)
    ]
    taken = set(partners.values())
    return changes + [
        Change("appeared", None, after) for place, after in enumerate(afters) if place not in taken
    ]


def _blocks(snapshot: Snapshot) -> list[Mark]:
    marks = [mark for mark in snapshot._once(marks_in_view) if not mark.is_backdrop(snapshot.viewport)]
    return sorted(marks, key=lambda mark: (mark.rect.top, mark.rect.left))[:MOST_BLOCKS]


def _paired(before: Mark, after: Mark, alike: float) -> Change:
    differences = tuple(_differences(before, after))
    shift = max(abs(before.rect.left - after.rect.left), abs(before.rect.top - after.rect.top))
    fate: Fate = "changed" if differences else "moved" if shift > _STILL else "same"
    return Change(fate, before, after, alike, differences)


def _differences(before: Mark, after: Mark) -> Iterator[str]:
    """What a reader could tell apart in two matched blocks, their places aside."""
    old, new = before.style, after.style
    if before.kind == "text":
        if before.text != after.text:
            yield "text"
        if families(old) != families(new) or abs(old.weight - new.weight) > 100 or old.italic != new.italic:
            yield "font"
        if abs(old.size - new.size) >= 1:
            yield "font size"
        if _differ([old.colour], [new.colour]):
            yield "colour"
        return
    if max(abs(before.rect.width - after.rect.width), abs(before.rect.height - after.rect.height)) > _STILL:
        yield "size"
    if before.kind == "image":
        if before.colours and after.colours and _differ(before.colours, after.colours):
            yield "picture"
    elif _differ([old.ground], [new.ground]):
        yield "colour"
    if (old.border_sides, old.border_style) != (new.border_sides, new.border_style):
        yield "border"


def _differ(ours: Sequence[Colour], theirs: Sequence[Colour]) -> bool:
    return bool(np.linalg.norm(lab(ours) - lab(theirs), axis=1).max() > _SAME_COLOUR)
