"""The columns of pages that each show one thing: choosing their values, and the one learner."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import TypeVar

from pagegrain.columns.items.choosing import MOST_FINDS, Chooser, Find, spelling
from pagegrain.columns.items.parts import Parts
from pagegrain.columns.items.roles import Scene, role_of
from pagegrain.columns.items.template import PageTemplate, Slot, digests_of
from pagegrain.columns.learner import learn_schema
from pagegrain.columns.naming.classes import markup_name
from pagegrain.columns.naming.profile import Profile
from pagegrain.columns.place import Place
from pagegrain.columns.requests.request import Request
from pagegrain.columns.schema import Column, Schema
from pagegrain.tree.styles import TEXT
from pagegrain.values.vocabulary import words_of

_Mark = TypeVar("_Mark", str, int)
_IS_NAMED = re.compile(r'^after "[^"…]*"$|(?:\.|#(?!text))[^ >/]+$').search  # by a label, class or id
_USUAL = 0.75  # of the pages
_MOST_MARKS = 150
_MOST_OFFERED = 300  # fields, to find the ones that a user names among


def scenes_of(pages: Sequence[Parts], contents: Sequence[Sequence[float]]) -> list[Scene]:
    digests = [digests_of(parts) for parts in pages]
    return [
        Scene(parts, content, [other for other in digests if other != own])
        for parts, content, own in zip(pages, contents, digests, strict=True)
    ]


def induce(scenes: Sequence[Scene], request: Request, source: str) -> tuple[PageTemplate, Schema, list[str]]:
    """The template of some pages, its columns, and what a user should know of them."""
    chooser = Chooser(scenes)
    finds = chooser.choose([role_of(name) for name in request.fields], request.example)
    wanted = [find for find in finds if find.is_wanted or request.all_columns]
    notes = [f"Only the first {MOST_FINDS} fields of {source} are kept."] * (len(wanted) > MOST_FINDS)
    wanted = sorted(wanted[:MOST_FINDS], key=lambda find: _standing(find, scenes))
    spare = [find for find in finds if find not in wanted] if request.fields or request.example else []
    answered = _answered(request.fields, finds)
    called = {find: name for name, find in answered.items() if find}
    # Once a name has its field, another that the page labels so must not take it.
    given = set(map(spelling, called.values()))
    offered = [find for find in wanted + spare if find in called or spelling(find.name) not in given]
    outline = Place(None, "", [])
    find_at = {_place_for(find, outline, scenes): find for find in offered[:_MOST_OFFERED]}
    slots = {place: _slot(find, chooser) for place, find in find_at.items()}
    for selector in dict.fromkeys(request.css.values()):
        slots[outline.add(Place(outline, "#selected", []))] = Slot((), label=selector)
    template = PageTemplate(
        outline,
        slots,
        _usual([scene.parts.styles for scene in scenes]),
        _usual([digests_of(scene.parts) for scene in scenes]) if len(scenes) > 1 else frozenset(),
    )

    def keep(profiles: list[Profile]) -> list[Profile]:
        kept = []
        for profile in profiles:
            find = find_at[profile.place]
            if name := called.get(find, find.name):
                profile.key, profile.own_name = "", name
            elif (told := markup_name(profile.place))[0] == 2:
                profile.own_name = told[1]
            is_junk = not name and profile.chances.get("junk", 0.0) > 0.8 and not request.all_columns
            kept += [profile] * (find in called or (find in wanted and not is_junk))
        # Of two fields with one name, the first keeps it.
        order = sorted(find_at, key=lambda place: find_at[place] not in called)
        return sorted(kept, key=lambda profile: order.index(profile.place))

    records = [template.values(scene.parts) for scene in scenes]
    lacking = [name for name, find in answered.items() if not find and name not in request.example]
    lacking = [name for name in lacking if name not in request.css and name not in request.regex]
    rest = replace(
        request, fields=[name for name in request.fields if name not in lacking], all_columns=False
    )
    learned = learn_schema(records, rest, source, keep=keep)
    columns = {column.name: column for column in learned.schema.columns}
    if request.fields:
        names = dict.fromkeys([*request.fields, *request.example, *request.css, *request.regex])
        columns = {name: Column(name, []) if name in lacking else columns[name] for name in names}
    if lacking:
        notes.append(
            f"Not found in {source}, and so left empty: {', '.join(lacking)}. "
            f"To point at a value, use --example {lacking[0]}=TEXT."
        )
    template, schema = _pruned(template, learned.schema, list(columns.values()))
    labels = frozenset([label for scene in scenes for label in template.new_facts(scene.parts)])
    return replace(template, labels=labels), schema, notes + learned.notes


def _standing(find: Find, scenes: Sequence[Scene]) -> tuple[int, int]:
    """The title comes first, then what the page shows in its own order, and then its data."""
    page, part = find.first
    if find.role == "title" or not part.nodes:
        return (0 if find.role == "title" else 2), 0
    return 1, scenes[page].order(part.nodes[0]) - scenes[page].order(scenes[page].head)


def _answered(names: Sequence[str], finds: list[Find]) -> dict[str, Find | None]:
    """The names of roles and of labels, which need no more judgement. None is a role that is not there."""
    found: dict[str, Find | None] = {}
    for name in names:
        role = role_of(name)
        rivals = [find for find in finds if role and find.role == role]
        rivals += [find for find in finds if spelling(find.name) == spelling(name)]
        rivals = [find for find in rivals if find not in found.values()]
        if rivals or role:
            found[name] = next(iter(rivals), None)
    return found


def _place_for(find: Find, outline: Place, scenes: Sequence[Scene]) -> Place:
    """A named field is a key. Another keeps its innermost elements, to be aligned and named by."""
    page, part = find.first
    if find.name or not part.nodes:
        return outline.add(Place(outline, "#key", [frozenset(["_".join(words_of(find.name)) or "value"])]))
    tree, node = scenes[page].tree, part.nodes[0]
    while (
        part.shape == "element" and len(inner := [one for one in tree.children(node) if tree.texts[one]]) == 1
    ):
        node = inner[0]
    place = outline
    for one in reversed([node, *tree.ancestors(node)][:5]):
        if not tree.flags[one] & TEXT:
            place = place.add(Place(place, tree.tag(one), [tree.styles[one].names]))
            place.chars = tree.chars[one]
            place.terms = [f"itemprop={name}" for name in [tree.element(one).attr("itemprop")] if name]
    return place


def _slot(find: Find, chooser: Chooser) -> Slot:
    parts = [part for part in find.parts if part]
    spots, spares = find.spots, []
    for spot in chooser.spare_spots(find):
        if _IS_NAMED(spot):
            spots = [*spots, spot]
        else:
            spares.append(spot)
    is_prose = find.role in ("description", "text") or (spots[0][-2:] == " p" and find.role != "ingredients")
    is_list = any(part.is_list for part in parts) and not is_prose
    is_usual = find.is_wanted and parts[0].shape != "meta" and len(parts) >= _USUAL * len(find.parts)
    return Slot(tuple(spots), tuple(spares), find.name, is_list, is_usual)


def _usual(pages: Sequence[Iterable[_Mark]]) -> frozenset[_Mark]:
    counts = Counter([mark for marks in pages for mark in marks])
    usual = sorted(mark for mark, count in counts.items() if count >= _USUAL * len(pages))
    return frozenset(usual[:: len(usual) // _MOST_MARKS + 1])


def _pruned(template: PageTemplate, schema: Schema, columns: list[Column]) -> tuple[PageTemplate, Schema]:
    """Without the fields that were only offered. The usual ones stay, to know the template by."""
    taken = {field for column in columns for field in column.fields}
    fields = [one for one in schema.fields if one in taken or template.slots[one.place].is_usual]
    places = {place for field in fields for place in field.places}
    tops = set()
    for place in places:
        while place.parent is not None and place.depth > 1:
            place = place.parent
        tops.add(place)
    template.outline.children = [child for child in template.outline.children if child in tops]
    slots = {place: slot for place, slot in template.slots.items() if place in places}
    pruned = Schema(fields, schema.record_count, schema.agreements).with_columns(columns)
    return replace(template, slots=slots), pruned
