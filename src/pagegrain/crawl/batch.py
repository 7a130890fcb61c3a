"""One table from many inputs, of which one that fails does not stop the others."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING

from pagegrain.api.choice import Choice
from pagegrain.api.table import Table
from pagegrain.crawl.losses import Losses, own_fault
from pagegrain.crawl.numbering import Numbering, is_template
from pagegrain.crawl.reader import Reader
from pagegrain.crawl.series import Series, with_source
from pagegrain.crawl.tabling import Tabler
from pagegrain.errors import FetchError, InputError, NoRecordsError, PagegrainError, WrapperMismatchError
from pagegrain.records.finding import SURE
from pagegrain.sources.addresses import web_address, without_login
from pagegrain.sources.page import Page
from pagegrain.sources.settings import DOWNLOAD_LIMIT

if TYPE_CHECKING:
    from pagegrain.api.wrapper import Wrapper
    from pagegrain.crawl.details.adding import Details
    from pagegrain.crawl.downloads import Downloads
    from pagegrain.output.progress import Progress


@dataclass(frozen=True, slots=True)
class Plan:
    """Which list to read, and how far to go from each input."""

    choice: Choice
    wrapper: Wrapper | None = None
    min_confidence: float = 0
    follow: bool = False
    next_link: str | None = None
    max_pages: int | None = None
    numbering: Numbering = Numbering()  # noqa: RUF009 (frozen)
    match: str | None = None  # of the pages that a source of items holds or lists
    details_from: str | None = None
    download: str | None = None  # a column
    download_to: Path = Path()
    download_limit: float = DOWNLOAD_LIMIT


class Batch:
    def __init__(self, reader: Reader, plan: Plan) -> None:
        self.losses = Losses(reader.tell)
        self.progress: Progress | None = None
        self.has_healed = False
        self._reader = reader
        self._plan = plan
        self._tabler = self._new_tabler()

    @property
    def wrapper(self) -> Wrapper | None:
        """As learned, healed or given."""
        wrapper = self._tabler.series.wrapper
        if wrapper is None or self._details is None:
            return wrapper
        from pagegrain.api.wrapper import with_details

        return with_details(wrapper, self._details.wrapper)

    def tables(self, sources: Sequence[str]) -> Iterator[tuple[Table, Page | None]]:
        """Each page's table. Only the failure of a lone input is raised: the others are in `losses`."""
        for source in sources:
            try:
                for table, page in self.tables_of(source, is_alone=len(sources) == 1, outlives_faults=True):
                    self.has_healed |= table.healed
                    yield self._with_files(table, page), page
            except (NoRecordsError, WrapperMismatchError, InputError, FetchError) as error:
                if len(sources) == 1:
                    raise
                is_missing = isinstance(error, FetchError) and error.status in (404, 410)
                self.losses.add(error, "input", cuts_short=isinstance(error, FetchError) and not is_missing)
            except (PagegrainError, OSError):
                raise
            except Exception as error:
                self.losses.add(own_fault(without_login(source), error), "input")

    def tables_of(
        self, source: str, *, is_alone: bool = True, outlives_faults: bool = False
    ) -> Iterator[tuple[Table, Page]]:
        plan, tabler = self._plan, self._tabler
        if plan.choice.request.fields and self.wrapper:  # Named fields make one table of any sites.
            tabler = self._new_tabler()
        if not plan.follow and not is_template(source):
            table, page = self._one(source, tabler)
            yield table if is_alone else with_source(table, page.name), page
            return
        from pagegrain.crawl.paging import PagerCrawl
        from pagegrain.crawl.ranges import RangeCrawl

        parts = (self._reader, tabler, self._details, self.losses, plan.max_pages, outlives_faults)
        if is_template(source):
            pages = RangeCrawl(*parts).tables(source, plan.numbering)
        else:
            pages = PagerCrawl(*parts, next_link=plan.next_link).tables(source)
        for count, found in enumerate(pages, 1):
            if self.progress:
                self.progress("Pages", count, plan.max_pages)
            yield found

    def _new_tabler(self) -> Tabler:
        plan = self._plan
        return Tabler(Series(plan.wrapper, plan.choice), plan.choice, plan.min_confidence)

    def _one(self, source: str, tabler: Tabler) -> tuple[Table, Page]:
        reader = self._reader
        fetched = reader.open(source)
        try:
            fetched, table = tabler.read(fetched, partial(reader.open, source, anew=True), reader.base_url)
        except WrapperMismatchError:
            if self._plan.wrapper:
                raise
            name, table = fetched.page.name, self._plan.choice.extract(fetched.page, reader.base_url)
            if table.confidence < max(SURE, self._plan.min_confidence):
                raise NoRecordsError(name, "It is not like the first page, either.") from None
            reader.tell(f"{name} is not like the first page. For a table a template, use: pagegrain harvest")
        if self._details:
            home = reader.home_of(fetched.page)
            table = self._details.added_to(table, home, home)
        return table, fetched.page

    def _with_files(self, table: Table, page: Page) -> Table:
        if not self._downloads:
            return table
        return self._downloads.added_to(table, web_address(self._reader.base_url or page.url or ""))

    @cached_property
    def _downloads(self) -> Downloads | None:
        plan = self._plan
        if not plan.download:
            return None
        from pagegrain.crawl.downloads import Downloads

        visitor = self._reader.visitor
        return Downloads(
            visitor, plan.download, plan.download_to, plan.download_limit, self.losses, self.progress
        )

    @cached_property
    def _details(self) -> Details | None:
        if not self._plan.details_from:
            return None
        from pagegrain.api.wrapper import details_of
        from pagegrain.crawl.details.adding import Details
        from pagegrain.crawl.linked import LinkedPages

        linked = LinkedPages(self._reader, self._plan.details_from, self.losses, self.progress)
        return Details(linked, details_of(self._plan.wrapper))
