# cython: infer_types=True
"""Whether two neighbouring texts are one value. Using what was learned needs no model."""

from typing import TypeAlias

from pagegrain.columns.markup.fragments import PUNCTUATION, Fragment
from pagegrain.columns.place import Place
from pagegrain.tree.styles import BLOCK, EMPHASIS, NEW_BLOCK, NEW_LINE
from pagegrain.values.forms import NUMBER, SHORT_WITH_DIGITS, form_of, is_currency, position_of

# The places of the two texts, and the deepest one that holds both.
Pair: TypeAlias = tuple[Place, Place, Place]
# The gap, the punctuation, the kinds of the two texts, and the first one's position and line.
Detail: TypeAlias = tuple[int, str, int, int, int, int]
Seam: TypeAlias = tuple[Pair, Detail]

KINDS = ("number", "price", "figure", "currency", "label", "lower case", "words")
_CURRENCY, _LABEL, _LOWER_CASE, _WORDS = 3, 4, 5, 6


class Seams:
    """What was decided, as a default for each box and its exceptions, and theirs."""

    def __init__(self) -> None:
        self.boxes: dict[Place, bool] = {}
        self.pairs: dict[Pair, bool] = {}
        self.details: dict[Pair, dict[Detail, bool]] = {}
        self.prose: set[Place] = set()  # boxes in which even what was never seen is part of the text

    def joins(self, left: Fragment, right: Fragment) -> bool:
        box = right.box
        if box.by_column:
            return False
        pair = (left.place, right.place, box)
        details = self.details.get(pair) if self.details else None
        decided = None if details is None else details.get(detail_of(left, right))
        if decided is None:
            decided = self.pairs.get(pair)
        if decided is None and not (left.place.is_stranger or right.place.is_stranger):
            decided = self.boxes.get(box)
        return self._guess(left, right) if decided is None else bool(decided)

    def _guess(self, left: Fragment, right: Fragment) -> bool:
        """In markup that no learned record had, emphasis is part of its text, and a class sets apart."""
        box = right.box
        known = box
        while known.is_stranger and known.parent is not None:
            known = known.parent
        if known in self.prose:
            return True
        if right.gap >= (NEW_LINE if self.boxes.get(box) is False else NEW_BLOCK) or left.text[-1] == ":":
            return False
        return _is_plain(left.place, box) and _is_plain(right.place, box)


def _is_plain(place: Place, box: Place) -> bool:
    """Whether all that lies between a box and a place in it is new, and mere emphasis."""
    while place is not box and place.parent is not None:
        is_marked = place.flags & BLOCK or place.is_struck or (place.classes and not place.flags & EMPHASIS)
        if is_marked or not place.is_stranger:
            return False
        place = place.parent
    return True


def detail_of(left: Fragment, right: Fragment) -> Detail:
    mark = right.between.strip()[:2]
    if _is_punctuation(left.text[len(left.text) - 1]):
        mark = (left.text[-1] + mark)[:2]
    if _is_punctuation(right.text[0]):
        mark = (mark + right.text[0])[:2]
    if left.kind < 0:
        left.kind = _kind(left.text)
    if right.kind < 0:
        right.kind = _kind(right.text)
    return right.gap, mark, left.kind, right.kind, left.position % 100, min(left.line, 3)


def _is_punctuation(character: str) -> bool:
    return not character.isalnum() and character in PUNCTUATION


def _kind(text: str) -> int:
    colon = position_of(":", text, 1, 26)
    if colon > 0 and not text[colon - 1].isdigit() and text[colon + 1 : colon + 2] != "/":
        return _LABEL
    form = form_of(text) if len(text) <= 32 else -1
    if NUMBER <= form <= SHORT_WITH_DIGITS:
        return form
    return _CURRENCY if is_currency(text) else _LOWER_CASE if text[0].islower() else _WORDS
