"""Where a list stands on its page. Other templates of a site show the same cards as "related"."""

import re
from dataclasses import dataclass
from itertools import chain

from pagegrain.records.cuts import Record
from pagegrain.sources.markup import Element
from pagegrain.tree.styles import HEADING, HIDDEN, IMAGE, TEXT, WORDS, stem
from pagegrain.tree.walk import Tree

PICTURE = 100  # characters that a picture counts for
_NEAR = 60  # characters between a heading and the list that it heads
_LONGEST_HEADING = 80
_DIGITS = re.compile(r"\d+")


@dataclass(frozen=True, slots=True)
class Setting:
    after: str = ""  # the tag and class of the element before the list
    heading: str = ""  # right above the list, unless it is the page's title
    lead: int = 0  # characters between the page's title and the list
    size: int = 0  # characters in the list
    strays: int = 0  # texts in the list's boxes and in no record
    aside: bool = False  # whether the list is in a side bar, or on a page that says it is of one item

    def is_sidelined(self, learned: "Setting") -> bool:
        """Whether other content has come first, and the list has been given a heading of its own."""
        has_new_heading = bool(self.heading) and self.heading != learned.heading
        return has_new_heading and self.lead > 2 * learned.lead + max(PICTURE, 0.3 * self.size)


def setting_of(tree: Tree, boxes: list[int], records: list[Record], aside: bool = False) -> Setting:
    heading, lead = _above(tree, records[0][0])
    size = sum(tree.chars[node] for record in records for node in record)
    return Setting("", heading, lead, size, stray_texts(tree, boxes, records), aside)


def element_before(element: Element | None) -> str:
    """This takes no walk, so it can be asked of every page."""
    for box in () if element is None else chain([element], element.ancestors):
        for sibling in box.previous_siblings:
            if isinstance(sibling, Element) and sibling.tag not in ("script", "style", "input"):
                return ".".join([sibling.tag, *map(stem, (sibling.attr("class") or "").split()[:1])])
    return ""


def stray_texts(tree: Tree, boxes: list[int], records: list[Record]) -> int:
    texts = tree.texts.__getitem__
    return max(sum(map(texts, boxes)) - sum(map(texts, chain.from_iterable(records))), 0)


def _above(tree: Tree, start: int) -> tuple[str, int]:
    heading, lead = "", 0
    for node in range(start - 1, 0, -1):
        flags = tree.flags[node]
        if flags & TEXT:
            lead += tree.chars[node] if flags & WORDS else 0
        elif flags & IMAGE:
            lead += PICTURE
        elif flags & HEADING and tree.texts[node] and tree.end[node] <= start:
            if tree.tag(node) == "h1":
                return heading, max(lead - tree.chars[node], 0)
            if not heading and not flags & HIDDEN and lead - tree.chars[node] <= _NEAR:
                heading = _DIGITS.sub("0", tree.text(node))[:_LONGEST_HEADING]
    return heading, lead
