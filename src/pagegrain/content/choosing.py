# cython: infer_types=True, boundscheck=False, wraparound=False
"""From each segment's chance to a text that reads as a whole."""

from array import array

from pagegrain.content.nesting import BIT
from pagegrain.content.survey import Survey
from pagegrain.content.words import heading_level
from pagegrain.tree.styles import CELL

_LEAST = 0.05  # Where nothing has this chance, a page has no content.
_CONNECTING = 0.15  # is enough for a heading over content, and for a segment with content on both sides
_SENTENCE = 60  # characters, from which a text does not recur by accident
_FURNITURE = BIT["nav"] | BIT["footer"] | BIT["control"]


def choose(survey: Survey, chances: "array[float]") -> list[bool]:
    """Which segments to keep."""
    count = survey.segments.count
    single = _without_copies(survey, chances)
    least = _cutoff(survey, single)
    kept = [single[segment] >= least for segment in range(count)]
    if all([_is_furniture(survey, segment) for segment in range(count) if kept[segment]]):
        return [False] * count  # The best of an empty frame is still its menu.
    _complete_tables(survey, kept)
    for segment in range(count - 2, -1, -1):
        if not kept[segment] and kept[segment + 1] and chances[segment] >= _CONNECTING:
            is_between = segment > 0 and kept[segment - 1] and not _is_furniture(survey, segment)
            kept[segment] = is_between or survey.headings.at(segment) > 0
    title = survey.title
    if title >= 0 and heading_level(survey.segments, title) and any(kept[title:]):
        # A linked heading may be the site's name.
        kept[title] = kept[title] or not survey.linked.at(title) or chances[title] >= _CONNECTING
    return kept


def _is_furniture(survey: Survey, segment: int) -> bool:
    return survey.nesting.inside[survey.segments.holder[segment]] & _FURNITURE != 0 and not survey.prose.at(
        segment
    )


def _without_copies(survey: Survey, chances: "array[float]") -> list[float]:
    """Pages hold the same text for wide and narrow screens. Only the likeliest copy keeps its chance."""
    single = list(chances)
    best = list(range(survey.segments.count))  # by the first copy
    for segment in range(survey.segments.count):
        first = survey.original[segment]
        if first != segment and survey.chars.at(segment) >= _SENTENCE:
            if chances[segment] > chances[best[first]]:
                single[best[first]], best[first] = 0.0, segment
            else:
                single[segment] = 0.0
    return single


def _cutoff(survey: Survey, chances: list[float]) -> float:
    """The chance from which keeping gives the highest expected F1. That is half of this F1."""
    expected = 0.0
    for segment in range(len(chances)):
        expected += chances[segment] * survey.chars.at(segment)
    cutoff = _LEAST
    for _ in range(8):  # Dinkelbach's iteration for the maximum of a ratio
        right = chars = 0.0
        for segment in range(len(chances)):
            chance = chances[segment]
            if chance >= cutoff:
                right += chance * survey.chars.at(segment)
                chars += survey.chars.at(segment)
        cutoff = max(right / max(chars + expected, 1.0), _LEAST)
    return cutoff


def _complete_tables(survey: Survey, kept: list[bool]) -> None:
    """Keep all the shown rows of a table that is mostly kept: a reader cannot tell that one is missing."""
    segments = survey.segments
    tree = segments.tree
    rows: dict[int, list[int]] = {}
    for segment in range(segments.count):
        row = segments.holder[segment]
        if tree.flags[row + 1] & CELL and survey.shown.at(segment):
            rows.setdefault(tree.parent[tree.parent[row]], []).append(segment)
    for some in rows.values():
        if 2 * sum([kept[one] for one in some]) >= len(some):
            for segment in some:
                kept[segment] = True
