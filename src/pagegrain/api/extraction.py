"""Tables from one page, with nothing known beforehand."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from typing import TYPE_CHECKING

from pagegrain.api.choice import Choice, request_of
from pagegrain.api.page_lists import PageLists, survey
from pagegrain.api.table import Table
from pagegrain.columns.markup.fit import Fit, fit
from pagegrain.columns.requests.request import Request
from pagegrain.errors import InputError
from pagegrain.records.finding import SURE, Listing
from pagegrain.sources.loading import load
from pagegrain.sources.page import Page, PageLike
from pagegrain.tree.causes import FLATTENED, TOO_DEEP, likely_cause
from pagegrain.tree.parsed import ParsedPage

if TYPE_CHECKING:
    from pagegrain.api.wrapper import Wrapper

__all__ = [
    "chosen_table",
    "chosen_wrapper",
    "extract",
    "extract_all",
    "learn",
    "region_tables",
    "survey",
    "table_of",
]


def extract(
    page: PageLike,
    base_url: str | None = None,
    *,
    encoding: str | None = None,
    region: int | None = None,
    like: str | None = None,
    records: str | None = None,
    fields: Sequence[str] | None = None,
    example: Mapping[str, str | Sequence[str]] | None = None,
    css: Mapping[str, str] | None = None,
    regex: Mapping[str, tuple[str, str]] | None = None,
    all_columns: bool = False,
) -> Table:
    """The main list of a page, a JSON reply or a feed. Raises NoRecordsError if nothing on it repeats.

    `base_url` makes links absolute. One of three options overrules the choice of list: `region`, its
    number from 1 in `extract_all`; `like`, a text that one of its records shows; `records`, a CSS selector.

    `fields` names the columns to give, which are found by their meaning. `example` gives them by the values
    of one record, and so chooses the list too. `css` adds columns by a selector within the record, and
    `regex` by another column and a pattern. `all_columns` keeps even buttons and icons.
    """
    choice = Choice(region, like, records, request_of(fields, example, css, regex, all_columns))
    return chosen_table(load(page, encoding=encoding), base_url, choice)


def extract_all(page: PageLike, base_url: str | None = None, *, encoding: str | None = None) -> list[Table]:
    """Every list of a page: the main one, the others of its markup, and those of its data."""
    return list(region_tables(load(page, encoding=encoding), base_url))


def learn(
    *pages: PageLike,
    encoding: str | None = None,
    region: int | None = None,
    like: str | None = None,
    records: str | None = None,
    fields: Sequence[str] | None = None,
    example: Mapping[str, str | Sequence[str]] | None = None,
    css: Mapping[str, str] | None = None,
    regex: Mapping[str, tuple[str, str]] | None = None,
    all_columns: bool = False,
) -> Wrapper:
    """A wrapper for the main list of some pages of one template, with the fields of all of them.

    The options are those of `extract`. The list is chosen on the first page.
    """
    choice = Choice(region, like, records, request_of(fields, example, css, regex, all_columns))
    return chosen_wrapper([load(page, encoding=encoding) for page in pages], choice)


def chosen_table(page: Page, base_url: str | None, choice: Choice) -> Table:
    lists = PageLists(page, base_url)
    listing = lists.choose(choice)
    if isinstance(listing, Listing):
        return table_of(listing, fit(listing, choice.request))
    from pagegrain.api.data_tables import data_table

    return data_table(listing, choice.request, [] if choice.names_list else lists.notes_on(listing))


def region_tables(page: Page, base_url: str | None) -> Iterator[Table]:
    from pagegrain.api.data_tables import data_table

    for listing in PageLists(page, base_url).regions():
        yield table_of(listing) if isinstance(listing, Listing) else data_table(listing, Request(), [])


def chosen_wrapper(pages: Sequence[Page], choice: Choice) -> Wrapper:
    from pagegrain.api.wrapper import Wrapper
    from pagegrain.wrappers.applying import apply_rules, as_markup
    from pagegrain.wrappers.learning import rules_of, united

    if not pages:
        raise InputError("There is no page to learn from. Give at least one.")
    listing = PageLists(pages[0], None).choose(choice)
    if not isinstance(listing, Listing):
        from pagegrain.wrappers.data import learned_from

        return Wrapper(learned_from(listing, pages[1:], choice.request))
    rules = rules_of(listing, fit(listing, choice.request))
    if others := [ParsedPage(as_markup(page)) for page in pages[1:]]:
        found = [apply_rules(rules, page)[0] for page in others]
        rules = united([rules, *found], [listing.survey.page, *others], choice.request)
    return Wrapper(rules)


def table_of(listing: Listing, known: Fit | None = None) -> Table:
    fitted = known or fit(listing)

    def wrapper() -> Wrapper:
        from pagegrain.api.wrapper import Wrapper
        from pagegrain.wrappers.learning import rules_of

        return Wrapper(rules_of(listing, fitted))

    page, sheet = listing.survey.page, fitted.sheet
    notes = []
    if listing.confidence < SURE:
        doubt = f"This may not be the main list of {page.name} (confidence {listing.confidence:.2f})."
        notes.append(f"{doubt} {likely_cause(page, listing.survey.tree)}".rstrip())
    elif listing.survey.tree.depth >= FLATTENED:
        notes.append(f"Records may be missing from {page.name}. {TOO_DEEP}")
    notes += [*listing.notes, *fitted.notes]
    if unplaced := sheet.unplaced():
        notes.append(f"{unplaced:,} rare values in the records fit none of the columns, and are left out.")
    columns = [column.name for column in fitted.schema.columns]
    return Table(columns, sheet.rows, confidence=listing.confidence, notes=notes, wrapper=wrapper)
