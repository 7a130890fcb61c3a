"""The table that every extraction gives."""

from __future__ import annotations

import warnings
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any

from pagegrain.errors import InputError

if TYPE_CHECKING:
    import pandas
    import polars
    import pyarrow

    from pagegrain.api.wrapper import Wrapper


class Table:
    """Rows under named columns. A method that reshapes a table returns a new one.

    Every row has every column. A cell is a text, a list of texts, or None where the record lacks the
    field; after `typed` it can also be a number or a date.
    """

    __slots__ = ("_wrapper", "columns", "confidence", "healed", "notes", "rows")

    def __init__(
        self,
        columns: list[str],
        rows: list[dict[str, Any]],
        *,
        confidence: float = 1.0,
        notes: Sequence[str] = (),
        healed: bool = False,
        wrapper: Wrapper | Callable[[], Wrapper] | None = None,
    ) -> None:
        self.columns = columns
        self.rows = rows
        self.confidence = confidence  # from 0.5 up: "this is the page's main list"
        self.notes = tuple(notes)  # what the reader of the table should know, as sentences
        self.healed = healed  # whether the wrapper had to find its records anew
        self._wrapper = wrapper

    @property
    def wrapper(self) -> Wrapper | None:
        """What was learned from the page. Reshaping the table does not change it."""
        if callable(self._wrapper):
            self._wrapper = self._wrapper()
        return self._wrapper

    def select(self, *columns: str) -> Table:
        """Only these columns, in this order."""
        self._require(columns)
        return self._with_names([(name, name) for name in columns])

    def rename(self, names: Mapping[str, str]) -> Table:
        """The same columns, with new names for those in `names`, which maps old to new."""
        self._require(names)
        return self._with_names([(name, names.get(name, name)) for name in self.columns])

    def explode(self, column: str) -> Table:
        """A row for each item of the column's list cells. A record with no item keeps its row."""
        self._require([column])
        rows = [
            {**row, column: item}
            for row in self.rows
            for item in ((row[column] or [None]) if isinstance(row[column], list) else [row[column]])
        ]
        return derived(self, list(self.columns), rows)

    def typed(
        self, *, decimal: str | None = None, date_order: str | None = None, units: bool = False
    ) -> Table:
        """Prices, numbers and dates as values. What is ambiguous or does not convert stays, with a note.

        `decimal` ("." or ",") and `date_order` ("dmy", "mdy" or "ymd") settle what a column leaves open.
        With `units`, so are "89 m²", "$1.2M", "213 reviews" and "Filed May 9, 2026".
        """
        from pagegrain.values.conversion import plan_conversion

        plan = plan_conversion(self.columns, self.rows, decimal=decimal, date_order=date_order, units=units)
        notes = [note for notes in plan.notes.values() for note in notes]
        return derived(self, list(plan.sources), [plan.apply(row) for row in self.rows], notes)

    def diff(
        self,
        new: Table | str | PathLike[str],
        *,
        key: str | Sequence[str] = (),
        ignore: str | Sequence[str] = (),
    ) -> Table:
        """The rows that are new, gone or changed in a later table, or in a file of one, as `_change` says.

        `key` names the columns that identify a record; without it, they are found. A change in the columns
        of `ignore` does not count.
        """
        from pagegrain.output.watching.differences import differences

        later = new if isinstance(new, Table) else Table.load(new)
        columns, rows, notes = differences(
            (self.columns, self.rows), (later.columns, later.rows), key=_names(key), ignore=_names(ignore)
        )
        return Table(columns, rows, notes=notes)

    @classmethod
    def load(cls, path: str | PathLike[str], *, format: str | None = None, table: str | None = None) -> Table:
        """Read a file in any format that `save` writes. `table` names the table in SQLite."""
        from pagegrain.output.readers import read_table

        return cls(*read_table(Path(path), format, table))

    def save(
        self,
        path: str | PathLike[str],
        *,
        format: str | None = None,
        delimiter: str | None = None,
        bom: bool = False,
        guard_formulas: bool = True,
        table: str | None = None,
        append: bool = False,
        key: str | Sequence[str] = (),
    ) -> None:
        """Write a file in the format of its suffix: csv, tsv, json, jsonl, md, xlsx, parquet or sqlite.

        `delimiter`, `bom` and `guard_formulas` are for CSV and TSV. `table` names the table in SQLite.
        With `append`, that table keeps each record once, by `key` if given, with its earlier values.
        """
        from pagegrain.output.formats import Format, format_named_by

        name = format or format_named_by(Path(path))
        chosen = Format(name, delimiter, bom, guard_formulas, table, append, _names(key))
        for note in chosen.save(Path(path), self.columns, self.rows):
            warnings.warn(note, stacklevel=2)

    def to_pandas(self) -> pandas.DataFrame:
        """The table as a pandas DataFrame."""
        from pagegrain.output import columnar, formats

        formats.require("pandas", job="to_pandas()", extra="pandas")
        return columnar.pandas_frame(columnar.plan_columns(self.columns, self.rows), self.rows)

    def to_polars(self) -> polars.DataFrame:
        """The table as a Polars DataFrame."""
        from pagegrain.output import columnar, formats

        formats.require("polars", job="to_polars()", extra="polars")
        return columnar.polars_frame(columnar.plan_columns(self.columns, self.rows), self.rows)

    def to_arrow(self) -> pyarrow.Table:
        """The table as an Arrow table."""
        from pagegrain.output import columnar, formats

        formats.require("pyarrow", job="to_arrow()", extra="parquet")
        return columnar.arrow_table(columnar.plan_columns(self.columns, self.rows), self.rows)

    def __len__(self) -> int:
        return len(self.rows)

    def __iter__(self) -> Iterator[dict[str, Any]]:
        return iter(self.rows)

    def __repr__(self) -> str:
        return f"<Table rows={len(self.rows)} columns={self.columns} confidence={self.confidence:.2f}>"

    def _repr_html_(self) -> str:
        from pagegrain.output.drawing import notebook_html

        return notebook_html(self.columns, self.rows, self.notes)

    def __getstate__(self) -> object:
        self._wrapper = self.wrapper  # The function that makes it holds the parsed page.
        return super().__getstate__()

    def _require(self, names: Iterable[str]) -> None:
        for name in names:
            if name not in self.columns:
                raise InputError(f"There is no column {name!r}. The columns are: {', '.join(self.columns)}.")

    def _with_names(self, pairs: list[tuple[str, str]]) -> Table:
        columns = [new for _, new in pairs]
        for name in columns:
            if columns.count(name) > 1:
                raise InputError(f"Two columns would be called {name!r}. Give each a name of its own.")
        return derived(self, columns, [{new: row[old] for old, new in pairs} for row in self.rows])


def _names(names: str | Sequence[str]) -> tuple[str, ...]:
    return (names,) if isinstance(names, str) else tuple(names)


def derived(table: Table, columns: list[str], rows: list[dict[str, Any]], notes: Sequence[str] = ()) -> Table:
    """Other columns and rows, and more notes, with all else that is known of the table."""
    return Table(
        columns,
        rows,
        confidence=table.confidence,
        notes=(*table.notes, *notes),
        healed=table.healed,
        wrapper=table._wrapper,
    )
