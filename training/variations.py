"""A real list changed in the ways that lists vary: fields that come and go, and a second design."""

import random

from pagegrain.columns.place import Place
from pagegrain.columns.value import Value

MOST_RECORDS = 24
OPTIONAL = 0.25  # the share of the fields that are made so


def varied(records: list[list[Value]], names: dict[Value, str], chance: random.Random) -> list[list[Value]]:
    """`names` has each value's field, and gains those of the new values."""
    records = records[: chance.randint(4, MOST_RECORDS)]
    fields = dict.fromkeys(names[value] for values in records for value in values)
    lacking = {name: chance.uniform(0.2, 0.8) for name in fields if chance.random() < OPTIONAL}
    boxes = [value.place.parent for value in records[0] if value.place.depth > 2]
    box = chance.choice(boxes) if boxes else None
    while box is not None and box.depth > 2 and chance.random() < 0.6:
        box = box.parent
    twins = {} if box is None or box.column else {box: _twin(box, chance)}
    changed = []
    for values in records:
        is_other_design = chance.random() < 0.35
        kept = []
        for value in values:
            if chance.random() >= lacking.get(names[value], 0):
                place = _moved(value.place, twins) if is_other_design else value.place
                copy = Value(place, value.text, value.node, value.position)
                copy.label, copy.caption, copy.items = value.label, value.caption, value.items
                names[copy] = names[value]
                kept.append(copy)
        changed.append(kept)
    return changed


def _twin(box: Place, chance: random.Random) -> Place:
    """The box in another state: with other classes, or inside one more element."""
    other = [frozenset(["variant"])]
    if chance.random() < 0.5:
        return Place(Place(box.parent, "div", other), box.tag, box.variants)
    return Place(box.parent, box.tag, other)


def _moved(place: Place, twins: dict[Place, Place]) -> Place:
    if place not in twins and place.parent is not None:
        parent = _moved(place.parent, twins)
        if parent is not place.parent:
            twins[place] = Place(parent, place.tag, place.variants, place.column)
    return twins.get(place, place)
