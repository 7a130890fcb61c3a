"""Grouping pages by template, as they come, against the first page of each."""

import json
import sqlite3
from collections import Counter

from pagegrain.wrappers.template import likeness

ALIKE = 0.35  # Generous, since a page joins a group only if its wrapper reads it.
PLAINLY_ALIKE = 0.75
KEYS = 12
TEMPLATES_A_KEY = 32
COMPARED = 4


class Templates:
    """Finds a page's template in the same time however many there are.

    Alike fingerprints share most of their smallest hashes, so those serve as keys.
    """

    def __init__(self, database: sqlite3.Connection) -> None:
        self._run = database.execute
        self._run("CREATE TABLE templates (id INTEGER PRIMARY KEY, fingerprint TEXT)")
        self._run(
            "CREATE TABLE keys (key INTEGER, template INTEGER, PRIMARY KEY (key, template)) WITHOUT ROWID"
        )

    def find(self, fingerprint: list[int]) -> int | None:
        """The likest template, if one is alike."""
        keys = fingerprint[:KEYS]
        found = self._run(f"SELECT template FROM keys WHERE key IN ({','.join('?' * len(keys))})", keys)
        shared = Counter(template for [template] in found)
        best, best_likeness = None, ALIKE
        for template, _ in shared.most_common(COMPARED):
            [first] = self._run("SELECT fingerprint FROM templates WHERE id = ?", (template,)).fetchone()
            alike = likeness(tuple(fingerprint), tuple(json.loads(first)))
            if alike > best_likeness:
                best, best_likeness = template, alike
            if alike > PLAINLY_ALIKE:
                break
        return best

    def place(self, fingerprint: list[int]) -> int | None:
        """The page's template: a new one if none is alike."""
        if template := self.find(fingerprint):
            return template
        template = self._run("INSERT INTO templates VALUES (NULL, ?)", (json.dumps(fingerprint),)).lastrowid
        for key in fingerprint[:KEYS]:
            # A key that half of the web has would tell nothing, and slow every search.
            self._run(
                "INSERT INTO keys SELECT ?1, ?2 WHERE (SELECT count(*) FROM keys WHERE key = ?1) < ?3",
                (key, template, TEMPLATES_A_KEY),
            )
        return template
