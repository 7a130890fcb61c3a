"""A table in a SQLite database."""

import json
import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager, nullcontext, suppress
from pathlib import Path

from pagegrain.errors import InputError, OutputError
from pagegrain.files import replacing
from pagegrain.output.cells import Cell, Row, Rows, as_text, encodable, unused_name
from pagegrain.output.columnar import plan_columns
from pagegrain.output.text_formats import to_json

SECONDS_TO_WAIT_FOR_A_LOCK = 30
# The database is the user's, so a watch's version is in a table and not in `user_version`.
WATCHES = "_pagegrain_watches"
WATCH_VERSION = 1


def write_database(path: Path, table: str, columns: Sequence[str], rows: Rows) -> None:
    """Create or replace one table. The database's other tables stay as they are."""
    if not columns:
        raise OutputError(f"Could not write {path}: a SQLite table needs a column, and this one has none.")
    # A numeric column keeps as TEXT only what does not look like a number, so one with leftovers has no type.
    types = {
        column.name: "" if column.shares_source else {"integer": "INTEGER", "float": "REAL"}.get(column.kind)
        for column in plan_columns(columns, rows)
        if not column.listed
    }
    definitions = ", ".join(
        f"{quoted(name)} {'TEXT' if (kind := types.get(column)) is None else kind}"
        for column, name in zip(columns, distinct_in_any_case(columns), strict=True)
    )
    with transaction(path, table) as database:
        check_target(database, path, table, append=False)
        database.execute(f"DROP TABLE IF EXISTS {quoted(table)}")
        database.execute(f"CREATE TABLE {quoted(table)} ({definitions})")
        database.executemany(
            f"INSERT INTO {quoted(table)} VALUES ({', '.join('?' * len(columns))})",
            ([stored(row.get(name)) for name in columns] for row in rows),
        )


@contextmanager
def transaction(path: Path, table: str) -> Iterator[sqlite3.Connection]:
    """A database that changes only if the block ends without an error."""
    try:
        with (
            nullcontext(path) if path.is_file() else replacing(path) as file,
            closing(connect(file)) as database,
        ):
            database.execute("BEGIN IMMEDIATE")
            yield database
            database.execute("COMMIT")
    except sqlite3.Error as error:
        raise OutputError(
            f"Could not write the table {table!r} to {path}: {error}. "
            "Nothing was changed. Give another file or table name."
        ) from error


def connect(path: Path) -> sqlite3.Connection:
    return sqlite3.connect(path, timeout=SECONDS_TO_WAIT_FOR_A_LOCK, isolation_level=None)


def check_target(database: sqlite3.Connection, path: Path, table: str, *, append: bool) -> None:
    """Refuse to replace a watch, or to append to a table that is none."""
    if not columns_of(database, table) or is_watch(database, path, table) == append:
        return
    if append:
        raise OutputError(
            f"The table {table!r} in {path} was not written with --append, so it lacks the dates of its "
            "records. Give another file, or another table (--table)."
        )
    raise OutputError(
        f"The table {table!r} in {path} keeps the history of earlier runs, which would be lost. "
        "Add --append, or give another table (--table)."
    )


def is_watch(database: sqlite3.Connection, path: Path, table: str) -> bool:
    """Whether a table was made by appending. One of a newer version is refused."""
    if not columns_of(database, WATCHES) or "_last_seen" not in columns_of(database, table):
        return False
    found = database.execute(f"SELECT version FROM {WATCHES} WHERE name = ?", [encodable(table)]).fetchone()
    if found and found[0] != WATCH_VERSION:
        raise InputError(
            f"The table {table!r} in {path} is a watch of version {found[0]}, and this release reads version "
            f"{WATCH_VERSION}. Upgrade pagegrain."
        )
    return bool(found)


def columns_of(database: sqlite3.Connection, table: str) -> list[str]:
    """None if there is no such table."""
    return [name for _, name, *_ in database.execute(f"PRAGMA table_info({quoted(table)})")]


def rows_of(cursor: sqlite3.Cursor) -> tuple[list[str], list[Row]]:
    """The result of a query, with list cells as lists again."""
    columns = [name for name, *_ in cursor.description]
    rows = [dict(zip(columns, map(_cell, record), strict=True)) for record in cursor]
    for name in columns:
        lists = [(row, items) for row in rows if (items := _items(row[name])) is not None]
        # "[1]" and "[2]" alone are the marks of footnotes.
        if any(len(items) != 1 or isinstance(items[0], str) for _, items in lists):
            for row, items in lists:
                row[name] = items
    return columns, rows


def _cell(value: bytes | Cell) -> Cell:
    return value.hex() if isinstance(value, bytes) else value


def _items(cell: Cell) -> list[str] | None:
    if isinstance(cell, str) and cell.startswith("["):
        with suppress(ValueError, RecursionError):
            items: list[str] = json.loads(cell)
            if to_json(items) == cell and all(isinstance(item, str | int | float) for item in items):
                return items
    return None


def distinct_in_any_case(columns: Sequence[str]) -> list[str]:
    names: dict[str, str] = {}
    for column in columns:
        key = unused_name(column.lower(), names)
        names[key] = column + key.removeprefix(column.lower())
    return list(names.values())


def quoted(name: str) -> str:
    return '"' + encodable(name).replace("\0", "").replace('"', '""') + '"'


def stored(cell: Cell) -> str | int | float | None:
    if cell is None or isinstance(cell, int | float):
        return cell
    return to_json(cell) if isinstance(cell, list) else encodable(as_text(cell))
