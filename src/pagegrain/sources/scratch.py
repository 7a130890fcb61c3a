"""Keys that may be too many for memory."""

import sqlite3
from collections.abc import Iterator
from typing import Self

_KILOBYTES_IN_MEMORY = 256


class ScratchMap:
    """Bytes by key, in a temporary file that SQLite removes, however the process ends."""

    def __init__(self) -> None:
        self._database = sqlite3.connect("", check_same_thread=False, isolation_level=None)
        self._database.executescript(
            f"PRAGMA cache_size = -{_KILOBYTES_IN_MEMORY}; PRAGMA journal_mode = OFF;"
            "CREATE TABLE map (key BLOB PRIMARY KEY, value BLOB) WITHOUT ROWID;"
        )

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._database.close()

    def get(self, key: bytes) -> bytes | None:
        row = self._database.execute("SELECT value FROM map WHERE key = ?", [key]).fetchone()
        return row[0] if row else None

    def put(self, key: bytes, value: bytes = b"") -> None:
        self._database.execute("REPLACE INTO map VALUES (?, ?)", [key, value])

    def values(self) -> Iterator[bytes]:
        """In the order of their keys."""
        return (value for (value,) in self._database.execute("SELECT value FROM map ORDER BY key"))
