"""Rules for a page whose markup has changed, with the columns of the old ones."""

from collections import Counter
from dataclasses import replace

from pagegrain.columns.field import Field
from pagegrain.columns.markup.cutter import GROUP, Cutter
from pagegrain.columns.schema import Column, Row, Schema
from pagegrain.wrappers.checking import gone_fields_note, new_fields_note
from pagegrain.wrappers.learning import rules_of
from pagegrain.wrappers.matching import Match, header_of
from pagegrain.wrappers.reading import Reading, read
from pagegrain.wrappers.rules import ListRules


def heal(rules: ListRules, match: Match) -> tuple[ListRules, list[Row], list[str]]:
    """The new rules, the page's rows, and what a user should know."""
    survey, found, fit = match.listing.survey, match.listing.settled, match.fit
    source = survey.page.name
    notes = [f"The markup of {source} has changed. The wrapper found its records and columns again."]
    fresh = rules_of(match.listing, fit)

    # If only the way to the records has changed, fields that this page happens to lack are not forgotten.
    if type(rules.cutter) is Cutter and rules.cutter.heading in ("", fit.cutter.heading):
        moved = replace(fresh, cutter=rules.cutter, schema=rules.schema)
        reading = read(moved, survey.page, survey.tree, survey.grid, found.parents, found.records)
        if reading and _still_holds(reading):
            return moved, reading.sheet.rows, [*notes, *reading.notes]

    schema = fit.schema.with_columns(_columns(rules.schema, fit.schema, match))
    rows = schema.rows(fit.sheet.values, fit.sheet.fields)
    schema.keep_examples(rows)
    for before, after in zip(rules.schema.columns, schema.columns, strict=True):
        was = header_of(before.fields[0], rules.cutter) if before.fields else ""
        now = header_of(after.fields[0], fit.cutter) if after.fields else ""
        if was and now and was != now:
            notes.append(f"In {source}, the column {after.name} is read from under {now!r}. It was {was!r}.")
    had = [column.name for column in rules.schema.columns if column.fields]
    if gone := [name for name in had if all(row[name] is None for row in rows)]:
        notes.append(gone_fields_note(source, gone))
    if new := _new_fields(rules.schema, fit.schema, schema.columns):
        notes.append(new_fields_note(source, new))
    if match.by_order:
        notes.append(
            f"Check these columns, which were told apart by their order alone: {', '.join(match.by_order)}."
        )
    return replace(fresh, schema=schema), rows, notes


def _still_holds(reading: Reading) -> bool:
    check = reading.check
    return reading.is_sound and check.marks() > 0 and not check.has_moved() and not check.has_newcomer()


def _columns(old: Schema, new: Schema, match: Match) -> list[Column]:
    taken = set(match.fields.values())
    rare = [field for one in new.columns if one.name == "other" for field in one.fields if field not in taken]
    groups = [field for field in new.fields if field.place.tag == GROUP]
    columns = []
    for column in old.columns:
        fields = [match.fields[field] for field in column.fields if field in match.fields]
        if any(place.tag == GROUP for field in column.fields for place in field.places):
            fields = groups
        elif column.name == "other":
            fields, rare = fields + rare, []
        columns.append(Column(column.name, fields, column.is_list, column.pattern))
    return columns


def _new_fields(old: Schema, new: Schema, columns: list[Column]) -> list[str]:
    """An example of each field that has no column, and is not one that the wrapper knew and left out."""
    used = {field for column in columns for field in column.fields}
    kept = {field for column in old.columns for field in column.fields}
    dropped = Counter(_outward(field) for field in old.fields if field not in kept and field.places)
    examples = []
    for column in new.columns:
        if used.isdisjoint(column.fields) and column.fields[0].place.tag != GROUP:
            dropped[_outward(column.fields[0])] -= 1
            if dropped[_outward(column.fields[0])] < 0:
                examples.append(column.fields[0].values[0].text)
    return examples


def _outward(field: Field) -> tuple[str, str, int]:
    return field.label, field.place.tag, field.forms.index(max(field.forms))
