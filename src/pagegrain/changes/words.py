"""Two texts, word by word."""

import re
from itertools import pairwise
from typing import Literal, NamedTuple

from pagegrain.changes.change import quoted
from pagegrain.changes.sequences import gaps, matches

# Thai, kana and Han are written without spaces, so each of their letters counts as a word.
_UNSPACED = "\u0e00-\u0e7f\u3000-\u30ff\u3400-\u9fff\uff00-\uffef"
_WORD = re.compile(f"[{_UNSPACED}]|[^\\s{_UNSPACED}]+")
_EDITS_TOLD = 3
_CONTEXT = 3  # words before an edit


class Stretch(NamedTuple):
    fate: Literal["kept", "edited"]
    old: str  # with the space that follows it
    new: str


def words_of(text: str) -> list[str]:
    return _WORD.findall(text)


def word_diff(old: str, new: str) -> list[Stretch]:
    """The two texts in stretches that are kept and edited by turns."""
    ours, theirs = (_with_spaces(text) for text in (old, new))
    found = matches([word.strip() for word in ours], [word.strip() for word in theirs])
    stretches, i, j = [], 0, 0
    for gone, come in gaps(found, range(len(ours)), range(len(theirs))):
        stretches.append(Stretch("kept", "".join(ours[i : gone.start]), "".join(theirs[j : come.start])))
        i, j = gone.stop, come.stop
        stretches.append(Stretch("edited", "".join(ours[gone.start : i]), "".join(theirs[come.start : j])))
    stretches.append(Stretch("kept", "".join(ours[i:]), "".join(theirs[j:])))
    return [stretch for stretch in stretches if stretch.old or stretch.new]


def told(stretches: list[Stretch]) -> str:
    """The first edits in a line, such as: “$10” → “$90” after “Fee:”."""
    edits = []
    for kept, (fate, old, new) in pairwise([Stretch("kept", "", ""), *stretches]):
        if fate == "edited":
            old, new = old.strip(), new.strip()
            edit = (
                f"{quoted(old)} → {quoted(new)}"
                if old and new
                else f"{'removed' if old else 'added'} {quoted(old or new)}"
            )
            context = "".join(_with_spaces(kept.new)[-_CONTEXT:]).strip()
            edits.append(edit + f" after {quoted(context)}" * bool(context))
    more = len(edits) - _EDITS_TOLD
    return "; ".join(edits[:_EDITS_TOLD]) + f"; and {more:,} more" * (more > 0)


def _with_spaces(text: str) -> list[str]:
    starts = [word.start() for word in _WORD.finditer(text)]
    return [text[start:end] for start, end in pairwise([*starts, len(text)])]
