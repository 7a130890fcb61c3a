# cython: infer_types=True, annotation_typing=True
"""Which field each value is in, and which fields make each column. Using a schema needs no model."""

from __future__ import annotations

import re
from copy import copy
from functools import cached_property
from typing import Any, TypeAlias

from pagegrain.columns.field import Field, Key, has_key_of, key_of, number_values
from pagegrain.columns.place import Place, meeting_of
from pagegrain.columns.value import Value

Row: TypeAlias = dict[str, str | list[str] | None]

# For a value whose key no learned record had: what each agreement with a learned key counts for, and
# the least that it takes to join that key's field. A wrapper keeps its own copy.
AGREEMENTS = {
    "place": 3.0,
    "near_place": 1.0,
    "cue": 3.0,
    "other_cue": -3.5,
    "form": 2.5,
    "position": 0.5,
    "order": 0.5,
    "order_from_end": 0.4,
    "least": 3.0,
}
LONGEST_EXAMPLE = 80
_EXAMPLES = 3
_MOST_REMEMBERED = 10_000


class Column:
    def __init__(self, name: str, fields: list[Field], is_list: bool = False, pattern: str = "") -> None:
        self.name = name
        self.fields = fields  # none if the page has nothing for it
        self.is_list = is_list
        self.pattern = pattern  # a regular expression; its first group, or all of it, is the cell
        self.examples: list[str] = []  # a few cells, by which it is known after a redesign

    def named(self, name: str) -> Column:
        column = Column(name, self.fields, self.is_list, self.pattern)
        column.examples = self.examples
        return column


class Sheet:
    """Rows, and what they were made from."""

    def __init__(self, values: list[list[Value]], fields: list[list[Field | None]], rows: list[Row]) -> None:
        self.values = values  # by record
        self.fields = fields  # of each of those values; None where none fits
        self.rows = rows

    def unplaced(self) -> int:
        """How many texts fit no field."""
        return sum(
            field is None and not value.place.is_attribute
            for values, fields in zip(self.values, self.fields, strict=True)
            if None in fields
            for value, field in zip(values, fields, strict=True)
        )


class Schema:
    def __init__(self, fields: list[Field], record_count: int, agreements: dict[str, float]) -> None:
        self.fields = fields  # in reading order
        self.record_count = record_count  # that the fields' counts are out of
        self.agreements = agreements
        self.columns: list[Column] = []
        self._field_of: dict[Key, Field] = {}
        self._cues: dict[Place, set[str]] = {}
        self._offers: dict[Key, list[tuple[float, Field]]] = {}
        for field in fields:
            for key in field.keys:
                self._field_of[key] = field
                if key[5]:
                    self._cues.setdefault(key[0], set()).add(key[5])

    def with_columns(self, columns: list[Column]) -> Schema:
        schema = copy(self)
        schema.columns = columns
        vars(schema).pop("unread", None)
        return schema

    def keep_examples(self, rows: list[Row]) -> None:
        for column in self.columns:
            cells = [cell for row in rows[:200] if (cell := row[column.name])]
            texts = [cell[0] if isinstance(cell, list) else cell for cell in cells]
            column.examples = [text[:LONGEST_EXAMPLE] for text in dict.fromkeys(texts)][:_EXAMPLES]

    @cached_property
    def unread(self) -> set[Place]:
        """The attributes that no column takes, mostly second links and alt texts, and so need no reading."""
        taken = {place for column in self.columns for field in column.fields for place in field.places}
        return {key[0] for key in self._field_of if key[0].is_attribute} - taken

    def read(self, records: list[list[Value]]) -> Sheet:
        fields = self.assign(records)
        return Sheet(records, fields, self.rows(records, fields))

    def assign(self, records: list[list[Value]]) -> list[list[Field | None]]:
        """The field of each of each record's values. In a record, a field takes one value at most."""
        field_of: dict[Key, Field] = self._field_of
        cues: dict[Place, set[str]] = self._cues
        assigned = []
        previous: list[Value] = []
        known: list[Field | None] = []  # the fields that have the keys of the previous record's values
        for values in records:
            number_values(values)
            fields: list[Field | None] = []
            for number in range(len(values)):
                if number < len(previous) and has_key_of(values[number], previous[number], cues):
                    fields.append(known[number])
                else:
                    fields.append(field_of.get(key_of(values[number], cues)))
            assigned.append(self._completed(values, fields))
            previous, known = values, fields
        return assigned

    def _completed(self, values: list[Value], fields: list[Field | None]) -> list[Field | None]:
        """`fields` are those that have the values' keys."""
        taken = set(fields)
        if len(taken) == len(fields) and None not in taken:
            return fields
        fields, taken = fields.copy(), set()
        offers = []
        for number in range(len(values)):
            if fields[number] is None or fields[number] in taken:
                fields[number] = None
                offers += [(-score, number, field) for score, field in self._offers_for(values[number])]
            taken.add(fields[number])
        offers.sort(key=_best_first)
        for _, number, field in offers:
            if fields[number] is None and field not in taken:
                fields[number] = field
                taken.add(field)
        return fields

    def _offers_for(self, value: Value) -> list[tuple[float, Field]]:
        key = key_of(value, self._cues)
        offers = self._offers.get(key)
        if offers is None:
            if len(self._offers) > _MOST_REMEMBERED:
                self._offers.clear()
            offers = []
            for field in self.fields:
                best = 0.0
                for other in field.keys:
                    if other[1] == value.label:
                        best = max(best, self._agreement(key, other))
                if best >= self.agreements["least"]:
                    offers.append((best + 0.1 * field.count / self.record_count, field))
            self._offers[key] = offers
        return offers

    def _agreement(self, key: Key, other: Key) -> float:
        place, label, position, order, count, cue, form = key
        weights = self.agreements
        if place is not other[0] and not _is_near(place, other[0], bool(label)):
            return 0.0
        score = weights["place" if place is other[0] or label or place.cell is not None else "near_place"]
        if cue and other[5]:
            score += weights["cue" if cue == other[5] else "other_cue"]
        return (
            score
            + weights["form"] * (form == other[6])
            + weights["position"] * (position == other[2])
            + weights["order"] * (order == other[3])
            + weights["order_from_end"] * (count - order == other[4] - other[3])
        )

    def rows(self, records: list[list[Value]], assigned: list[list[Field | None]]) -> list[Row]:
        columns_of: dict[Field | None, list[Column]] = {}
        for column in self.columns:
            for field in column.fields:
                columns_of.setdefault(field, []).append(column)
        empty: Row = dict.fromkeys([column.name for column in self.columns])
        rows = []
        for record in range(len(records)):
            row = empty.copy()
            values: list[Value] = records[record]
            fields: list[Field | None] = assigned[record]
            for number in range(len(values)):
                columns: list[Column] | None = columns_of.get(fields[number])
                if columns is not None:
                    for column in columns:
                        _put(row, column, values[number])
            rows.append(row)
        for column in self.columns:
            if column.pattern:
                for row in rows:
                    row[column.name] = cut_out(column.pattern, row[column.name])
        return rows


def cut_out(pattern: str, cell: str | list[str] | None) -> str | list[str] | None:
    if isinstance(cell, list):
        return [part for item in cell if isinstance(part := cut_out(pattern, item), str)] or None
    match = re.search(pattern, cell) if cell else None
    return (match[1 if match.re.groups else 0] or "").strip() or None if match else None


def _best_first(offer: tuple[float, int, Field]) -> tuple[float, int]:
    return offer[0], offer[1]


def _is_near(place: Place, other: Place, share_label: bool) -> bool:
    """Whether a value at one place may be the other's field in a dress that was not seen when learning."""
    if (place.is_attribute or other.is_attribute) and place.tag != other.tag:
        return False
    if place.cell is not other.cell or place.is_struck != other.is_struck:
        return False
    if share_label or place.cell is not None or place.anchor is other.anchor:
        return True
    if place.anchor.stems and place.anchor.stems == other.anchor.stems:
        return True
    shared = meeting_of(place.anchor, other.anchor)
    return shared.depth > 1 and (shared is place.anchor or shared is other.anchor)


def _put(row: dict[str, Any], column: Column, value: Value) -> None:
    held = row[column.name]
    if column.is_list:
        items = [value.text] if value.items is None else value.items
        row[column.name] = items if held is None else [*held, *items]
    elif held is None:
        row[column.name] = value.items[0] if value.place.is_address and value.items else value.text
    elif not value.place.is_address and value.text != held:
        row[column.name] = f"{held} {value.text}"
