"""A watch: a SQLite table that keeps each record once, with when it was seen and its earlier values."""

import json
import sqlite3
from collections.abc import Sequence
from dataclasses import replace
from datetime import UTC, datetime
from pathlib import Path

from pagegrain.errors import InputError, OutputError
from pagegrain.output.cells import Row, Rows, encodable
from pagegrain.output.database import (
    WATCH_VERSION,
    WATCHES,
    check_target,
    columns_of,
    distinct_in_any_case,
    quoted,
    rows_of,
    stored,
    transaction,
)
from pagegrain.output.watching.pairing import Pairing, pair_rows

OWN_COLUMNS = ("_id", "_first_seen", "_last_seen")


def append_records(
    path: Path, table: str, columns: Sequence[str], rows: Rows, key: Sequence[str], *, is_whole: bool = True
) -> Pairing:
    """Add a run's rows to a watch, or start one. A key that is given is kept for the later runs.

    A run that is not whole may have missed a record's own page, so its empty cells replace no value.
    """
    with transaction(path, table) as database:
        check_target(database, path, table, append=True)
        if not columns_of(database, table):
            _create(database, table)
        names = _with_columns(database, table, columns)
        new: list[Row] = [{names[name]: row.get(name) for name in columns} for row in rows]
        _, old = rows_of(database.execute(f"SELECT * FROM {quoted(table)} ORDER BY _last_seen DESC, _id"))
        # A column that no record has had yet would make every record look changed.
        compared = [name for name in names.values() if not old or any(row[name] is not None for row in old)]
        if old and new and not set(compared) - {"_source"}:
            raise OutputError(
                f"The rows have no column in common with the table {table!r} in {path}. Nothing was changed. "
                "Extract every run with one wrapper (--wrapper), or give another table (--table)."
            )
        pairing = pair_rows(
            compared, old, new, _key(database, table, [names.get(name, name) for name in key])
        )

        if not is_whole:
            pairing = _without_emptied_cells(pairing, old, new)
        now = _now(str(old[0]["_last_seen"]) if old else "")
        listed = [quoted(name) for name in (*names.values(), "_last_seen")]
        database.executemany(
            f"INSERT INTO {_history(table)} VALUES (?, ?, ?, ?, ?)",
            (
                (old[before]["_id"], name, stored(old[before][name]), stored(new[place][name]), now)
                for place, (before, changed) in sorted(pairing.kept.items())
                for name in changed
            ),
        )
        database.executemany(
            f"UPDATE {quoted(table)} SET {', '.join(f'{name} = ?' for name in listed)} WHERE _id = ?",
            (
                (*map(stored, new[place].values()), now, old[before]["_id"])
                for place, (before, _) in pairing.kept.items()
            ),
        )
        database.executemany(
            f"INSERT INTO {quoted(table)} ({', '.join(listed)}, _first_seen) VALUES ({'?, ' * len(listed)}?)",
            ((*map(stored, new[place].values()), now, now) for place in pairing.new),
        )
    return pairing


def last_run(database: sqlite3.Connection, table: str) -> tuple[list[str], list[Row]]:
    """The records of a watch that its last run saw, as a plain table."""
    names = [quoted(name) for name in columns_of(database, table) if name not in OWN_COLUMNS]
    if not names:
        return [], []
    latest = f"_last_seen = (SELECT max(_last_seen) FROM {quoted(table)})"
    return rows_of(database.execute(f"SELECT {', '.join(names)} FROM {quoted(table)} WHERE {latest}"))


def _without_emptied_cells(pairing: Pairing, old: list[Row], new: list[Row]) -> Pairing:
    """Give the new rows' empty cells their old values, and count those as no change."""
    kept = {}
    for place, (before, changed) in pairing.kept.items():
        row = new[place]
        kept[place] = before, [name for name in changed if row[name] is not None]
        row.update({name: old[before][name] for name, cell in row.items() if cell is None})
    return replace(pairing, kept=kept)


def _history(table: str) -> str:
    return quoted(f"{table}_history")


def _create(database: sqlite3.Connection, table: str) -> None:
    database.execute(
        f"CREATE TABLE IF NOT EXISTS {WATCHES} "
        "(name TEXT PRIMARY KEY COLLATE NOCASE, version INTEGER NOT NULL, key TEXT NOT NULL)"
    )
    database.execute(
        f"INSERT OR REPLACE INTO {WATCHES} VALUES (?, ?, '[]')", (encodable(table), WATCH_VERSION)
    )
    database.execute(
        f"CREATE TABLE {quoted(table)} "
        "(_id INTEGER PRIMARY KEY, _first_seen TEXT NOT NULL, _last_seen TEXT NOT NULL)"
    )
    database.execute(
        f"CREATE TABLE {_history(table)} (_id INTEGER NOT NULL REFERENCES {quoted(table)}, "
        "field TEXT NOT NULL, old, new, seen TEXT NOT NULL)"
    )


def _with_columns(database: sqlite3.Connection, table: str, columns: Sequence[str]) -> dict[str, str]:
    """Add the columns that the table lacks, and give each one's name there."""
    present = {name.lower(): name for name in columns_of(database, table)}
    writable = [encodable(name).replace("\0", "") for name in columns]
    names = {}
    for column, name in zip(columns, distinct_in_any_case([*OWN_COLUMNS, *writable])[3:], strict=True):
        if name.lower() not in present:
            # With no type, each value stays what it is: a later run may bring text to a column of numbers.
            database.execute(f"ALTER TABLE {quoted(table)} ADD COLUMN {quoted(name)}")
        names[column] = present.get(name.lower(), name)
    return names


def _key(database: sqlite3.Connection, table: str, given: list[str]) -> list[str]:
    if given:
        database.execute(
            f"UPDATE {WATCHES} SET key = ? WHERE name = ?", (json.dumps(given), encodable(table))
        )
    (text,) = database.execute(f"SELECT key FROM {WATCHES} WHERE name = ?", [encodable(table)]).fetchone()
    try:
        return [str(name) for name in json.loads(text)]
    except (ValueError, TypeError) as error:
        raise InputError(
            f"The stored key of the table {table!r} is damaged. Name it again (--key)."
        ) from error


def _now(last: str) -> str:
    """The run's time. The latest run is found by it, so it never goes back, even if the clock does."""
    return max(datetime.now(UTC).isoformat(timespec="microseconds"), last)
