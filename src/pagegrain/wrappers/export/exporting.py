"""Choosing a selector for each column, and saying so where there is none."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from pagegrain.columns.schema import Column, cut_out
from pagegrain.errors import InputError
from pagegrain.sources.loading import load_markup
from pagegrain.sources.page import Page
from pagegrain.tree.parsed import ParsedPage
from pagegrain.wrappers.applying import apply_rules
from pagegrain.wrappers.export.cells import Take, Way, Ways, trimmed
from pagegrain.wrappers.export.records import records_path
from pagegrain.wrappers.export.routes import Routes
from pagegrain.wrappers.export.sample import Sample
from pagegrain.wrappers.export.syntax import NotSayableError, quoted
from pagegrain.wrappers.rules import ListRules, Rules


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


def export(rules: Rules, source: Page | None, css: bool) -> Selectors:
    if not isinstance(rules, ListRules):
        raise InputError(
            "This wrapper reads data or whole pages, and only one of a list in markup has selectors. "
            "To use it, run: pagegrain extract PAGE --wrapper FILE"
        )
    sample, notes = (
        None,
        ["These selectors are untried. Give a page of the template to have each one checked."],
    )
    if source is not None:
        page = ParsedPage(load_markup(source))
        rules, rows, notes = apply_rules(rules, page)
        if not rows:
            raise InputError(f"{page.name} has no records to check selectors on. Give a page that has some.")
        sample = Sample(rules, page, source, css)
        if sample.lxml_root is None:
            notes.append("lxml reads broken markup in its own way. Install it to check the selectors there.")
    routes, records, fields, missing = Routes(rules), None, {}, {}
    try:
        path, ways = records_path(rules, routes, sample, css), Ways(rules, routes, css)
        records = path.css if css else path.xpath
    except NotSayableError as reason:
        missing = {column.name: str(reason) for column in rules.schema.columns}
    for column in rules.schema.columns if records else ():
        try:
            fields[column.name] = _field(ways, column, sample, css)
        except NotSayableError as reason:
            missing[column.name] = str(reason)
    if any(column.pattern and column.name in fields for column in rules.schema.columns):
        notes.append(
            'parsel knows re:match. Give lxml namespaces={"re": "http://exslt.org/regular-expressions"}.'
        )
    return Selectors("css" if css else "xpath", records, fields, missing, sample is not None, tuple(notes))


def _field(ways: Ways, column: Column, sample: Sample | None, css: bool) -> Field:
    if not column.fields or not column.fields[0].places:
        raise NotSayableError("the template has no such field")
    for as_css in [True, False] if css and not column.pattern else [False]:
        for path, take in _proven(ways, column, sample, as_css) if sample else ways.sure(column):
            if (as_css and not path.css) or (column.pattern and take != "first" and not css):
                continue
            if css and not as_css:
                raise NotSayableError("CSS cannot say it, but XPath can")
            if not column.pattern:
                return Field((css and path.css) or path.xpath, take)
            match = f"re:match(normalize-space({path.xpath}), {quoted(column.pattern)})"
            return Field(f"string({match}[{2 if re.compile(column.pattern).groups else 1}])", take)
    reason = "it is cut out of a longer text, put together from parts, or known by what it says"
    if column.fields[0].label:
        reason = "it is known by its label, wherever that stands"
    raise NotSayableError(reason + ("" if sample else "; given a page, one may be found"))


def _proven(ways: Ways, column: Column, sample: Sample, as_css: bool) -> Iterator[Way]:
    cells = [row[column.name] for row in sample.sheet.rows]
    # The filled cells come first, since most wrong selectors fail on the first of those.
    filled = [row for row, cell in enumerate(cells) if cell]
    if not filled:
        raise NotSayableError("no record of this page has it, so there is nothing to check it on")

    def gives(way: Way, row: int) -> Iterator[str | list[str] | None]:
        for found in sample.texts(row, way[0]):
            if way[1] != "list":
                found = [("" if way[1] == "joined" else " ").join(found[: 1 if way[1] == "first" else None])]
            texts = [item for text in found if (item := " ".join(text.split()))]
            cell = (texts if way[1] == "list" else "".join(texts)) or None
            yield cut_out(column.pattern, cell) if column.pattern else cell

    def holds(way: Way) -> bool:
        return all(cell == cells[row] for row in filled for cell in gives(way, row)) and not any(
            cell for row in sample.rows_open_to(way[0]) if not cells[row] for cell in gives(way, row)
        )

    values = [value for field in column.fields for value in sample.values.get(field, [])]
    tried: dict[Way, None] = {}
    for way in ways.possible(column, sample.tree, values):
        if way not in tried and (way[0].css or not as_css) and holds(way):
            yield way
        tried[way] = None
    for way in () if as_css else tried:
        if isinstance(found := next(gives(way, filled[0])), str) and isinstance(
            cell := cells[filled[0]], str
        ):
            yield from filter(holds, trimmed(way, found, cell))
