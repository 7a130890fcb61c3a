# cython: infer_types=True
"""The outline of a record: a tree of the places where its values stand."""

from itertools import count

from pagegrain.tree.styles import CELL, CONTROL, EMPHASIS, HEADING, LINK, Style, style_of
from pagegrain.values.vocabulary import meaning_of

DEEPEST = 40  # below this an element is read as one text, so that nothing recurses far
ADDRESSES = ("@href", "@src", "@style", "@onclick")

_MOST_REMEMBERED = 10_000
_MOST_COMPARED = 200
_STRUCK_TAGS = ("del", "s", "strike")
_MADE = count()


class Place:
    """Like elements at one spot in the records, one attribute of theirs, or one key of some data."""

    def __init__(
        self, parent: "Place | None", tag: str, variants: list[frozenset[str]], column: int = 0
    ) -> None:
        self.parent = parent
        self.tag = tag  # "@href" for an attribute; what is no markup starts with "#"
        self.variants = variants  # the sets of classes that its elements have; with none, any will do
        self.column = column  # of a table's cell, from 1
        self.children: list[Place] = []
        self.attributes: list[Place] = []
        self.by_column = False  # whether it is a row whose cells are told apart by their columns
        self.is_repeated = False  # whether a record can have several of it side by side
        self.is_revealed = False  # whether it is read although the page hides it
        self.is_stranger = False  # met in reading, and not part of the outline
        # These two are known only while learning.
        self.terms: list[str] = []  # what microdata or a test id calls it
        self.chars = 0.0  # of text in one of its elements
        self._derive(parent, tag, variants)

    def _derive(self, parent: "Place | None", tag: str, variants: list[frozenset[str]]) -> None:
        self.is_attribute = tag.startswith("@")
        self.is_address = tag in ADDRESSES
        self.classes: list[str] = []
        for variant in variants:
            if len(variant) > len(self.classes):
                self.classes = sorted(variant)
        style = style_of(tag, " ".join(self.classes))
        self.stems = style.stems
        self.flags = style.flags
        self.depth: int = parent.depth + 1 if parent is not None else 0
        self.within: int = style.flags & (LINK | HEADING | CONTROL | EMPHASIS)
        self.is_struck: bool = tag in _STRUCK_TAGS
        # The nearest place that the page's author has told apart from others, and the nearest table cell.
        self.anchor: Place = self
        self.cell: Place | None = self if self.column else None
        if parent is not None:
            self.within |= parent.within
            if not (self.classes or self.is_struck or style.flags & (CELL | HEADING)):
                self.anchor = parent.anchor
            self.is_struck = self.is_struck or parent.is_struck or "line-through" in self.classes
            self.cell = parent.cell if self.cell is None else self.cell
        self.slot = next(_MADE) % 63  # its bit in a machine word, by which `number_values` tells most apart
        self._known: dict[object, Place] = {}
        self._meaning: str | None = None

    def meaning(self) -> str:
        """What its classes say that it holds, or ""."""
        if self._meaning is None:
            meanings = [meaning for name in self.classes[:4] if (meaning := meaning_of(name))]
            self._meaning = meanings[0] if meanings else ""
        return self._meaning

    def child(self, style: Style) -> "Place":
        """The place for a child of this style: the nearest that was learned, or else a stranger."""
        found = self._known.get(style)
        if found is None:
            if len(self._known) > _MOST_REMEMBERED:
                self._known.clear()
            found = self._known[style] = self._nearest(style) or self._stranger(style.tag, style.names, 0)
        return found

    def cell_in(self, column: int) -> "Place":
        if not self._known:
            self._known = {child.column: child for child in self.children}
        found = self._known.get(column)
        if found is None:
            found = self._known[column] = self._stranger("td", frozenset(), column)
        return found

    def add(self, child: "Place") -> "Place":
        (self.attributes if child.is_attribute else self.children).append(child)
        return child

    def adopt(self) -> None:
        """Make a stranger part of the outline, with its attributes and the strangers above it."""
        place = self
        while place.is_stranger and place.parent is not None:
            if not place.is_attribute:
                place.parent.children.append(place)
            for one in [place, *place.attributes]:
                one.is_stranger = False
            place = place.parent

    def path(self) -> str:
        """Where this is in a record, for people to read."""
        step = ".".join([self.tag, *self.classes[:1]]) + (f"[{self.column}]" if self.column else "")
        return f"{self.parent.path()} {step}".lstrip() if self.parent is not None else ""

    def _nearest(self, style: Style) -> "Place | None":
        names = style.names
        rivals = []
        for child in self.children[:_MOST_COMPARED]:
            if child.tag == style.tag:
                if not child.variants or names in child.variants:
                    return child
                rivals.append(child)
        nearest = None
        best = 0.0
        for child in rivals:
            by_stems = len(style.stems & child.stems) / max(len(style.stems | child.stems), 1)
            for variant in child.variants:
                likeness = 0.5 * len(names & variant) / len(names | variant) + 0.4 * by_stems
                if likeness > best:
                    nearest = child
                    best = likeness
        return nearest

    def _stranger(self, tag: str, classes: frozenset[str], column: int) -> "Place":
        place = Place(self, tag, [classes], column)
        place.is_stranger = True
        if tag == "a" or tag == "img":
            place.add(Place(place, "@href" if tag == "a" else "@src", [])).is_stranger = True
        return place


def meeting_of(place: Place, other: Place) -> Place:
    """The deepest place that holds both."""
    while place is not other:
        if place.depth < other.depth:
            place, other = other, place
        if place.parent is None:
            break
        place = place.parent
    return place


def in_order(outline: Place) -> list[Place]:
    """Every place, each before those inside it."""
    places = []
    waiting = [outline]
    while waiting:
        place = waiting.pop()
        places.append(place)
        waiting += reversed(place.attributes + place.children)
    return places
