"""How markup is cut into values, as entries of a wrapper file."""

from pagegrain.columns.markup.cutter import Cutter
from pagegrain.columns.markup.seams import KINDS, Detail
from pagegrain.columns.markup.splits import WHICH
from pagegrain.columns.place import Place
from pagegrain.columns.requests.selectors import check_selector
from pagegrain.columns.schema import Schema
from pagegrain.errors import InputError
from pagegrain.wrappers.document import Entry, given
from pagegrain.wrappers.schema_entry import numbered, place_at, places_from, schema_entries, schema_from


def markup_entries(cutter: Cutter, schema: Schema) -> dict[str, object]:
    places = numbered(cutter.outline)
    seams = cutter.seams

    def more(place: Place) -> dict[str, object]:
        return ({"joins": seams.boxes[place]} if place in seams.boxes else {}) | given(
            prose=place in seams.prose,
            list=place in cutter.lists,
            term=place in cutter.labels.terms,
            captions=cutter.labels.captions.get(place),
        )

    return schema_entries(schema, places, more) | given(
        seams=[
            {"between": [places[place] for place in pair], "joins": joins}
            | given(unless=list(seams.details.get(pair, ())))
            for pair, joins in seams.pairs.items()
        ],
        splits=[
            {"place": places[place], "position": position, "order": order, "at": separator, "which": which}
            for (place, position, order), splits in cutter.splits.items()
            for separator, which in splits
        ],
        labels=sorted(cutter.labels.before_colon),
        selectors=cutter.selectors,
        group_heading=cutter.heading,
        header_row=cutter.header_row,
        headers=[{"column": column + 1, "name": name} for column, name in cutter.headers.items()],
    )


def markup_from(document: Entry) -> tuple[Cutter, Schema]:
    places = places_from(document)
    cutter = Cutter(places[0])
    for place, entry in zip(places, document["places"].items(), strict=True):
        _add_place(cutter, place, entry)
    for entry in document.get("seams", []).items():
        left, right, box = (place_at(one, places) for one in entry["between"].exactly(3))
        joins = cutter.seams.pairs[left, right, box] = entry["joins"].read(bool)
        if details := {_detail(one): not joins for one in entry.get("unless", []).items()}:
            cutter.seams.details[left, right, box] = details
    for entry in document.get("splits", []).items():
        spot = place_at(entry["place"], places), entry["position"].number(0), entry["order"].number(0)
        separator = entry["at"].read(str) or entry["at"].fail("is empty")
        cutter.splits.setdefault(spot, []).append((separator, WHICH[entry["which"].choice(WHICH)]))
    cutter.labels.before_colon = {label.read(str) for label in document.get("labels", []).items()} - {""}
    for entry in document.get("selectors", []).items():
        try:
            check_selector(entry.read(str))
        except InputError:
            entry.fail("is not a CSS selector")
        cutter.selectors.append(entry.value)
    add_headings(cutter, document)
    return cutter, schema_from(document, places)


def add_headings(cutter: Cutter, document: Entry) -> None:
    cutter.heading = document.get("group_heading", "").read(str)
    cutter.header_row = document.get("header_row", "").read(str)
    headers = document.get("headers", []).items()
    cutter.headers = {one["column"].number(1) - 1: one["name"].read(str) for one in headers}


def _add_place(cutter: Cutter, place: Place, entry: Entry) -> None:
    if "joins" in entry.value:
        cutter.seams.boxes[place] = entry["joins"].read(bool)
    for key, members in (
        ("prose", cutter.seams.prose),
        ("list", cutter.lists),
        ("term", cutter.labels.terms),
    ):
        if entry.get(key, False).read(bool):
            members.add(place)
    captions = entry.get("captions", {})
    if sides := {text: captions[text].number(-1, 1) for text in captions.keys()}:  # noqa: SIM118
        cutter.labels.captions[place] = sides


def _detail(entry: Entry) -> Detail:
    gap, mark, left, right, position, line = entry.exactly(6)
    kinds = left.number(0, len(KINDS)), right.number(0, len(KINDS))
    return gap.number(0), mark.read(str), *kinds, position.number(0), line.number(0)
