# cython: infer_types=True, annotation_typing=True
"""Whether rows look as they did when the wrapper was learned, and what is new or gone."""

from pagegrain.columns.field import Field
from pagegrain.columns.schema import Schema, Sheet
from pagegrain.columns.value import Value
from pagegrain.tree.styles import CONTROL
from pagegrain.values.forms import PRICE

_LOOKED_AT = 12  # values of each field whose form is checked


class Seen:
    """One field's values on the page."""

    def __init__(self) -> None:
        self.count = 0
        self.moved = 0  # from a place that the field never had
        self.looked_at = 0
        self.form_fit = 0.0


_UNSEEN = Seen()


class Check:
    """How a sheet's values fell into the fields of a schema."""

    def __init__(self, schema: Schema, sheet: Sheet) -> None:
        self.schema = schema
        self.rows = len(sheet.rows)
        self.unknown: dict[str, list[Value]] = {}
        self.seen: dict[Field, Seen] = {}
        for number in range(len(sheet.values)):
            _count(sheet.values[number], sheet.fields[number], self.seen, self.unknown)

    def coverage(self) -> float:
        """How much of what the records used to hold they still hold, from 0 to 1."""
        expected = found = 0.0
        for field in self.schema.fields:
            if self.schema.unread.isdisjoint(field.places):
                share = min(field.count / self.schema.record_count, 1.0)
                expected += share * share
                found += share * min(self.seen.get(field, _UNSEEN).count / self.rows, share)
        return found / expected if expected else 1.0

    def marks(self) -> int:
        """How many of the site's own classes and labels were met where they were expected."""
        met = [field for field, seen in self.seen.items() if not seen.moved]
        return len({field.label or tuple(next(iter(field.places)).anchor.classes) for field in met} - {()})

    def has_newcomer(self) -> bool:
        """Whether most records have a value that fits no field."""
        return any([len(values) * 2 > self.rows for values in self.unknown.values()])

    def has_moved(self) -> bool:
        """Whether a field was read from other markup than it was learned in."""
        return any([seen.moved * 2 > self.rows for seen in self.seen.values()])

    def has_shifted(self) -> bool:
        """Whether a column that nearly every record had is now elsewhere, or holds another kind of value."""
        has_newcomer = self.has_newcomer()
        misfits = 0
        for column in self.schema.columns:
            if len(column.fields) != 1 or column.fields[0].count < 0.8 * self.schema.record_count:
                continue
            field: Field = column.fields[0]
            seen: Seen = self.seen.get(field, _UNSEEN)
            count = seen.count
            if (has_newcomer and not count) or seen.moved * 2 > self.rows:
                return True
            purity = field.form_fit(field.forms.index(max(field.forms)))
            if count > 1 and seen.looked_at and seen.form_fit < 0.35 * min(count, _LOOKED_AT) * purity:
                # Under its own class a text may gain a figure or grow long. Two such fields may be swapped.
                is_text = field.forms.index(max(field.forms)) > PRICE
                misfits += 1 if is_text and all([place.classes for place in field.places]) else 2
        return misfits > 1

    def notes(self, source: str) -> list[str]:
        notes = []
        gone = [
            column.name
            for column in self.schema.columns
            if len(column.fields) == 1
            and column.fields[0] not in self.seen
            and (1 - min(column.fields[0].count / self.schema.record_count, 1.0)) ** self.rows < 0.01
        ]
        if gone:
            notes.append(gone_fields_note(source, gone))
        new = [_example(values[0]) for values in sorted(self.unknown.values(), key=len, reverse=True)]
        if new:
            notes.append(new_fields_note(source, new))
        return notes


def _count(
    values: list[Value], fields: list[Field | None], seen: dict[Field, Seen], unknown: dict[str, list[Value]]
) -> None:
    for number in range(len(values)):
        value = values[number]
        field: Field | None = fields[number]
        if field is None:
            if not value.place.is_attribute and not value.place.within & CONTROL:
                unknown.setdefault(value.label or value.place.path(), []).append(value)
            continue
        own: Seen | None = seen.get(field)
        if own is None:
            own = seen[field] = Seen()
        own.count += 1
        if value.label or value.place.is_attribute or value.node < 0:  # A heading has no node.
            continue
        if value.place not in field.places or (value.position and not _has_had(field, value)):
            own.moved += 1
        if own.count <= _LOOKED_AT:
            own.looked_at += 1
            own.form_fit += field.form_fit(value.form)


def _has_had(field: Field, value: Value) -> bool:
    """Whether a field has had this position among like elements. Version 1 keeps no keys."""
    for key in field.keys:
        if key[2] == value.position:
            return True
    return not field.keys


def gone_fields_note(source: str, names: list[str]) -> str:
    return f"Gone from the records of {source}, and so left empty: {', '.join(names)}."


def new_fields_note(source: str, examples: list[str]) -> str:
    shown = ", ".join([repr(text if len(text) <= 40 else text[:39] + "…") for text in examples[:3]])
    more = f" and {len(examples) - 3} more" if len(examples) > 3 else ""
    return (
        f"New in the records of {source}, and in no column: {shown}{more}. "
        "To keep such fields, learn a wrapper from that page too."
    )


def _example(value: Value) -> str:
    return f"{value.label}: {value.text}" if value.label else value.text
