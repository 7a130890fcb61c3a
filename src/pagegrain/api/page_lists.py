"""The lists that a page offers, in its markup and in its data, and the one that a user means.

What reads data is imported on first use, since most pages give no cause to.
"""

from __future__ import annotations

from dataclasses import replace
from functools import cached_property
from typing import TYPE_CHECKING

from pagegrain.errors import InputError, NoRecordsError
from pagegrain.records.data.suspicion import may_hold_more
from pagegrain.records.finding import SURE, Listing, Survey
from pagegrain.sources.kinds import data_kind
from pagegrain.sources.loading import load_markup
from pagegrain.tree.parsed import ParsedPage
from pagegrain.tree.phrases import mark_phrases
from pagegrain.tree.urls import Resolver

if TYPE_CHECKING:
    from pagegrain.api.choice import Choice
    from pagegrain.records.data.documents import DataDocument
    from pagegrain.records.data.listing import DataListing
    from pagegrain.records.data.ranking import RankedData
    from pagegrain.sources.page import Page, PageLike

MOST_DATA_REGIONS = 10


def survey(page: PageLike, base_url: str | None, encoding: str | None = None) -> Survey:
    """The lists of a page's markup."""
    return _surveyed(load_markup(page, encoding=encoding), base_url)


def _surveyed(page: Page, base_url: str | None) -> Survey:
    found = Survey(ParsedPage(page, base_url))
    return Survey(found.page) if not _is_sure(found) and mark_phrases(found.tree) else found


def _is_sure(found: Survey) -> bool:
    return bool(found.ranked) and found.ranked[0].confidence >= SURE


def _doubted(listing: Listing | DataListing, most: float) -> Listing | DataListing:
    if isinstance(listing, Listing):
        return replace(listing, chance=min(listing.chance, most))
    return replace(listing, confidence=min(listing.confidence, most))


class PageLists:
    def __init__(self, page: Page, base_url: str | None) -> None:
        self._page = page
        self._base_url = base_url
        self._whole: DataDocument | None = None
        self._markup: Survey | None = None
        if not data_kind(page.content):
            self._markup = _surveyed(page, base_url)
            return
        from pagegrain.records.data.documents import whole_document
        from pagegrain.records.data.listing import markup_in

        self._whole = whole_document(page)
        is_plain = any(one.confidence >= SURE and len(one.candidate.entries) > 3 for one in self._ranked)
        if self._whole and not is_plain and (inner := markup_in(page, self._whole)):
            self._markup = found if _is_sure(found := _surveyed(inner, base_url)) else None

    def regions(self) -> list[Listing | DataListing]:
        """The main list, the markup's others, and the data's others."""
        first = [self._winner] if self._winner else []
        visible = self._markup.regions() if self._markup else []
        others = [one for one in self._in_data if not first or one.candidate is not first[0].candidate]
        found: list[Listing | DataListing] = [*first, *visible, *others[:MOST_DATA_REGIONS]]
        if not (first or visible) and self._markup:
            return []
        # Each kind is judged among its own, and only one list is the main one.
        spare = 1 - found[0].confidence if found else 0
        return [one if type(one) is type(found[0]) else _doubted(one, spare) for one in found]

    def choose(self, choice: Choice) -> Listing | DataListing:
        if sum(option is not None for option in (choice.region, choice.like, choice.records)) > 1:
            raise InputError("Give only one of region, like and records: each chooses the list by itself.")
        if choice.records is not None:
            if self._markup:
                return self._markup.choose(records=choice.records)
            raise InputError(
                f"{self._page.name} is data, where a CSS selector finds nothing. "
                "Choose its list with --like TEXT, or with --region and a number from `pagegrain regions`."
            )
        if choice.region is not None and (regions := self.regions()):
            if not 1 <= choice.region <= len(regions):
                raise InputError(
                    f"There is no region {choice.region} in {self._page.name}: it has {len(regions)}, "
                    "from 1 up. `pagegrain regions` lists them."
                )
            return regions[choice.region - 1].insisted()
        if choice.like is not None or choice.request.example:
            return self._holding(choice)
        if self._winner:
            return self._winner
        if self._markup:
            return self._markup.choose()
        from pagegrain.records.data.listing import no_list_in

        assert self._whole is not None
        raise no_list_in(self._whole, self._page.name)

    def notes_on(self, listing: DataListing) -> list[str]:
        """Where the rows of a list that nobody named came from, unless that is plain."""
        name, count = self._page.name, len(listing.candidate.entries)
        if self._whole and len(listing.candidate.path) == 1:
            return []
        note = f"The rows of {name} are {listing.place}."
        if self._markup and _is_sure(self._markup) and listing is self._winner:
            shown = len(self._markup.ranked[0].candidate.records)
            note += f" There are {count:,}. For the {shown:,} of the list that it shows, use --region 2."
        return [note]

    def _holding(self, choice: Choice) -> Listing | DataListing:
        texts = list(choice.request.example.values()) if choice.like is None else [choice.like]
        if self._winner:
            from pagegrain.records.data.listing import holding

            if found := holding([self._winner], texts, len(texts)):
                return found
        try:
            if not self._markup:
                advice = f"No record has {texts[0]!r}. Copy a value exactly, from one record."
                raise NoRecordsError(self._page.name, advice)
            if choice.like is not None:
                return self._markup.choose(like=choice.like)
            from pagegrain.columns.markup.sightings import listing_with

            return listing_with(self._markup, choice.request.example)
        except NoRecordsError:
            from pagegrain.records.data.listing import holding

            if found := holding(self._in_data, texts, len(texts) // 2 + 1):
                return found
            raise

    @cached_property
    def _winner(self) -> DataListing | None:
        """The list in data that is the page's main one."""
        markup = self._markup
        if not markup:
            return next(iter(self._in_data), None)
        visible = markup.ranked[0] if markup.ranked else None
        if self._whole:
            return None
        if (
            visible
            and _is_sure(markup)
            and not may_hold_more(
                markup.page.document, markup.tree, visible.candidate.records, visible.confidence
            )
        ):
            return None
        from pagegrain.records.data.contest import winning_data

        won = winning_data(self._ranked, markup.tree, visible)
        return self._listing(won) if won else None

    @cached_property
    def _in_data(self) -> list[DataListing]:
        return list(map(self._listing, self._ranked))

    @cached_property
    def _ranked(self) -> list[RankedData]:
        from pagegrain.records.data.documents import embedded_documents
        from pagegrain.records.data.ranking import rank_data

        if self._whole:
            return rank_data([self._whole])
        assert self._markup is not None
        return rank_data(embedded_documents(self._markup.page.document), self._markup.tree.chars[0])

    def _listing(self, ranked: RankedData) -> DataListing:
        from pagegrain.records.data.listing import DataListing

        resolver = (
            self._markup.page.resolver if self._markup else Resolver(self._base_url or self._page.url, None)
        )
        return DataListing(ranked.candidate, ranked.confidence, self._page.name, resolver)
