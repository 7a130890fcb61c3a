"""A look at the text of a page's scripts, since parsing it would cost more than all the rest of `extract`."""

import re
from collections.abc import Sequence

from pagegrain.records.cuts import Record
from pagegrain.sources.markup import Document
from pagegrain.tree.styles import TEXT
from pagegrain.tree.walk import Tree

_SLIGHT = 2000  # characters, in a visible list that may be only a menu or a teaser
_KEY_BEFORE = re.compile(r"""[\w$]+\\?["']?: ?\\?["']\Z""")
_KEY_AFTER = re.compile(r"""["'][\]}]*, ?(\\?["']?[\w$]+\\?["']?:)""")
_PLAIN_RUN = re.compile(r"[^\W\d][\w ,.-]{7,30}")


def may_hold_more(document: Document, tree: Tree, records: Sequence[Record]) -> bool:
    """Whether a page's scripts may hold more than a list that it shows."""
    chars = sum(tree.chars[node] for record in records for node in record)
    scripts = [text for script in document.iter_elements(["script"]) if len(text := script.text) > chars]
    if not scripts:
        return False
    if chars < _SLIGHT and sum(map(len, scripts)) > 10 * chars:
        return True
    # A record's text stands between two keys. If both occur more often than the records, there may be more.
    for record in some_of(records, 2):
        for probe in _probes(tree, record):
            for script in scripts:
                if (start := script.find(probe)) > 0:
                    before = _KEY_BEFORE.search(script[max(start - 60, 0) : start])
                    after = _KEY_AFTER.search(script, start, start + 1000)
                    if not before or not after:
                        continue  # a flat array, or a text that only starts alike
                    return all(is_more(script.count(key), len(records)) for key in (before[0], after[1]))
    return False


def _probes(tree: Tree, record: Record) -> list[str]:
    """How a record's first texts begin, up to any character that a script may escape."""
    probes = []
    for node in range(record[0], min(tree.end[record[-1]], record[0] + 200)):
        if tree.flags[node] & TEXT and tree.chars[node] >= 8 and (run := _PLAIN_RUN.search(tree.text(node))):
            probes.append(run[0])
            if len(probes) == 2:
                break
    return probes


def some_of(records: Sequence[Record], count: int) -> Sequence[Record]:
    step = max(len(records) // count, 1)
    return records[step // 2 :: step][:count]


def is_more(held: int, shown: int) -> bool:
    """Beyond the few adverts and placeholders by which the two often differ."""
    return held >= max(1.25 * shown, shown + 3)
