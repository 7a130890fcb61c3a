"""Grouping pages by their sketches, as they come, against the first page of each group.

A template's pages have nearly the same markup. A family's templates share much of it, as those of one site
do, and so may share a wrapper.
"""

import json
import sqlite3
from collections import Counter
from functools import lru_cache
from typing import NamedTuple

from pagegrain.wrappers.template import Fingerprint, likeness

SAME_FAMILY = 0.5  # Generous, since a page joins a group only if its wrapper reads it.
PLAINLY_SAME_FAMILY = 0.75
SAME_TEMPLATE = 0.87
PLAINLY_SAME_TEMPLATE = 0.95
KEYS = 16
FAMILIES_A_KEY = 32
COMPARED = 4
TEMPLATES_A_FAMILY = 64

_SCHEMA = """
CREATE TABLE families (id INTEGER PRIMARY KEY, sketch TEXT);
CREATE TABLE keys (key INTEGER, family INTEGER, PRIMARY KEY (key, family)) WITHOUT ROWID;
CREATE TABLE templates (id INTEGER PRIMARY KEY, family INTEGER, sketch TEXT);
CREATE INDEX templates_of_a_family ON templates (family);
"""


class Placing(NamedTuple):
    family: int
    template: int
    is_typical: bool = True  # False if it was only the nearest, in a family that has room for no more


class Templates:
    """Finds a page's template in the same time however many there are."""

    def __init__(self, database: sqlite3.Connection) -> None:
        database.executescript(_SCHEMA)
        self._run = database.execute
        self._parsed = lru_cache(maxsize=512)(lambda stored: tuple(json.loads(stored)))
        self.place = lru_cache(maxsize=512)(self._place)

    def _place(self, sketch: Fingerprint) -> Placing:
        family = self._family_of(sketch) or self._new_family(sketch)
        known = self._run(
            "SELECT id, sketch FROM templates WHERE family = ? ORDER BY id", (family,)
        ).fetchall()
        nearest, alike = self._nearest(sketch, known, PLAINLY_SAME_TEMPLATE)
        if alike > SAME_TEMPLATE or len(known) == TEMPLATES_A_FAMILY:
            return Placing(family, nearest, alike > SAME_TEMPLATE)
        added = self._run("INSERT INTO templates VALUES (NULL, ?, ?)", (family, json.dumps(sketch)))
        return Placing(family, added.lastrowid or 0)

    def _family_of(self, sketch: Fingerprint) -> int | None:
        """Alike sketches share most of their smallest hashes, so those serve as keys."""
        keys = sketch[:KEYS]
        found = self._run(f"SELECT family FROM keys WHERE key IN ({','.join('?' * len(keys))})", keys)
        known = [
            self._run("SELECT id, sketch FROM families WHERE id = ?", family).fetchone()
            for family, _ in Counter(found).most_common(COMPARED)
        ]
        nearest, alike = self._nearest(sketch, known, PLAINLY_SAME_FAMILY)
        return nearest if alike > SAME_FAMILY else None

    def _new_family(self, sketch: Fingerprint) -> int:
        family = self._run("INSERT INTO families VALUES (NULL, ?)", (json.dumps(sketch),)).lastrowid or 0
        for key in sketch[:KEYS]:
            # A key that half of the web has would tell nothing, and slow every search.
            self._run(
                "INSERT INTO keys SELECT ?1, ?2 WHERE (SELECT count(*) FROM keys WHERE key = ?1) < ?3",
                (key, family, FAMILIES_A_KEY),
            )
        return family

    def _nearest(self, sketch: Fingerprint, known: list[tuple[int, str]], enough: float) -> tuple[int, float]:
        nearest, most = 0, -1.0
        for number, stored in known:
            if (alike := likeness(sketch, self._parsed(stored))) > most:
                nearest, most = number, alike
            if alike > enough:
                break
        return nearest, most
