"""A schema and its outline as entries of a wrapper file, whatever the wrapper reads."""

import re
from collections.abc import Callable, Mapping

from pagegrain.columns.field import Field, Key
from pagegrain.columns.place import DEEPEST, Place, in_order
from pagegrain.columns.schema import AGREEMENTS, Column, Schema
from pagegrain.values.forms import FORM_NAMES
from pagegrain.wrappers.document import Entry, given

_LAST_COLUMN = 100_000


def numbered(outline: Place) -> dict[Place, int]:
    return {place: number for number, place in enumerate(in_order(outline))}


def column_entries(columns: list[Column], number_of: Mapping[Field, int | None]) -> list[dict[str, object]]:
    return [
        {"name": column.name}
        | given(list=column.is_list, pattern=column.pattern, examples=column.examples)
        | {"fields": [number for field in column.fields if (number := number_of[field]) is not None]}
        for column in columns
    ]


def schema_entries(
    schema: Schema, places: Mapping[Place, int], more: Callable[[Place], dict[str, object]] = lambda _: {}
) -> dict[str, object]:
    """`places` come from `numbered`. `more` gives what else there is to say of a place."""
    fields = {field: number for number, field in enumerate(schema.fields)}
    return {
        "columns": column_entries(schema.columns, fields),
        "record_count": schema.record_count,
        "fields": [_field_entry(field, number, places) for field, number in fields.items()],
        "agreements": schema.agreements,
        "places": [_place_entry(place, places) | more(place) for place in places],
    }


def _field_entry(field: Field, number: int, places: Mapping[Place, int]) -> dict[str, object]:
    forms = {name: count for name, count in zip(FORM_NAMES, field.forms, strict=True) if count}
    keys = [[places[key[0]], *key[1:], count] for key, count in field.keys.items()]
    return {"field": number} | given(label=field.label, header=field.header) | {"forms": forms, "keys": keys}


def _place_entry(place: Place, places: Mapping[Place, int]) -> dict[str, object]:
    if place.parent is None:
        return {"place": 0}
    return {"place": places[place], "in": places[place.parent], "tag": place.tag} | given(
        classes=[" ".join(sorted(variant)) for variant in place.variants],
        column=place.column,
        by_column=place.by_column,
        repeated=place.is_repeated,
        revealed=place.is_revealed,
    )


def places_from(document: Entry) -> list[Place]:
    """The first is the outline."""
    places: list[Place] = []
    for entry in document["places"].items():
        if entry["place"].read(int) != len(places):
            entry["place"].fail(f"must be {len(places)}: places are numbered in order")
        if not places:
            places.append(Place(None, "", []))
            continue
        parent = place_at(entry["in"], places)
        if parent.depth > DEEPEST or parent.is_attribute:
            entry["in"].fail("lies too deep, or is an attribute")
        variants = [frozenset(one.read(str).split()) for one in entry.get("classes", []).items()]
        place = Place(
            parent, entry["tag"].read(str), variants, entry.get("column", 0).number(0, _LAST_COLUMN)
        )
        place.by_column = entry.get("by_column", False).read(bool)
        place.is_repeated = entry.get("repeated", False).read(bool)
        place.is_revealed = entry.get("revealed", False).read(bool)
        if place.by_column and place.tag != "tr":
            entry["by_column"].fail("is only for a table row")
        places.append(parent.add(place))
    return places or document["places"].fail("is empty")


def place_at(entry: Entry, places: list[Place]) -> Place:
    number = entry.read(int)
    return places[number] if 0 <= number < len(places) else entry.fail("is not an earlier place")


def schema_from(document: Entry, places: list[Place]) -> Schema:
    fields: dict[int | None, Field] = {}
    for entry in document["fields"].items():
        if entry["field"].read(int) in fields:
            entry["field"].fail("is the number of an earlier field")
        fields[entry["field"].value] = _field(entry, places)
    agreements = {name: document["agreements"][name].fraction() for name in AGREEMENTS}
    schema = Schema(list(fields.values()), document["record_count"].number(1), agreements)
    schema.columns = columns_from(document["columns"], fields)
    return schema


def _field(entry: Entry, places: list[Place]) -> Field:
    field = Field()
    field.label, field.header = entry.get("label", "").read(str), entry.get("header", "").read(str)
    for one in entry["keys"].items():
        place, label, position, order, count, cue, form, times = one.exactly(8)
        key: Key = (
            place_at(place, places),
            label.read(str),
            position.number(0),
            order.number(0),
            count.number(1),
            cue.read(str),
            form.number(0, len(FORM_NAMES) - 1),
        )
        field.note(key, times.number(1))
    forms = entry["forms"].counts()
    field.forms = [forms.get(name, 0) for name in FORM_NAMES]
    if not field.count or sum(field.forms) != field.count:
        entry["forms"].fail("must add up to the counts of the keys")
    return field


def columns_from(entries: Entry, fields: Mapping[int | None, Field]) -> list[Column]:
    """A column that names no field takes the one under None, if there is one."""
    columns: dict[str, Column] = {}
    for entry in entries.items():
        name = entry["name"].read(str)
        if not name or name in columns:
            entry["name"].fail("is empty or the name of an earlier column")
        own = [
            fields.get(one.read(int)) or one.fail("is not one of the fields")
            for one in entry["fields"].items()
        ]
        pattern = entry.get("pattern", "")
        try:
            re.compile(pattern.read(str))
        except (re.error, RecursionError, OverflowError) as error:
            pattern.fail(f"is not a regular expression ({error})")
        own = own or ([fields[None]] if None in fields else [])
        column = columns[name] = Column(name, own, entry.get("list", False).read(bool), pattern.value)
        column.examples = [example.read(str) for example in entry.get("examples", []).items()]
    return list(columns.values()) or entries.fail("is empty")
