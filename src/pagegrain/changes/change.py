"""One thing that changed on a page."""

import re
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass, replace
from typing import Literal, TypeAlias

from pagegrain.browser.boxes import Rect

Kind: TypeAlias = Literal[
    "text",
    "title",
    "picture",
    "link",
    "form",
    "appeared",
    "vanished",
    "moved",
    "resized",
    "style",
    "overflow",
    "unreadable",
    "pixels",
]

_QUOTED = 60  # letters
_ICON = re.compile("[\ue000-\uf8ff]")  # a letter of an icon font, which no other font has


@dataclass(frozen=True, slots=True)
class Change:
    """A cause. What it only pushes aside is no change."""

    kind: Kind
    detail: str  # one line for a reader
    before: str  # the text, address or style in full; "" if there was none
    after: str
    old_rect: Rect  # where it is on each page; one of no height marks where it would be
    new_rect: Rect
    places: int = 1  # how often the page shows this change; the rectangles are of the first

    def __str__(self) -> str:
        return f"{self.kind}: {self.detail}" + f" ({self.places:,} places)" * (self.places > 1)


def gathered(changes: Iterable[Change], key: Callable[[Change], Hashable]) -> list[Change]:
    """One change for all those that share a key."""
    groups: dict[Hashable, list[Change]] = defaultdict(list)
    for change in changes:
        groups[key(change)].append(change)
    return [replace(group[0], places=sum(change.places for change in group)) for group in groups.values()]


def quoted(text: str) -> str:
    text = _ICON.sub("◇", text)
    return f"“{text[:_QUOTED].rstrip()}{'…' * (len(text) > _QUOTED)}”"
