"""Paths from a record to the places of its outline."""

from pagegrain.records.fields.places import LISTED, Place
from pagegrain.tree.styles import HEADING
from pagegrain.wrappers.export.syntax import RECORD, Condition, Path, any_of, by_lasting, has_class, tagged
from pagegrain.wrappers.model import Model
from pagegrain.wrappers.saving import places_in_order

_SECTIONS = ("tbody", "thead", "tfoot")


class Routes:
    """`start` is what the first node of each record meets, where records are runs of several nodes."""

    def __init__(self, model: Model, start: Condition | None) -> None:
        self._start = start
        self._places = places_in_order(model.schema.outline)
        self._record_classes = set(model.record_classes)
        self._first_tag = model.record_tag

    def to(self, place: Place, *, counted: bool = True) -> list[Path]:
        """The ways to a place's elements, the most readable first. Uncounted, they take in its like too."""
        if place.parent is None:
            return []
        ways = [self._short(place, counted), self._full(place, counted, True)]
        ways.append(self._full(place, counted, False))
        return list(dict.fromkeys(way for way in ways if way))

    def in_first_node(self, place: Place) -> bool:
        while place.depth > 1 and place.parent is not None:
            place = place.parent
        return self._start is None or (place.parent is not None and self._is_first(place))

    def unique_step(self, place: Place) -> Path | None:
        """A step that no other element of a record meets."""
        if place.position or place.depth < 2 or place.tag in _SECTIONS:
            return None
        rivals = [other for other in self._places if other.tag == place.tag and other is not place]
        taken = {name for rival in rivals for variant in rival.variants for name in variant}
        if own := by_lasting(_common(place) - taken - self._record_classes):
            return tagged(place.tag).where(has_class(own[0]))
        return None if rivals else tagged(place.tag)

    def _short(self, place: Place, counted: bool) -> Path | None:
        if place.parent is None or not self.in_first_node(place) or place.cell is place:
            return None
        if (_common(place) or place.flags & HEADING) and (step := self.unique_step(place)):
            return Path(f".//{step.xpath}", step.css)
        above = self._short(place.parent, counted)
        return above and _below(above, place, counted, True)

    def _full(self, place: Place, counted: bool, classed: bool) -> Path | None:
        if place.parent is None:
            return None
        if place.depth == 1:
            return self._node(place, counted)
        above = self._full(place.parent, counted, classed)
        return above and _below(above, place, counted, classed)

    def _is_first(self, place: Place) -> bool:
        assert place.parent is not None
        like = [one for one in place.parent.children if one.tag == self._first_tag and one.position < 2]
        return place is max(like, key=lambda one: len(_common(one) & self._record_classes), default=None)

    def _node(self, place: Place, counted: bool) -> Path:
        """From the first node of a record to another one, without running on into the next record."""
        assert place.parent is not None
        if self._start is None or self._is_first(place):
            return RECORD
        if len(place.parent.children) == 2 and place.grain != LISTED and counted:
            step = tagged(place.tag)
            next_one = f"following-sibling::*[1]/self::{step.xpath}"
            if place.tag != self._first_tag:
                return Path(next_one, step.css and f":scope + {step.css}")
        wanted = f"self::{tagged(place.tag).where(*_telling(place, True)).xpath}"
        hop = f"following-sibling::*[{wanted} or {self._start.xpath}][1][not({self._start.xpath})]"
        follows_first = any(self._is_first(one) and one.kin == place.kin for one in place.parent.children)
        return Path("/".join([hop] * max(place.position - follows_first, 1)))


def _below(above: Path, place: Place, counted: bool, classed: bool) -> Path:
    assert place.parent is not None
    if place.tag == "tbody":
        return above  # lxml has this element only where the markup spells it out.
    if place.parent.by_column:
        return above.child(Path(f"*[{place.position}]", f":nth-child({place.position})"))
    rivals = any(one.tag == place.tag and one.variants != place.variants for one in place.parent.children)
    is_counted = counted and place.position > 0
    step = tagged(place.tag).where(*_telling(place, classed and not is_counted))
    if is_counted:
        is_rest = place.grain == LISTED
        xpath = f"position() >= {place.position}" if is_rest else str(place.position)
        css = f":nth-of-type({'n+' if is_rest else ''}{place.position})"
        step = step.where(Condition(xpath, None if rivals else css))
    return above.descendant(step) if place.parent.tag == "tbody" else above.child(step)


def _telling(place: Place, classed: bool) -> list[Condition]:
    """What tells a place from its siblings of the same tag; with `classed`, from strangers too."""
    assert place.parent is not None
    rivals = [
        variant
        for one in place.parent.children
        if one.tag == place.tag and one.variants != place.variants
        for variant in one.variants
    ]
    if not rivals and not classed:
        return []
    own, taken = _common(place), set[str]().union(*rivals)
    if own - taken:
        return [has_class(by_lasting(own - taken)[0])]
    if place.variants and all(variant - taken for variant in place.variants):
        return [any_of(has_class(by_lasting(variant - taken)[0]) for variant in place.variants)]
    conditions = []
    for rival in rivals:
        if own - rival:
            conditions.append(has_class(by_lasting(own - rival)[0]))
        elif foreign := rival.difference(*place.variants):
            conditions.append(has_class(by_lasting(foreign)[0]).negated())
    return list(dict.fromkeys(conditions))


def _common(place: Place) -> frozenset[str]:
    return frozenset.intersection(*place.variants) if place.variants else frozenset()
