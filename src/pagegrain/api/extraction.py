"""Tables from one page, with nothing known beforehand."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING

from pagegrain.api.choice import Choice, request_of
from pagegrain.api.table import Table
from pagegrain.columns.markup.fit import Fit, fit
from pagegrain.errors import InputError
from pagegrain.records.finding import SURE, Listing, Survey
from pagegrain.sources.loading import load
from pagegrain.sources.page import Page, PageLike
from pagegrain.tree.causes import FLATTENED, TOO_DEEP, likely_cause
from pagegrain.tree.parsed import ParsedPage
from pagegrain.tree.phrases import mark_phrases

if TYPE_CHECKING:
    from pagegrain.api.wrapper import Wrapper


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
    """The main list of a page. Raises NoRecordsError if nothing on it repeats.

    `base_url` makes links absolute. One of three options overrules the choice of list: `region`, its
    number from 1 in `extract_all`; `like`, a text that one of its records shows; `records`, a CSS selector.

    `fields` names the columns to give, which are found by their meaning. `example` gives them by the values
    of one record, and so chooses the list too. `css` adds columns by a selector within the record, and
    `regex` by another column and a pattern. `all_columns` keeps even buttons and icons.
    """
    choice = Choice(region, like, records, request_of(fields, example, css, regex, all_columns))
    return chosen_table(load(page, encoding=encoding), base_url, choice)


def extract_all(page: PageLike, base_url: str | None = None, *, encoding: str | None = None) -> list[Table]:
    """Every list of a page, best first."""
    found = survey(page, base_url, encoding)
    return [table_of(listing) for listing in found.regions()]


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
    listing = chosen_listing(survey(page, base_url), choice)
    return table_of(listing, fit(listing, choice.request))


def chosen_wrapper(pages: Sequence[Page], choice: Choice) -> Wrapper:
    from pagegrain.api.wrapper import Wrapper
    from pagegrain.wrappers.applying import apply_rules
    from pagegrain.wrappers.learning import rules_of, united

    if not pages:
        raise InputError("There is no page to learn from. Give at least one.")
    listing = chosen_listing(survey(pages[0], None), choice)
    rules = rules_of(listing, fit(listing, choice.request))
    if others := [ParsedPage(page) for page in pages[1:]]:
        found = [apply_rules(rules, page)[0] for page in others]
        rules = united([rules, *found], [listing.survey.page, *others], choice.request)
    return Wrapper(rules)


def survey(page: PageLike, base_url: str | None, encoding: str | None = None) -> Survey:
    found = Survey(ParsedPage(load(page, encoding=encoding), base_url))
    is_sure = bool(found.ranked) and found.ranked[0].confidence >= SURE
    return Survey(found.page) if not is_sure and mark_phrases(found.tree) else found


def chosen_listing(found: Survey, choice: Choice) -> Listing:
    if choice.request.example and not choice.names_list:
        from pagegrain.columns.markup.sightings import listing_with

        return listing_with(found, choice.request.example)
    return found.choose(choice.region, choice.like, choice.records)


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
