"""Rows as columns of one type each, for Arrow, Parquet, pandas and Polars."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import UTC, date, datetime, time
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, Literal, TypeAlias

from pagegrain.output.cells import Cell, Rows, Value, as_text, encodable, unused_name, values_of

if TYPE_CHECKING:
    import pandas
    import polars
    import pyarrow

# A "moment" is a date and time with a zone; a "clock" is one without.
Kind: TypeAlias = Literal["text", "integer", "float", "date", "clock", "moment"]

ROWS_A_GROUP = 10_000


@dataclass(frozen=True, slots=True)
class Column:
    """One column of one type. Text left among typed values gets a column of its own."""

    name: str
    source: str  # the column of the rows that it is read from
    kind: Kind
    listed: bool
    shares_source: bool = False

    def read(self, rows: Rows) -> Iterator[Cell]:
        for row in rows:
            values = values_of(row.get(self.source))
            if self.shares_source:
                values = [value for value in values if isinstance(value, str) == (self.kind == "text")]
            values = [_as_kind(value, self.kind) for value in values]
            yield (values if self.listed else values[0]) if values else None


def plan_columns(names: Sequence[str], rows: Rows) -> list[Column]:
    """The narrowest type that holds each column."""
    kinds: dict[str, set[Kind]] = {name: set() for name in names}
    listed = set()
    for row in rows:
        for name in names:
            cell = row.get(name)
            kinds[name].update(map(_kind_of, values_of(cell)))
            if isinstance(cell, list):
                listed.add(name)

    columns = []
    for name in names:
        kind = _widest(kinds[name] - {"text"})
        split = kind != "text" and "text" in kinds[name]
        columns.append(Column(name, name, kind, name in listed, split))
        if split:
            columns.append(Column(unused_name(f"{name}_text", names), name, "text", name in listed, split))
    return columns


def _kind_of(value: Value) -> Kind:
    if isinstance(value, str):
        return "text"
    if isinstance(value, datetime):
        return "moment" if value.tzinfo else "clock"
    if isinstance(value, date):
        return "date"
    return "integer" if isinstance(value, int) else "float"


def _widest(kinds: set[Kind]) -> Kind:
    if kinds == {"integer", "float"}:
        return "float"
    if kinds == {"date", "clock"}:
        return "clock"
    return next(iter(kinds)) if len(kinds) == 1 else "text"


def _as_kind(value: Value, kind: Kind) -> Value:
    if kind == "text":
        return encodable(as_text(value))
    if isinstance(value, datetime):
        return value.astimezone(UTC) if kind == "moment" else value
    if isinstance(value, date):
        return datetime.combine(value, time()) if kind == "clock" else value
    return float(value) if kind == "float" else value


def arrow_table(columns: Sequence[Column], rows: Rows) -> "pyarrow.Table":
    import pyarrow as pa

    types = {
        "text": pa.string(),
        "integer": pa.int64(),
        "float": pa.float64(),
        "date": pa.date32(),
        "clock": pa.timestamp("us"),
        "moment": pa.timestamp("us", "UTC"),
    }
    arrays = {}
    for column in columns:
        kind = types[column.kind]
        arrays[column.name] = pa.array(list(column.read(rows)), pa.list_(kind) if column.listed else kind)
    return pa.table(arrays)


def polars_frame(columns: Sequence[Column], rows: Rows) -> "polars.DataFrame":
    import polars as pl

    types: dict[Kind, pl.DataType] = {
        "text": pl.String(),
        "integer": pl.Int64(),
        "float": pl.Float64(),
        "date": pl.Date(),
        "clock": pl.Datetime("us"),
        "moment": pl.Datetime("us", "UTC"),
    }
    return pl.DataFrame(
        {column.name: list(column.read(rows)) for column in columns},
        {c.name: pl.List(types[c.kind]) if c.listed else types[c.kind] for c in columns},
    )


def pandas_frame(columns: Sequence[Column], rows: Rows) -> "pandas.DataFrame":
    import pandas as pd

    types = {
        "text": "str",
        "integer": "Int64",
        "float": "float64",
        "date": "datetime64[us]",
        "clock": "datetime64[us]",
        "moment": "datetime64[us, UTC]",
    }
    return pd.DataFrame(
        {c.name: pd.Series(list(c.read(rows)), dtype=object if c.listed else types[c.kind]) for c in columns}
    )


def write_parquet(path: Path, names: Sequence[str], rows: Rows) -> None:
    from pyarrow.parquet import ParquetWriter

    columns = plan_columns(names, rows)
    remaining = iter(rows)
    with path.open("wb") as file, ParquetWriter(file, arrow_table(columns, []).schema) as writer:
        while group := list(islice(remaining, ROWS_A_GROUP)):
            writer.write_table(arrow_table(columns, group))
