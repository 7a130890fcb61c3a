"""Tables from one page, with nothing known beforehand."""

from __future__ import annotations

from typing import TYPE_CHECKING

from pagegrain.api.table import Table
from pagegrain.errors import InputError
from pagegrain.records.finding import SURE, Listing, Survey
from pagegrain.sources.loading import load
from pagegrain.sources.page import PageLike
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
) -> Table:
    """The main list of a page. Raises NoRecordsError if nothing on it repeats.

    `base_url` makes links absolute. One of three options overrules the choice of list: `region`, its
    number from 1 in `extract_all`; `like`, a text that one of its records shows; `records`, a CSS selector.
    """
    return table_of(survey(page, base_url, encoding).choose(region, like, records))


def extract_all(page: PageLike, base_url: str | None = None, *, encoding: str | None = None) -> list[Table]:
    """Every list of a page, best first."""
    return [table_of(listing) for listing in survey(page, base_url, encoding).regions()]


def learn(
    *pages: PageLike,
    encoding: str | None = None,
    region: int | None = None,
    like: str | None = None,
    records: str | None = None,
) -> Wrapper:
    """A wrapper for the main list of some pages of one template, with the fields of all of them.

    The list is chosen on the first page, as in `extract`.
    """
    from pagegrain.api.wrapper import Wrapper
    from pagegrain.wrappers.applying import apply_model
    from pagegrain.wrappers.learning import model_of, united

    if not pages:
        raise InputError("There is no page to learn from. Give at least one.")
    listing = survey(pages[0], None, encoding).choose(region, like, records)
    model = model_of(listing)
    others = [ParsedPage(load(page, encoding=encoding)) for page in pages[1:]]
    if others:
        models = [apply_model(model, page).model for page in others]
        model = united([model, *models], [listing.survey.page, *others])
    return Wrapper(model)


def survey(page: PageLike, base_url: str | None, encoding: str | None) -> Survey:
    found = Survey(ParsedPage(load(page, encoding=encoding), base_url))
    is_sure = bool(found.ranked) and found.ranked[0].confidence >= SURE
    return Survey(found.page) if not is_sure and mark_phrases(found.tree) else found


def table_of(listing: Listing) -> Table:
    def wrapper() -> Wrapper:
        from pagegrain.api.wrapper import Wrapper
        from pagegrain.wrappers.learning import model_of

        return Wrapper(model_of(listing))

    schema, sheet = listing.fitted
    notes = []
    if listing.confidence < SURE:
        page = listing.survey.page
        doubt = f"This may not be the main list of {page.name} (confidence {listing.confidence:.2f})."
        notes.append(f"{doubt} {likely_cause(page, listing.survey.tree)}".rstrip())
    elif listing.survey.tree.depth >= FLATTENED:
        notes.append(f"Records may be missing from {listing.survey.page.name}. {TOO_DEEP}")
    if sheet.unplaced:
        notes.append(
            f"{sheet.unplaced:,} rare values in the records fit none of the columns, and are left out."
        )
    columns = [column.name for column in schema.columns]
    return Table(columns, sheet.rows, confidence=listing.confidence, notes=notes, wrapper=wrapper)
