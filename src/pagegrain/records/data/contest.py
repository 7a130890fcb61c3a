"""Whether a page's rows come from its markup or from the data in it."""

from collections.abc import Sequence
from dataclasses import replace
from math import log

from pagegrain.records.cuts import Record
from pagegrain.records.data.candidates import DataCandidate
from pagegrain.records.data.flattening import flatten
from pagegrain.records.data.profiles import profile_of
from pagegrain.records.data.ranking import CHARS_A_THING, RankedData
from pagegrain.records.data.suspicion import STUB, is_more, some_of
from pagegrain.records.data.texts import cell_text
from pagegrain.records.finding import SURE
from pagegrain.records.ranking import Ranked
from pagegrain.tree.walk import Tree

_UNLIKELY = 0.15  # a confidence below which "nothing repeats" is the more useful answer
_MANY_THINGS = 8  # in a record of data, of which a visible name is only a part
_FEWEST_THINGS = 2.5  # in a record of data that is to replace a visible one


def winning_data(ranked: Sequence[RankedData], tree: Tree, visible: Ranked | None) -> RankedData | None:
    """The list in a page's data that its markup shows a part of, or that outweighs the list that it shows."""
    if not ranked:
        return None
    records = visible.candidate.records if visible else []
    chars = sum(tree.chars[node] for record in records for node in record)
    if visible:
        for one in [one for one in ranked[:3] if one.confidence >= _UNLIKELY]:
            if total := _records_if_shown(one.candidate, tree, records):
                are_stubs = (
                    chars < STUB * len(records)
                    and one.richness >= _MANY_THINGS
                    and total >= 0.9 * len(records)
                )
                if are_stubs or (is_more(total, len(records)) and one.richness >= _FEWEST_THINGS):
                    return replace(one, confidence=max(one.confidence, visible.confidence))
                if one is ranked[0] and visible.confidence >= min(one.confidence, SURE):
                    return None
    return ranked[0] if _outweighs(ranked[0], visible.confidence if visible else 0, chars) else None


def _outweighs(data: RankedData, confidence: float, chars: int) -> bool:
    if data.confidence < (SURE if confidence >= SURE else _UNLIKELY):
        return False
    size = CHARS_A_THING * data.richness * len(data.candidate.entries)
    return _log_odds(data.confidence) + 1.5 * min(log((size + 1) / (chars + 1)), 3) > _log_odds(confidence)


def _log_odds(chance: float) -> float:
    return log((chance + 0.001) / (1.001 - chance))


def _records_if_shown(candidate: DataCandidate, tree: Tree, records: Sequence[Record]) -> int:
    """How many different records a list in data has, if the visible records are among them. Else 0."""
    texts = [_squeezed(tree.text_of(record)) for record in some_of(records, 10)]
    entries = [one._replace(group=None) for one in candidate.entries]
    counts = [0]
    for field in flatten(entries, 500):
        profile = profile_of(field, len(entries))
        if field.is_list or profile.form not in ("words", "name", "word") or profile.distinct < 0.5:
            continue
        names = dict.fromkeys(_squeezed(cell_text(value))[:40] for _, value in field.found)
        shown = [
            max((name for name in names if len(name) > 3 and name in text), key=len, default="")
            for text in texts
        ]
        if len(set(shown) - {""}) >= max(0.5 * len(texts), 2):
            counts.append(len({value for _, value in field.found}))
    return max(counts)


def _squeezed(text: str) -> str:
    return "".join(text.split()).casefold()
