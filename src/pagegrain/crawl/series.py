"""Reading page after page of one template into the same columns."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from pagegrain.api.choice import Choice
from pagegrain.api.table import Table, derived
from pagegrain.columns.naming.names import unique
from pagegrain.errors import PagegrainError
from pagegrain.sources.page import Page

if TYPE_CHECKING:
    from pagegrain.api.wrapper import Wrapper

SOURCE = "_source"
MOST_LESSONS = 8  # the pages that are kept to learn from


class Series:
    """With no wrapper given, it learns one from the first page, and widens it when a page has new fields."""

    def __init__(self, wrapper: Wrapper | None, choice: Choice) -> None:
        self._wrapper = wrapper
        self._choice = choice
        self._first: Table | None = None
        self._lessons: list[Page] = []
        self._names: dict[str, str] = {}  # of a widened wrapper's columns, as the earlier pages had them

    @property
    def wrapper(self) -> Wrapper | None:
        """The one for the next page: learned, healed or as given."""
        return self._wrapper or (self._first.wrapper if self._first is not None else None)

    def read(self, page: Page, base_url: str | None = None) -> Table:
        if (wrapper := self.wrapper) is None:
            self._first = self._choice.extract(page, base_url)
            self._lessons = [page]
            return self._first
        table = wrapper.apply(page, base_url)
        if table.healed:
            self._wrapper, self._lessons = table.wrapper, []
        elif (
            table.notes and 0 < len(self._lessons) < MOST_LESSONS and (wider := self._widened(wrapper, page))
        ):
            table = wider.apply(page, base_url)
        return table.rename(self._names) if self._names else table

    def _widened(self, wrapper: Wrapper, page: Page) -> Wrapper | None:
        """A wrapper with this page's fields too, unless it would read the earlier pages in another way."""
        try:
            wider = self._choice.learn(*self._lessons, page)
            before, after = (_cells(one, self._lessons) for one in (wrapper, wider))
        except PagegrainError:
            return None
        names = {}
        for old, cells in before.items():
            same = next((new for new in after if new not in names and after[new] == cells), None)
            if same is None:
                return None
            names[same] = self._names.get(old, old)
        if len(names) == len(after):
            return None
        new = [name for name in after if name not in names]
        names |= zip(new, unique([*names.values(), *new])[len(names) :], strict=True)
        self._wrapper, self._names = wider, names
        self._lessons.append(page)
        return wider


def with_source(table: Table, source: str, notes: Sequence[str] = ()) -> Table:
    return derived(table, [*table.columns, SOURCE], [row | {SOURCE: source} for row in table.rows], notes)


def _cells(wrapper: Wrapper, pages: list[Page]) -> dict[str, list[object]]:
    rows = [row for page in pages for row in wrapper.apply(page)]
    return {name: [row[name] for row in rows] for name in wrapper.columns}
