"""Typing, exploding and picking the columns of a table that comes a page at a time."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, islice

from pagegrain.api.table import Table
from pagegrain.cli.stopping import Failures
from pagegrain.output.terminal import say


@dataclass(frozen=True, slots=True)
class Shape:
    picks: Sequence[tuple[str, str]] = ()  # each chosen column's own name, and the name to give it
    explode: Sequence[str] = ()
    typed: bool = False
    decimal: str | None = None
    date_order: str | None = None
    units: bool = False

    def apply(self, tables: Iterator[Table], failures: Failures) -> Iterator[Table]:
        if self.typed:
            tables = self._typed(tables, failures)
        if named := [*self.explode, *(own for own, _ in self.picks)]:
            tables = _with_columns(tables, named, failures)
        for table in tables:
            for name in self.explode:
                table = table.explode(name)
            if self.picks:
                table = table.select(*(own for own, _ in self.picks)).rename(dict(self.picks))
            yield table

    def _typed(self, pages: Iterator[Table], failures: Failures) -> Iterator[Table]:
        """The whole column decides how its values are read, so no page can go ahead of the others."""
        from pagegrain.output.spool import ROWS_A_BATCH, spooling
        from pagegrain.values.conversion import plan_conversion

        with spooling() as spool:
            with failures.noting_interruption():
                for page in pages:
                    for name in self.explode:  # first, so that each price in a list keeps its own currency
                        page = page.explode(name) if name in page.columns else page
                    spool.add(page.columns, page.rows)
            if not spool.columns:
                return
            plan = failures.despite_one_interruption(
                lambda: plan_conversion(
                    spool.columns, spool, decimal=self.decimal, date_order=self.date_order, units=self.units
                )
            )
            for name, notes in plan.notes.items():
                if not self.picks or name in dict(self.picks):
                    for note in notes:
                        say(note)
            columns = list(plan.sources)
            if not failures:  # Every page is in, so a column that is missing now is an error.
                Table(columns, []).select(*dict.fromkeys([*self.explode, *dict(self.picks)]))
            rows = map(plan.apply, spool)
            yield Table(columns, list(islice(rows, ROWS_A_BATCH)))
            while batch := list(islice(rows, ROWS_A_BATCH)):
                yield Table(columns, batch)


def _with_columns(tables: Iterator[Table], names: list[str], failures: Failures) -> Iterator[Table]:
    """Give every page the named columns. Only where there is one page is a missing one an error."""
    head = list(islice(tables, 1))
    if not head:
        return
    if missing := [name for name in names if name not in head[0].columns]:
        head += islice(tables, 1)
        if len(head) == 1 and not failures:
            yield head[0]
            return
        say(
            f"The first page has no column {', '.join(map(repr, missing))}: it stays empty unless a later "
            f"page has it. The columns so far are: {', '.join(head[0].columns)}."
        )
    for table in chain(head, tables):
        columns = list(dict.fromkeys([*table.columns, *names]))
        yield Table(columns, [{name: row.get(name) for name in columns} for row in table])
