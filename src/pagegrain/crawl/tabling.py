"""A page's table, unless the page only stands in for the one that was asked for."""

from __future__ import annotations

import re
from collections.abc import Callable
from dataclasses import dataclass

from pagegrain.api.choice import Choice
from pagegrain.api.table import Table
from pagegrain.crawl.fetched import Fetched
from pagegrain.crawl.series import Series
from pagegrain.crawl.walls import WallError, plain_wall, possible_wall
from pagegrain.errors import InputError, NoRecordsError, PagegrainError, WrapperMismatchError
from pagegrain.records.finding import SURE
from pagegrain.sources.addresses import is_address
from pagegrain.sources.page import Page

_PASSWORD_FIELD = re.compile(rb"""type\s*=\s*["']?password""", re.IGNORECASE)


@dataclass
class Tabler:
    """Reads the pages of a series. A first list below `min_confidence` counts as none."""

    series: Series
    choice: Choice
    min_confidence: float = 0
    _has_log_in_box: bool = False  # on pages that have the list, so that it is no sign of a wall

    def __post_init__(self) -> None:
        if not 0 <= self.min_confidence <= 1:
            raise InputError(f"The least confidence is {self.min_confidence}. Give a number from 0 to 1.")

    def read(
        self, fetched: Fetched, again: Callable[[], Fetched], base_url: str | None
    ) -> tuple[Fetched, Table]:
        """A stored answer that is of no use is asked for `again`: the log-in may be right by now."""
        try:
            return fetched, self._table(fetched.page, base_url)
        except (WallError, NoRecordsError, WrapperMismatchError):
            if not fetched.is_stored:
                raise
        fetched = again()
        return fetched, self._table(fetched.page, base_url)

    def _table(self, page: Page, base_url: str | None) -> Table:
        is_first = self.series.wrapper is None
        try:
            table = self.series.read(page, base_url)
        except (NoRecordsError, WrapperMismatchError):
            if is_address(page.name):
                self._refuse_wall(page)
            raise
        if is_first:
            try:
                self._check_first(table, page)
            except PagegrainError:  # What it has learned would spoil the series for the pages after.
                self.series = Series(None, self.choice)
                raise
        if not table.rows:
            self._refuse_wall(page)
        elif is_address(page.name) and not self._has_log_in_box:
            content = page.content.encode() if isinstance(page.content, str) else page.content
            self._has_log_in_box = _PASSWORD_FIELD.search(content) is not None
        return table

    def _check_first(self, table: Table, page: Page) -> None:
        if not self.choice.names_list and not self.choice.request.example:
            if table.confidence < SURE:
                self._refuse_wall(page)
            elif is_address(page.name) and (wall := plain_wall(page)):
                raise wall.error(page.name)
        if table.confidence < self.min_confidence:
            advice = f"The best has a confidence of {table.confidence:.2f}, under {self.min_confidence:g}."
            raise NoRecordsError(page.name, advice)

    def _refuse_wall(self, page: Page) -> None:
        if not is_address(page.name):
            if wall := plain_wall(page):
                raise NoRecordsError(page.name, f"It looks like a {wall.kind}. Save the page itself.")
        elif wall := (plain_wall if self._has_log_in_box else possible_wall)(page):
            raise wall.error(page.name) from None
