"""The SQLite file that holds an index."""

from __future__ import annotations

import os
import sqlite3
import struct
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from shutil import copyfile, copyfileobj
from tempfile import TemporaryDirectory

import numpy as np

from pagegrain.browser.snapshot import Snapshot
from pagegrain.errors import InputError, OutputError
from pagegrain.similarity.arrays import Array
from pagegrain.similarity.look import Look, look_of
from pagegrain.similarity.pixels import Pictured, as_jpeg, first_screen
from pagegrain.similarity.signatures import WORDS, distances, picture_signature, signature
from pagegrain.sources.storage import Place

VERSION = 2
# A row for each signature would take longer to read than a page takes to draw. So they lie in chunks,
# each as one row a word, and that of the page with a given id has the place id - 1.
CHUNK = 4096

_APPLICATION = int.from_bytes(b"pgix")
_SECONDS_TO_WAIT = 60  # for another writer's page
_SCHEMA = (
    f"PRAGMA application_id = {_APPLICATION}",
    """CREATE TABLE pages (
        id INTEGER PRIMARY KEY, source TEXT NOT NULL UNIQUE, title TEXT NOT NULL,
        viewport_width INTEGER NOT NULL, viewport_height INTEGER NOT NULL,
        look BLOB NOT NULL, snapshot BLOB NOT NULL)""",
    "CREATE TABLE signatures (chunk INTEGER PRIMARY KEY, bits BLOB NOT NULL)",
)
# All that version 2 adds. A page that version 1 stored has no row here, and no thumbnail in its look.
_PICTURES = (
    "CREATE TABLE pictures (id INTEGER PRIMARY KEY, is_picture INTEGER NOT NULL, signature BLOB NOT NULL)",
    "CREATE INDEX picture_pages ON pictures (id) WHERE is_picture",
    f"PRAGMA user_version = {VERSION}",
)
_SMALL_SCREENSHOT = 30_000  # bytes
_QUALITY = 65


@dataclass(frozen=True, slots=True)
class Entry:
    """A page as it is stored. Workers make these, so the one writer has little to do."""

    source: str
    title: str
    viewport: tuple[int, int]
    look: bytes
    snapshot: bytes
    signature: bytes
    is_picture: bool
    picture_signature: bytes
    missing: tuple[str, ...] = ()

    @classmethod
    def of(cls, snapshot: Snapshot) -> Entry:
        look = look_of(snapshot)
        source, title = (
            text.encode(errors="backslashreplace").decode() for text in (snapshot.source, snapshot.title)
        )
        packed = look.to_bytes(), _lightened(snapshot)._to_bytes(), signature(look).tobytes()
        picture = look.pictured is Pictured.WHOLLY, picture_signature(look).tobytes()
        return cls(source, title, snapshot.viewport, *packed, *picture, snapshot.missing)


def _lightened(snapshot: Snapshot) -> Snapshot:
    """The screenshot is nine tenths of a snapshot, and no measure reads more of it than the first screen."""
    if len(screenshot := snapshot.screenshot) > _SMALL_SCREENSHOT:
        screenshot = min(screenshot, as_jpeg(first_screen(snapshot), _QUALITY), key=len)
    return replace(snapshot, screenshot=screenshot, strips=())


class IndexFile:
    def __init__(self, connection: sqlite3.Connection, name: str) -> None:
        self._connection = connection
        self._name = name

    def __len__(self) -> int:
        return int(self._connection.execute("SELECT count(*) FROM pages").fetchone()[0])

    def viewport(self) -> tuple[int, int] | None:
        """That of all its pages, or None if it has none yet."""
        rows = self._connection.execute(
            "SELECT viewport_width, viewport_height FROM pages LIMIT 1"
        ).fetchall()
        return next(((width, height) for width, height in rows), None)

    def check_viewport(self, viewport: tuple[int, int], source: str) -> None:
        if (own := self.viewport()) and own != viewport:
            raise InputError(
                f"The pages in {self._name} were drawn at {own[0]}x{own[1]}, and {source} at "
                f"{viewport[0]}x{viewport[1]}. Use the same viewport, or another index."
            )

    def store(self, entry: Entry) -> bool:
        """Add a page, or replace the one of its source, whole or not at all. Gives whether it is new."""
        execute = self._connection.execute
        with self._connection:
            execute("BEGIN IMMEDIATE")
            self.check_viewport(entry.viewport, entry.source)
            known = execute("SELECT id FROM pages WHERE source = ?", [entry.source]).fetchone()
            row = (known and known[0], entry.source, entry.title, *entry.viewport, entry.look, entry.snapshot)
            number = execute("INSERT OR REPLACE INTO pages VALUES (?, ?, ?, ?, ?, ?, ?)", row).lastrowid or 0
            picture = number, entry.is_picture, entry.picture_signature
            execute("INSERT OR REPLACE INTO pictures VALUES (?, ?, ?)", picture)
            chunk, place = divmod(number - 1, CHUNK)
            execute("INSERT OR IGNORE INTO signatures VALUES (?, zeroblob(?))", (chunk, 8 * WORDS * CHUNK))
            with self._connection.blobopen("signatures", "bits", chunk) as bits:
                for word in range(WORDS):
                    bits.seek(8 * (word * CHUNK + place))
                    bits.write(entry.signature[8 * word : 8 * word + 8])
        return known is None

    def nearest(self, query: Array, count: int) -> list[tuple[str, str, Look]]:
        """The source, title and look of the `count` pages whose signatures are nearest."""
        last = self._connection.execute("SELECT coalesce(max(id), 0) FROM pages").fetchone()[0]
        far = np.concatenate(
            [
                np.empty(0, np.uint16),
                *(
                    distances(np.frombuffer(bits, "<u8").reshape(WORDS, CHUNK), query)
                    for (bits,) in self._connection.execute("SELECT bits FROM signatures ORDER BY chunk")
                ),
            ]
        )[:last]
        return self._first(np.argsort(far, kind="stable") + 1, count)

    def nearest_in_pixels(
        self, query: Array, count: int, *, pictures_only: bool
    ) -> list[tuple[str, str, Look]]:
        """The same by picture signatures, among all pages or among those that are a picture."""
        if not self._has_pictures():
            return []
        where = "WHERE is_picture" if pictures_only else ""
        rows = self._connection.execute(f"SELECT id, signature FROM pictures {where}").fetchall()
        if any(not isinstance(bits, bytes) or len(bits) != 8 * WORDS for _, bits in rows):
            raise sqlite3.DatabaseError
        signatures = np.frombuffer(b"".join(bits for _, bits in rows), "<u8").reshape(-1, WORDS)
        order = np.argsort(distances(signatures.T, query), kind="stable")
        return self._first((rows[place][0] for place in order), count)

    def without_thumbnails(self) -> Iterator[tuple[str, str, Look]]:
        """The pages that version 1 stored, with their looks worked out anew."""
        where = "WHERE id NOT IN (SELECT id FROM pictures)" if self._has_pictures() else ""
        for source, title in self._connection.execute(f"SELECT source, title FROM pages {where}"):
            yield source, title, look_of(self.snapshot(source))

    def snapshot(self, source: str) -> Snapshot:
        return self.unpacker(source)()

    def unpacker(self, source: str) -> Callable[[], Snapshot]:
        """What gives a page's snapshot, even once the index is closed."""
        statement = "SELECT CAST(snapshot AS BLOB) FROM pages WHERE source = ?"
        row = self._connection.execute(statement, [source]).fetchone()
        return partial(Snapshot._from_bytes, row[0] if row else b"", f"What {self._name} holds of {source}")

    def _has_pictures(self) -> bool:
        return bool(self._connection.execute("PRAGMA user_version").fetchone()[0] > 1)

    def _first(self, ids: Iterable[int], count: int) -> list[tuple[str, str, Look]]:
        found: list[tuple[str, str, Look]] = []
        for number in ids:
            if len(found) == count:
                break
            # A page that was deleted leaves its signatures behind.
            rows = self._connection.execute(
                "SELECT source, title, CAST(look AS BLOB) FROM pages WHERE id = ?", [int(number)]
            )
            found += [(source, title, Look.from_bytes(look)) for source, title, look in rows]
        return found

    def looks(self) -> Iterator[tuple[str, Look]]:
        for source, look in self._connection.execute(
            "SELECT source, CAST(look AS BLOB) FROM pages ORDER BY id"
        ):
            stored = Look.from_bytes(look)
            yield source, stored if stored.thumbnail else look_of(self.snapshot(source))

    def _prepare(self, writing: bool) -> None:
        execute = self._connection.execute
        with self._connection:
            execute("BEGIN IMMEDIATE" if writing else "BEGIN")
            application, version = (
                execute(f"PRAGMA {name}").fetchone()[0] for name in ("application_id", "user_version")
            )
            if writing and not application and not execute("SELECT 1 FROM sqlite_master").fetchone():
                for statement in (*_SCHEMA, *_PICTURES):
                    execute(statement)
            elif application != _APPLICATION:
                raise InputError(f"{self._name} is not an index. {_advice(writing)}")
            elif version > VERSION:
                raise InputError(
                    f"{self._name} is an index of version {version}, and this pagegrain reads up to "
                    f"version {VERSION}. Upgrade pagegrain."
                )
            elif writing and version < VERSION:
                for statement in _PICTURES:
                    execute(statement)


def stored_viewport(path: str) -> tuple[int, int] | None:
    """The viewport of an index that is about to be written to."""
    if not Place(path).exists():
        return None
    with open_index(path, writing=not Place(path).remote) as file:
        return file.viewport()


def is_index(head: bytes) -> bool:
    return head.startswith(b"SQLite format 3\0")


@contextmanager
def open_index(path: str | os.PathLike[str], *, writing: bool = False) -> Iterator[IndexFile]:
    """Open an index, which `writing` may create."""
    place = Place(os.fspath(path))
    try:
        if not writing and not place.exists():
            raise InputError(f"There is no index {place}. {_advice(writing)}")
        with ExitStack() as stack:
            local = (
                stack.enter_context(_local_copy(place, writing)) if place.remote else Path(path).absolute()
            )
            connection = sqlite3.connect(local, timeout=_SECONDS_TO_WAIT, isolation_level=None)
            file = IndexFile(stack.enter_context(closing(connection)), str(place))
            file._prepare(writing)
            yield file
    except (sqlite3.OperationalError, OSError) as error:
        raise (OutputError if writing else InputError)(
            f"Could not use the index {place}: {error}. Check that it is a file in a folder that exists and "
            "has room, and that no other program holds it."
        ) from error
    except (sqlite3.DatabaseError, zlib.error, struct.error) as error:
        raise InputError(f"{place} is not an index, or is damaged. {_advice(writing)}") from error


@contextmanager
def _local_copy(place: Place, writing: bool) -> Iterator[Path]:
    """SQLite needs a file on this machine. A copy that was written to goes back whole, at the end."""
    with TemporaryDirectory(prefix="pagegrain-") as scratch:
        copy = Path(scratch, "index.db")
        if place.exists():
            with place.open() as stored, copy.open("wb") as file:
                copyfileobj(stored, file)
        yield copy
        if writing:
            with place.writing() as draft:
                copyfile(copy, draft)


def _advice(writing: bool) -> str:
    if writing:
        return "The index comes first: give a new file, as in: pagegrain index pages.db PAGE..."
    return "Make one with: pagegrain index pages.db PAGE..."
