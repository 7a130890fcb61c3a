"""Finding a wrapper's records and columns again on a page whose markup has changed."""

import re
from dataclasses import dataclass, replace

from pagegrain.records.fields.cleaning import Field
from pagegrain.records.fields.forms import form_likeness
from pagegrain.records.fields.places import Place
from pagegrain.records.fields.profile import Slot
from pagegrain.records.fields.schema import Column, Schema
from pagegrain.records.finding import Listing, Survey
from pagegrain.records.page.styles import HEADING, LINK
from pagegrain.wrappers.learning import LONGEST_EXAMPLE, examples_of, model_of
from pagegrain.wrappers.model import Model

CANDIDATES = 6
LEAST_FOR_A_COLUMN = 0.45
_MOST_PAIRS = 40_000
_SAMPLE = 12
_TOKEN = re.compile(r"\d+|[^\W\d]+|[^\w\s]")


@dataclass(frozen=True, slots=True)
class Match:
    """A list on the changed page, and which of its fields each column of the wrapper is."""

    listing: Listing
    fields: dict[str, Field]  # by the column's name
    likeness: float  # from 0 to 1


def best_match(model: Model, survey: Survey, direct: Listing | None) -> Match | None:
    listings = [Listing(survey, one.candidate, one.confidence, one) for one in survey.ranked[:CANDIDATES]]
    matches = []
    for listing in [direct, *listings] if direct else listings:
        matches.append(_match(model, listing))
        if matches[-1].likeness > 0.85:
            break
    # The order of the ranking settles it between a list and a part of it.
    return max(matches, key=lambda one: one.likeness - 0.03 * matches.index(one), default=None)


def healed(model: Model, match: Match) -> tuple[Model, list[str]]:
    """A model of the changed page with the old columns, and an example of each field that is new."""
    fresh = model_of(match.listing)
    schema, sheet = match.listing.fitted
    taken = {field.slot for field in match.fields.values()}
    fresh_columns = [column for column in schema.columns if column.slots and taken.isdisjoint(column.slots)]
    rare = [slot for column in fresh_columns if column.name == "other" for slot in column.slots]
    columns = []
    for column in model.schema.columns:
        if column.name in match.fields:
            slots = [match.fields[column.name].slot]
        elif len(column.slots) > 1 and rare:
            slots = rare
        elif column.slots:
            slots = [Slot()]  # Nothing fills it, yet the table keeps its shape.
            schema.profile.slots += slots
        else:
            slots = []
        columns.append(Column(column.name, slots, column.is_list))
    used = {slot for column in columns for slot in column.slots}
    known = {_label_or_form(slot) for slot in _dropped(model.schema)}
    new = [
        fresh.examples[column.name][0]
        for column in fresh_columns
        if used.isdisjoint(column.slots)
        and fresh.examples[column.name]
        and _label_or_form(column.slots[0]) not in known
    ]
    schema.columns = columns
    schema.fill(match.listing.survey.tree, sheet)
    return replace(fresh, examples=examples_of(schema, sheet)), new


def _dropped(schema: Schema) -> list[Slot]:
    """The fields that the wrapper knew and gave no column."""
    kept = {slot for column in schema.columns for slot in column.slots}
    return [slot for slot in schema.profile.slots if slot not in kept and slot.places]


def _label_or_form(slot: Slot) -> tuple[str, str, int]:
    return slot.label, next(iter(slot.places)).tag, slot.forms.index(max(slot.forms))


def _match(model: Model, listing: Listing) -> Match:
    schema, sheet = listing.fitted
    names = {column.slots[0]: column.name for column in schema.columns if len(column.slots) == 1}
    columns = [one for one in model.schema.columns if len(one.slots) == 1 and one.slots[0].places]
    if len(columns) * len(sheet.fields) > _MOST_PAIRS:
        return Match(listing, {}, 0.0)
    old = [
        _Traits(one.slots[0], model.schema, model.record_count, model.examples.get(one.name, []), one.name)
        for one in columns
    ]
    new = [
        _Traits(
            field.slot,
            schema,
            len(field.values),
            [piece.text for _, piece in field.examples],
            names.get(field.slot),
        )
        for field in sheet.fields
    ]
    pairs = [(before.likeness(after), i, j) for i, before in enumerate(old) for j, after in enumerate(new)]
    fields: dict[str, Field] = {}
    total = 0.0
    for likeness, i, j in sorted(pairs, key=lambda pair: -pair[0]):
        if (
            likeness >= LEAST_FOR_A_COLUMN
            and columns[i].name not in fields
            and sheet.fields[j] not in fields.values()
        ):
            fields[columns[i].name] = sheet.fields[j]
            total += min(likeness, 1.0) * old[i].fill
    return Match(listing, fields, total / max(sum(traits.fill for traits in old), 1e-9))


class _Traits:
    """What is known of a field apart from its classes."""

    def __init__(self, slot: Slot, schema: Schema, records: int, values: list[str], name: str | None) -> None:
        self.place = place = max(slot.places, key=slot.places.__getitem__)
        self.name = name  # None for a field that has no column
        self.title = (
            slot.label or (schema.headers.get(place.cell.position - 1, "") if place.cell else "")
        ).casefold()
        self.fill = min(slot.count / records, 1.0)
        self.forms = [count / slot.count for count in slot.forms]
        self.order = schema.profile.slots.index(slot) / len(schema.profile.slots)
        self.values = {value[:LONGEST_EXAMPLE] for value in values}
        sample = [value[:LONGEST_EXAMPLE] for value in values[:_SAMPLE]] or [""]
        self.length = sum(map(len, sample)) / len(sample)
        tokens = [{"0" if token.isdigit() else token for token in _TOKEN.findall(value)} for value in sample]
        self.pattern = {
            token for token in set().union(*tokens) if sum(token in one for one in tokens) > 0.6 * len(tokens)
        }
        self.tags = _tags(place)

    def likeness(self, new: "_Traits") -> float:
        """About 1 for the same field with other values; more if values or labels vouch for it."""
        if (self.place.is_attribute or new.place.is_attribute) and self.place.tag != new.place.tag:
            return 0.0
        form = _agreement(self.forms, new.forms) / max(
            _agreement(self.forms, self.forms), _agreement(new.forms, new.forms)
        )
        content = (
            0.5 * form
            + 0.25 * _dice(self.pattern, new.pattern)
            + 0.25 * (min(self.length, new.length) + 1) / (max(self.length, new.length) + 1)
        )
        markup = (
            0.5 * _dice(self.tags, new.tags)
            + 0.2 * (self.place.within & (LINK | HEADING) == new.place.within & (LINK | HEADING))
            + 0.15 * (1 - abs(self.order - new.order))
            + 0.15 * (1 - abs(self.fill - new.fill))
        )
        likeness = (
            content * (0.35 + 0.65 * markup) - 0.15 * (new.name is None) + 0.1 * (self.name == new.name)
        )
        if self.place.anchor.stems and self.place.anchor.stems == new.place.anchor.stems:
            likeness += 0.3 * content
        if self.title and new.title:
            likeness += 0.7 if self.title == new.title else -0.2
        return likeness + 0.6 * len(self.values & new.values) / max(len(self.values), 1)


def _tags(place: Place | None) -> set[str]:
    tags = {f"own {_level_free(place)}"} if place else set()
    while place is not None and place.depth > 1:
        tags.add(_level_free(place))
        place = place.parent
    return tags


def _level_free(place: Place) -> str:
    return "heading" if place.flags & HEADING else place.tag


def _agreement(forms: list[float], others: list[float]) -> float:
    return sum(
        a * b * form_likeness(i, j) for i, a in enumerate(forms) if a for j, b in enumerate(others) if b
    )


def _dice(first: set[str], second: set[str]) -> float:
    return 2 * len(first & second) / (len(first) + len(second)) if first or second else 1.0
