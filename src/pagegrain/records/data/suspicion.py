# cython: infer_types=True
"""A look at the text of a page's scripts, since parsing it would cost more than all the rest of `extract`."""

import re
from collections.abc import Sequence

from pagegrain.records.cuts import Record
from pagegrain.sources.markup import Document
from pagegrain.tree.styles import TEXT
from pagegrain.tree.walk import Tree

_SLIGHT = 2000  # characters, in a visible list that may be only a menu or a teaser
STUB = 25  # characters, in a record that may be only a name, for a script to fill in
_PLAIN = 0.95  # the confidence from which a slight list stands, if the scripts hold just its records
_KEY_BEFORE = re.compile(r"""[\w$]+\\?["']?: ?\\?["']\Z""")
_KEY_AFTER = re.compile(r"""["'][\]}]*, ?(\\?["']?[\w$]+\\?["']?:)""")
_PLAIN_RUN = re.compile(r"[^\W\d][\w ,.-]{7,30}")


def may_hold_more(document: Document, tree: Tree, records: Sequence[Record], confidence: float) -> bool:
    """Whether a page's scripts may hold more than the main list of its markup."""
    chars = 0
    for record in records:
        for node in record:
            chars += tree.chars[node]
    scripts = [text for script in document.iter_elements(["script"]) if len(text := script.text) > chars]
    if not scripts:
        return False
    is_slight = chars < max(_SLIGHT, STUB * len(records)) and sum(map(len, scripts)) > 10 * chars
    if is_slight and confidence < _PLAIN:
        return True
    counts = [
        count
        for record in some_of(records, 2)
        for probe in _probes(tree, record)
        if (count := _count_of_its_like(probe, scripts))
    ]
    return is_more(max(counts), len(records)) if counts else is_slight


def _count_of_its_like(text: str, scripts: list[str]) -> int:
    """A text stands between two keys. About how many records have both, or 0 if that cannot be told."""
    for script in scripts:
        if (start := script.find(text)) > 0:
            before = _KEY_BEFORE.search(script[max(start - 60, 0) : start])
            after = _KEY_AFTER.search(script, start, start + 1000)
            if before and after:
                return min(script.count(before[0]), script.count(after[1]))
    return 0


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
    return held > max(1.25 * shown, shown + 2)
