# cython: infer_types=True
"""Learning the outline from the top down: which children of like elements are alike in turn."""

from pagegrain.records.fields.attributes import data_attributes
from pagegrain.records.fields.grain import Family, commonest, settle_grain
from pagegrain.records.fields.places import BLEND, DEEPEST, LOOSE, SPLIT, Place
from pagegrain.records.shapes import ALIKE, overlap
from pagegrain.tree.grid import Grid
from pagegrain.tree.styles import BREAK, HEADING, SKIPPED, TEXT, Style, stem
from pagegrain.tree.walk import Tree

MOST_FAMILIES = 48  # under one place; comparing them is quadratic
MOST_POSITIONS = 64


def learn_outline(tree: Tree, grid: Grid, records: list[tuple[int, ...]], has_headers: bool) -> Place:
    root = Place(None, "", [])
    Outliner(tree, grid, has_headers).learn(root, [list(record) for record in records])
    return root


class Outliner:
    def __init__(self, tree: Tree, grid: Grid, has_headers: bool) -> None:
        self.tree = tree
        self.grid = grid
        self.has_headers = has_headers

    def learn(self, place: Place, broods: list[list[int]]) -> None:
        """Fill in a place, given the children of each of its elements."""
        families = self._families(place, broods)
        settle_grain(self.tree, place, broods, families, self.has_headers)
        for family in families:
            count = min(family.positions, MOST_POSITIONS)
            for position in range(count):
                child = Place(place, family.tag, family.variants, position + 1 if count > 1 else 0)
                child.grain = family.grain if position == count - 1 else SPLIT
                nodes = family.nodes_at(position, position == count - 1)
                place.children.append(child)
                if nodes and child.grain != BLEND:
                    self._descend(child, nodes)

    def _descend(self, place: Place, nodes: list[int]) -> None:
        tree = self.tree
        for name in data_attributes(tree, place, nodes):
            place.attributes.append(Place(place, name, []))
        if place.depth >= DEEPEST or place.grain not in (SPLIT, LOOSE) or place.flags & SKIPPED:
            return
        if place.tag == "tr" and self._learn_columns(place, nodes):
            return
        for node in nodes:
            # Most places hold one text or nothing, and there is no more to learn.
            if tree.end[node] > node + 2 or (tree.end[node] == node + 2 and not tree.flags[node + 1] & TEXT):
                self.learn(place, [tree.children(one) for one in nodes])
                return
        place.joins_lines = True

    def _learn_columns(self, place: Place, rows: list[int]) -> bool:
        columns: dict[int, list[int]] = {}
        widths = []
        for row in rows:
            position = 0
            cells = self.grid.cells(row)
            for number in range(len(cells)):
                position = self.grid.column.get(cells[number], number) + 1
                if position in columns:
                    columns[position].append(cells[number])
                else:
                    columns[position] = [cells[number]]
            widths.append(position)
        if commonest(widths)[1] < 0.8 * len(rows) and not self.grid.column and not self.has_headers:
            return False
        place.by_column = True
        for position in sorted(columns):
            nodes = columns[position]
            first = self.tree.styles[nodes[0]]
            last = self.tree.styles[nodes[len(nodes) - 1]]
            cell = Place(place, first.tag, [first.names & last.names], position)
            place.children.append(cell)
            self._descend(cell, nodes)
        return True

    def _families(self, place: Place, broods: list[list[int]]) -> list[Family]:
        tree = self.tree
        by_style: dict[Style, Family] = {}
        for number in range(len(broods)):
            for node in broods[number]:
                if tree.flags[node] & (TEXT | BREAK):
                    continue
                style = tree.styles[node]
                family = by_style.get(style)
                if family is None:
                    family = by_style[style] = Family(style.tag, [style.names])
                family.add(number, node)
        families = list(by_style.values())
        if place.depth == 0 and max(map(len, broods)) == 1:
            return _by_tag(families)
        if len({family.tag for family in families}) == len(families) <= MOST_FAMILIES:
            return families
        families = _without_rare_classes(families)
        families.sort(key=len, reverse=True)
        return _merged(tree, families[:MOST_FAMILIES])


def _by_tag(families: list[Family]) -> list[Family]:
    """Records are one family whatever their classes. With no variants it takes any element of its tag."""
    by_tag: dict[str, Family] = {}
    for family in families:
        if by_tag.setdefault(family.tag, family) is not family:
            by_tag[family.tag].absorb(family)
    for family in by_tag.values():
        family.variants = []
    return list(by_tag.values())


def _without_rare_classes(families: list[Family]) -> list[Family]:
    """Families that differ only by classes of one element each (`tag-oak`, `item-17`) are one."""
    counts: dict[str, int] = {}
    for family in families:
        for name in family.variants[0]:
            counts[name] = counts.get(name, 0) + len(family)
    joined: dict[tuple[str, frozenset[str]], Family] = {}
    for family in families:
        names = family.variants[0]
        kept = frozenset([name for name in names if counts[name] > 1]) or frozenset(map(stem, names))
        family.variants = [kept]
        if joined.setdefault((family.tag, kept), family) is not family:
            joined[family.tag, kept].absorb(family)
    return list(joined.values())


def _merged(tree: Tree, families: list[Family]) -> list[Family]:
    """Families that never stand side by side and look alike are one thing in two states."""
    kept: list[Family] = []
    for family in families:
        nearest = None
        best = 0.49
        for other in kept:
            if other.tag == family.tag and not other.meets(family):
                likeness = _likeness(tree, family, other)
                if likeness > best:
                    nearest = other
                    best = likeness
        if nearest is None:
            kept.append(family)
        else:
            nearest.absorb(family)
            nearest.variants = nearest.variants + family.variants
    return kept


def _likeness(tree: Tree, family: Family, other: Family) -> float:
    stems = frozenset(map(stem, family.variants[0]))
    other_stems = frozenset(map(stem, other.variants[0]))
    shape = tree.shapes[family.nodes[0]]
    inside = overlap(shape, tree.shapes[other.nodes[0]])
    if stems.isdisjoint(other_stems):
        if family.tag in ("img", "time") or tree.flags[family.nodes[0]] & HEADING:
            return ALIKE
        return inside if shape.bit_count() > 1 and inside >= ALIKE else 0.0
    return 2.0 * len(stems & other_stems) / (len(stems) + len(other_stems)) + 0.1 * inside - 0.1
