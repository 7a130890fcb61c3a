"""A model as JSON text, one entry a line, so that it reads and compares well."""

import json
from dataclasses import asdict

from pagegrain.records.fields.forms import FORM_NAMES
from pagegrain.records.fields.places import GRAIN_NAMES, SPLIT, Place
from pagegrain.records.fields.profile import Slot
from pagegrain.wrappers.cut_entry import cut_entries
from pagegrain.wrappers.model import Model
from pagegrain.wrappers.template import Fingerprint

FORMAT = "pagegrain wrapper"
VERSION = 1


def to_text(model: Model) -> str:
    schema = model.schema
    places = {place: number for number, place in enumerate(places_in_order(schema.outline))}
    slots = {slot: number for number, slot in enumerate(schema.profile.slots)}
    columns = [
        {"name": column.name}
        | _given(list=column.is_list, examples=model.examples.get(column.name))
        | {"fields": [slots[slot] for slot in column.slots]}
        for column in schema.columns
    ]
    document = {
        "format": FORMAT,
        "version": VERSION,
        "columns": columns,
        "selector": model.selector,
        **cut_entries(model.cut),
        **_given(
            group_heading=schema.heading,
            header_row=schema.header_row,
            headers=[{"column": column + 1, "name": name} for column, name in schema.headers.items()],
            labels=sorted(schema.labels),
        ),
        "record_count": model.record_count,
        "fields": [_slot(slot, number, places) for slot, number in slots.items()],
        "places": [
            _place(place, places, place in schema.profile.crowded) for place in places if place.parent
        ],
        "record": _given(tag=model.record_tag, classes=" ".join(model.record_classes))
        | _reading(schema.outline, schema.outline in schema.profile.crowded),
        "setting": _given(**asdict(model.setting)),
        "markup": _hashes(model.markup),
        "wording": _hashes(model.wording),
        "landmarks": _hashes(model.landmarks),
    }
    return "{\n" + ",\n".join(f'  "{key}": {_laid_out(value)}' for key, value in document.items()) + "\n}\n"


def places_in_order(outline: Place) -> list[Place]:
    places, waiting = [], [outline]
    while waiting:
        places.append(place := waiting.pop())
        waiting += reversed(place.attributes + place.children)
    return places


def _slot(slot: Slot, number: int, places: dict[Place, int]) -> dict[str, object]:
    return {"field": number} | _given(
        label=slot.label,
        places={str(places[place]): count for place, count in slot.places.items()},
        forms={name: count for name, count in zip(FORM_NAMES, slot.forms, strict=True) if count},
        after=slot.afters,
        cues=slot.cues,
    )


def _place(place: Place, places: dict[Place, int], is_crowded: bool) -> dict[str, object]:
    assert place.parent is not None
    classes = [" ".join(sorted(variant)) for variant in place.variants]
    known = {"place": places[place], "in": places[place.parent], "tag": place.tag}
    return known | _given(classes=classes, position=place.position) | _reading(place, is_crowded)


def _reading(place: Place, is_crowded: bool) -> dict[str, object]:
    return _given(
        grain=GRAIN_NAMES[place.grain] if place.grain != SPLIT else "",
        joins_lines=place.joins_lines,
        prose=place.is_prose,
        by_column=place.by_column,
        separator=place.separator,
        crowded=is_crowded,
    )


def _given(**values: object) -> dict[str, object]:
    return {key: value for key, value in values.items() if value}


def _hashes(fingerprint: Fingerprint) -> str:
    return "".join(f"{value:08x}" for value in fingerprint)


def _laid_out(value: object) -> str:
    if isinstance(value, list) and value and isinstance(value[0], dict):
        return "[\n" + ",\n".join(f"    {_laid_out(item)}" for item in value) + "\n  ]"
    return json.dumps(value, ensure_ascii=False)
