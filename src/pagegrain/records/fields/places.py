# cython: infer_types=True
"""The outline of a record: a tree of the places where its values stand."""

import re

from pagegrain.tree.styles import BLOCK, CELL, CONTROL, EMPHASIS, HEADING, LINK, Style, style_of

# How an element is read.
SPLIT = 0  # each text in it is a value of its own
BLEND = 1  # it is part of the text around it
LOOSE = 2  # part of the text around it where it stands in a sentence, else split
LISTED = 3  # an item of a list cell
LABEL = 4  # it names the next value
PAIR = 5  # its first text names the rest
CAPTIONED = 6  # its last text names the rest
GRAIN_NAMES = ("split", "blend", "loose", "listed", "label", "pair", "captioned")

DEEPEST = 40  # below this an element is read as one text, so that nothing recurses far
_MOST_REMEMBERED = 10_000
_MOST_COMPARED = 200
_STRUCK_TAGS = ("del", "s", "strike")
_STRUCK_NAMES = re.compile(
    r"(?<![a-z])(?:old|was|before|compare|original|list|rrp|regular)|strike|through|cross"
)


class Place:
    """Like elements at one spot in the records, or one attribute of theirs."""

    def __init__(
        self, parent: "Place | None", tag: str, variants: list[frozenset[str]], position: int = 0
    ) -> None:
        self.parent = parent
        self.tag = tag  # "@href" for an attribute
        self.variants = variants  # the sets of classes that its elements have
        self.position = position  # among its like, or its column in a table, from 1; 0 for any
        self.grain = SPLIT
        self.joins_lines = False
        self.is_prose = False  # all its own text is one value, whatever interrupts it
        self.by_column = False
        self.is_stranger = False  # met in reading, and not part of the outline
        self.siblings = 0  # how many of its like a record should have, once `family` has been asked
        self.separator = ""  # at which its plain text is cut
        self.children: list[Place] = []
        self.attributes: list[Place] = []
        self._derive(parent, tag, variants, position)

    def _derive(
        self, parent: "Place | None", tag: str, variants: list[frozenset[str]], position: int
    ) -> None:
        self.is_attribute = tag.startswith("@")
        self.classes: list[str] = []
        for variant in variants:
            if len(variant) > len(self.classes):
                self.classes = sorted(variant)
        style = style_of(tag, " ".join(self.classes))
        self.stems = style.stems
        self.flags = style.flags
        self.depth: int = parent.depth + 1 if parent else 0
        self.within: int = (parent.within if parent else 0) | (style.flags & (LINK | HEADING | CONTROL))
        self.is_struck: bool = tag in _STRUCK_TAGS or (parent is not None and parent.is_struck)
        is_marked = bool(self.classes) or self.is_struck or style.flags & (CELL | HEADING) != 0
        # The nearest place that the page's author has told apart from others, and the nearest table column.
        self.anchor: Place = self if is_marked or parent is None else parent.anchor
        self.cell: Place | None = None if parent is None else self if parent.by_column else parent.cell
        # Places that differ only by position have one kin: a missing sibling makes one pass for another.
        is_column = parent is not None and parent.by_column
        self.kin: int = hash((parent.kin if parent else 0, tag, style.classes, position if is_column else 0))
        self.is_counted: bool = parent is not None and (parent.is_counted or (position > 0 and not is_column))
        self._known: dict[Style, list[Place]] = {}
        self._columns: dict[int, Place] = {}

    def family(self, style: Style) -> "list[Place]":
        """The places for the first, second and further children of a style. The last takes the rest."""
        found = self._known.get(style)
        if found is None:
            if len(self._known) > _MOST_REMEMBERED:
                self._known.clear()
            found = self._known[style] = self._nearest(style) or [self._stranger(style)]
            found[0].siblings = len(found) if found[len(found) - 1].grain == SPLIT else 0
        return found

    def column(self, position: int) -> "Place":
        if not self._columns:
            for child in self.children:
                self._columns[child.position] = child
        if position not in self._columns:
            cell = self._columns[position] = Place(self, "td", [], position)
            cell.is_stranger = True
        return self._columns[position]

    def adopt(self) -> None:
        """Make a stranger part of the outline, with the strangers above it."""
        place = self
        while place.parent is not None:
            if place.is_stranger:
                place.is_stranger = False
                place.parent.children.append(place)
            place = place.parent

    def is_old_price(self) -> bool:
        return self.is_struck or _STRUCK_NAMES.search(" ".join(self.anchor.classes).lower()) is not None

    def path(self) -> str:
        """Where this is in a record, for people to read."""
        step = ".".join([self.tag, *self.classes[:1]]) + (f"[{self.position}]" if self.position else "")
        return f"{self.parent.path()} {step}".lstrip() if self.parent else ""

    def _nearest(self, style: Style) -> "list[Place]":
        names = style.names
        rivals = []
        nearest = None
        for child in self.children[:_MOST_COMPARED]:
            if child.tag == style.tag:
                rivals.append(child)
                if nearest is None and (not child.variants or names in child.variants):
                    nearest = child
        best = 0.0
        for child in rivals if nearest is None else []:
            by_stems = len(style.stems & child.stems) / max(len(style.stems | child.stems), 1)
            for variant in child.variants:
                likeness = 0.5 * len(names & variant) / len(names | variant) + 0.4 * by_stems
                if likeness > best:
                    nearest = child
                    best = likeness
        if nearest is None or len(rivals) == 1:
            return [] if nearest is None else rivals
        return [child for child in rivals if child.variants == nearest.variants]

    def _stranger(self, style: Style) -> "Place":
        """A place for an element that the records did not have when they were learned."""
        place = Place(self, style.tag, [style.names])
        place.is_stranger = True
        place.joins_lines = self.joins_lines
        if self.is_prose:
            place.grain = BLEND
        elif style.flags & EMPHASIS or not (style.classes or style.flags & BLOCK):
            place.grain = LOOSE
        if style.tag == "a" or style.tag == "img":
            place.attributes.append(Place(place, "@href" if style.tag == "a" else "@src", []))
        return place


def nearness(place: Place, other: Place) -> float:
    """How readily the values of two places are one field, from 0 to 1."""
    if place is other:
        return 1.0
    if place.cell is not other.cell or (
        (place.is_attribute or other.is_attribute) and place.tag != other.tag
    ):
        return 0.0
    if place.is_struck != other.is_struck:
        return 0.0
    if place.kin == other.kin:
        return 0.9
    anchor = place.anchor
    other_anchor = other.anchor
    if anchor is other_anchor:
        return 0.6
    if anchor.stems and anchor.stems == other_anchor.stems:
        return 0.6 if anchor.parent is not other_anchor.parent else 0.3
    if anchor.flags & other_anchor.flags & HEADING:
        return 0.6
    if place.parent is other.parent and place.tag == other.tag and not (place.classes and other.classes):
        return 0.45
    shared = _meeting(anchor, other_anchor)
    if (shared is anchor or shared is other_anchor) and (shared.depth > 1 or shared.cell is not None):
        return 0.45
    return 0.3 if not anchor.stems.isdisjoint(other_anchor.stems) else 0.1


def _meeting(place: Place, other: Place) -> Place:
    while place is not other:
        if place.depth < other.depth:
            place, other = other, place
        assert place.parent is not None
        place = place.parent
    return place
