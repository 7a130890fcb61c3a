"""A model for a page whose markup has changed, with the columns of the old one."""

from collections import Counter
from dataclasses import replace

from pagegrain.records.fields.profile import Slot
from pagegrain.records.fields.schema import Column, Row, Schema
from pagegrain.tree.styles import HEADING, style_of
from pagegrain.tree.walk import Tree
from pagegrain.wrappers.checking import gone_fields_note, new_fields_note
from pagegrain.wrappers.learning import examples_of, model_of
from pagegrain.wrappers.matching import Match
from pagegrain.wrappers.model import Model
from pagegrain.wrappers.reading import Reading, read

_LOOK_BACK = 10  # nodes


def heal(model: Model, match: Match) -> tuple[Model, list[Row], list[str]]:
    """The new model, the page's rows, and what a user should know."""
    survey, found = match.listing.survey, match.listing.settled
    source = survey.page.name
    notes = [f"The markup of {source} has changed. The wrapper found its records and columns again."]
    fresh = model_of(match.listing)

    # If only the way to the records has changed, fields that this page happens to lack are not forgotten.
    moved = replace(fresh, schema=model.schema, examples=model.examples, record_count=model.record_count)
    reading = read(moved, survey.page, survey.tree, survey.grid, found.parents, found.records)
    if reading and _still_holds(reading) and model.schema.heading in ("", fresh.schema.heading):
        return moved, reading.sheet.rows, [*notes, *reading.notes]

    schema, sheet = match.listing.fitted
    columns = _columns(model.schema, schema, match)
    new = _new_fields(model.schema, fresh, columns)
    schema.columns = columns
    if model.schema.heading and not schema.heading:  # One group alone does not look like a group.
        schema.heading = _like_heading(survey.tree, sheet.records[0][0], model.schema.heading)
    schema.fill(survey.tree, sheet)
    notes += _new_headers(model.schema, schema, source)
    if gone := [name for name in sheet.rows[0] if all(row[name] is None for row in sheet.rows)]:
        notes.append(gone_fields_note(source, gone))
    if new:
        notes.append(new_fields_note(source, new))
    if match.by_order:
        notes.append(
            f"Check these columns, which were told apart by their order alone: {', '.join(match.by_order)}."
        )
    return replace(fresh, examples=examples_of(schema, sheet)), sheet.rows, notes


def _still_holds(reading: Reading) -> bool:
    check = reading.check
    return reading.is_sound and check.marks() > 0 and not reading.has_moved() and not check.has_newcomer()


def _like_heading(tree: Tree, start: int, key: str) -> str:
    """The style of the heading above the first record, if headings told the groups apart before."""
    if style_of(key.partition(".")[0], "").flags & HEADING:
        for node in range(start - 1, max(start - _LOOK_BACK, 0), -1):
            if tree.flags[node] & HEADING and tree.tag(node) != "h1":
                return tree.styles[node].key
    return key


def _columns(old: Schema, new: Schema, match: Match) -> list[Column]:
    taken = {field.slot for field in match.fields.values()}
    rare = [slot for one in new.columns if one.name == "other" for slot in one.slots if slot not in taken]
    columns = []
    for column in old.columns:
        if column.name in match.fields:
            slots = [match.fields[column.name].slot]
        elif len(column.slots) > 1 and rare:
            slots, rare = rare, []
        elif column.slots:
            slots = [Slot()]  # Nothing fills it, yet the table keeps its shape.
            new.profile.slots += slots
        else:
            slots = []
        columns.append(Column(column.name, slots, column.is_list))
    return columns


def _new_fields(old: Schema, fresh: Model, columns: list[Column]) -> list[str]:
    """An example of each field that has no column, and is not one that the wrapper knew and left out."""
    used = {slot for column in columns for slot in column.slots}
    kept = {slot for column in old.columns for slot in column.slots}
    dropped = Counter(_outward(slot) for slot in old.profile.slots if slot not in kept and slot.places)
    examples = []
    for column in fresh.schema.columns:
        if column.slots and used.isdisjoint(column.slots) and fresh.examples[column.name]:
            dropped[_outward(column.slots[0])] -= 1
            if dropped[_outward(column.slots[0])] < 0:
                examples.append(fresh.examples[column.name][0])
    return examples


def _outward(slot: Slot) -> tuple[str, str, int]:
    return slot.label, next(iter(slot.places)).tag, slot.forms.index(max(slot.forms))


def _new_headers(old: Schema, new: Schema, source: str) -> list[str]:
    notes = []
    for before, after in zip(old.columns, new.columns, strict=True):
        was, now = _header(old, before), _header(new, after)
        if was and now and was != now:
            notes.append(f"In {source}, the column {after.name} is read from under {now!r}. It was {was!r}.")
    return notes


def _header(schema: Schema, column: Column) -> str:
    cells = [place.cell for slot in column.slots for place in slot.places if place.cell]
    return schema.headers.get(cells[0].position - 1, "") if cells else ""
