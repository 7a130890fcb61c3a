"""The cutter and the schema in a wrapper file of version 1."""

from typing import Any

from pagegrain.columns.field import Field
from pagegrain.columns.markup.cutter import GROUP, Cutter
from pagegrain.columns.place import DEEPEST, Place
from pagegrain.columns.value import Value
from pagegrain.tree.grid import Grid
from pagegrain.tree.urls import Resolver
from pagegrain.tree.walk import Tree
from pagegrain.values.forms import FORM_NAMES, SHORT, form_of
from pagegrain.wrappers.document import Entry
from pagegrain.wrappers.version1.grains import GRAIN_NAMES, GrainedPlace
from pagegrain.wrappers.version1.pieces import PieceReader, attach_labels
from pagegrain.wrappers.version1.slots import Slot, SlotSchema

_LAST_POSITION = 100_000


class GrainCutter(Cutter):
    def __init__(self, outline: GrainedPlace, document: dict[str, Any]) -> None:
        super().__init__(outline)
        self.root = outline
        self.document = document  # as it was read: such a wrapper is saved in its own version again
        self.numbers: dict[Field, int | None] = {}  # that the fields have there
        self.label_texts: frozenset[str] = frozenset()

    def read(
        self, tree: Tree, grid: Grid, resolver: Resolver, records: list[tuple[int, ...]], unread: set[Place]
    ) -> list[list[Value]]:
        """Every attribute is read, since each holds its place in the order of a record's pieces."""
        reader = PieceReader(tree.set_apart(records), grid, resolver, self.root)
        cut: list[list[Value]] = [list(attach_labels(reader.read(one), self.label_texts)) for one in records]
        for values in cut:
            for value in values:
                value.form = 0 if value.place.is_attribute else form_of(value.text)
                value.text = value.text if value.items is None else " ".join(value.items)
        self.add_outer_values(tree, resolver, records, cut)
        return cut


def parts_from(document: Entry) -> tuple[GrainCutter, SlotSchema, dict[int | None, Field]]:
    """Also the fields by their numbers. A column that names no field is the heading's, under None."""
    crowded: set[Place] = set()
    places = _places(document, crowded)
    slots: dict[int | None, Slot] = {}
    for entry in document["fields"].items():
        if entry["field"].read(int) in slots:
            entry["field"].fail("is the number of an earlier field")
        slots[entry["field"].value] = _slot(entry, places)
    cutter = GrainCutter(places[0], document.value)
    cutter.label_texts = frozenset(label.read(str) for label in document.get("labels", []).items())
    schema = SlotSchema(list(slots.values()), crowded, document["record_count"].number(1))
    if document.get("group_heading", "").read(str):
        place = cutter.own_place(GROUP)
        heading = slots[None] = schema.homes[place] = Slot()
        heading.places[place] = heading.count = heading.forms[SHORT] = schema.record_count
        schema.fields.insert(0, heading)
    return cutter, schema, dict(slots)


def _places(document: Entry, crowded: set[Place]) -> dict[int, GrainedPlace]:
    places = {0: GrainedPlace(None, "", [])}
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
        place = GrainedPlace(
            parent, entry["tag"].read(str), variants, entry.get("position", 0).number(0, _LAST_POSITION)
        )
        _set_reading(place, entry, crowded)
        parent.attach(place)
        places[entry["place"].number(1)] = place
    return places


def _set_reading(place: GrainedPlace, entry: Entry, crowded: set[Place]) -> None:
    place.grain = entry.get("grain", GRAIN_NAMES[0]).choice(GRAIN_NAMES)
    place.joins_lines = entry.get("joins_lines", False).read(bool)
    place.is_prose = entry.get("prose", False).read(bool)
    place.by_column = entry.get("by_column", False).read(bool)
    place.separator = entry.get("separator", "").read(str)
    if place.by_column and place.tag != "tr":
        entry["by_column"].fail("is only for a table row")
    if entry.get("crowded", False).read(bool):
        crowded.add(place)


def _slot(entry: Entry, places: dict[int, GrainedPlace]) -> Slot:
    slot = Slot()
    slot.label = entry.get("label", "").read(str)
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
