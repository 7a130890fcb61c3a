# cython: infer_types=True
"""A field: the values of different records that are the same thing."""

from typing import TypeAlias, TypeVar

from pagegrain.columns.place import Place
from pagegrain.columns.value import Value
from pagegrain.values.forms import FORM_NAMES, LINE_WITH_DIGITS, SHORT, cue_of, form_likeness

# All that tells which field a value is in: its place, label, position, order, count, cue and rough form.
Key: TypeAlias = tuple[Place, str, int, int, int, str, int]

Counted = TypeVar("Counted")

_MOST_COUNTED = 12  # like values in a record; with more, their number tells nothing


class Field:
    def __init__(self) -> None:
        self.keys: dict[Key, int] = {}  # with how many values had each
        self.places: dict[Place, int] = {}
        self.forms = [0] * len(FORM_NAMES)
        self.count = 0
        self.label = ""  # that most of its values have
        self.header = ""  # of its column in a table
        # These are known only while learning.
        self.values: list[Value] = []
        self.records: list[int] = []  # the number of each value's record

    @property
    def place(self) -> Place:
        """Where most of its values stand."""
        return commonest(self.places)

    def note(self, key: Key, count: int) -> None:
        self.keys[key] = self.keys.get(key, 0) + count
        self.places[key[0]] = self.places.get(key[0], 0) + count
        self.count += count

    def absorb(self, other: "Field") -> None:
        """Take over the values of a field that no record has beside this one."""
        for key, count in other.keys.items():
            self.note(key, count)
        self.forms = [own + its for own, its in zip(self.forms, other.forms, strict=True)]
        by_record = dict(zip(self.records + other.records, self.values + other.values, strict=True))
        self.records = sorted(by_record)
        self.values = [by_record[record] for record in self.records]

    def form_fit(self, form: int) -> float:
        """How like this field's values one of this form is, from 0 to 1."""
        fit = 0.0
        for other in range(len(self.forms)):
            if self.forms[other]:
                fit += self.forms[other] * form_likeness(form, other)
        return fit / max(self.count, 1)

    def __repr__(self) -> str:
        return f"<Field of {self.count}: {self.values[:1] or list(self.keys)[:1]}>"


def commonest(counts: dict[Counted, int]) -> Counted:
    """The first of those with the highest count."""
    most = -1
    for one, count in counts.items():
        if count > most:
            found = one
            most = count
    return found


def number_values(values: list[Value]) -> None:
    """Give each of a record's values its order and count."""
    seen = shared = 0  # the slots of their places. Most values have theirs to themselves.
    bit = 1
    for value in values:
        value.order = 0
        value.count = 1
        shared |= seen & bit << value.place.slot
        seen |= bit << value.place.slot
    if not shared:
        return
    latest: dict[object, Value] = {}
    for value in values:
        if shared >> value.place.slot & 1:
            group = (value.place, value.label) if value.label else value.place
            earlier = latest.get(group)
            value.order = 0 if earlier is None else earlier.order + 1
            latest[group] = value
    for value in values:
        if shared >> value.place.slot & 1:
            earlier = latest[(value.place, value.label) if value.label else value.place]
            value.count = earlier.order + 1


def cue_in(value: Value) -> str:
    """The word that tells a value from its like: a figure's unit, or a link's short text or suffix."""
    if value.place.is_attribute:
        caption = value.caption
        if caption is not None and len(caption.text) < 20:
            return caption.text.lower()
        return value.text[len(value.text) - 4 :].lower() if value.place.tag == "@href" else ""
    return cue_of(value.text) if 0 < value.form <= LINE_WITH_DIGITS and len(value.text) < 48 else ""


def key_of(value: Value, cues: dict[Place, set[str]]) -> Key:
    """`cues` has the words that count, for each place where a record can have several values."""
    if value.label:
        return value.place, value.label, 0, value.order, 1, "", 0
    cue = ""
    known = cues.get(value.place) if cues else None
    if known is not None:
        cue = cue_in(value)
        cue = cue if cue in known else ""
    count = min(value.count, _MOST_COUNTED)
    return value.place, "", value.position, value.order, count, cue, _rough_form(value)


def has_key_of(value: Value, other: Value, cues: dict[Place, set[str]]) -> bool:
    """Whether two values surely have one key. To ask this of the record before saves making most keys."""
    return (
        value.place is other.place
        and value.position == other.position
        and value.order == other.order
        and value.count == other.count
        and _rough_form(value) == _rough_form(other)
        and value.label == other.label
        and not (cues and value.place in cues)
    )


def _rough_form(value: Value) -> int:
    return value.form if value.form < LINE_WITH_DIGITS else SHORT
