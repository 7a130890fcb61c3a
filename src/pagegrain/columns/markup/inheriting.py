"""Carrying a cutter's decisions over to markup whose classes have changed, by its tags alone."""

from collections.abc import Callable, Hashable, Iterable, Iterator
from typing import TypeVar

from pagegrain.columns.markup.census import Census
from pagegrain.columns.markup.cutter import Cutter
from pagegrain.columns.markup.headings import learn_heading
from pagegrain.columns.markup.seams import Pair, Seam
from pagegrain.columns.markup.splits import Split, Spot
from pagegrain.columns.place import Place
from pagegrain.tree.styles import HEADING, style_of
from pagegrain.tree.walk import Tree

_LOOK_BACK = 10  # nodes
_Key = TypeVar("_Key", bound=Hashable)


def inherited_seams(former: Cutter, census: Census) -> dict[Seam, bool]:
    seams = former.seams

    def outward(pair: Pair) -> Hashable:
        return tags_to(pair[0]), tags_to(pair[1]), pair[2].depth

    return {
        (new, detail): seams.details.get(old, {}).get(detail, seams.pairs[old])
        for old, new in _counterparts(seams.pairs, census.pairs, outward)
        for detail in census.pairs[new].details
    }


def inherited_splits(
    former: Cutter, learned: dict[Spot, list[Split]], places: Iterable[Place]
) -> dict[Spot, list[Split]]:
    """The splits that were learned anew, but for the places that the former cutter knew."""
    known = dict.fromkeys(place for pair in former.seams.pairs for place in pair)
    now = dict(_counterparts([place for place in known if place.tag], places, tags_to))
    kept = {spot: splits for spot, splits in learned.items() if spot[0] not in now.values()}
    return kept | {
        (now[spot[0]], *spot[1:]): splits for spot, splits in former.splits.items() if spot[0] in now
    }


def like_heading(tree: Tree, records: list[tuple[int, ...]], former: str) -> str:
    """The element that heads the groups, where some did before. One group alone does not look like one."""
    if learned := learn_heading(tree, records):
        return learned
    start = records[0][0]
    if style_of(former.partition(".")[0], "").flags & HEADING:
        for node in range(start - 1, max(start - _LOOK_BACK, 0), -1):
            if tree.flags[node] & HEADING and tree.tag(node) != "h1":
                return tree.styles[node].key
    return former


def tags_to(place: Place | None) -> tuple[str, ...]:
    """The tags from a place up to its record, with headings of any level alike."""
    tags = []
    while place is not None and place.depth > 1:
        tags.append("heading" if place.flags & HEADING else f"{place.tag}{place.column or ''}")
        place = place.parent
    return tuple(tags)


def _counterparts(
    old: Iterable[_Key], new: Iterable[_Key], outward: Callable[[_Key], Hashable]
) -> Iterator[tuple[_Key, _Key]]:
    """Of those that look alike from outside, the first with the first, if there are as many of each."""
    groups: dict[Hashable, tuple[list[_Key], list[_Key]]] = {}
    for side, keys in enumerate((old, new)):
        for key in keys:
            groups.setdefault(outward(key), ([], []))[side].append(key)
    for before, after in groups.values():
        if len(before) == len(after):
            yield from zip(before, after, strict=True)
