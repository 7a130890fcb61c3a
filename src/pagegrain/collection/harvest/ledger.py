"""What a run knows of every file, page and group. It is on disk, in a database that dies with the run."""

import json
import re
import sqlite3
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple
from zlib import crc32

from pagegrain.collection.harvest.learning import WITNESSES, WRAPPERS_TRIED
from pagegrain.collection.harvest.marks import kinship
from pagegrain.collection.harvest.tasks import (
    STATUSES,
    Applied,
    Assignment,
    Candidate,
    Lesson,
    Piece,
    Sample,
    Sighting,
    Status,
)
from pagegrain.collection.harvest.templates import Templates
from pagegrain.output.cells import Row, encodable
from pagegrain.sources.crawls import Part

SAMPLES_OF_ONE_SHAPE = 6
WRAPPERS_FOR_NO_LIST = 3
ROUNDS_FOR_NO_LIST = 2
MANIFEST_COLUMNS = ("source", "status", "group", "rows", "reason", "archive", "offset")

# A page is "waiting" while it has a list that no wrapper has read.
_SCHEMA = """
CREATE TABLE files (id INTEGER PRIMARY KEY, address BLOB UNIQUE, rank BLOB, part TEXT, is_archive INTEGER);
CREATE TABLE parts (file INTEGER, part TEXT, captures INTEGER);
CREATE INDEX parts_of_a_file ON parts (file);
CREATE TABLE sightings (page INTEGER PRIMARY KEY, part TEXT, source TEXT, fingerprint TEXT, marks TEXT);
CREATE TABLE pages (
    id INTEGER PRIMARY KEY, status TEXT, reason TEXT, template INTEGER, columns TEXT, lot INTEGER,
    confidence REAL, sampled INTEGER DEFAULT 0, taught INTEGER, "group" INTEGER, rows INTEGER DEFAULT 0,
    doubted INTEGER
);
CREATE TABLE groups (
    id INTEGER PRIMARY KEY, template INTEGER, round INTEGER, wrapper TEXT, columns TEXT, furniture INTEGER,
    name TEXT, keeps_doubted INTEGER
);
CREATE INDEX groups_of_a_round ON groups (round, template);
CREATE TABLE pieces ("group" INTEGER, address TEXT, start INTEGER, length INTEGER);
CREATE INDEX pieces_of_a_group ON pieces ("group");
"""


class Tally(NamedTuple):
    group: int
    pages: int
    rows: int
    first_source: str


class Ledger:
    def __init__(self) -> None:
        self._database = sqlite3.connect("")
        self._database.executescript(_SCHEMA)
        self._run = self._database.execute
        self._templates = Templates(self._database)
        self._round = 0

    def close(self) -> None:
        self._database.close()

    def add_files(self, files: Iterable[Part], source_number: int) -> None:
        """Files are read source by source, page-2 before page-10, and once however often they are named."""
        for file in files:
            rank = re.sub(r"[0-9]+", lambda digits: digits[0].zfill(20), f"{source_number} {file.name}")
            self._run(
                "INSERT OR IGNORE INTO files VALUES (NULL, ?, ?, ?, ?)",
                (_raw(file.address), _raw(rank), json.dumps(file), file.start is not None),
            )

    def count_files(self) -> int:
        return self._number("SELECT count(*) FROM files")

    def archives(self) -> list[tuple[int, Part]]:
        found = self._run("SELECT id, part FROM files WHERE is_archive ORDER BY rank")
        return [(file, _part(part)) for file, part in found]

    def add_parts(self, file: int, parts: Iterable[tuple[Part, int]]) -> None:
        rows = ((file, json.dumps(part), captures) for part, captures in parts)
        self._database.executemany("INSERT INTO parts VALUES (?, ?, ?)", rows)

    def count_captures(self) -> int:
        files = self._number("SELECT count(*) FROM files WHERE NOT is_archive")
        return files + self._number("SELECT total(captures) FROM parts")

    def parts(self) -> Iterator[tuple[Part, int]]:
        """All that is to be read, in order, each with its number of captures."""
        found = self._run(
            "SELECT coalesce(parts.part, files.part), coalesce(captures, 1) "
            "FROM files LEFT JOIN parts ON file = files.id ORDER BY rank, files.id, parts.rowid"
        )
        return ((_part(part), captures) for part, captures in found)

    def add_sightings(self, sightings: list[Sighting]) -> None:
        for seen in sightings:
            source, listed = encodable(seen["source"]), bool(seen["columns"])
            page = self._run(
                "INSERT INTO pages (status, reason, template, columns, confidence, lot) "
                "VALUES (?, ?, ?, ?, ?, ?)",
                (
                    "waiting" if listed else seen["status"],
                    encodable(seen["reason"]),
                    self._templates.place(seen["fingerprint"]) if listed else None,
                    json.dumps(seen["columns"]),
                    seen["confidence"],
                    crc32(source.encode()),  # Samples are drawn by lot, to come from all over the crawl.
                ),
            ).lastrowid
            unplaced = json.dumps(seen["fingerprint"]) if seen["fingerprint"] and not listed else None
            self._run(
                "INSERT INTO sightings VALUES (?, ?, ?, ?, ?)",
                (page, json.dumps(seen["part"]), source, unplaced, json.dumps(seen["marks"])),
            )

    def place_listless_pages(self) -> None:
        """They found no template of their own, so they wait until those of the list pages are all known."""
        unplaced = self._run("SELECT page, fingerprint FROM sightings WHERE fingerprint NOT NULL")
        for page, fingerprint in unplaced:
            if template := self._templates.find(json.loads(fingerprint)):
                self._run("UPDATE pages SET template = ? WHERE id = ?", (template, page))
        self._run("CREATE INDEX pages_of_a_template ON pages (template, columns, lot)")

    def start_round(self) -> list[int]:
        """The templates that have pages waiting. A sample that its own wrapper could not read is given up."""
        self._round += 1
        self._run(
            "UPDATE pages SET status = 'error', reason = 'It has a list, but no wrapper could be learned for "
            "it. Try: pagegrain extract' WHERE status = 'waiting' AND sampled"
        )
        waiting = self._run("SELECT DISTINCT template FROM pages WHERE status = 'waiting' ORDER BY template")
        return [template for [template] in waiting]

    def draw_samples(self, template: int, most: int) -> list[Sample]:
        """A page for each set of columns, the commonest first, then further ones, then some with no list."""
        listed = self._run(
            """SELECT id FROM (
                SELECT id, confidence, row_number() OVER (PARTITION BY columns ORDER BY lot, id) AS turn,
                    count(*) OVER (PARTITION BY columns) AS support
                FROM pages WHERE template = ? AND status = 'waiting'
            ) WHERE turn <= ? ORDER BY turn, support DESC, confidence DESC, id LIMIT ?""",
            (template, SAMPLES_OF_ONE_SHAPE, most),
        ).fetchall()
        self._database.executemany("UPDATE pages SET sampled = 1 WHERE id = ?", listed)
        listless = self._run(
            "SELECT id FROM pages WHERE template = ? AND columns = '[]' ORDER BY lot, id LIMIT ?",
            (template, WITNESSES),
        ).fetchall()
        samples = []
        for [page] in [*listed, *listless]:
            part, columns, marks = self._run(
                "SELECT part, columns, marks FROM pages JOIN sightings ON page = id WHERE id = ?", (page,)
            ).fetchone()
            samples.append(Sample(page, _part(part), json.loads(columns), json.loads(marks)))
        return samples

    def add_groups(self, template: int, lesson: Lesson) -> None:
        failures = ((encodable(reason), page) for page, reason in lesson["failures"])
        self._database.executemany("UPDATE pages SET status = 'error', reason = ? WHERE id = ?", failures)
        for learned in lesson["wrappers"]:
            group = self._run(
                "INSERT INTO groups VALUES (NULL, ?, ?, ?, ?, ?, NULL, 1)",
                (
                    template,
                    self._round,
                    learned["wrapper"],
                    json.dumps(learned["columns"]),
                    learned["furniture"],
                ),
            ).lastrowid
            taught = ((group, page) for page in learned["pages"])
            self._database.executemany("UPDATE pages SET taught = ? WHERE id = ?", taught)

    def assignments(self) -> tuple[int, Iterator[Assignment]]:
        """The pages that this round's wrappers might read, in the crawl's order, and their number."""
        self._run("DROP TABLE IF EXISTS due")
        self._run("CREATE TABLE due (id INTEGER PRIMARY KEY)")
        count = self._run(
            """INSERT INTO due SELECT id FROM pages
            WHERE (status = 'waiting' OR status = 'no list' AND columns = '[]' AND ?1 <= ?2)
            AND template IN (SELECT template FROM groups WHERE round = ?1)""",
            (self._round, ROUNDS_FOR_NO_LIST),
        ).rowcount
        candidates = lru_cache(maxsize=64)(self._candidates)
        due = self._run(
            """SELECT due.id, part, marks, template, columns, taught
            FROM due CROSS JOIN pages USING (id) CROSS JOIN sightings ON page = due.id ORDER BY due.id"""
        )
        return count, (
            Assignment(
                page,
                _part(part),
                json.loads(marks),
                *_choose(candidates(template), json.loads(columns), taught),
            )
            for page, part, marks, template, columns, taught in due
        )

    def _candidates(self, template: int) -> dict[Candidate, list[str]]:
        """This round's wrappers for a template, with their columns."""
        found = self._run(
            "SELECT id, wrapper, furniture, columns FROM groups WHERE round = ? AND template = ? ORDER BY id",
            (self._round, template),
        )
        return {
            Candidate(group, text, bool(furniture)): json.loads(columns)
            for group, text, furniture, columns in found
        }

    def add_outcomes(self, applied: Applied) -> None:
        self._database.executemany(
            'UPDATE pages SET status = :status, reason = :reason, "group" = :group, rows = :rows, '
            "doubted = :doubted WHERE id = :page",
            ({**outcome, "reason": encodable(outcome["reason"])} for outcome in applied["outcomes"]),
        )
        pieces = ((group, json.dumps(address), *span) for group, (address, *span) in applied["pieces"])
        self._database.executemany("INSERT INTO pieces VALUES (?, ?, ?, ?)", pieces)

    def settle_doubts(self) -> None:
        """A page keeps a list that it doubted only if most of its group's pages were sure of theirs.

        Otherwise a shop's wrapper would take the "related items" of all its product pages, and one article
        that was mistaken for a list would make lists of the others.
        """
        self._run(
            """UPDATE groups SET keeps_doubted = 0 WHERE id IN (
                SELECT "group" FROM pages WHERE status = 'rows' GROUP BY 1 HAVING avg(doubted) > 0.5
            )"""
        )
        self._run(
            """UPDATE pages SET status = 'no list', reason = ?, "group" = NULL, rows = 0
            WHERE doubted AND "group" IN (SELECT id FROM groups WHERE NOT keeps_doubted)""",
            ("It has records like those of other pages, but they do not look like its main list.",),
        )

    def tallies(self) -> list[Tally]:
        """The groups that have rows, the largest first."""
        found = self._run(
            'SELECT "group", pages, rows, source FROM (SELECT "group", count(*) AS pages, sum(rows) AS rows, '
            "min(id) AS first FROM pages WHERE status = 'rows' GROUP BY 1) JOIN sightings ON page = first "
            "ORDER BY pages DESC, rows DESC, first"
        )
        return [Tally(*row) for row in found]

    def name_group(self, group: int, name: str) -> None:
        self._run("UPDATE groups SET name = ? WHERE id = ?", (name, group))

    def contents(self, group: int) -> tuple[str, list[str], list[Piece], bool]:
        """A group's wrapper, its columns, where its rows are, and whether the doubted ones count."""
        wrapper, columns, keeps_doubted = self._run(
            "SELECT wrapper, columns, keeps_doubted FROM groups WHERE id = ?", (group,)
        ).fetchone()
        found = self._run(
            'SELECT address, start, length FROM pieces WHERE "group" = ? ORDER BY rowid', (group,)
        )
        pieces = [Piece(json.loads(address), *span) for address, *span in found]
        return wrapper, json.loads(columns), pieces, bool(keeps_doubted)

    def statuses(self) -> dict[Status, int]:
        found = dict(self._run("SELECT status, count(*) FROM pages GROUP BY 1"))
        return {status: found.get(status, 0) for status in STATUSES}

    def manifest(self, status: Status | None = None) -> Iterator[Row]:
        found = self._run(
            "SELECT source, status, name, rows, reason, part FROM pages "
            "CROSS JOIN sightings ON page = pages.id "
            'LEFT JOIN groups ON groups.id = "group" WHERE status = coalesce(?, status) ORDER BY pages.id',
            (status,),
        )
        for *cells, stored in found:
            part = _part(stored)
            archive = None if part.start is None else encodable(part.name)
            yield dict(zip(MANIFEST_COLUMNS, (*cells, archive, part.start), strict=True))

    def _number(self, query: str) -> int:
        return int(self._run(query).fetchone()[0])


def _choose(
    candidates: dict[Candidate, list[str]], columns: list[str], taught: int | None
) -> tuple[list[Candidate], list[Candidate]]:
    """Those to try for a page's list, first the one that it taught, and those for a page with none."""
    fits = {one: (one.group == taught) + kinship(columns, theirs) for one, theirs in candidates.items()}
    akin = sorted(filter(fits.__getitem__, fits), key=fits.__getitem__, reverse=True)[:WRAPPERS_TRIED]
    if columns and not any(one.furniture for one in akin):
        return akin, []
    return akin, [one for one in candidates if not one.furniture][:WRAPPERS_FOR_NO_LIST]


def _part(stored: str) -> Part:
    return Part(*json.loads(stored))


def _raw(name: str) -> bytes:
    """A file's name need not be valid Unicode, which SQLite's texts must be."""
    return name.encode("utf-8", "surrogatepass")
