# cython: infer_types=True, annotation_typing=True
"""Cutting records of markup into values, by what was learned of their template. It needs no model."""

from functools import cached_property

from pagegrain.columns.markup.fragments import Fragment, Reader
from pagegrain.columns.markup.headings import find_headers, group_headings
from pagegrain.columns.markup.labels import Labels
from pagegrain.columns.markup.merging import merged
from pagegrain.columns.markup.seams import Seams
from pagegrain.columns.markup.splits import Split, Spot, split_values
from pagegrain.columns.place import Place, in_order
from pagegrain.columns.requests.selectors import selected_texts
from pagegrain.columns.value import Value
from pagegrain.tree.grid import Grid
from pagegrain.tree.urls import Resolver
from pagegrain.tree.walk import Tree

GROUP = "#group"  # the place of the heading above a record's group
SELECTED = "#selected"  # the place of what a user's selector finds


class Cutter:
    def __init__(self, outline: Place) -> None:
        self.outline = outline
        self.seams = Seams()
        self.lists: set[Place] = set()  # the places of the items of list cells
        self.splits: dict[Spot, list[Split]] = {}
        self.labels = Labels()
        self.heading = ""  # the tag and class of the element that heads a group of records
        self.header_row = ""  # the text of a row that looks like a record, and names the columns
        self.headers: dict[int, str] = {}  # by column, from 0
        self.selectors: list[str] = []  # a user's own

    @cached_property
    def reads_hidden(self) -> bool:
        """Whether a tree needs the hidden nodes: those that open on a click, or give an icon its text."""
        return any([place.is_revealed or place.by_column for place in in_order(self.outline)])

    def without_header(self, tree: Tree, records: list[tuple[int, ...]]) -> list[tuple[int, ...]]:
        header = self.header_row
        if not header:
            return records
        return [one for one in records if tree.chars[one[0]] > len(header) or tree.text(one[0]) != header]

    def headers_above(self, tree: Tree, grid: Grid, records: list[tuple[int, ...]]) -> dict[int, str]:
        """This page's headers, to set beside the learned ones. One of plain cells needs rows to show."""
        if not self.headers or (self.header_row and len(records) < 3):
            return self.headers
        return find_headers(tree, grid, records)[1]

    def read(
        self, tree: Tree, grid: Grid, resolver: Resolver, records: list[tuple[int, ...]], unread: set[Place]
    ) -> list[list[Value]]:
        """The values of each record, but for the attributes that are `unread`."""
        tree = tree.set_apart(records)
        reader = Reader(tree, grid, resolver, self.outline)
        reader.unread = unread
        labels: Labels = self.labels
        cut = [labels.attach(self.split(self.join(tree, reader.read(record)))) for record in records]
        self.add_outer_values(tree, resolver, records, cut)
        return cut

    def add_outer_values(
        self, tree: Tree, resolver: Resolver, records: list[tuple[int, ...]], cut: list[list[Value]]
    ) -> None:
        """Add what is not in the outline: the heading of each record's group, and what selectors find."""
        if self.heading:
            place = self.own_place(GROUP)
            for values, heading in zip(cut, group_headings(tree, records, self.heading), strict=True):
                if heading:
                    values.insert(0, Value(place, heading, -1))
        for selector in self.selectors:
            place = self.own_place(SELECTED)
            for values, record in zip(cut, records, strict=True):
                if texts := selected_texts(tree, record, selector, resolver):
                    value = Value(place, " ".join(texts), -1)
                    value.label, value.items = selector, texts if len(texts) > 1 else None
                    values.append(value)

    def own_place(self, tag: str) -> Place:
        found = [place for place in self.outline.children if place.tag == tag]
        return found[0] if found else self.outline.add(Place(self.outline, tag, []))

    def join(self, tree: Tree, fragments: list[Fragment]) -> list[Value]:
        return merged(tree, fragments, self.seams, self.lists)

    def split(self, values: list[Value]) -> list[Value]:
        return split_values(values, self.splits)
