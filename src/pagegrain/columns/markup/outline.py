# cython: infer_types=True
"""Learning the outline from the top down: which children of like elements are alike in turn."""

from pagegrain.columns.markup.attributes import learn_attributes
from pagegrain.columns.markup.fragments import unwrapped
from pagegrain.columns.place import DEEPEST, Place
from pagegrain.tree.grid import Grid
from pagegrain.tree.shape import overlap
from pagegrain.tree.styles import BREAK, HEADING, HIDDEN, SKIPPED, TEXT, Style, stem
from pagegrain.tree.walk import Tree

MOST_FAMILIES = 48  # under one place; comparing them is quadratic


class Family:
    """Like children of like elements."""

    def __init__(self, tag: str, variants: list[frozenset[str]]) -> None:
        self.tag = tag
        self.variants = variants
        self.nodes: list[int] = []
        self.parents: set[int] = set()  # their numbers among the like elements

    def __len__(self) -> int:
        return len(self.parents)

    def absorb(self, other: "Family") -> None:
        self.nodes += other.nodes
        self.parents |= other.parents


def learn_outline(tree: Tree, grid: Grid, records: list[tuple[int, ...]], has_headers: bool) -> Place:
    root = Place(None, "", [])
    chars = texts = 0
    for record in records:
        for node in record:
            chars += tree.chars[node]
            texts += tree.texts[node]
    root.chars = chars / max(len(records), 1)
    Outliner(tree, grid, has_headers, texts <= 2 * len(records)).learn(root, [list(one) for one in records])
    return root


class Outliner:
    def __init__(self, tree: Tree, grid: Grid, has_headers: bool, is_folded: bool) -> None:
        self.tree = tree
        self.grid = grid
        self.has_headers = has_headers
        self.is_folded = is_folded  # whether the records show so little that the rest may open on a click

    def learn(self, place: Place, siblings: list[list[int]]) -> None:
        """Fill in a place, given the children of each of its elements."""
        for family in self._families(place, siblings):
            child = place.add(Place(place, family.tag, family.variants))
            child.is_repeated = len(family.nodes) > len(family.parents)
            child.is_revealed = self.is_folded and self.tree.flags[family.nodes[0]] & HIDDEN != 0
            self._descend(child, family.nodes)

    def _descend(self, place: Place, nodes: list[int]) -> None:
        tree = self.tree
        learn_attributes(tree, place, nodes)
        chars = 0
        has_elements = False
        for node in nodes:
            chars += tree.chars[node]
            if tree.end[node] > node + 2 or (tree.end[node] == node + 2 and not tree.flags[node + 1] & TEXT):
                has_elements = True
        place.chars = chars / len(nodes)
        if place.depth >= DEEPEST or place.flags & SKIPPED:
            return
        if not (place.tag == "tr" and self._learn_columns(place, nodes)) and has_elements:
            self.learn(place, [self._elements_in(node) for node in nodes])

    def _elements_in(self, node: int) -> list[int]:
        tree = self.tree
        found = []
        child = unwrapped(tree, node) + 1
        while child < tree.end[node]:
            flags = tree.flags[child]
            is_shown = not flags & HIDDEN or (self.is_folded and tree.texts[child] > 3)
            if is_shown and not flags & (TEXT | BREAK):
                found.append(child)
            child = tree.end[child]
        return found

    def _learn_columns(self, place: Place, rows: list[int]) -> bool:
        columns: dict[int, list[int]] = {}
        widths: dict[int, int] = {}
        for row in rows:
            column = 0
            cells = self.grid.cells(row)
            for number in range(len(cells)):
                column = self.grid.column.get(cells[number], number) + 1
                if column in columns:
                    columns[column].append(cells[number])
                else:
                    columns[column] = [cells[number]]
            widths[column] = widths.get(column, 0) + 1
        if max(widths.values()) < 0.8 * len(rows) and not self.grid.column and not self.has_headers:
            return False
        place.by_column = True
        for column in sorted(columns):
            nodes = columns[column]
            first = self.tree.style(nodes[0])
            last = self.tree.style(nodes[len(nodes) - 1])
            self._descend(place.add(Place(place, first.tag, [first.names & last.names], column)), nodes)
        return True

    def _families(self, place: Place, siblings: list[list[int]]) -> list[Family]:
        tree = self.tree
        by_style: dict[Style, Family] = {}
        widest = 0
        for number in range(len(siblings)):
            widest = max(widest, len(siblings[number]))
            for node in siblings[number]:
                if tree.flags[node] & (TEXT | BREAK):
                    continue
                style = tree.style(node)
                family = by_style.get(style)
                if family is None:
                    family = by_style[style] = Family(style.tag, [style.names])
                family.nodes.append(node)
                family.parents.add(number)
        families = list(by_style.values())
        if place.depth == 0 and widest == 1:
            return _by_tag(families)
        if len(families) < 2 or len({family.tag for family in families}) == len(families) <= MOST_FAMILIES:
            return families
        families = _without_rare_classes(families)
        families.sort(key=len, reverse=True)
        return _merged(tree, families[:MOST_FAMILIES])


def _by_tag(families: list[Family]) -> list[Family]:
    """Records are one family whatever their classes. With no variants it takes any element of its tag."""
    by_tag: dict[str, Family] = {}
    for family in families:
        first = by_tag.setdefault(family.tag, family)
        if first is not family:
            first.absorb(family)
    for family in by_tag.values():
        family.variants = []
    return list(by_tag.values())


def _without_rare_classes(families: list[Family]) -> list[Family]:
    """Families that differ only by classes of one element each (`tag-oak`, `item-17`) are one."""
    counts: dict[str, int] = {}
    for family in families:
        for name in family.variants[0]:
            counts[name] = counts.get(name, 0) + len(family.parents)
    joined: dict[tuple[str, frozenset[str]], Family] = {}
    for family in families:
        names = family.variants[0]
        kept = frozenset([name for name in names if counts[name] > 1]) or frozenset(map(stem, names))
        family.variants = [kept]
        first = joined.setdefault((family.tag, kept), family)
        if first is not family:
            first.absorb(family)
    return list(joined.values())


def _merged(tree: Tree, families: list[Family]) -> list[Family]:
    """Boxes that never stand side by side and look alike are one thing in two states."""
    kept: list[Family] = []
    for family in families:
        nearest = None
        best = 0.49
        for other in kept:
            if other.tag == family.tag and other.parents.isdisjoint(family.parents):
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
    shape = tree.shape(family.nodes[0])
    inside = overlap(shape, tree.shape(other.nodes[0]))
    if stems.isdisjoint(other_stems):
        if family.tag == "img" or tree.flags[family.nodes[0]] & HEADING:
            return 1.0
        return inside if shape.size > 1 else 0.0
    return 2.0 * len(stems & other_stems) / (len(stems) + len(other_stems)) + 0.1 * inside - 0.1
