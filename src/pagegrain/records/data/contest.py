"""Whether a page's rows come from its markup or from the data in it."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from math import log

from pagegrain.records.data.candidates import DataCandidate
from pagegrain.records.data.documents import embedded_documents
from pagegrain.records.data.flattening import flatten
from pagegrain.records.data.profiles import profile_of
from pagegrain.records.data.ranking import CHARS_A_THING, RankedData, rank_data
from pagegrain.records.data.texts import cell_text
from pagegrain.sources.markup import Document
from pagegrain.tree.styles import TEXT
from pagegrain.tree.walk import Tree

_SURE = 0.5
_SLIGHT = 2000  # characters, in a visible list that may be only a menu or a teaser
_UNLIKELY = 0.15  # a confidence below which "nothing repeats" is the more useful answer
_FEWEST_THINGS = 2.5  # in a record of data that is to replace a visible one
_KEY_BEFORE = re.compile(r"""[\w$]+\\?["']?: ?\\?["']\Z""")
_KEY_AFTER = re.compile(r"""["'][\]}]*, ?(\\?["']?[\w$]+\\?["']?:)""")
_PLAIN_RUN = re.compile(r"[^\W\d][\w ,.-]{7,30}")


@dataclass(frozen=True, slots=True)
class VisibleList:
    """The best list of the markup."""

    records: Sequence[Sequence[int]]  # each record's nodes
    confidence: float


def winning_data(document: Document, tree: Tree, visible: VisibleList | None) -> RankedData | None:
    """The list in a page's data that its markup shows a part of, or that outweighs the list that it shows."""
    chars = sum(tree.chars[node] for record in visible.records for node in record) if visible else 0
    if visible and visible.confidence >= _SURE and not _may_hold_more(document, tree, visible, chars):
        return None
    ranked = rank_data(embedded_documents(document), tree.chars[0])
    if not ranked:
        return None
    if visible:
        for one in [one for one in ranked[:3] if one.confidence >= _UNLIKELY]:
            if total := _records_if_shown(one.candidate, tree, visible):
                if _is_more(total, len(visible.records)) and one.richness >= _FEWEST_THINGS:
                    return replace(one, confidence=max(one.confidence, visible.confidence))
                if one is ranked[0] and visible.confidence >= min(one.confidence, _SURE):
                    return None
    return ranked[0] if _outweighs(ranked[0], visible.confidence if visible else 0, chars) else None


def _is_more(held: int, shown: int) -> bool:
    """Beyond the few adverts and placeholders by which the two often differ."""
    return held >= max(1.25 * shown, shown + 3)


def _outweighs(data: RankedData, confidence: float, chars: int) -> bool:
    if data.confidence < (_SURE if confidence >= _SURE else _UNLIKELY):
        return False
    size = CHARS_A_THING * data.richness * len(data.candidate.entries)
    return _log_odds(data.confidence) + 1.5 * min(log((size + 1) / (chars + 1)), 3) > _log_odds(confidence)


def _log_odds(chance: float) -> float:
    return log((chance + 0.001) / (1.001 - chance))


def _may_hold_more(document: Document, tree: Tree, visible: VisibleList, chars: int) -> bool:
    """Told from the scripts' text alone, since parsing it would cost more than all the rest."""
    scripts = [text for script in document.iter_elements(["script"]) if len(text := script.text) > chars]
    if not scripts:
        return False
    if chars < _SLIGHT and sum(map(len, scripts)) > 10 * chars:
        return True
    # A record's text stands between two keys. If both occur more often than the records, there may be more.
    for record in _some(visible.records, 2):
        for probe in _probes(tree, record):
            for script in scripts:
                if (start := script.find(probe)) > 0:
                    before = _KEY_BEFORE.search(script[max(start - 60, 0) : start])
                    after = _KEY_AFTER.search(script, start, start + 1000)
                    if not before or not after:
                        continue  # a flat array, or a text that only starts alike
                    return all(
                        _is_more(script.count(key), len(visible.records)) for key in (before[0], after[1])
                    )
    return False


def _probes(tree: Tree, record: Sequence[int]) -> list[str]:
    """How a record's first texts begin, up to any character that a script may escape."""
    probes = []
    for node in range(record[0], min(tree.end[record[-1]], record[0] + 200)):
        if tree.flags[node] & TEXT and tree.chars[node] >= 8 and (run := _PLAIN_RUN.search(tree.text(node))):
            probes.append(run[0])
            if len(probes) == 2:
                break
    return probes


def _some(records: Sequence[Sequence[int]], count: int) -> Sequence[Sequence[int]]:
    step = max(len(records) // count, 1)
    return records[step // 2 :: step][:count]


def _records_if_shown(candidate: DataCandidate, tree: Tree, visible: VisibleList) -> int:
    """How many different records a list in data has, if the visible records are among them. Else 0."""
    texts = [_squeezed(tree.text_of(record)) for record in _some(visible.records, 10)]
    entries = [one._replace(group=None) for one in candidate.entries]
    counts = [0]
    for field in flatten(entries, 500):
        profile = profile_of(field, len(entries))
        if field.is_list or profile.form not in ("words", "name", "word") or profile.distinct < 0.5:
            continue
        names = {name for _, value in field.found if len(name := _squeezed(cell_text(value))[:40]) > 3}
        shown = [max((name for name in names if name in text), key=len, default="") for text in texts]
        if len(set(shown) - {""}) >= max(0.5 * len(texts), 2):
            counts.append(len({value for _, value in field.found}))
    return max(counts)


def _squeezed(text: str) -> str:
    return "".join(text.split()).casefold()
