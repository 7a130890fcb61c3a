"""A table in a SQLite database."""

import sqlite3
from collections.abc import Sequence
from contextlib import closing
from pathlib import Path

from pagegrain.errors import OutputError
from pagegrain.files import replacing
from pagegrain.output.cells import Cell, Rows, as_text, encodable, unused_name
from pagegrain.output.columnar import plan_columns
from pagegrain.output.text_formats import to_json

SECONDS_TO_WAIT_FOR_A_LOCK = 30


def write_database(path: Path, table: str, columns: Sequence[str], rows: Rows) -> None:
    """Create or replace one table. The database's other tables stay as they are."""
    if not columns:
        raise OutputError(f"Could not write {path}: a SQLite table needs a column, and this one has none.")
    try:
        if path.is_file():
            _replace_table(path, table, columns, rows)
        else:
            with replacing(path) as draft:
                _replace_table(draft, table, columns, rows)
    except sqlite3.Error as error:
        raise OutputError(
            f"Could not write the table {table!r} to {path}: {error}. "
            "Nothing was changed. Give another file or table name."
        ) from error


def _replace_table(path: Path, table: str, columns: Sequence[str], rows: Rows) -> None:
    # A numeric column keeps as TEXT only what does not look like a number, so one with leftovers has no type.
    types = {
        column.name: "" if column.shares_source else {"integer": "INTEGER", "float": "REAL"}.get(column.kind)
        for column in plan_columns(columns, rows)
        if not column.listed
    }
    definitions = ", ".join(
        f"{_quoted(name)} {'TEXT' if (kind := types.get(column)) is None else kind}"
        for column, name in zip(columns, _distinct_in_any_case(columns), strict=True)
    )
    connection = sqlite3.connect(path, timeout=SECONDS_TO_WAIT_FOR_A_LOCK, isolation_level=None)
    with closing(connection) as database:
        database.execute("BEGIN IMMEDIATE")
        database.execute(f"DROP TABLE IF EXISTS {_quoted(table)}")
        database.execute(f"CREATE TABLE {_quoted(table)} ({definitions})")
        database.executemany(
            f"INSERT INTO {_quoted(table)} VALUES ({', '.join('?' * len(columns))})",
            ([_stored(row.get(name)) for name in columns] for row in rows),
        )
        database.execute("COMMIT")


def _distinct_in_any_case(columns: Sequence[str]) -> list[str]:
    names: dict[str, str] = {}
    for column in columns:
        key = unused_name(column.lower(), names)
        names[key] = column + key.removeprefix(column.lower())
    return list(names.values())


def _quoted(name: str) -> str:
    return '"' + encodable(name).replace("\0", "").replace('"', '""') + '"'


def _stored(cell: Cell) -> str | int | float | None:
    if cell is None or isinstance(cell, int | float):
        return cell
    return to_json(cell) if isinstance(cell, list) else encodable(as_text(cell))
