# cython: infer_types=True
"""Labels: texts that name a value, so that it is known in any order."""

from pagegrain.columns.markup.splits import trimmed
from pagegrain.columns.place import Place
from pagegrain.columns.value import Value
from pagegrain.tree.styles import CONTROL, HEADING, LINK, NAMED_LABEL
from pagegrain.tree.walk import Tree
from pagegrain.values.forms import PROSE, SHORT, SHORT_WITH_DIGITS, has_digit, has_words, position_of

LONGEST_LABEL = 32
_TERMS = ("dt", "th")


class Labels:
    def __init__(self) -> None:
        self.before_colon: set[str] = set()
        # With no colon: the texts at each place that label the next value (1) or the one before (-1).
        self.captions: dict[Place, dict[str, int]] = {}
        self.terms: set[Place] = set()  # the places whose every text labels the next value

    def attach(self, values: list[Value]) -> list[Value]:
        """A record's values without their labels, which each value is given instead."""
        if not (self.before_colon or self.captions or self.terms):
            return values
        kept: list[Value] = []
        waiting = ""
        latest: Value | None = None
        for value in values:
            if value.place.is_attribute:
                if value.caption is not None:
                    value.label = value.caption.label
                kept.append(value)
                continue
            captions = self.captions.get(value.place) if self.captions else None
            side = 0 if captions is None else captions.get(value.text, 0)
            if self.terms and value.place in self.terms:
                side = 1
            if side > 0:
                waiting = value.text.rstrip(":： ")
                continue
            if side < 0 and latest is not None and not latest.label:
                latest.label = value.text
                continue
            label = before_colon(value) if self.before_colon else ""
            if label and label in self.before_colon:
                waiting = label
                value.rewrite(trimmed(value.text[len(label) :].lstrip()[1:].lstrip()))
            if value.text:
                value.label, waiting = waiting, ""
                latest = value
                kept.append(value)
        return kept


def before_colon(value: Value) -> str:
    text = value.text
    colon = position_of(":", text, 1, LONGEST_LABEL + 1)
    if colon < 0:
        colon = position_of("：", text, 1, LONGEST_LABEL + 1)
    if (
        colon < 0
        or value.items is not None
        or text[colon - 1].isdigit()
        or text[colon + 1 : colon + 2] == "/"
    ):
        return ""
    label = text[:colon].rstrip()
    is_sentence = label.count(" ") > 2 and has_digit(label)  # "Extra 10% off with code: OAK"
    return label if has_words(label) and not label[0].isdigit() and not is_sentence else ""


def learn_labels(tree: Tree, records: list[list[Value]]) -> Labels:
    labels = Labels()
    texts = [_texts(values) for values in records]
    labels.before_colon = _before_colons(texts)
    # Like elements with other classes are taken together: each score of a review may have a class of its own.
    alike: dict[tuple[str, int], list[tuple[Value, int]]] = {}
    for values in texts:
        for number in range(len(values)):
            value = values[number]
            place = value.place
            if place.depth > 1 and not (place.column and place.depth == 2) and not place.within & CONTROL:
                if side := _side(tree, values, number):
                    alike.setdefault((place.tag, place.depth), []).append((value, side))
                elif place.tag in _TERMS:
                    alike.setdefault((place.tag, place.depth), []).append((value, 0))
    for found in alike.values():
        _learn_captions(labels, found, len(records))
    return labels


def _texts(values: list[Value]) -> list[Value]:
    texts = []
    for value in values:
        if not value.place.is_attribute:
            texts.append(value)
    return texts


def _before_colons(records: list[list[Value]]) -> set[str]:
    """The texts before a colon that the records use as labels, and not as the start of a title."""
    counts: dict[str, int] = {}
    found: list[dict[str, Value]] = []
    for values in records:
        own: dict[str, Value] = {}
        for value in values:
            label = before_colon(value)
            if (
                label
                and label not in own
                and not (value.place.within & HEADING and value.place.within & LINK)
            ):
                own[label] = value
                counts[label] = counts.get(label, 0) + 1
        if own:
            found.append(own)
    labels = {label for label, count in counts.items() if count >= max(2, 0.7 * len(records))}
    places: set[Place] = set()
    for own in found:
        recurring = [label for label in own if counts[label] > 1 and not has_digit(label)]
        for label in recurring:
            value = own[label]
            is_alone = len(value.text) <= len(label) + 2
            if is_alone or (len(recurring) > 1 and not _is_running_text(value)):
                labels.add(label)
                places.add(value.place)
    # What stands where labels stand is one too, though only one record has it.
    for own in found:
        for label, value in own.items():
            if (
                len(own) > 1
                and value.place in places
                and not _is_running_text(value)
                and label.count(" ") < 2
            ):
                labels.add(label)
    return labels


def _is_running_text(value: Value) -> bool:
    return value.form == PROSE or value.place.within & (LINK | HEADING) != 0


def _side(tree: Tree, values: list[Value], number: int) -> int:
    """Whether a short text has a box to itself with the next value (1) or with the one before (-1)."""
    value = values[number]
    if value.form not in (SHORT, SHORT_WITH_DIGITS) or value.items is not None:
        return 0
    if value.form == SHORT_WITH_DIGITS and has_digit(value.text[:2]):
        return 0
    if value.place.tag in _TERMS:
        return int(number + 1 < len(values))
    if value.place.flags & (LINK | HEADING):
        return 0
    box = value.node
    while tree.parent[box] > 0 and tree.texts[box] <= 1:
        if tree.flags[box] & LINK:
            return 0
        box = tree.parent[box]
    end = tree.end[box]
    has_next = _is_within(values, number + 1, box, end)
    has_previous = _is_within(values, number - 1, box, end)
    if has_next == has_previous or _is_within(values, number + 2 if has_next else number - 2, box, end):
        return 0
    return 1 if has_next else -1


def _is_within(values: list[Value], number: int, start: int, stop: int) -> bool:
    if not 0 <= number < len(values):
        return False
    value = values[number]
    return start <= value.node < stop


def _learn_captions(labels: Labels, found: list[tuple[Value, int]], records: int) -> None:
    """Captions are a few recurring texts that like boxes have, each on the same side of its value."""
    place = found[0][0].place
    is_called_label = (place.tag == "label" or place.flags & NAMED_LABEL != 0) and _has_a_value_beside(place)
    counts: dict[tuple[str, int], int] = {}
    for value, side in found:
        counts[value.text, side] = counts.get((value.text, side), 0) + 1
    for side in (1, -1):
        recurring = {
            text: n for (text, own), n in counts.items() if own == side and n >= max(2, 0.3 * records)
        }
        total = sum(recurring.values())
        sided = [value.place for value, own in found if own == side]
        is_mostly = total > 0.7 * len(sided) and len(counts) < 20 and (side == 1 or bool(place.classes))
        is_named = len(counts) == 1 and total > 0.7 * records and side == 1 and is_called_label
        if total and place.tag in _TERMS and total > 0.5 * len(found):
            labels.terms.update([value.place for value, _ in found])
            return
        if (total > 1.3 * records and len(recurring) > 1) or is_named:
            places = {value.place for value, own in found if own == side and value.text in recurring}
            steady = [text for text in recurring if recurring[text] >= 0.7 * records]
            for value, own in found:
                # In elements of different classes, a badge that comes and goes can look like a caption.
                is_caption = value.text in steady if len(places) > 1 else value.text in recurring or is_mostly
                if own == side and value.place in places and is_caption and value.form == SHORT:
                    labels.captions.setdefault(value.place, {})[value.text] = side
            return


def _has_a_value_beside(place: Place) -> bool:
    """A badge is called a label too, and so is the text of a check box."""
    box = place.parent
    others = [] if box is None else [one for one in box.children if one is not place]
    return not others or any(
        [(one.tag == place.tag and one.chars > 0) or "val" in "".join(one.classes).lower() for one in others]
    )
