"""Choosing a selector for each column, and saying so where there is none."""

from collections.abc import Iterator
from dataclasses import dataclass

from pagegrain.errors import InputError
from pagegrain.records.fields.schema import Column
from pagegrain.sources.page import Page
from pagegrain.tree.parsed import ParsedPage
from pagegrain.wrappers.applying import apply_model
from pagegrain.wrappers.export.cells import Take, Way, possible_ways, sure_way, trimmed_ways
from pagegrain.wrappers.export.places import Routes
from pagegrain.wrappers.export.records import NotSayableError, records_path
from pagegrain.wrappers.export.sample import Sample
from pagegrain.wrappers.model import Model


@dataclass(frozen=True, slots=True)
class Field:
    """A selector that starts from a record, and how the texts that it finds make a cell."""

    selector: str
    take: Take  # the first; all, joined with nothing; all, joined with spaces; or each, as a list


@dataclass(frozen=True, slots=True)
class Selectors:
    """A wrapper in the terms of parsel and lxml."""

    language: str  # "xpath" or "css"
    records: str | None  # finds the first element of each record; None if no selector can
    fields: dict[str, Field]  # by column
    missing: dict[str, str]  # the columns that have no selector, each with the reason
    checked: bool  # whether each selector gave the wrapper's own cells on a page
    notes: tuple[str, ...] = ()


def export(model: Model, source: Page | None, css: bool) -> Selectors:
    language, sample, notes = "css" if css else "xpath", None, []
    if source is None:
        notes.append("These selectors are untried. Give a page of the template to have each one checked.")
    else:
        page = ParsedPage(source)
        outcome = apply_model(model, page)
        if not outcome.rows:
            raise InputError(f"{page.name} has no records to check selectors on. Give a page that has some.")
        model, notes = outcome.model, outcome.notes
        sample = Sample(model, page, source)
        if sample.lxml_root is None:
            notes.append(
                "lxml reads broken markup in its own way. Install it to have the selectors checked there."
            )
    columns = model.schema.columns
    try:
        records, start = records_path(model, sample, css)
    except NotSayableError as reason:
        missing = {column.name: str(reason) for column in columns}
        return Selectors(language, None, {}, missing, sample is not None, tuple(notes))
    routes = Routes(model, start)
    fields, missing = {}, {}
    for column in columns:
        try:
            way = _way(model, routes, column, sample, css)
            fields[column.name] = Field((css and way.path.css) or way.path.xpath, way.take)
        except NotSayableError as reason:
            missing[column.name] = str(reason)
    found = records.css if css else records.xpath
    return Selectors(language, found, fields, missing, sample is not None, tuple(notes))


def _way(model: Model, routes: Routes, column: Column, sample: Sample | None, css: bool) -> Way:
    if column.slots and not any(slot.places for slot in column.slots):
        raise NotSayableError("the field has gone from the template")
    if sample is None:
        way = sure_way(model, routes, column, css)
        ways = iter([way] if way else [])
    elif any(row[column.name] for row in sample.sheet.rows):
        ways = _proven(model, routes, column, sample, css)
    else:
        raise NotSayableError("no record of this page has it, so there is nothing to check it on")
    needs_xpath = False
    for way in ways:
        if way.path.css or not css:
            return way
        needs_xpath = True
    if needs_xpath:
        raise NotSayableError("CSS cannot say it, but XPath can")
    raise NotSayableError(_obstacle(model, column) + ("" if sample else "; given a page, one may be found"))


def _proven(model: Model, routes: Routes, column: Column, sample: Sample, css: bool) -> Iterator[Way]:
    cells = [row[column.name] for row in sample.sheet.rows]
    # The filled cells first, since most wrong selectors fail on the first of those.
    pairs = sorted(enumerate(cells), key=lambda pair: pair[1] is None)

    def holds(way: Way) -> bool:
        return all(
            way.cell(found) == cell for row, cell in pairs for found in sample.texts(row, way.path.xpath)
        )

    ways = list(dict.fromkeys(possible_ways(model, routes, column, css, sample.tree, sample.pieces(column))))
    yield from filter(holds, ways)
    row, cell = pairs[0]
    for way in ways:
        found = way.cell(next(sample.texts(row, way.path.xpath)))
        if isinstance(found, str) and isinstance(cell, str):
            yield from filter(holds, trimmed_ways(way, found, cell))


def _obstacle(model: Model, column: Column) -> str:
    if not column.slots:
        return "no selector finds the heading of each record's group"
    if len(column.slots) > 1:
        return "it gathers several rare fields"
    slot = column.slots[0]
    if slot.label:
        return "it is known by its label, wherever that stands"
    others = {place for one in model.schema.profile.slots if one is not slot for place in one.places}
    if len(slot.places) > 1 or not others.isdisjoint(slot.places):
        return "it is told from its neighbours by what it says, not by where it stands"
    if next(iter(slot.places)).is_attribute:
        return "it is chosen from several attributes, or cut out of one"
    return "its text is put together from parts, or cut out of a longer one"
