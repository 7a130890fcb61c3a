# cython: infer_types=True
"""Signs that a candidate is something other than a list of records: their fields, their groups, a filter."""

import re
from math import sqrt

from pagegrain.records.extent import Tally
from pagegrain.sources.page import BOX_ATTRIBUTE
from pagegrain.tree.styles import (
    CELL,
    FIELD,
    IMAGE,
    LINK,
    TEXT,
)
from pagegrain.tree.walk import Tree

AMPLE_AREA = 20_000  # square pixels
_HEADING = 16  # characters
_ENDS_IN_A_COUNT = re.compile(r"\((?!(?:19|20)\d\d)[\d.,]+\)$").search


def is_half(tally: Tally, rivals: list[Tally]) -> bool:
    """Whether records are each one node of another candidate's records of several."""
    for other in rivals:
        is_same_run = (
            other.depth == tally.depth and other.overlaps(tally) and len(other.candidate.records[0]) > 1
        )
        if (
            is_same_run
            and other.texts > 1.2 * tally.texts
            and abs(other.count - tally.count) <= 0.2 * tally.count
        ):
            return True
    return False


def has_rows_of_notes(tree: Tree, sample: list[tuple[int, ...]]) -> bool:
    """Whether records are a row of cells, with a row of one wide cell below."""
    for record in sample:
        if len(record) > 1 and len([cell for cell in tree.children(record[1]) if tree.has_content(cell)]) > 1:
            return False
    return len(tree.children(sample[0][0])) > 1


def are_properties(tree: Tree, tally: Tally) -> bool:
    """Whether records are each a name and its value: the fields of one thing, or of several."""
    records = tally.candidate.records
    if len(tally.candidate.parents) > 1 and tally.texts < 2.5 * tally.count and _are_labelled(tree, records):
        return True
    if tally.count > 30:
        return False
    for record in records[:6]:
        node = first_text(tree, record[0])
        is_name = tree.text(node).endswith(":") or tree.tag(tree.parent[node]) == "th"
        is_name = is_name or (
            tree.tag(record[0]) == "dt"
            and 2 < tally.count < 12
            and tally.texts == 2 * tally.count
            and tally.chars < 24 * tally.count
        )
        if not is_name or tree.texts[record[0]] > 2:
            return False
    return True


def are_facets(tree: Tree, sample: list[tuple[int, ...]]) -> bool:
    """Whether records are each a short link or a check box, and a count."""
    for record in sample:
        node = record[0]
        if (
            len(record) > 1
            or tree.texts[node] > 2
            or tree.chars[node] > 40
            or not tree.holds[node] & (LINK | FIELD)
        ):
            return False
        if not _ENDS_IN_A_COUNT(tree.text(node)):
            return False
    return True


def first_text(tree: Tree, node: int) -> int:
    last = tree.end[node] - 1
    while not tree.flags[node] & TEXT and node < last:
        node += 1
    return node


def fragments(tally: Tally) -> float:
    """Whether many parents have the same few records each, and those differ by their place in the parent."""
    parents = len(tally.candidate.parents)
    return min(3.0 * parents / tally.count, 1.0) * (1.0 - 0.9 * tally.sameness) if parents > 2 else 0.0


def tininess(tree: Tree, sample: list[tuple[int, ...]]) -> float:
    """On a rendered page: 0 where a list takes a good part of a screen, rising to 1 where it takes none."""
    area = 0.0
    for record in sample:
        for node in record:
            box = (
                tree.element(tree.parent[node] if tree.flags[node] & TEXT else node).attr(BOX_ATTRIBUTE) or ""
            ).split()
            if len(box) == 2 and box[0].isdecimal() and box[1].isdecimal():
                area += float(box[0][:6]) * float(box[1][:6])
            elif not box:
                area += AMPLE_AREA / 10  # An element with `display: contents` has no box of its own.
    for ancestor in tree.ancestors(sample[0][0]):
        # A box with no height or no width mostly lets its content overflow; a small one clips it.
        box = (tree.element(ancestor).attr(BOX_ATTRIBUTE) or "").split()
        if len(box) == 2 and all([side.isdecimal() and 0 < int(side[:6]) < 40 for side in box]):
            return 1.0
    return max(0.0, 1 - sqrt(area / AMPLE_AREA))


def grouping(tree: Tree, outer: Tally, rivals: list[Tally]) -> float:
    """How much of a candidate's text is in the records of a longer list, of which it only makes groups."""
    most = 0.0
    for inner in rivals:
        if inner.count < 2 * outer.count or inner.start <= outer.start or inner.start >= outer.stop:
            continue
        # Beside its members a group has a heading at most, and they are alike; a record's fields differ.
        is_rich = inner.texts >= 2 * inner.count or tree.holds[inner.start] & IMAGE != 0
        is_rich = is_rich or (inner.count > 8 * outer.count and not tree.flags[inner.start] & CELL)
        if not is_rich or outer.texts - inner.texts > 3 * outer.count or inner.sameness < 0.75:
            continue
        if (inner.count > 2 * outer.count or inner.sameness > 0.9) and not _are_labelled(
            tree, inner.candidate.records
        ):
            # A heading of a few words a group takes nothing away.
            beside = max(outer.chars - inner.chars - _HEADING * outer.count, inner.chars - outer.chars, 0)
            is_only_headed = outer.texts - inner.texts <= outer.count
            share = 1 - (beside if is_only_headed else abs(outer.chars - inner.chars)) / max(
                inner.chars, outer.chars, 1
            )
            most = max(most, share**2)
    return most


def _are_labelled(tree: Tree, records: list[tuple[int, ...]]) -> bool:
    """Whether the same few texts start the records by turns, as labels start a larger record's fields."""
    starts = []
    for record in records[:40]:
        starts.append(tree.digest[first_text(tree, record[0])])
    changes = 0
    for number in range(1, len(starts)):
        changes += starts[number] != starts[number - 1]
    return len(set(starts)) < 0.6 * len(starts) and changes > 0.7 * (len(starts) - 1)
