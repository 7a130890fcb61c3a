# cython: infer_types=True
"""How a candidate compares with the others: which is larger, and which are its groups or its fields."""

from pagegrain.models.arithmetic import log1p, sqrt
from pagegrain.models.scorecard import Scorecard
from pagegrain.records.extent import Extent
from pagegrain.tree.styles import CELL
from pagegrain.tree.walk import Tree

_HEADING = 16  # characters that a group may have beside its members, and lose nothing


def compare(tree: Tree, own: Extent, rivals: list[Extent], card: Scorecard) -> None:
    widest = fullest = rich_apart = rich_earlier = 1.0
    grouping = holds_rows = halves = part = 0.0
    inner = outer = own
    for other in rivals:
        widest = max(widest, other.spread)
        fullest = max(fullest, other.wealth)
        if other is own:
            continue
        if not other.overlaps(own):
            rich_apart = max(rich_apart, other.wealth)
            rich_earlier = max(rich_earlier, other.wealth if other.start < own.start else 0.0)
        elif _lies_in(other, own):
            inner = other if inner is own or other.spread > inner.spread else inner
            grouping = max(grouping, _grouping(tree, own, other))
            if other.candidate.cut is not None and other.candidate.cut.mode == "rows":
                holds_rows = min(other.chars / max(own.chars, 1), 1.0)
        elif _lies_in(own, other):
            outer = other if outer is own or other.count > outer.count else outer
        elif other.texts > 1.2 * own.texts and abs(other.count - own.count) <= 0.2 * own.count:
            halves = 1.0
        elif other.count > own.count and other.sameness > own.sameness - 0.1:
            part = max(part, 1 - own.count / other.count)
    wealth = own.wealth
    card.put("widest", sqrt(own.spread / widest))
    card.put("fullest", sqrt(wealth / fullest))
    card.put("lead", wealth / (wealth + rich_apart))
    card.put("lead_on_earlier", wealth / (wealth + rich_earlier))
    card.put("grouping", grouping)
    card.put("holds_rows", holds_rows)
    card.put("halves", halves)
    card.put("part", part)
    card.put("labelled_by_turns", _are_labelled(tree, own))
    if len(own.candidate.parents) > 2:
        card.put("fragments", min(3.0 * len(own.candidate.parents) / own.count, 1.0) * (1 - own.sameness))
    if inner is not own:
        share = min(inner.chars / max(own.chars, 1), 1.0)
        card.put("inner_share", share)
        card.put("inner_sameness", inner.sameness * share)
        card.put("inner_count", log1p(inner.count / own.count) / 4)
        card.put("inner_fields", log1p(inner.texts / inner.count) / 3)
        card.put("beside_inner", log1p(max(own.texts - inner.texts, 0) / own.count) / 3)
    if outer is not own:
        card.put("outer_share", min(own.chars / max(outer.chars, 1), 1.0))
        card.put("outer_sameness", outer.sameness)
        card.put("outer_count", log1p(outer.count) / 4)
        card.put("beside_own", log1p(max(outer.texts - own.texts, 0) / outer.count) / 3)


def _lies_in(inner: Extent, outer: Extent) -> bool:
    """Whether a candidate's records are inside another's, and so are more and smaller."""
    return (
        outer.start <= inner.start < outer.stop
        and inner.count > 1.3 * outer.count
        and (inner.largest < outer.largest)
    )


def _grouping(tree: Tree, outer: Extent, inner: Extent) -> float:
    """How much of a candidate's text is in the records of a longer list, of which it only makes groups."""
    # Beside its members a group has a heading at most, and they are alike; a record's fields differ.
    is_rich = inner.texts >= 2 * inner.count or inner.pictures >= inner.count
    is_rich = is_rich or (inner.count > 8 * outer.count and not tree.flags[inner.start] & CELL)
    beside = outer.texts - inner.texts
    if not is_rich or beside > 3 * outer.count or inner.sameness < 0.75 or _are_labelled(tree, inner):
        return 0.0
    lost = abs(outer.chars - inner.chars)
    if beside <= outer.count:
        lost = max(outer.chars - inner.chars - _HEADING * outer.count, inner.chars - outer.chars, 0)
    return (1 - lost / max(inner.chars, outer.chars, 1)) ** 2


def _are_labelled(tree: Tree, extent: Extent) -> bool:
    """Whether the same few texts start the records by turns, as labels start a larger record's fields."""
    records = extent.candidate.records
    count = min(len(records), 30)
    starts = set()
    changes = 0
    last = -1
    for number in range(count):
        digest = tree.digest[tree.first_text(records[number][0])]
        starts.add(digest)
        changes += digest != last
        last = digest
    return len(starts) < 0.6 * count and changes > 0.7 * count
