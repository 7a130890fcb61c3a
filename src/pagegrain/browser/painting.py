"""From computed CSS values to a Style."""

import re
from collections.abc import Mapping
from typing import TypeAlias

from pagegrain.browser.boxes import Colour, Style

Paint: TypeAlias = tuple[float, float, float, float]  # sRGB from 0 to 255, and opacity from 0 to 1

_SIDES = ("top", "right", "bottom", "left")
COLOUR_PROPERTIES = ("color", "background-color", *(f"border-{side}-color" for side in _SIDES))
PROPERTIES = (
    *COLOUR_PROPERTIES,
    *(f"border-{side}-{part}" for side in _SIDES for part in ("width", "style")),
    "background-image",
    "background-position",
    "border-top-left-radius",
    "box-shadow",
    "clip",
    "clip-path",
    "display",
    "font-family",
    "font-size",
    "font-style",
    "font-weight",
    "letter-spacing",
    "line-height",
    "opacity",
    "overflow-x",
    "overflow-y",
    "position",
    "text-align",
    "text-decoration-line",
    "visibility",
    "white-space-collapse",
)

_NUMBER = re.compile(r"-?\d+(?:\.\d+)?(?:e[-+]?\d+)?")
_RGB = re.compile(r"rgba?\([^()]*\)")
_ALIGNMENTS = {"start": "left", "end": "right"}


def number(value: str, default: float = 0.0) -> float:
    found = _NUMBER.match(value)
    return float(found[0]) if found else default


def style_of(css: Mapping[str, str], behind: Colour) -> Style:
    """The style of an element that is drawn over the colour `behind`."""
    ground = _blend(_paint(css["background-color"]), behind)
    if "gradient(" in css["background-image"] and (stops := _RGB.findall(css["background-image"])):
        red, green, blue = zip(*(_blend(_paint(stop), ground) for stop in stops), strict=True)
        ground = (sum(red) // len(stops), sum(green) // len(stops), sum(blue) // len(stops))
    borders = {
        side: (width, css[f"border-{side}-style"], colour)
        for side in _SIDES
        if (width := number(css[f"border-{side}-width"])) > 0
        and css[f"border-{side}-style"] not in ("none", "hidden")
        and (colour := _blend(_paint(css[f"border-{side}-color"]), ground)) != ground
    }
    border_width, border_style, border_colour = max(borders.values(), default=(0.0, "none", (0, 0, 0)))
    size = max(number(css["font-size"], 16), 1)
    align = css["text-align"].removeprefix("-webkit-").removeprefix("-internal-")
    return Style(
        colour=_blend(_paint(css["color"]), ground),
        ground=ground,
        filled=ground != behind,
        font=css["font-family"].lower().replace('"', ""),
        size=round(size, 1),
        weight=round(number(css["font-weight"], 400)),
        italic=css["font-style"] != "normal",
        underlined="underline" in css["text-decoration-line"],
        align=_ALIGNMENTS.get(align, align),
        leading=round(number(css["line-height"], 1.2 * size) / size, 2),
        spacing=round(number(css["letter-spacing"]), 1),
        preformatted=css["white-space-collapse"] in ("preserve", "break-spaces"),
        inline=css["display"].startswith(("inline", "ruby", "math")),
        border_sides="".join(side[0] for side in borders),
        border_width=round(border_width, 1),
        border_style=border_style,
        border_colour=border_colour,
        radius=round(min(number(css["border-top-left-radius"]), 100), 1),
        shadow=css["box-shadow"] != "none",
    )


def _paint(value: str) -> Paint:
    if not value.startswith("rgb"):
        return 0, 0, 0, 0
    red, green, blue, *opacity = map(float, _NUMBER.findall(value))
    return red, green, blue, opacity[0] if opacity else 1.0


def _blend(paint: Paint, behind: Colour) -> Colour:
    red, green, blue = (round(paint[3] * paint[n] + (1 - paint[3]) * behind[n]) for n in range(3))
    return red, green, blue
