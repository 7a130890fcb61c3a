"""Text that can no longer be read: too faint, covered, cut off, or run into other things."""

from collections import defaultdict
from collections.abc import Iterator

from pagegrain.browser.boxes import Box, Colour, Rect
from pagegrain.changes.change import Change
from pagegrain.changes.outline import Outline, is_one_line, is_painted
from pagegrain.changes.pairing import Pairing
from pagegrain.changes.pixels import Canvas

_FAINT = 2.0  # a contrast ratio; WCAG asks 3 of large text
_FADED = 1.3  # times less contrast than before
_NO_INK, _SOME_INK, _CLEAR_INK = 24, 60, 128
_TINY = 6  # pixels of font size
_CELL = 64  # pixels


def unreadable(pairing: Pairing, old: Canvas, new: Canvas) -> dict[int, Change]:
    """By their boxes on the new page."""
    found = {}
    for a, b in sorted(pairing.boxes, key=lambda pair: pairing.new.rect(pair[1]).top):
        before, after = pairing.old.boxes[a], pairing.new.boxes[b]
        if after.kind != "text":
            continue
        was, now = _contrast(pairing.old, before), _contrast(pairing.new, after)
        is_shown = old.files != new.files and after.in_view and new.shows(after.rect)
        # Over a picture, only the pixels know what the ground is.
        ink = new.ink(after.rect) if is_shown else None
        if now < _FAINT and was > _FADED * now and (ink is None or ink < _CLEAR_INK):
            reason, old_value, new_value = (
                f"has a contrast of {now:.1f}, and had {was:.1f}",
                f"{was:.1f}",
                f"{now:.1f}",
            )
        elif after.style.size < _TINY <= before.style.size:
            old_value, new_value = f"{before.style.size:g} px", f"{after.style.size:g} px"
            reason = f"is set in {new_value}, and was in {old_value}"
        elif ink is not None and ink < _NO_INK and _had_ink(before, old) and _is_whole_line(after):
            reason, old_value, new_value = "is covered, or lost in its ground", "", ""
        else:
            continue
        detail = f"{pairing.new.name(b)} {reason}"
        found[b] = Change("unreadable", detail, old_value, new_value, before.rect, after.rect)
    return found


def _is_whole_line(box: Box) -> bool:
    """Whether enough of a line shows for it to have ink. The edge of a scrolling box may leave a sliver."""
    return box.rect.height >= 0.8 * box.style.size and box.rect.width >= box.style.size


def _had_ink(box: Box, canvas: Canvas) -> bool:
    return box.in_view and canvas.shows(box.rect) and canvas.ink(box.rect) > _SOME_INK


def _contrast(outline: Outline, box: Box) -> float:
    ground = (outline.boxes[box.parent] if box.parent >= 0 else box).style.ground
    red, green, blue = (
        round(g + box.opacity * (c - g)) for c, g in zip(box.style.colour, ground, strict=True)
    )
    dark, light = sorted((_luminance((red, green, blue)), _luminance(ground)))
    return (light + 0.05) / (dark + 0.05)


def _luminance(colour: Colour) -> float:
    """As WCAG 2 defines it."""
    red, green, blue = (
        c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in (c / 255 for c in colour)
    )
    return float(0.2126 * red + 0.7152 * green + 0.0722 * blue)


def overflows(pairing: Pairing) -> Iterator[Change]:
    cuts = pairing.is_detailed
    old, new = _overflowing(pairing.old, cuts), _overflowing(pairing.new, cuts)
    known = {b for a, b in pairing.boxes if a in old}
    for a, b in pairing.boxes:
        if b in new and b not in known:
            known.add(b)
            detail = f"{pairing.new.name(b)} {new[b]}"
            yield Change("overflow", detail, "", new[b], pairing.old.rect(a), pairing.new.rect(b))


def _overflowing(outline: Outline, cuts: bool) -> dict[int, str]:
    """How each box overflows that does."""
    found = {}
    panels = {-1: -1}  # the nearest frame that paints, at or around each box
    lines: dict[tuple[int, int], list[Rect]] = defaultdict(list)  # by the cells that they touch
    for place, box in enumerate(outline.boxes):
        panel = panels[box.parent]
        panels[place] = place if is_painted(box) and box.tag not in ("html", "body") else panel
        if box.kind == "frame" or not box.in_view:
            continue
        if cuts and box.cut:
            found[place] = "is cut off"
        elif box.kind == "text" and panel >= 0 and _sticks_out(box, outline.rect(panel)):
            found[place] = "runs out of its box"
        if box.kind == "text" and is_one_line(box):
            rect = box.rect.within(outline.rect(-1))
            cells = [
                lines[column, row]
                for column in range(rect.left // _CELL, rect.right // _CELL + 1)
                for row in range(rect.top // _CELL, min(rect.bottom, rect.top + 4 * _CELL) // _CELL + 1)
            ]
            if any(_collide(box, other) for cell in cells for other in cell[-50:]):
                found.setdefault(place, "runs into other text")
            for cell in cells:
                cell.append(rect)
    return found


def _sticks_out(box: Box, panel: Rect) -> bool:
    rect = box.rect
    beyond = max(panel.left - rect.left, rect.right - panel.right, rect.bottom - panel.bottom)
    return beyond > box.style.size / 2


def _collide(box: Box, other: Rect) -> bool:
    both = box.rect.within(other)
    return both.width > box.style.size and both.height > min(box.rect.height, other.height) / 2
