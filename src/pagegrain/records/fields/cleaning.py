# cython: infer_types=True
"""Which fields are data, and which are labels, buttons or copies."""

import re

from pagegrain.records.fields.attributes import ADDRESSES
from pagegrain.records.fields.forms import has_digit, has_words
from pagegrain.records.fields.profile import Slot
from pagegrain.records.fields.reading import Piece
from pagegrain.tree.styles import CELL, CONTROL, LINK, NEW_LINE, TEXT
from pagegrain.tree.walk import Tree

RARE = 0.12  # of the records
_NAMED_AS_LABEL = re.compile(r"label|caption|title|prefix|suffix|separator|unit|icon", re.IGNORECASE).search


class Field:
    """A slot with its values on the page that is being learned."""

    def __init__(self, slot: Slot, records: int) -> None:
        self.slot = slot
        self.values = [""] * records  # a list's items are joined
        self.examples: list[tuple[int, Piece]] = []  # each with the number of its record
        self.header = ""
        self.hint = ""  # a constant text beside it, such as "Posted by"
        self.caption: Field | None = None  # of a link: the field of its text

    def close(self) -> None:
        self.place = self.examples[0][1].place
        self.filled = len(self.examples)
        self.distinct = set(self.values)
        self.distinct.discard("")
        self.is_address = self.place.tag in ADDRESSES
        self.is_named = bool(self.slot.label or self.header) and not self.place.is_attribute


def useful_fields(tree: Tree, fields: list[Field]) -> list[Field]:
    kept = []
    captions = _captions(tree, fields)
    for number in range(len(fields)):
        field = fields[number]
        if field in captions:
            continue
        if _is_furniture(tree, field, fields[number + 1 : number + 3]):
            _leave_hint(tree, field, fields, number)
        else:
            kept.append(field)
    kept = _without_copies(kept)
    return [field for field in kept if not _says_it_again(field, kept)] or fields[:1]


def _captions(tree: Tree, fields: list[Field]) -> set[Field]:
    """Like elements that each say the same in every record, and each go with a value, name those values."""
    texts = [field for field in fields if not field.place.is_attribute]
    by_kin: dict[int, list[int]] = {}
    for number in range(len(texts)):
        field = texts[number]
        if len(field.distinct) == 1 and field.filled > 1 and not field.is_named and field.place.cell is None:
            by_kin.setdefault(field.place.kin, []).append(number)
    captions = set()
    for numbers in by_kin.values():
        for step in (1, -1) if len(numbers) > 1 else ():
            pairs = [(texts[n], texts[n + step]) for n in numbers if 0 <= n + step < len(texts)]
            pairs = [
                pair
                for pair in pairs
                if len(pair[1].distinct) > 1 and _are_alone_together(tree, pair[0], pair[1])
            ]
            if len(pairs) > 1:
                for caption, value in pairs:
                    captions.add(caption)
                    value.header = value.header or caption.examples[0][1].text
                break
    return captions


def _are_alone_together(tree: Tree, field: Field, other: Field) -> bool:
    record, piece = field.examples[0]
    other_record, other_piece = other.examples[0]
    box = piece.node
    while tree.parent[box] >= 0 and not box <= other_piece.node < tree.end[box]:
        box = tree.parent[box]
    return record == other_record and tree.texts[box] == 2 and not has_digit(piece.text)


def _is_furniture(tree: Tree, field: Field, following: list[Field]) -> bool:
    """Whether a field is part of the template: the same few words or icons, whatever the record."""
    place = field.place
    kinds = len(field.distinct)
    records = len(field.values)
    text = field.examples[0][1].text
    if place.is_attribute:
        if field.is_address:
            is_icon = place.tag != "@href" and kinds <= 2 and field.filled > 2 * kinds
            return (
                is_icon
                or (kinds == 1 and field.filled > 1)
                or (place.tag != "@href" and field.filled < RARE * records)
            )
        if place.tag == "@alt" or place.tag == "@title" or place.tag == "@aria-label":
            return kinds == 1 and field.filled > 1 and (field.filled == records or not has_digit(text))
        return False
    if place.within & CONTROL and kinds <= 3 and kinds < field.filled and not field.is_named:
        return not any(map(has_digit, field.distinct))
    if kinds > 1:
        return False
    if not has_words(text):
        return field.filled == records or text.isascii()
    if text.endswith((":", "：")):
        return True
    if field.filled == 1 or has_digit(text):
        return field.examples[0][1].is_amid and len(text) < 4 and text.isalpha() and text.islower()  # "and"
    if place.within & LINK and not field.slot.label:
        for other in following:
            if other.caption is field:
                # "Read more" leads somewhere else each time; an author's name does not.
                return (
                    len(other.distinct) > 1 or len(following) < 2 or not has_words(other.examples[0][1].text)
                )
        if place.tag == "a":
            return True
    if field.is_named:
        return False
    piece = field.examples[0][1]
    shares_line = tree.gap_before(piece.node) < NEW_LINE or _goes_on(tree, piece.node)
    if shares_line and len(text) < (40 if piece.is_amid else 4 if text.islower() else 0):
        return True
    if place.flags & CELL or not following or not _is_beside(tree, field, following[0]):
        return False
    if len(following[0].distinct) == 1 and not place.classes and place.tag not in ("b", "strong"):
        return False
    is_like_value = shares_line or place.tag == following[0].place.tag
    return not place.classes or (is_like_value and _NAMED_AS_LABEL(" ".join(place.classes)) is not None)


def _goes_on(tree: Tree, node: int) -> bool:
    """Whether another text follows a node on its line."""
    for later in range(tree.end[node], min(tree.end[node] + 8, tree.size)):
        if tree.flags[later] & TEXT:
            return tree.gap[later] < NEW_LINE
    return False


def _is_beside(tree: Tree, label: Field, value: Field) -> bool:
    """Whether one field always comes with another, on its line or alone with it in a box."""
    if value.filled < 0.9 * label.filled or label.filled < 0.9 * value.filled:
        return False
    later = max(label.examples[0][1].node, value.examples[0][1].node)
    is_on_its_line = label.examples[0][0] == value.examples[0][0] and tree.gap_before(later) < NEW_LINE
    return is_on_its_line or _are_alone_together(tree, label, value)


def _leave_hint(tree: Tree, field: Field, fields: list[Field], number: int) -> None:
    text = field.examples[0][1].text
    if len(field.distinct) > 1 or field.is_address or not has_words(text) or len(text.split()) > 3:
        return
    for other in fields[number + 1 : number + 2] + fields[max(number - 1, 0) : number]:
        if other.caption is field or (
            not other.hint and not other.place.is_attribute and not field.place.within & (LINK | CONTROL)
            and _is_beside(tree, field, other)
        ):  # fmt: skip
            other.hint = text
            return


def _without_copies(fields: list[Field]) -> list[Field]:
    """Two columns of a table can agree by chance, so one with a name of its own stays."""
    kept: list[Field] = []
    by_value: dict[str, list[Field]] = {}
    for field in sorted(fields, key=_worth, reverse=True):
        record = field.examples[0][0]
        original = None
        if not field.is_named:
            for other in by_value.get(_essence(field, field.values[record]), []):
                if _is_copy(field, other):
                    original = other
        if original is None:
            kept.append(field)
            for value in field.distinct:
                rivals = by_value.setdefault(_essence(field, value), [])
                if len(rivals) < 8 and field not in rivals:
                    rivals.append(field)
        elif original.caption is None or len(original.caption.distinct) < 2:
            original.caption = field.caption or original.caption
    chosen = set(kept)
    return [field for field in fields if field in chosen]


def _worth(field: Field) -> tuple[int, bool, bool]:
    return field.filled, field.is_named or field.is_address, not field.place.is_attribute


def _essence(field: Field, value: str) -> str:
    return value.partition("#")[0] or value if field.is_address else value


def _is_copy(field: Field, other: Field) -> bool:
    same = 0
    for record, _ in field.examples:
        same += _essence(field, field.values[record]) == _essence(other, other.values[record])
    if field.place.is_attribute:
        return same >= 0.8 * field.filled
    return same == field.filled and (field.filled == other.filled or len(field.distinct) > 2)


def _says_it_again(field: Field, fields: list[Field]) -> bool:
    """Whether a field only repeats what others hold: a tooltip of the title, or several of them joined."""
    if field.is_address or field.is_named or len(fields) > 100:
        return False
    is_tooltip = field.place.tag in ("@alt", "@title", "@aria-label")
    sample = field.examples[:6]
    length = covered = parts = 0
    for record, _ in sample:
        length += len(field.values[record])
    for other in fields:
        if other is field or other.place.is_attribute:
            continue
        within = around = chars = 0
        for record, _ in sample:
            value = other.values[record]
            if value and value in field.values[record]:
                within += 1
                chars += len(value)
            elif is_tooltip and field.values[record] in value:
                around += 1
        if is_tooltip and (within + around) * 2 > len(sample) and (around or chars * 4 > length):
            return True
        if within == len(sample) and chars < length:
            parts += 1
            covered += chars
    return parts > 1 and covered >= 0.8 * length
