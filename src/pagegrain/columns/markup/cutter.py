# cython: infer_types=True, annotation_typing=True
"""Cutting records of markup into values, by what was learned of their template. It needs no model."""

from functools import cached_property

from pagegrain.columns.field import number_values
from pagegrain.columns.markup.fragments import Fragment, Reader
from pagegrain.columns.markup.headings import find_headers, group_headings
from pagegrain.columns.markup.labels import Labels
from pagegrain.columns.markup.seams import Seams
from pagegrain.columns.markup.splits import Split, Spot, parts_of, trimmed
from pagegrain.columns.place import Place, in_order
from pagegrain.columns.requests.selectors import selected_texts
from pagegrain.columns.value import Value
from pagegrain.tree.grid import Grid
from pagegrain.tree.styles import HEADING, HIGHLIGHT, LINK
from pagegrain.tree.urls import Resolver
from pagegrain.tree.walk import Tree

GROUP = "#group"  # the place of the heading above a record's group
SELECTED = "#selected"  # the place of what a user's selector finds
_OPENING = {")": "(", "]": "[", "）": "（"}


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
        cut = [self.labels.attach(self.split(self.join(tree, reader.read(record)))) for record in records]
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
        """The fragments as values. An attribute comes after the text that its element ends in."""
        seams: Seams = self.seams
        lists: set[Place] = self.lists
        values: list[Value] = []
        run: list[Fragment] = []  # of one text value, with the attributes among them
        left: Fragment | None = None
        for fragment in fragments:
            if not fragment.place.is_attribute:
                if run and (left is None or not seams.joins(left, fragment)):
                    _add_run(tree, run, fragment.between, values, lists)
                    run = []
                left = fragment
            run.append(fragment)
        if run:
            _add_run(tree, run, "", values, lists)
        return _without_void_prices(values)

    def split(self, values: list[Value]) -> list[Value]:
        if not self.splits:
            return values
        number_values(values)
        parts: list[Value] = []
        for value in values:
            splits = self.splits.get((value.place, value.position, value.order))
            if splits is None or value.items is not None:
                parts.append(value)
            else:
                parts += parts_of(value, splits)
        return parts


def _without_void_prices(values: list[Value]) -> list[Value]:
    """A struck-out price that equals the price is no former one. A style sheet hides it."""
    for struck in values:
        if struck.place.is_struck and any(
            [one.text == struck.text and not one.place.is_struck for one in values]
        ):
            return [value for value in values if value is not struck]
    return values


def _add_run(tree: Tree, run: list[Fragment], after: str, values: list[Value], lists: set[Place]) -> None:
    first: Fragment = run[0]
    if not first.place.is_attribute:
        values.append(_text_value(run, after, lists))
    start = len(values)
    for fragment in run:
        if fragment.place.is_attribute:
            _add_attribute(tree, fragment, values, start, lists)


def _text_value(run: list[Fragment], after: str, lists: set[Place]) -> Value:
    first: Fragment = run[0]
    last: Fragment = first
    place: Place = first.place
    position = first.position
    text: str = first.text
    items: list[str] | None = [text] if place in lists else None
    parts: list[str] | None = None
    for fragment in run:
        if fragment is first or fragment.place.is_attribute:
            continue
        parts = [text] if parts is None else parts
        # Two figures that are only set side by side must not read as a third.
        is_figures = not fragment.between and last.text[-1].isdigit() and fragment.text[0].isdigit()
        is_marked = (last.place.flags | fragment.place.flags) & HIGHLIGHT or place.within & (LINK | HEADING)
        is_apart = is_figures and (not is_marked or ":" in fragment.text[:3])
        parts += (" " if is_apart else fragment.between, fragment.text)
        if items is not None and fragment.place is first.place and fragment.box is not first.place:
            items.append(fragment.text)
        else:
            items = None
        if fragment.box.depth < place.depth:
            place, position = fragment.box, fragment.box_position
        last = fragment
    if items is not None:
        value = Value(first.place, " ".join(items), first.node)
        value.items = [trimmed(item) for item in items]
        value.rewrite(value.items[0])
        value.text = " ".join(value.items)
    else:
        text = text if parts is None else "".join(parts)
        if first.is_amid or last.is_amid or text[0] in "|·•," or text[-1] in "|·•,":
            text = trimmed(text)
        value = Value(place, _completed(first.between, text, after), first.node, position)
    value.last = last.node
    value.is_amid = first.is_amid and first is last
    return value


def _add_attribute(
    tree: Tree, fragment: Fragment, values: list[Value], start: int, lists: set[Place]
) -> None:
    """Like attributes within one text, such as its links, or of a row of pictures, make one list."""
    place: Place = fragment.place
    text: Value | None = values[start - 1] if start else None
    is_within = text is not None and text.node < tree.end[fragment.node] and fragment.node <= text.last
    for number in range(start, len(values) if is_within or place in lists else 0):
        earlier: Value = values[number]
        if earlier.place is place:
            if earlier.items is None:
                earlier.items = [earlier.text]
            earlier.items.append(fragment.text)
            return
    value = Value(place, fragment.text, fragment.node, fragment.position)
    if place in lists or (is_within and text is not None and text.items is not None):
        value.items, value.position = [fragment.text], 0
    if is_within:
        value.caption = _caption(tree, fragment.node, values, start)
    values.append(value)


def _completed(before: str, text: str, after: str) -> str:
    """A text with what belongs to it of the lone punctuation around it."""
    if before and before[-1] in "-–" and before[:-1].strip() == "" and text[0].isdigit() and len(before) > 1:
        text = before[-1] + text
    if after:
        if after.lstrip()[:1] in (":", "："):
            return text + ":"
        if after[0] in _OPENING and text.count(_OPENING[after[0]]) > text.count(after[0]):
            return text + after[0]
    return text


def _caption(tree: Tree, element: int, values: list[Value], start: int) -> Value | None:
    """The longest text within an element, unless the element is but a few words of it."""
    longest: Value | None = None
    for number in range(start - 1, max(start - 13, -1), -1):
        value: Value = values[number]
        if not value.place.is_attribute:
            if value.last < element:
                break
            if longest is None or len(value.text) >= len(longest.text):
                longest = value
    if longest is None or (longest.items is None and 2 * tree.chars[element] < len(longest.text)):
        return None
    return longest
