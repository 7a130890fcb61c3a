"""The table of a list in data."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from pagegrain.api.table import Table
from pagegrain.columns.data_fit import data_rows, fit_data
from pagegrain.columns.requests.request import Request
from pagegrain.records.data.listing import DataListing, others_notes
from pagegrain.records.finding import SURE

if TYPE_CHECKING:
    from pagegrain.api.wrapper import Wrapper


def data_table(listing: DataListing, request: Request, origin_notes: Sequence[str]) -> Table:
    entries = listing.candidate.entries
    fitted = fit_data(entries, listing.resolver, request, listing.source)
    rows = data_rows(fitted.schema.columns, fitted.paths, entries, listing.resolver)

    def wrapper() -> Wrapper:
        from pagegrain.api.wrapper import Wrapper
        from pagegrain.wrappers.data import data_rules

        return Wrapper(data_rules(listing, fitted, rows))

    notes = [*origin_notes, *others_notes(listing.candidate, listing.source), *fitted.notes]
    if listing.confidence < SURE:
        notes.insert(
            0, f"This may not be the main list of {listing.source} (confidence {listing.confidence:.2f})."
        )
    columns = [column.name for column in fitted.schema.columns]
    return Table(columns, rows, confidence=listing.confidence, notes=notes, wrapper=wrapper)
