"""One row for each page, from pages that each show one thing."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import islice
from os import PathLike

from pagegrain.api.choice import Choice, request_of
from pagegrain.api.table import Table, derived
from pagegrain.api.wrapper import Wrapper
from pagegrain.columns.items.induction import induce, scenes_of
from pagegrain.columns.items.parts import Parts
from pagegrain.columns.items.statements import add_statements
from pagegrain.columns.items.template import FITS, largest_family
from pagegrain.columns.requests.request import Request
from pagegrain.content.judging import content_chances
from pagegrain.errors import InputError, PagegrainError, WrapperMismatchError
from pagegrain.sources.kinds import data_kind
from pagegrain.sources.loading import load, load_markup
from pagegrain.sources.page import Page, PageLike
from pagegrain.tree.parsed import ParsedPage
from pagegrain.wrappers.items import ItemRules

SAMPLE = 20  # the pages that a template is learned from
_MOST_NOTES = 10


class NothingToReadError(InputError):
    """Some pages hold no value of their own."""


def extract_items(
    pages: Iterable[PageLike],
    *,
    fields: Sequence[str] | None = None,
    example: Mapping[str, str | Sequence[str]] | None = None,
    css: Mapping[str, str] | None = None,
    regex: Mapping[str, tuple[str, str]] | None = None,
    all_columns: bool = False,
    encoding: str | None = None,
) -> Table:
    """One row for each page, in order. The template is learned from the first 20, and one is enough.

    A page of another template gets an empty row and a note. The options are those of `extract`;
    `example` gives the values of one of those first pages.
    """
    request = request_of(fields, example, css, regex, all_columns)
    if isinstance(pages, str | bytes | PathLike | Page):
        pages = [pages]
    return items_table((load(page, encoding=encoding) for page in pages), request)


def items_table(pages: Iterable[Page], request: Request) -> Table:
    reader = ItemReader(request)
    rows: list[dict[str, object]] = []
    notes: list[str] = []
    misfits = 0
    first_error: PagegrainError = InputError("There is no page to read. Give at least one.")
    for page, result in reader.read(pages):
        if isinstance(result, Table):
            rows += result.rows
            notes += result.notes if len(notes) < _MOST_NOTES else ()
            continue
        if not isinstance(result, PagegrainError):
            raise result
        first_error = first_error if rows else result
        rows.append({})
        misfits += 1
        if misfits <= _MOST_NOTES:
            cause = (
                f"{page.name} is of another template." if isinstance(result, WrapperMismatchError) else result
            )
            notes.append(f"Row {len(rows):,} is empty: {cause}")
    if misfits == len(rows):
        raise first_error
    rows = [row or dict.fromkeys(reader.columns) for row in rows]
    if misfits > _MOST_NOTES:
        notes.append(f"In all, {misfits:,} of the {len(rows):,} rows are empty.")
    return Table(reader.columns, rows, notes=list(dict.fromkeys(notes)), wrapper=reader.wrapper)


def item_tables(
    pages: Iterable[Page],
    choice: Choice,
    wrapper: Wrapper | None,
    on_failure: Callable[[Page, Exception], None],
) -> Iterator[Table]:
    """A table of one row for each page that fits, with its `_source`. Only the first pages are held."""
    for page, result in ItemReader(items_request(choice), wrapper).read(pages):
        if isinstance(result, Table):
            yield derived(result, [*result.columns, "_source"], [result.rows[0] | {"_source": page.name}])
        else:
            on_failure(page, result)


def items_request(choice: Choice) -> Request:
    if choice.names_list:
        raise InputError("--region, --like and --records choose a list, and --items reads none. Drop one.")
    return choice.request


def reads_items(wrapper: Wrapper) -> bool:
    return isinstance(wrapper._rules, ItemRules)


class ItemReader:
    """Learns from the first pages, unless it is given a wrapper, and then reads each page by itself."""

    def __init__(self, request: Request, wrapper: Wrapper | None = None, adds_facts: bool = False) -> None:
        """`adds_facts` puts a label that first shows on a later page in its row, and not in a note."""
        if wrapper is not None and not reads_items(wrapper):
            raise InputError(
                "That wrapper reads a list. Drop --items, or make another with: pagegrain learn --items PAGES"
            )
        self.wrapper = wrapper
        self._request = request
        self._adds_facts = adds_facts
        self._told: set[str] = set()  # the labels that have had a note
        self._is_mixed = False  # whether the pages are of many sites, so that each is learned alone

    @property
    def columns(self) -> list[str]:
        return self.wrapper.columns if self.wrapper else []

    def read(self, pages: Iterable[Page]) -> Iterator[tuple[Page, Table | Exception]]:
        """Each page with its table, or with why it has none."""
        pages = iter(pages)
        while self.wrapper is None and (sample := list(islice(pages, SAMPLE))):
            yield from self._learn(sample)
        for page in pages:
            yield page, self._table(page, None, [])

    def _learn(self, sample: list[Page]) -> Iterator[tuple[Page, Table | Exception]]:
        parsed: list[Parts | Exception] = []
        for page in sample:
            try:
                parsed.append(parts_of(page))
            except PagegrainError as error:
                parsed.append(error)
        readable = [parts for parts in parsed if isinstance(parts, Parts)]
        notes = []
        try:
            notes = self._learn_from(readable) if readable else []
        except NothingToReadError as error:
            parsed = [error if isinstance(parts, Parts) else parts for parts in parsed]
        for page, parts in zip(sample, parsed, strict=True):
            result = parts if isinstance(parts, Exception) else self._table(page, parts, notes)
            notes = [] if isinstance(result, Table) else notes
            yield page, result

    def _learn_from(self, pages: list[Parts]) -> list[str]:
        family = largest_family(pages)
        request = self._request
        self._is_mixed = bool(request.fields) and not request.example and 2 * len(family) <= len(pages)
        rules, notes = _rules(family, request)
        fitting = [parts for parts in family if rules.template.likeness(parts) >= FITS]
        if 0 < len(fitting) < len(family):  # A page of another kind makes the template's words seem to vary.
            rules, notes = _rules(fitting, request)
        self.wrapper = Wrapper(rules)
        return [] if self._is_mixed else notes

    def _table(self, page: Page, parts: Parts | None, notes: list[str]) -> Table | Exception:
        assert self.wrapper is not None
        rules = self.wrapper._rules
        assert isinstance(rules, ItemRules)
        try:
            parts = parts or (parts_of(page) if self._is_mixed else rules.parts_of(page, None))
            if self._is_mixed and rules.template.likeness(parts) < FITS:
                rules, notes = _rules([parts], self._request)
            outcome = rules.read(parts)
        except Exception as error:  # One page must not end a run over thousands.
            return error
        [row], notes = outcome.rows, notes + outcome.notes
        facts = {} if self._request.fields or self._request.example else rules.template.new_facts(parts)
        if self._adds_facts:
            row |= {label: text for label, text in facts.items() if label not in row}
        elif len(self._told) < _MOST_NOTES and (new := [one for one in facts if one not in self._told]):
            self._told.update(new)
            notes.append(
                f"Some facts of {page.name} are on none of the pages learned from, and are left out: "
                f"{', '.join(new)}. To have them, learn with this page among the first {SAMPLE}."
            )
        return Table(list(row), [row], notes=notes, wrapper=self.wrapper)


def parts_of(page: Page) -> Parts:
    parts = Parts(ParsedPage(load_markup(page) if data_kind(page.content) else page))
    add_statements(parts, page.url)
    return parts


def _rules(pages: list[Parts], request: Request) -> tuple[ItemRules, list[str]]:
    name = pages[0].page.name
    source = name if len(pages) == 1 else "the pages" if name == "the page" else f"the pages like {name}"
    scenes = scenes_of(pages, [content_chances(parts.tree) for parts in pages])
    template, schema, notes = induce(scenes, request, source)
    if not schema.columns:
        raise NothingToReadError(
            f"Found nothing to put in a row in {source}: no title, labelled fact, data or text that varies. "
            "If a script draws the page, try --render."
        )
    schema.keep_examples(schema.read([template.values(parts) for parts in pages]).rows)
    return ItemRules(template, schema), notes
