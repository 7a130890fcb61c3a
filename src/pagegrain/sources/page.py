"""A page as it arrived, before it is parsed."""

from dataclasses import dataclass, field
from os import PathLike
from typing import TypeAlias

# On a rendered page, each element that is drawn carries its width and height here, as "640 48".
# An element that is not drawn (display: none, visibility: hidden) carries "hidden".
BOX_ATTRIBUTE = "data-pagegrain-box"


@dataclass(frozen=True, slots=True)
class Page:
    """A page's markup, and what is known of where it came from."""

    content: bytes | str = field(repr=False)
    url: str | None = None  # the base for its links
    encoding: str | None = None  # the charset that its transport declared
    name: str = "the page"  # what messages call it
    rendered: bool = False  # whether a browser drew it and left BOX_ATTRIBUTE on its elements


PageLike: TypeAlias = str | bytes | PathLike[str] | Page
