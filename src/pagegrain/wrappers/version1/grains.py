"""The outline of version 1, in which each place says how finely its elements are read."""

import re

from pagegrain.columns.place import Place, meeting_of
from pagegrain.tree.styles import BLOCK, EMPHASIS, HEADING, Style, style_of

# How an element is read.
SPLIT = 0  # each text in it is a value of its own
BLEND = 1  # it is part of the text around it
LOOSE = 2  # part of the text around it where it stands in a sentence, else split
LISTED = 3  # an item of a list cell
LABEL = 4  # it names the next value
PAIR = 5  # its first text names the rest
CAPTIONED = 6  # its last text names the rest
GRAIN_NAMES = ("split", "blend", "loose", "listed", "label", "pair", "captioned")

_MOST_REMEMBERED = 10_000
_MOST_COMPARED = 200
_STRUCK_TAGS = ("del", "s", "strike")
_STRUCK_NAMES = re.compile(
    r"(?<![a-z])(?:old|was|before|compare|original|list|rrp|regular)|strike|through|cross"
)


class GrainedPlace(Place):
    def __init__(
        self, parent: "GrainedPlace | None", tag: str, variants: list[frozenset[str]], position: int = 0
    ) -> None:
        is_column = parent is not None and parent.by_column
        super().__init__(parent, tag, variants, position if is_column else 0)
        self.is_struck = tag in _STRUCK_TAGS or (parent is not None and parent.is_struck)
        self.position = position  # among its like, or its column in a table, from 1; 0 for any
        self.grain = SPLIT
        self.joins_lines = False
        self.is_prose = False  # all its own text is one value, whatever interrupts it
        self.siblings = 0  # how many of its like a record should have, once `family` has been asked
        self.separator = ""  # at which its plain text is cut
        self.above = parent
        self.below: list[GrainedPlace] = []  # its children and attributes
        # Places that differ only by position share this: a missing sibling makes one pass for another.
        classes = style_of(tag, " ".join(self.classes)).classes
        self.kin: int = hash((parent.kin if parent else 0, tag, classes, self.column))
        self.is_counted: bool = parent is not None and (parent.is_counted or (position > 0 and not is_column))
        self._families: dict[Style, list[GrainedPlace]] = {}
        self._columns: dict[int, GrainedPlace] = {}

    def attach(self, child: "GrainedPlace") -> None:
        self.add(child)
        self.below.append(child)

    def family(self, style: Style) -> "list[GrainedPlace]":
        """The places for the first, second and further children of a style. The last takes the rest."""
        found = self._families.get(style)
        if found is None:
            if len(self._families) > _MOST_REMEMBERED:
                self._families.clear()
            found = self._families[style] = self._like(style) or [self._unknown(style)]
            found[0].siblings = len(found) if found[len(found) - 1].grain == SPLIT else 0
        return found

    def in_column(self, position: int) -> "GrainedPlace":
        if not self._columns:
            for child in self.below:
                self._columns[child.position] = child
        if position not in self._columns:
            cell = self._columns[position] = GrainedPlace(self, "td", [], position)
            cell.is_stranger = True
        return self._columns[position]

    def is_old_price(self) -> bool:
        return self.is_struck or _STRUCK_NAMES.search(" ".join(self.anchor.classes).lower()) is not None

    def _like(self, style: Style) -> "list[GrainedPlace]":
        names = style.names
        rivals = []
        nearest = None
        for child in self.below[:_MOST_COMPARED]:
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

    def _unknown(self, style: Style) -> "GrainedPlace":
        """A place for an element that the records did not have when they were learned."""
        place = GrainedPlace(self, style.tag, [style.names])
        place.is_stranger = True
        place.joins_lines = self.joins_lines
        if self.is_prose:
            place.grain = BLEND
        elif style.flags & EMPHASIS or not (style.classes or style.flags & BLOCK):
            place.grain = LOOSE
        if style.tag == "a" or style.tag == "img":
            place.attach(GrainedPlace(place, "@href" if style.tag == "a" else "@src", []))
        return place


def nearness(place: GrainedPlace, other: GrainedPlace) -> float:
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
    shared = meeting_of(anchor, other_anchor)
    if (shared is anchor or shared is other_anchor) and (shared.depth > 1 or shared.cell is not None):
        return 0.45
    return 0.3 if not anchor.stems.isdisjoint(other_anchor.stems) else 0.1
