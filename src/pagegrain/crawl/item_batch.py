"""One row for each page of many sources."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice

from pagegrain.api.items import item_tables
from pagegrain.api.table import Table
from pagegrain.api.wrapper import Wrapper
from pagegrain.crawl.batch import Batch
from pagegrain.crawl.gathering import Gatherer
from pagegrain.crawl.losses import own_fault
from pagegrain.errors import InputError, PagegrainError
from pagegrain.output.terminal import counted
from pagegrain.sources.addresses import is_address
from pagegrain.sources.page import Page


class ItemBatch(Batch):
    _learned: Wrapper | None = None
    _interruption: BaseException | None = None

    @property
    def wrapper(self) -> Wrapper | None:
        return self._learned or self._plan.wrapper

    def tables(self, sources: Sequence[str]) -> Iterator[tuple[Table, None]]:
        plan = self._plan
        for table in item_tables(self._pages(sources), plan.choice, plan.wrapper, self._lose):
            self._learned = table.wrapper
            self.has_healed |= table.healed
            yield self._downloads.added_to(table, None) if self._downloads else table, None
        if self._interruption:
            raise self._interruption

    def _pages(self, sources: Sequence[str]) -> Iterator[Page]:
        """An interruption only ends it, so that the pages that wait to be learned from still give rows."""
        plan, base_url, count = self._plan, self._reader.base_url, 0
        gatherer = Gatherer(self._reader, self.losses, plan.match, plan.numbering)
        try:
            for count, page in enumerate(islice(gatherer.pages(sources), plan.max_pages), 1):
                if self.progress:
                    self.progress("Pages", count, plan.max_pages)
                yield replace(page, url=base_url) if base_url and not is_address(page.name) else page
        except (PagegrainError, KeyboardInterrupt) as interruption:
            self._interruption = interruption
            return
        if not count:
            unmatched = f" --match leaves out {counted(gatherer.passed_over, 'page')}." * bool(
                gatherer.passed_over
            )
            self._interruption = InputError(f"There is no page to read.{unmatched} Check the sources.")

    def _lose(self, page: Page, error: Exception) -> None:
        self.losses.add(error if isinstance(error, PagegrainError) else own_fault(page.name, error))
