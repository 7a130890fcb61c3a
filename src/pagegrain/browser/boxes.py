"""What a page draws: rectangles, and how each is painted."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, fields
from operator import attrgetter
from typing import Literal, NamedTuple, TypeAlias

Colour: TypeAlias = tuple[int, int, int]  # sRGB, 0 to 255
Kind: TypeAlias = Literal["frame", "text", "image", "field"]

WHITE: Colour = (255, 255, 255)
VIEWPORT_SIDES = range(200, 4097)


class Rect(NamedTuple):
    """CSS pixels from the top left corner of the page."""

    left: int
    top: int
    right: int
    bottom: int

    @property
    def width(self) -> int:
        return self.right - self.left

    @property
    def height(self) -> int:
        return self.bottom - self.top

    @property
    def area(self) -> int:
        return max(self.width, 0) * max(self.height, 0)

    def within(self, other: Rect) -> Rect:
        """The part of this rectangle inside another; its area is 0 if there is none."""
        return Rect(
            max(self.left, other.left),
            max(self.top, other.top),
            min(self.right, other.right),
            min(self.bottom, other.bottom),
        )

    @classmethod
    def around(cls, rects: Iterable[Rect]) -> Rect:
        lefts, tops, rights, bottoms = zip(*rects, strict=True)
        return cls(min(lefts), min(tops), max(rights), max(bottoms))


@dataclass(frozen=True, slots=True)
class Style:
    """The computed style of a box, as far as it can be seen."""

    colour: Colour = (0, 0, 0)
    ground: Colour = WHITE  # the box's background, blended with those behind it
    filled: bool = False  # whether the box paints a background that differs from what is behind it
    font: str = "serif"  # the list of families, in lower case
    size: float = 16.0
    weight: int = 400
    italic: bool = False
    underlined: bool = False
    align: str = "left"
    leading: float = 1.2  # line height over font size
    spacing: float = 0.0  # between letters, in pixels
    preformatted: bool = False
    inline: bool = False
    border_sides: str = ""  # those of "trbl" that show
    border_width: float = 0.0  # of the widest side, as are the next two
    border_style: str = "none"
    border_colour: Colour = (0, 0, 0)
    radius: float = 0.0
    shadow: bool = False


@dataclass(frozen=True, slots=True)
class Box:
    """A run of text, an image, a form field, or a frame: an element that paints or holds others."""

    kind: Kind
    rect: Rect
    style: Style
    parent: int  # the place of its frame among the snapshot's boxes, always earlier; -1 for none
    tag: str = ""  # for roles and Markdown; no measure of similarity reads it
    text: str = ""  # of an image, its alternative text; of a field, its placeholder
    link: str = ""
    source: str = ""  # the address of an image, or of a frame's background image
    colours: tuple[Colour, ...] = ()  # of an image: its pixels, reduced to 3 by 3
    in_view: bool = True  # False if it takes scrolling within a box to see it
    digest: str = ""  # of the file or drawing that an image or background shows, where that is known
    value: str = ""  # what a field holds, unless it is a password
    cut: bool = False  # whether the edge of a box, or of the page, hides part of it
    opacity: float = 1.0  # its own, times that of the elements around it

    def under(self, parent: int) -> Box:
        """The same box with another parent. It is made for most boxes, and `replace` takes thrice as long."""
        kind, rect, style, _, *others = _FIELDS(self)
        return Box(kind, rect, style, parent, *others)


_FIELDS = attrgetter(*(part.name for part in fields(Box)))


@dataclass(frozen=True, slots=True)
class Form:
    """Fields that can be seen, and where they send their data."""

    action: str  # an address, as `Box.link` is; "" for a password that no form holds
    method: str  # "get", "post" or "dialog"
    fields: tuple[str, ...]  # the type of each input, or "textarea" or "select"
    rect: Rect  # around its fields and buttons
