"""Paths from a record to the places of its outline."""

from collections import Counter

from pagegrain.columns.place import Place, in_order
from pagegrain.tree.styles import HEADING
from pagegrain.wrappers.export.syntax import Path, is_name, path_of, styled
from pagegrain.wrappers.rules import ListRules
from pagegrain.wrappers.version1.grains import LISTED, GrainedPlace

# From the nearest element that is marked; step by step; or without classes, and past unknown boxes.
MANNERS = ("short", "full", "loose")


class Routes:
    def __init__(self, rules: ListRules) -> None:
        self.start = ""  # where a record is several nodes, an XPath test for its first
        places = in_order(rules.cutter.outline)
        self._uses = Counter((one.tag, name) for one in places for name in {""}.union(*one.variants))
        self._classes = frozenset(rules.record_classes)
        tops = [one for one in places[0].children if one.tag == rules.record_tag]
        self._first = max(tops, key=lambda one: len(_common(one) & self._classes), default=None)

    def to(self, place: Place, position: int | None, manner: str = "short") -> Path:
        """With no position, a path takes in all of a place's like."""
        parent = place.parent
        if parent is None or place.is_attribute:
            return self.to(parent, position, manner) if parent else Path(".", ":scope")
        number = 0 if position is None else _number(place, position)
        if place.depth == 1:
            return self._node(place, number)
        is_marked = (_common(place) or place.flags & HEADING) and not (position or number or place.column)
        if manner == "short" and is_marked and (own := self.unique_step(place)):
            return path_of(own, ".//")
        above = self.to(parent, position and position // (10 if place.is_repeated else 1), manner)
        if place.tag == "tbody":
            return above  # lxml has this element only where the markup spells it out.
        if place.column and manner != "loose":
            return above.then(f"/*[{place.column}]", f" > :nth-child({place.column})")
        step = path_of(_telling(place, manner != "loose" and not number))
        step = Path(step.xpath, None if ":is(" in (step.css or "") else step.css)
        if number:
            is_rest = isinstance(place, GrainedPlace) and place.grain == LISTED
            css = None if _rivals(place) else f":nth-of-type({'n+' * is_rest}{number})"
            step = step.then(f"[{'position() >= ' * is_rest}{number}]", css)
        if parent.tag == "tbody" or manner == "loose":
            return Path(f"{above.xpath}//{step.xpath}", above.css and step.css and f"{above.css} {step.css}")
        return above.then(f"/{step.xpath}", step.css and f" > {step.css}")

    def unique_step(self, place: Place) -> str:
        """CSS for an element within a record's first node that no other of the record meets, if any does."""
        if place.depth < 2 or place.is_attribute or place.tag == "tbody" or self.scope(place) != ".":
            return ""
        own = [name for name in _common(place) - self._classes if self._uses[place.tag, name] == 1]
        return styled(place.tag, own) if own or self._uses[place.tag, ""] == 1 else ""

    def scope(self, place: Place) -> str:
        """The XPath of the record's node that a place is in."""
        return self.scope(place.parent) if place.parent and place.depth > 1 else self.to(place, 0).xpath

    def _node(self, place: Place, number: int) -> Path:
        """From the first node of a record to another one, without running on into the next record."""
        first = self._first
        hops = max(number, 1) - bool(first and (first.tag, first.variants) == (place.tag, place.variants))
        if not self.start or not hops:
            return Path(".", ":scope")
        is_pair = first and first.tag != place.tag and (place.parent or place).children == [first, place]
        if is_pair and not place.is_repeated and is_name(place.tag):
            return Path(f"following-sibling::*[1]/self::{place.tag}", f":scope + {place.tag}")
        wanted = path_of(_telling(place, True), "self::").xpath
        return Path(
            "/".join([f"following-sibling::*[{wanted} or {self.start}][1][not({self.start})]"] * hops)
        )


def _number(place: Place, position: int) -> int:
    if isinstance(place, GrainedPlace):
        return 0 if place.column else place.position
    return position % 10 if place.is_repeated else 0


def _rivals(place: Place) -> list[frozenset[str]]:
    others = [one for one in (place.parent or place).children if one.tag == place.tag]
    return [variant for one in others if one.variants != place.variants for variant in one.variants]


def _telling(place: Place, classed: bool) -> str:
    """CSS that tells a place from its siblings of the same tag; if `classed`, from strangers too."""
    rivals, own = _rivals(place), _common(place)
    taken = set[str]().union(*rivals)
    if own - taken or not (rivals or classed):
        return styled(place.tag, own - taken if rivals or classed else ())
    if place.variants and all(variant - taken for variant in place.variants):
        return f"{styled(place.tag)}:is({', '.join(styled('', one - taken) for one in place.variants)})"
    tests = [
        styled("", own - one) or f":not({styled('', one.difference(*place.variants))})" for one in rivals
    ]
    return styled(place.tag) + "".join(test for test in dict.fromkeys(tests) if test != ":not()")


def _common(place: Place) -> frozenset[str]:
    return frozenset.intersection(*place.variants) if place.variants else frozenset()
