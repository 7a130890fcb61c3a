"""What a run knows of every file, page and group. It is on disk, in a database that dies with the run."""

import json
import re
import sqlite3
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import groupby
from zlib import crc32

from pagegrain.collection.harvest.learning import WITNESSES, WRAPPERS_TRIED
from pagegrain.collection.harvest.marks import kinship
from pagegrain.collection.harvest.naming import Tally
from pagegrain.collection.harvest.tasks import (
    STATUSES,
    TOO_FEW_TO_FIND,
    Assignment,
    Candidate,
    Contents,
    Entry,
    Findings,
    Lesson,
    Piece,
    Sample,
    Status,
    Trusted,
    Visit,
)
from pagegrain.collection.harvest.templates import Templates
from pagegrain.output.cells import Row, encodable
from pagegrain.sources.crawls import Part

PILOTS = 8  # pages of a template that are surveyed first, and speak for the others
PLAINLY_SURE = 0.8  # the confidence from which a list stands, whatever its template's other pages hold
SAMPLES_OF_ONE_SHAPE = 6
WRAPPERS_FOR_NO_LIST = 3
TRIES_FOR_NO_LIST = 2
FEWEST_ITEMS, ITEM_SAMPLES = 3, 16  # pages of one template
MANIFEST_COLUMNS = ("source", "status", "group", "rows", "reason", "archive", "offset", "date", "template")

# A page is "unread" until it is surveyed, and "waiting" while it has a list that no wrapper has read.
# Its `columns` are those of the main list that `extract` found, and its `round` is the last whose wrappers
# it has met.
_SCHEMA = """
CREATE TABLE files (id INTEGER PRIMARY KEY, address BLOB UNIQUE, rank BLOB, part TEXT, is_archive INTEGER);
CREATE TABLE parts (file INTEGER, part TEXT, captures INTEGER);
CREATE INDEX parts_of_a_file ON parts (file);
CREATE TABLE captures (page INTEGER PRIMARY KEY, part TEXT, source TEXT, date TEXT);
CREATE TABLE sightings (page INTEGER PRIMARY KEY, marks TEXT, wrapper TEXT);
CREATE TABLE pages (
    id INTEGER PRIMARY KEY, status TEXT, reason TEXT, family INTEGER, template INTEGER, is_typical INTEGER,
    lot INTEGER, columns TEXT DEFAULT '[]', confidence REAL, sampled INTEGER DEFAULT 0, taught INTEGER,
    round INTEGER DEFAULT 0, tries INTEGER DEFAULT 0, "group" INTEGER, rows INTEGER DEFAULT 0,
    doubted INTEGER DEFAULT 0, noted INTEGER DEFAULT 0, may_be_item INTEGER DEFAULT 0
);
CREATE TABLE pilots (page INTEGER PRIMARY KEY, template INTEGER, turn INTEGER);
CREATE INDEX pilots_of_a_template ON pilots (template);
CREATE TABLE groups (
    id INTEGER PRIMARY KEY AUTOINCREMENT, family INTEGER, round INTEGER, wrapper TEXT, columns TEXT,
    furniture INTEGER, name TEXT, keeps_doubted INTEGER DEFAULT 1, is_dated INTEGER DEFAULT 0,
    item_template INTEGER
);
CREATE INDEX groups_of_a_family ON groups (family, round);
CREATE TABLE pieces ("group" INTEGER, sweep INTEGER, address TEXT, start INTEGER, length INTEGER);
CREATE INDEX pieces_of_a_group ON pieces ("group");
CREATE TABLE due (id INTEGER PRIMARY KEY, round INTEGER);
"""


class Ledger:
    def __init__(self) -> None:
        self._database = sqlite3.connect("")
        self._database.executescript(_SCHEMA)
        self._run = self._database.execute
        self._templates = Templates(self._database)
        self._round = 0
        self._sweep = 0  # Each goes through some of the pages, in the crawl's order.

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

    def add_entries(self, entries: list[Entry]) -> None:
        for entry in entries:
            source, sketch = encodable(entry["source"]), tuple(entry["sketch"])
            page = self._run(
                "INSERT INTO pages (status, reason, family, template, is_typical, lot) "
                "VALUES (?, ?, ?, ?, ?, ?)",
                (
                    "unread" if sketch else entry["status"],
                    encodable(entry["reason"]),
                    *(self._templates.place(sketch) if sketch else (None, None, None)),
                    crc32(f"{source}{entry['date']}".encode()),  # to draw samples from all over the crawl
                ),
            ).lastrowid
            capture = (page, json.dumps(entry["part"]), source, entry["date"] or None)
            self._run("INSERT INTO captures VALUES (?, ?, ?, ?)", capture)

    def pilot_visits(self) -> tuple[int, Iterator[Visit]]:
        """A few pages of each template, and their number."""
        self._run("CREATE INDEX pages_of_a_family ON pages (family, columns, lot)")
        count = self._run(
            """INSERT INTO pilots SELECT * FROM (
                SELECT id, template, row_number() OVER (PARTITION BY template ORDER BY lot, id) AS turn
                FROM pages WHERE is_typical
            ) WHERE turn <= ?""",
            (PILOTS,),
        ).rowcount
        found = self._run(
            "SELECT page, part, turn FROM pilots CROSS JOIN captures USING (page) ORDER BY page"
        )
        return count, (Visit(page, _part(part), None, turn == 1) for page, part, turn in found)

    def other_visits(self) -> tuple[int, Iterator[Visit]]:
        """The pages that are still unread, and their number."""
        count = self._start_sweep("status = 'unread'")
        trusted = lru_cache(maxsize=256)(self._trusted)
        due = self._run(
            "SELECT id, part, template, is_typical FROM due CROSS JOIN pages USING (id) "
            "CROSS JOIN captures ON page = id ORDER BY id"
        )
        return count, (
            Visit(page, _part(part), trusted(template) if is_typical else None, False)
            for page, part, template, is_typical in due
        )

    def _trusted(self, template: int) -> Trusted | None:
        """The wrapper that read the main list of every pilot of a template, if one did."""
        pilots = self._run(
            'SELECT "group", doubted, rows FROM pilots CROSS JOIN pages ON id = page '
            "WHERE pilots.template = ?",
            (template,),
        ).fetchall()
        group, fewest = pilots[0][0], min(rows for _, _, rows in pilots)
        if group is None or any(other != group or doubted for other, doubted, _ in pilots):
            return None
        [wrapper] = self._run("SELECT wrapper FROM groups WHERE id = ?", (group,)).fetchone()
        return Trusted(group, wrapper, max(fewest // 2, TOO_FEW_TO_FIND + 1))

    def overrule_odd_lists(self) -> None:
        """Where three in four of a template's pages have no list, one that is barely sure is a mistake."""
        odd = self._run(
            """SELECT id FROM pages WHERE status = 'waiting' AND confidence < ? AND template IN (
                SELECT template FROM pages WHERE is_typical AND status != 'unread'
                GROUP BY 1 HAVING count(*) >= ? AND avg(status = 'no list') >= 0.75
            ) AND is_typical""",
            (PLAINLY_SURE, PILOTS),
        ).fetchall()
        self._database.executemany("DELETE FROM sightings WHERE page = ?", odd)
        self._database.executemany(
            """UPDATE pages SET status = 'no list', columns = '[]',
                reason = 'Its likeliest list is not sure, and most pages of its template have none.'
            WHERE id = ?""",
            odd,
        )

    def spare_listless_templates(self) -> None:
        """Where no wrapper read any of a template's pilots, none is tried on its other pages with no list."""
        self._run(
            """UPDATE pages SET tries = ?1 WHERE status = 'unread' AND is_typical AND template IN (
                SELECT pilots.template FROM pilots CROSS JOIN pages ON id = page
                GROUP BY 1 HAVING min(status = 'no list')
            )""",
            (TRIES_FOR_NO_LIST,),
        )

    def start_round(self) -> list[int]:
        """The families that have pages waiting. A sample that its own wrapper could not read is given up."""
        self._round += 1
        self._run(
            "UPDATE pages SET status = 'error', reason = 'It has a list, but no wrapper could be learned for "
            "it. Try: pagegrain extract' WHERE status = 'waiting' AND sampled"
        )
        waiting = self._run("SELECT DISTINCT family FROM pages WHERE status = 'waiting' ORDER BY family")
        return [family for [family] in waiting]

    def draw_samples(self, family: int, most: int) -> list[Sample]:
        """A page for each set of columns, the commonest first, then further ones, then some with no list."""
        listed = self._run(
            """SELECT id FROM (
                SELECT id, confidence, row_number() OVER (PARTITION BY columns ORDER BY lot, id) AS turn,
                    count(*) OVER (PARTITION BY columns) AS support
                FROM pages WHERE family = ? AND status = 'waiting'
            ) WHERE turn <= ? ORDER BY turn, support DESC, confidence DESC, id LIMIT ?""",
            (family, SAMPLES_OF_ONE_SHAPE, most),
        ).fetchall()
        self._database.executemany("UPDATE pages SET sampled = 1 WHERE id = ?", listed)
        listless = self._run(
            "SELECT id FROM pages WHERE family = ? AND columns = '[]' AND status = 'no list' "
            "ORDER BY lot, id LIMIT ?",
            (family, WITNESSES),
        ).fetchall()
        samples = []
        for [page] in [*listed, *listless]:
            part, columns, marks, wrapper = self._run(
                "SELECT part, columns, marks, wrapper FROM pages JOIN captures ON page = id "
                "LEFT JOIN sightings USING (page) WHERE id = ?",
                (page,),
            ).fetchone()
            samples.append(Sample(page, _part(part), json.loads(columns), json.loads(marks or "[]"), wrapper))
        return samples

    def add_groups(self, family: int, lesson: Lesson) -> None:
        failures = ((encodable(reason), page) for page, reason in lesson["failures"])
        self._database.executemany("UPDATE pages SET status = 'error', reason = ? WHERE id = ?", failures)
        for learned in lesson["wrappers"]:
            group = self._run(
                "INSERT INTO groups (family, round, wrapper, columns, furniture) VALUES (?, ?, ?, ?, ?)",
                (
                    family,
                    self._round,
                    learned["wrapper"],
                    json.dumps(learned["columns"]),
                    learned["furniture"],
                ),
            ).lastrowid
            taught = ((group, page) for page in learned["pages"])
            self._database.executemany("UPDATE pages SET taught = ? WHERE id = ?", taught)

    def assignments(self) -> tuple[int, Iterator[Assignment]]:
        """The pages that have yet to meet some wrappers of their family, and their number."""
        count = self._start_sweep(
            f"""(status = 'waiting' OR status = 'no list' AND columns = '[]' AND tries < {TRIES_FOR_NO_LIST})
            AND EXISTS (SELECT 1 FROM groups WHERE family = pages.family AND round > pages.round)"""
        )
        self._run(
            "UPDATE pages SET round = ?, tries = tries + 1 WHERE id IN (SELECT id FROM due)", (self._round,)
        )
        candidates = lru_cache(maxsize=64)(self._candidates)
        due = self._run(
            """SELECT id, part, coalesce(marks, '[]'), family, due.round, columns, taught
            FROM due CROSS JOIN pages USING (id) CROSS JOIN captures ON page = id
            LEFT JOIN sightings USING (page) ORDER BY id"""
        )
        assignments = (
            Assignment(
                page,
                _part(part),
                json.loads(marks),
                *_choose(candidates(family, last_round), json.loads(columns), taught),
            )
            for page, part, marks, family, last_round, columns, taught in due
        )
        return count, (one for one in assignments if one.for_its_list or one.for_no_list)

    def _start_sweep(self, condition: str) -> int:
        self._sweep += 1
        self._run("DELETE FROM due")
        return self._run(f"INSERT INTO due SELECT id, round FROM pages WHERE {condition}").rowcount

    def _candidates(self, family: int, after_round: int) -> dict[Candidate, list[str]]:
        """A family's wrappers, with their columns."""
        found = self._run(
            "SELECT id, wrapper, furniture, columns FROM groups WHERE family = ? AND round > ? ORDER BY id",
            (family, after_round),
        )
        return {
            Candidate(group, text, bool(furniture)): json.loads(columns)
            for group, text, furniture, columns in found
        }

    def add_findings(self, findings: Findings) -> None:
        for seen in findings["sightings"]:
            self._run(
                "UPDATE pages SET status = 'waiting', columns = ?, confidence = ? WHERE id = ?",
                (json.dumps(seen["columns"]), seen["confidence"], seen["page"]),
            )
            sighting = (seen["page"], json.dumps(seen["marks"]), seen["wrapper"])
            self._run("INSERT INTO sightings VALUES (?, ?, ?)", sighting)
        self._database.executemany(
            'UPDATE pages SET status = :status, reason = :reason, "group" = :group, rows = :rows, '
            "doubted = :doubted, noted = :noted WHERE id = :page",
            ({**outcome, "reason": encodable(outcome["reason"])} for outcome in findings["outcomes"]),
        )
        self._database.executemany(
            "INSERT INTO pieces VALUES (?, ?, ?, ?, ?)",
            (
                (group, self._sweep, json.dumps(address), *span)
                for group, (address, *span) in findings["pieces"]
            ),
        )

    def dissolve_outgrown_groups(self) -> None:
        """A wrapper that was learned from pilots may lack a field of a later page. It is learned again."""
        outgrown = self._run(
            """SELECT DISTINCT "group" FROM pages JOIN groups ON groups.id = "group"
            WHERE noted AND NOT sampled AND pages.columns NOT IN ('[]', groups.columns)"""
        ).fetchall()
        self._database.executemany("DELETE FROM groups WHERE id = ?", outgrown)
        self._database.executemany('DELETE FROM pieces WHERE "group" = ?', outgrown)
        self._run(
            """UPDATE pages SET status = CASE columns WHEN '[]' THEN 'unread' ELSE 'waiting' END,
                reason = '', "group" = NULL, rows = 0, doubted = 0, sampled = 0, tries = 0
            WHERE "group" NOT NULL AND "group" NOT IN (SELECT id FROM groups)"""
        )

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

    def item_templates(self) -> list[int]:
        """Those whose pages mostly hold no list, or one of two columns, which may be labels and values."""
        self._run("CREATE INDEX pages_of_a_template ON pages (template, lot)")
        self._run("CREATE INDEX groups_of_items ON groups (item_template)")
        self._run(
            """UPDATE pages SET may_be_item = 1 WHERE status = 'no list' OR "group" IN (
                SELECT "group" FROM pages JOIN groups ON groups.id = "group"
                WHERE json_array_length(groups.columns) = 2 GROUP BY 1 HAVING min(template) = max(template)
            )"""
        )
        found = self._run(
            "SELECT template FROM pages WHERE template NOT NULL GROUP BY 1 "
            "HAVING sum(may_be_item) >= ? AND avg(may_be_item) > 0.5 ORDER BY 1",
            (FEWEST_ITEMS,),
        )
        return [template for [template] in found]

    def item_samples(self, template: int) -> list[Sample]:
        found = self._run(
            "SELECT id, part, CASE status WHEN 'rows' THEN columns ELSE '[]' END FROM pages "
            "JOIN captures ON page = id WHERE template = ? AND may_be_item ORDER BY lot, id LIMIT ?",
            (template, ITEM_SAMPLES),
        )
        return [Sample(page, _part(part), json.loads(columns), [], None) for page, part, columns in found]

    def add_item_group(self, template: int, lesson: Lesson) -> None:
        for learned in lesson["wrappers"]:
            self._run(
                "INSERT INTO groups (wrapper, columns, furniture, item_template) VALUES (?, ?, 0, ?)",
                (learned["wrapper"], json.dumps(learned["columns"]), template),
            )
            self._run(
                """UPDATE pages SET status = 'no list', "group" = NULL, rows = 0
                WHERE template = ? AND may_be_item""",
                (template,),
            )

    def item_assignments(self) -> tuple[int, Iterator[Assignment]]:
        count = self._start_sweep("status = 'no list' AND template IN (SELECT item_template FROM groups)")
        due = self._run(
            "SELECT page, part, groups.id, wrapper FROM due CROSS JOIN pages USING (id) CROSS JOIN captures "
            "ON page = due.id CROSS JOIN groups ON item_template = template ORDER BY due.id"
        )
        return count, (
            Assignment(page, _part(part), [], [], [Candidate(group, wrapper, False)])
            for page, part, group, wrapper in due
        )

    def date_repeated_captures(self) -> None:
        """Where a table has several captures of one address, its rows need their dates."""
        self._run(
            """UPDATE groups SET is_dated = 1 WHERE id IN (
                SELECT "group" FROM pages JOIN captures ON page = id WHERE status = 'rows'
                GROUP BY "group", source HAVING count(date) > 1
            )"""
        )

    def tallies(self) -> list[Tally]:
        """The groups that have rows, the largest first."""
        found = self._run(
            """SELECT "group", pages, rows, source, columns FROM (
                SELECT "group", count(*) AS pages, sum(rows) AS rows, min(id) AS first
                FROM pages WHERE status = 'rows' GROUP BY 1
            ) JOIN captures ON page = first JOIN groups ON id = "group"
            ORDER BY pages DESC, rows DESC, first"""
        )
        return [
            Tally(group, pages, rows, source, json.loads(names))
            for group, pages, rows, source, names in found
        ]

    def name_group(self, group: int, name: str) -> None:
        self._run("UPDATE groups SET name = ? WHERE id = ?", (name, group))

    def contents(self, group: int) -> Contents:
        wrapper, columns, keeps_doubted, is_dated = self._run(
            "SELECT wrapper, columns, keeps_doubted, is_dated FROM groups WHERE id = ?", (group,)
        ).fetchone()
        found = self._run(
            'SELECT sweep, address, start, length FROM pieces WHERE "group" = ? ORDER BY rowid', (group,)
        )
        sweeps = [
            [Piece(json.loads(address), *span) for _, address, *span in pieces]
            for _, pieces in groupby(found, key=lambda piece: piece[0])
        ]
        return Contents(wrapper, json.loads(columns), sweeps, bool(keeps_doubted), bool(is_dated))

    def statuses(self) -> dict[Status, int]:
        found = dict(self._run("SELECT status, count(*) FROM pages GROUP BY 1"))
        return {status: found.get(status, 0) for status in STATUSES}

    def remarks(self, status: Status, most: int) -> tuple[int, list[Row]]:
        """How many pages of a status have a reason, and a few: one for each reason before any second."""
        [count] = self._run(
            "SELECT count(*) FROM pages WHERE status = ? AND reason != ''", (status,)
        ).fetchone()
        found = self._run(
            """SELECT source, reason FROM (
                SELECT id, reason, row_number() OVER (PARTITION BY substr(reason, 1, 20) ORDER BY id) AS turn
                FROM pages WHERE status = ? AND reason != '' ORDER BY turn, id LIMIT ?
            ) JOIN captures ON page = id ORDER BY id""",
            (status, most),
        )
        return count, [{"source": source, "reason": reason} for source, reason in found]

    def manifest(self) -> Iterator[Row]:
        found = self._run(
            "SELECT source, status, name, rows, reason, part, date, template FROM pages "
            'CROSS JOIN captures ON page = pages.id LEFT JOIN groups ON groups.id = "group" ORDER BY pages.id'
        )
        for *cells, stored, date, template in found:
            part = _part(stored)
            archive = None if part.start is None else encodable(part.name)
            yield dict(zip(MANIFEST_COLUMNS, (*cells, archive, part.start, date, template), strict=True))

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
