"""The wrapper that users hold."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import replace
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING

from pagegrain.api.table import Table
from pagegrain.errors import InputError
from pagegrain.files import replacing
from pagegrain.sources.loading import load
from pagegrain.sources.page import PageLike
from pagegrain.wrappers.file import from_text, to_text
from pagegrain.wrappers.rules import Rules

if TYPE_CHECKING:
    from pagegrain.wrappers.export.exporting import Selectors


class Wrapper:
    """What was learned of a template. It comes from `learn`, `Table.wrapper` or `Wrapper.load`."""

    __slots__ = ("_details", "_rules")

    def __init__(self, rules: Rules, details: Rules | None = None) -> None:
        self._rules = rules
        self._details = details  # for the pages that its records link to

    @classmethod
    def load(cls, path: str | PathLike[str]) -> Wrapper:
        """Read a wrapper file. A broken or newer one raises InputError, which names the place."""
        try:
            text = Path(path).read_bytes()
        except OSError as error:
            raise InputError(
                f"Could not read {path}: {error.strerror}. "
                f"A wrapper is made with: pagegrain learn PAGE -o {path}"
            ) from None
        return cls(*from_text(text, str(path)))

    @classmethod
    def from_json(cls, text: str | bytes) -> Wrapper:
        """The wrapper that `to_json` gave this text for."""
        return cls(*from_text(text, "The text"))

    def save(self, path: str | PathLike[str]) -> None:
        """Write the wrapper as a JSON file."""
        with replacing(Path(path)) as scratch:
            scratch.write_text(self.to_json(), "utf-8", newline="\n")

    def to_json(self) -> str:
        """The text of the wrapper's file."""
        return to_text(self._rules, self._details)

    @property
    def columns(self) -> list[str]:
        """The names of the columns of every table that it gives."""
        return [column.name for column in self._rules.schema.columns]

    def select(self, *columns: str) -> Wrapper:
        """A wrapper that gives only these columns, in this order."""
        return self._with_names(zip(columns, Table(self.columns, []).select(*columns).columns, strict=True))

    def rename(self, names: Mapping[str, str]) -> Wrapper:
        """A wrapper with new names for the columns in `names`, which maps old to new."""
        return self._with_names(zip(self.columns, Table(self.columns, []).rename(names).columns, strict=True))

    def _with_names(self, pairs: Iterable[tuple[str, str]]) -> Wrapper:
        by_name = {column.name: column for column in self._rules.schema.columns}
        schema = self._rules.schema.with_columns([by_name[old].named(new) for old, new in pairs])
        return Wrapper(replace(self._rules, schema=schema), self._details)  # type: ignore[type-var]

    def apply(self, page: PageLike, base_url: str | None = None, *, encoding: str | None = None) -> Table:
        """The records of another page of the template. A page of another raises WrapperMismatchError.

        If the markup has changed, the table's `healed` is true and its `wrapper` is the healed one.
        """
        outcome = self._rules.apply(load(page, encoding=encoding), base_url)
        healed = outcome.rules is not self._rules
        wrapper = Wrapper(outcome.rules) if healed else self
        return Table(self.columns, outcome.rows, notes=outcome.notes, healed=healed, wrapper=wrapper)

    def selectors(
        self, page: PageLike | None = None, *, css: bool = False, encoding: str | None = None
    ) -> Selectors:
        """XPath selectors, or CSS ones, that give the same rows in parsel or lxml.

        With a page of the template, each is checked against it, and more columns get one.
        """
        from pagegrain.wrappers.export.exporting import export

        return export(self._rules, None if page is None else load(page, encoding=encoding), css)

    def __repr__(self) -> str:
        return f"<Wrapper columns={self.columns}>"

    def __reduce__(self) -> tuple[object, ...]:
        return Wrapper.from_json, (self.to_json(),)


def details_of(wrapper: Wrapper | None) -> Wrapper | None:
    return Wrapper(wrapper._details) if wrapper and wrapper._details else None


def with_details(wrapper: Wrapper, details: Wrapper | None) -> Wrapper:
    return Wrapper(wrapper._rules, details._rules) if details else wrapper
