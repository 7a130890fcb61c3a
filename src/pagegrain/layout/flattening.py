"""Making blocks flat: none lies inside another."""

from collections.abc import Iterator

from pagegrain.browser.boxes import Rect
from pagegrain.layout.cutting import Marks, bounds
from pagegrain.layout.roles import Part

_INSIDE = 0.5  # the share of a block that must lie in another for it to count as inside
_MOST_CUTS = 8  # rounds; after them parts only merge, which must end


def flattened(parts: list[Part]) -> list[Part]:
    """Where a part surrounds another, as a story may an advert, cut it around that one.

    What cannot be cut away is one block with it, as an icon is with its paragraph. A panel or a
    picture that is only the ground of other blocks is no block.
    """
    cuts_left = _MOST_CUTS
    while True:
        parts = [part for part in parts if any(mark.kind != "panel" for mark in part.marks)]
        rects = [bounds(part.marks) for part in parts]
        replaced: dict[int, list[Part]] = {}
        for outer, inner in _nested(rects):
            if outer not in replaced and inner not in replaced:
                role, marks = parts[outer]
                if cuts_left > 0 and (sides := _cut_around(marks, rects[inner])):
                    replaced[outer] = [Part(role, side) for side in sides]
                else:
                    replaced[outer], replaced[inner] = [Part(role, marks + parts[inner].marks)], []
        if not replaced:
            return parts
        cuts_left -= 1
        parts = [piece for place, part in enumerate(parts) for piece in replaced.get(place, [part])]


def _nested(rects: list[Rect]) -> Iterator[tuple[int, int]]:
    open_above: list[int] = []
    for place in sorted(range(len(rects)), key=lambda place: rects[place].top):
        open_above = [other for other in open_above if rects[other].bottom > rects[place].top]
        for other in open_above:
            inner, outer = sorted((place, other), key=lambda either: rects[either].area)
            if rects[inner].within(rects[outer]).area > _INSIDE * rects[inner].area:
                yield outer, inner
        open_above.append(place)


def _cut_around(marks: Marks, rect: Rect) -> list[Marks] | None:
    """The marks above, left of, right of and below a rectangle, if that parts them at all."""
    sides: list[Marks] = [[], [], [], []]
    for mark in marks:
        own = mark.rect
        if own.within(rect).area <= _INSIDE * rect.area:
            beside = 1 if own.left < rect.left else 2
            sides[0 if own.bottom <= rect.top else 3 if own.top >= rect.bottom else beside].append(mark)
        elif mark.kind == "text":
            return None
    return None if len(marks) in map(len, sides) else sides
