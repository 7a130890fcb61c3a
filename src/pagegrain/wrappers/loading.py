"""A model from the text of a wrapper file. The file is data: nothing in it is run."""

import json

from pagegrain.errors import InputError
from pagegrain.records.fields.forms import FORM_NAMES
from pagegrain.records.fields.places import DEEPEST, GRAIN_NAMES, Place
from pagegrain.records.fields.profile import Profile, Slot
from pagegrain.records.fields.schema import Column, Schema
from pagegrain.sources.markup import Element, SelectorSyntaxError
from pagegrain.wrappers.cut_entry import cut_from
from pagegrain.wrappers.document import Entry
from pagegrain.wrappers.model import Model
from pagegrain.wrappers.saving import FORMAT, VERSION
from pagegrain.wrappers.setting import Setting
from pagegrain.wrappers.template import Fingerprint

_LAST_POSITION = 100_000


def from_text(text: str | bytes, source: str) -> Model:
    document = _document(text, source)
    crowded: set[Place] = set()
    places = _places(document, crowded)
    slots: dict[int, Slot] = {}
    for entry in document["fields"].items():
        if entry["field"].read(int) in slots:
            entry["field"].fail("is the number of an earlier field")
        slots[entry["field"].value] = _slot(entry, places)
    labels = frozenset(label.read(str) for label in document.get("labels", []).items())
    schema = Schema(places[0], labels, Profile(list(slots.values()), crowded))
    schema.heading = document.get("group_heading", "").read(str)
    schema.header_row = document.get("header_row", "").read(str)
    schema.headers = {
        one["column"].number(1) - 1: one["name"].read(str) for one in document.get("headers", []).items()
    }
    examples = _add_columns(document["columns"], schema, slots)
    return Model(
        _selector(document["selector"]),
        cut_from(document),
        schema,
        examples,
        document["record_count"].number(1),
        _fingerprint(document["markup"]),
        _fingerprint(document["wording"]),
        _fingerprint(document["landmarks"]),
        _setting(document["setting"]),
        document["record"].get("tag", "").read(str),
        tuple(document["record"].get("classes", "").read(str).split()),
    )


def _add_columns(columns: Entry, schema: Schema, slots: dict[int, Slot]) -> dict[str, list[str]]:
    """Give the schema its columns, and return the examples of each."""
    examples: dict[str, list[str]] = {}
    taken: set[int] = set()
    for entry in columns.items():
        name = entry["name"].read(str)
        if not name or name in examples:
            entry["name"].fail("is empty or the name of an earlier column")
        examples[name] = [example.read(str) for example in entry.get("examples", []).items()]
        fields = []
        for field in entry["fields"].items():
            if field.read(int) in taken:
                field.fail("is in an earlier column")
            taken.add(field.value)
            fields.append(slots.get(field.value) or field.fail("is not one of the fields"))
        if not fields and not schema.heading:
            entry["fields"].fail("is empty")
        schema.columns.append(Column(name, fields, entry.get("list", False).read(bool)))
    if not schema.columns:
        columns.fail("is empty")
    return examples


def _document(text: str | bytes, source: str) -> Entry:
    try:
        document = Entry(json.loads(text), source)
    except json.JSONDecodeError as error:
        Entry(None, source).fail(f"is not JSON at line {error.lineno}, column {error.colno} ({error.msg})")
    except (ValueError, RecursionError):
        Entry(None, source).fail("is not JSON in UTF-8")
    if not isinstance(document.value, dict) or document.value.get("format") != FORMAT:
        raise InputError(
            f"{source} is not a pagegrain wrapper. Make one with: pagegrain learn PAGE -o wrapper.json"
        )
    if (version := document["version"].number(1)) > VERSION:
        raise InputError(
            f"{source} is a wrapper of format version {version}, "
            f"and this pagegrain reads up to version {VERSION}. Upgrade pagegrain."
        )
    return document


def _places(document: Entry, crowded: set[Place]) -> dict[int, Place]:
    places = {0: Place(None, "", [])}
    _set_reading(places[0], document["record"], crowded)
    for entry in document["places"].items():
        parent = places.get(entry["in"].read(int))
        if parent is None or parent.depth > DEEPEST + 1:
            entry["in"].fail("is not an earlier place, or lies too deep")
        if entry["place"].number(1) in places:
            entry["place"].fail("is the number of an earlier place")
        if parent.is_attribute:
            entry["in"].fail("is an attribute, which holds nothing")
        variants = [frozenset(one.read(str).split()) for one in entry.get("classes", []).items()]
        place = Place(
            parent, entry["tag"].read(str), variants, entry.get("position", 0).number(0, _LAST_POSITION)
        )
        _set_reading(place, entry, crowded)
        (parent.attributes if place.is_attribute else parent.children).append(place)
        places[entry["place"].number(1)] = place
    return places


def _set_reading(place: Place, entry: Entry, crowded: set[Place]) -> None:
    place.grain = entry.get("grain", GRAIN_NAMES[0]).choice(GRAIN_NAMES)
    place.joins_lines = entry.get("joins_lines", False).read(bool)
    place.is_prose = entry.get("prose", False).read(bool)
    place.by_column = entry.get("by_column", False).read(bool)
    place.separator = entry.get("separator", "").read(str)
    if place.by_column and place.tag != "tr":
        entry["by_column"].fail("is only for a table row")
    if entry.get("crowded", False).read(bool):
        crowded.add(place)


def _slot(entry: Entry, places: dict[int, Place]) -> Slot:
    slot = Slot(entry.get("label", "").read(str))
    for number, count in entry.get("places", {}).counts().items():
        place = places.get(int(number)) if number.isdecimal() and len(number) < 10 else None
        slot.places[place or entry["places"][number].fail("is not one of the places")] = count
    forms = entry.get("forms", {}).counts()
    slot.forms = [forms.get(name, 0) for name in FORM_NAMES]
    slot.count = sum(slot.forms)
    if slot.places and not slot.count:
        entry.fail(f"needs a count for one of these forms: {', '.join(FORM_NAMES)}")
    slot.afters = entry.get("after", {}).counts()
    slot.cues = entry.get("cues", {}).counts()
    return slot


def _selector(entry: Entry) -> str:
    try:
        Element("body").select(entry.read(str))
    except (SelectorSyntaxError, ValueError) as error:
        entry.fail(f"is not a CSS selector ({error})")
    return entry.read(str)


def _setting(entry: Entry) -> Setting:
    return Setting(
        entry.get("after", "").read(str),
        entry.get("heading", "").read(str),
        entry.get("lead", 0).number(0),
        entry.get("size", 0).number(0),
        entry.get("strays", 0).number(0),
        entry.get("aside", False).read(bool),
    )


def _fingerprint(entry: Entry) -> Fingerprint:
    data = entry.hexadecimal()
    return tuple(int.from_bytes(data[start : start + 4]) for start in range(0, len(data), 4))
