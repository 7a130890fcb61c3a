"""How two boxes that stand for each other are painted differently."""

from collections.abc import Iterator
from typing import NamedTuple

from pagegrain.browser.boxes import Box, Colour, Style
from pagegrain.changes.outline import is_one_line
from pagegrain.changes.pairing import Pairing
from pagegrain.changes.pixels import Canvas, look_alike
from pagegrain.changes.targets import same_target

_ROUNDING = 2  # in a colour channel
_EMBEDS = ("iframe", "embed", "object", "video")


class Difference(NamedTuple):
    name: str
    before: str
    after: str
    takes_room: bool = False  # whether it can push other things aside


def style_differences(before: Box, after: Box) -> list[Difference]:
    found = list(_of_text(before, after) if after.kind == "text" else _of_panel(before, after))
    if abs(before.opacity - after.opacity) >= 0.05:
        found.append(Difference("opacity", f"{before.opacity:g}", f"{after.opacity:g}"))
    return [difference for difference in found if difference.before != difference.after]


def _of_text(before: Box, after: Box) -> Iterator[Difference]:
    old, new = before.style, after.style
    yield from _colour("colour", old.colour, new.colour)
    yield Difference("font", old.font.partition(",")[0], new.font.partition(",")[0], True)
    yield Difference("font size", f"{old.size:g} px", f"{new.size:g} px", True)
    yield Difference("weight", str(old.weight), str(new.weight), True)
    yield Difference("italics", _on(old.italic), _on(new.italic), True)
    yield Difference("letter spacing", f"{old.spacing:g} px", f"{new.spacing:g} px", True)
    if old.size == new.size and not is_one_line(after):
        yield Difference("line height", f"{old.leading:g}", f"{new.leading:g}", True)


def _of_panel(before: Box, after: Box) -> Iterator[Difference]:
    old, new = before.style, after.style
    if old.filled or new.filled:
        yield from _colour("background", old.ground, new.ground)
    takes_room = (old.border_sides, old.border_width) != (new.border_sides, new.border_width)
    yield Difference("border", _border(old), _border(new), takes_room)
    yield Difference("shadow", _on(old.shadow), _on(new.shadow))
    if after.kind != "frame" or new.filled or new.border_sides:
        yield Difference("corners", f"{old.radius:g} px", f"{new.radius:g} px")
    if (
        after.kind == "frame" and old.underlined != new.underlined
    ):  # It is drawn under all that a frame holds.
        yield Difference("underline", _on(old.underlined), _on(new.underlined))


def _colour(name: str, old: Colour, new: Colour) -> Iterator[Difference]:
    if max(abs(a - b) for a, b in zip(old, new, strict=True)) > _ROUNDING:
        yield Difference(name, _hex(old), _hex(new))


def _border(style: Style) -> str:
    if not style.border_sides:
        return "none"
    sides = [side for side in ("top", "right", "bottom", "left") if side[0] in style.border_sides]
    where = f" ({', '.join(sides)})" * (len(sides) < 4)
    return f"{style.border_width:g} px {style.border_style} {_hex(style.border_colour)}{where}"


def _hex(colour: Colour) -> str:
    return f"#{bytes(colour).hex()}"


def _on(flag: bool) -> str:
    return "on" if flag else "off"


def is_other_picture(before: Box, after: Box, pairing: Pairing, old: Canvas, new: Canvas) -> bool:
    """Whether two images, or two frames' backgrounds, show different things."""
    if after.kind != "image" and not (before.source or after.source):
        return False
    detailed = pairing.is_detailed
    renamed = not same_target(before.source, after.source, pairing)
    if detailed and (before.digest or after.digest):
        suspect = before.digest != after.digest
    elif (detailed and after.tag == "img") or (renamed and after.tag in _EMBEDS):
        return renamed  # What did not load looks the same whatever it is.
    elif after.kind == "image" and before.in_view and after.in_view:
        alike = look_alike(old, before.rect, new, after.rect, blur=1)
        return renamed if alike is None else not alike
    else:
        suspect = renamed
    # Another file may be the same picture, compressed anew.
    shown = before.in_view and after.in_view
    return suspect and not (shown and look_alike(old, before.rect, new, after.rect))
