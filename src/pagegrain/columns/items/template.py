"""Telling the pages of a template from others, and cutting one into values. It needs no model."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from pagegrain.columns.items.parts import Part, Parts
from pagegrain.columns.items.statements import SHAPES
from pagegrain.columns.place import Place
from pagegrain.columns.requests.selectors import selected_texts
from pagegrain.columns.value import Value

FITS = 0.5  # the least likeness of a page of the template


@dataclass(frozen=True, slots=True)
class Slot:
    """Where a page has the value for one place."""

    spots: tuple[str, ...]  # the first that it has counts; of a user's selector, just that
    spares: tuple[str, ...] = ()  # While the classes hold, these would only find a missing value's neighbour.
    label: str = ""
    is_list: bool = False
    is_usual: bool = False  # whether a page without it may be of another template


@dataclass(frozen=True, slots=True)
class PageTemplate:
    outline: Place
    slots: Mapping[Place, Slot]
    styles: frozenset[str]  # that nearly all its pages have
    wording: frozenset[int]  # the digests of such texts
    labels: frozenset[str] = frozenset()  # that were seen beside those of its facts, and have no column

    @property
    def statements(self) -> frozenset[str]:
        """The shapes of statement that it reads."""
        words = {spot.partition(" ")[0] for slot in self.slots.values() for spot in slot.spots}
        return frozenset(words.intersection(SHAPES))

    def is_restyled(self, parts: Parts) -> bool:
        return _share(self.styles, parts.styles) < FITS

    def likeness(self, parts: Parts) -> float:
        """A site's other pages share its look but lack its fields. Other sites have an `h1` too."""
        look = _share(self.styles, parts.styles)
        if look < FITS and self.wording:
            look = max(look, _share(self.wording, digests_of(parts)))
        found = [bool(self._part(slot, parts)) for slot in self.slots.values() if slot.is_usual]
        # Of many facts, a page may well lack half.
        return min(look, sum(found) / (min(len(found), 4 + len(found) / 4) + 0.1) if found else 1.0)

    def values(self, parts: Parts) -> list[Value]:
        values = []
        for place, slot in self.slots.items():
            if place.tag == "#selected":
                items = selected_texts(parts.tree, (0,), slot.label, parts.page.resolver)
                value = Value(place, " ".join(items))
                value.items = items if len(items) > 1 else None
            elif part := self._part(slot, parts):
                value = Value(place, parts.text(part), part.nodes[0] if part.nodes else 0)
                if slot.is_list:
                    value.items = parts.items(part) if part.is_list else [value.text]
            else:
                continue
            value.label = slot.label
            values += [value] * bool(value.text)
        return values

    def new_facts(self, parts: Parts) -> dict[str, str]:
        """The facts that stand among the known ones, under labels that learning never saw."""
        spots = {spot for slot in self.slots.values() for spot in slot.spots}
        facts = parts.facts()
        known = [fact for fact in facts if not spots.isdisjoint(fact.spots)]
        boxes = {(parts.box_of(fact), fact.shape) for fact in known}
        return {
            fact.label: parts.text(fact)
            for fact in facts
            if fact.label[0].isalpha()
            and fact.label not in self.labels
            and fact not in known
            and (parts.box_of(fact), fact.shape) in boxes
        }

    def _part(self, slot: Slot, parts: Parts) -> Part | None:
        spots = slot.spots + slot.spares if self.is_restyled(parts) else slot.spots
        return next(filter(None, map(parts.find, spots)), None)


def digests_of(parts: Parts) -> set[int]:
    return {parts.tree.digest[node] for node in parts.texts}


def largest_family(pages: Sequence[Parts]) -> list[Parts]:
    """The pages that look like the most typical one."""
    keys = [{style.key for style in parts.tree.styles} - {"#text", "body"} for parts in pages]
    likeness = [[(2 * len(one & other) + 1) / (len(one) + len(other) + 1) for other in keys] for one in keys]
    return [page for page, share in zip(pages, max(likeness, key=sum), strict=True) if share >= 0.45]


def _share(known: frozenset[str] | frozenset[int] | set[str], found: set[str] | set[int]) -> float:
    return len(known & found) / len(known) if known else 1.0
