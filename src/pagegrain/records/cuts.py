# cython: infer_types=True
"""Cutting an element's children into records, by a rule that a wrapper can keep."""

from dataclasses import dataclass
from typing import Literal, TypeAlias

from pagegrain.records.shapes import Kind, nearest_kind, record_shape
from pagegrain.tree.grid import Grid
from pagegrain.tree.shape import NO_SHAPE, Shape, overlap, shape_bit
from pagegrain.tree.styles import BLOCK, BREAK, HEADING
from pagegrain.tree.walk import Tree

Record: TypeAlias = tuple[int, ...]  # sibling nodes, in order
Design: TypeAlias = tuple[str, frozenset[str], Shape]  # a tag, the stems of its classes, and an exact shape
Mode: TypeAlias = Literal["node", "run", "line", "paragraph", "deep", "rows", "selected", "labelled"]

ALIKE_RUNS = 0.5
_ONE_TEXT = shape_bit("one text")


@dataclass(frozen=True, slots=True)
class Cut:
    """How children make records.

    node: each child of one of the kinds is a record.
    run: each child of the first kind starts one, which goes on over inline nodes and the other kinds.
    line: a record is what stands between two line breaks.
    paragraph: a record is what stands between blank lines or rules.
    deep: as node, but at any depth, and inside other records too, as replies are.
    rows: each row of several cells is a record, whatever it holds, in a table whose columns have names.
    labelled: each child that starts with the label starts one, which goes on up to the next or a heading.
    selected: a user's selector names the records themselves.
    """

    mode: Mode
    kinds: tuple[Kind, ...] = ()
    shape: Shape = NO_SHAPE  # of a whole record of several nodes; an empty one lets any pass
    label: str = ""
    skipped: frozenset[Design] = frozenset()  # what the rule takes and is no record, such as a pager


def cut_records(tree: Tree, grid: Grid, parents: list[int], cut: Cut) -> list[Record]:
    records: list[Record] = []
    mode = cut.mode
    kinds = list(cut.kinds)
    for parent in parents:
        if mode == "deep":
            records += _at_any_depth(tree, grid, parent, kinds)
            continue
        children = tree.children(parent)
        if tree.tag(parent) in ("tbody", "thead"):
            children = [row for row in children if tree.tag(row) == "tr" and not grid.is_header(row)]
        if mode == "node":
            records += _nodes(tree, children, kinds)
        elif mode == "rows":
            records += _rows(tree, grid, children)
        elif mode == "run":
            records += _runs(tree, children, kinds)
        elif mode == "labelled":
            records += _labelled(tree, children, cut.label)
        else:
            records += _between_breaks(tree, children, kinds, mode == "line")
    # One parent may lie inside another, and at any depth they then share records.
    if len(parents) > 1:
        records = sorted(set(records) if mode == "deep" else records)
    if cut.shape:
        records = of_shape(tree, records, cut.shape)
    if skipped := cut.skipped:
        return [record for record in records if design_of(tree, record) not in skipped]
    return records


def design_of(tree: Tree, record: Record) -> Design:
    style = tree.style(record[0])
    shape = record_shape(tree, record)
    return (
        style.tag,
        style.stems,
        shape.plus(_ONE_TEXT) if len(record) == 1 and tree.texts[record[0]] < 2 else shape,
    )


def of_shape(tree: Tree, records: list[Record], shape: Shape) -> list[Record]:
    records = [record for record in records if overlap(record_shape(tree, record), shape) >= ALIKE_RUNS]
    return _without_odd_ends(tree, records, shape)


def _without_odd_ends(tree: Tree, records: list[Record], usual_shape: Shape) -> list[Record]:
    """With no class to vouch for them, a caption before a list and a pager after it can pass for records."""
    if len(records) < 4:
        return records
    for end in (len(records) - 1, 0):
        shape = record_shape(tree, records[end])
        likeness = overlap(shape, usual_shape)
        if likeness < 0.75 and not shape.covers(usual_shape):
            known = NO_SHAPE
            for record in records[1 : len(records) - 1]:
                known = known.plus(record_shape(tree, record))
            if shape.size - shape.common(known) > (likeness > 0.5):
                del records[end]
    return records


def _rows(tree: Tree, grid: Grid, children: list[int]) -> list[Record]:
    records: list[Record] = []
    for row in children:
        if tree.has_content(row) and tree.tag(row) == "tr" and len(grid.cells(row)) > 1:
            records.append((row,))
    return records


def _nodes(tree: Tree, children: list[int], kinds: list[Kind]) -> list[Record]:
    records: list[Record] = []
    for child in children:
        if tree.has_content(child) and _nearest(tree, child, kinds) >= 0:
            records.append((child,))
    kind = kinds[0]
    if len(kinds) > 1 or kind.stems:
        return records
    return _without_odd_ends(tree, records, kind.shape.plus(shape_bit(kind.tag)))


def _at_any_depth(tree: Tree, grid: Grid, root: int, kinds: list[Kind]) -> list[Record]:
    records: list[Record] = []
    inside_until = 0
    node = root + 1
    while node < tree.end[root]:
        if not tree.has_content(node):
            node = tree.end[node]
            continue
        nearest = _nearest(tree, node, kinds) if node >= inside_until or tree.texts[node] > 1 else -1
        if (
            nearest >= 0
            and (node >= inside_until or _is_reply(tree, node, kinds[nearest]))
            and not (tree.tag(node) == "tr" and grid.is_header(node))
        ):
            records.append((node,))
            inside_until = max(inside_until, tree.end[node])
        node += 1
    return records


def _is_reply(tree: Tree, node: int, kind: Kind) -> bool:
    """Whether a node inside a record is a whole record too, and not just a box that wraps its parts."""
    style = tree.style(node)
    if tree.texts[node] < 2 or not (
        kind.stems <= style.stems if kind.stems else style.tag in ("li", "article")
    ):
        return False
    return kind.shape.size > 2 and overlap(tree.shape(node), kind.shape) >= 0.7


def _runs(tree: Tree, children: list[int], kinds: list[Kind]) -> list[Record]:
    runs: list[list[int]] = []
    is_open = False
    for child in children:
        if not tree.chars[child] and not tree.has_content(child):
            continue
        nearest = _nearest(tree, child, kinds)
        if nearest == 0:
            runs.append([child])
            is_open = True
        elif nearest < 0 and tree.flags[child] & BLOCK and not _may_be_part(tree, child, kinds):
            is_open = False
        elif is_open:
            runs[len(runs) - 1].append(child)
    return _ended(runs)


def _labelled(tree: Tree, children: list[int], label: str) -> list[Record]:
    runs: list[list[int]] = []
    is_open = False
    for child in children:
        first = tree.first_text(child)
        if tree.chars[first] == len(label) and tree.text(first) == label:
            runs.append([child])
            is_open = True
        elif tree.flags[child] & HEADING:
            is_open = False
        elif is_open and (tree.chars[child] or tree.has_content(child)):
            runs[len(runs) - 1].append(child)
    return _ended(runs)


def _ended(runs: list[list[int]]) -> list[Record]:
    if len(runs) > 2:
        # Nothing marks the end of the last record, so it is taken to be no longer than the others.
        last = runs.pop()
        runs.append(last[: max(map(len, runs))])
    return [tuple(run) for run in runs]


def _between_breaks(tree: Tree, children: list[int], kinds: list[Kind], every: bool) -> list[Record]:
    records: list[Record] = []
    run: list[int] = []
    breaks = 0
    for child in children:
        flags = tree.flags[child]
        if tree.chars[child] or tree.has_content(child):
            breaks = 0
            if not flags & BLOCK or _nearest(tree, child, kinds) >= 0:
                run.append(child)
                continue
        elif flags & (BREAK | BLOCK):
            breaks += 2 if flags & BLOCK else 1
            if breaks < 2 and not every:
                continue
        else:
            continue
        if run:
            records.append(tuple(run))
            run = []
    if run and records:  # One line alone is a paragraph, and no part of a list of lines.
        records.append(tuple(run))
    return records


def _nearest(tree: Tree, node: int, kinds: list[Kind]) -> int:
    return nearest_kind(kinds, tree.style(node), tree.shape(node))


def _may_be_part(tree: Tree, node: int, kinds: list[Kind]) -> bool:
    """Whether a block of no known kind is still an odd part of a record, such as a longer paragraph."""
    style = tree.style(node)
    if style.classes or style.flags & HEADING or style.tag == "tr":
        return False
    return style.tag in [kind.tag for kind in kinds[1:] if not kind.stems]
