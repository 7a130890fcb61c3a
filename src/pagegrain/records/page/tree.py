# cython: infer_types=True
"""One walk over a parsed page, into flat arrays that everything else reads."""

from array import array
from collections.abc import Iterator, Sequence
from copy import copy

from pagegrain.records.page.hiding import hides
from pagegrain.records.page.styles import (
    BLOCK,
    BREAK,
    CELL,
    DIGITS,
    HIDDEN,
    IMAGE,
    LINK,
    SKIPPED,
    TEXT,
    WORDS,
    Style,
    shape_bit,
    style_of,
)
from pagegrain.sources.markup import Element, Node, Text
from pagegrain.sources.page import BOX_ATTRIBUTE

# What stands between a text and the one before it.
GLUED = 0
SPACE = 1
NEW_LINE = 2
NEW_BLOCK = 3

_TEXT_STYLE = Style("#text", "")
_INVISIBLE = dict.fromkeys(map(ord, "\u200b\ufeff\u00ad"))
_CELL_BITS = [shape_bit(f"cell {number}") for number in range(16)]


class Tree:
    """A page's elements and texts, numbered in document order from 0, the root.

    A node's subtree is `range(node, end[node])`, so its next sibling is `end[node]`. Sums leave out
    hidden descendants, yet a hidden node has sums of its own: a list in a closed tab can be found.
    """

    def __init__(
        self,
        root: Element,
        hidden_classes: frozenset[str] = frozenset(),
        rendered: bool = False,
        others: Sequence[Element] = (),
    ) -> None:
        """`others` are read as further children of the root: the bodies of more pages to learn from."""
        self.rendered = rendered
        self.styles: list[Style] = []
        self.sources: list[Element | str] = []  # an element, or a text with its white space collapsed
        self._walk(root, others, hidden_classes)
        self.size = len(self.styles)
        self.end = _zeros(self.size)
        self.holds = _zeros(self.size)  # the flags of the node and of all that it shows
        self.chars = _zeros(self.size)
        self.link_chars = _zeros(self.size)
        self.texts = _zeros(self.size)  # how many texts with words
        self.digest = _zeros(self.size)  # equal where the texts are
        self.shapes = [0] * self.size  # one bit for each kind of thing inside
        self._add_up()

    def _walk(self, root: Element, others: Sequence[Element], hidden_classes: frozenset[str]) -> None:
        parents, all_flags, gaps = [], [], []
        known: dict[str, dict[str | None, Style]] = {}
        waiting: list[Iterator[Node]] = []
        gaps_outside_hidden = []
        children: Iterator[Node] = iter((root,))
        parent = -1
        gap = NEW_BLOCK
        while True:
            node = next(children, None)
            if node is None:
                if parent < 0:
                    break
                flags = all_flags[parent]
                if flags & HIDDEN:
                    gap = gaps_outside_hidden.pop()
                elif flags & BLOCK:
                    gap = NEW_BLOCK
                children = waiting.pop()
                parent = parents[parent]
            elif type(node) is Text:
                data = node.data
                text = _collapsed(data)
                if data and gap == GLUED and data[0].isspace():
                    gap = SPACE
                if text:
                    self.styles.append(_TEXT_STYLE)
                    self.sources.append(text)
                    parents.append(parent)
                    all_flags.append(_text_flags(text))
                    gaps.append(gap)
                    gap = SPACE if data[len(data) - 1].isspace() else GLUED
            elif type(node) is Element:
                tag = node.tag
                attribute = node.attr
                classes = attribute("class")
                by_classes = known.get(tag)
                if by_classes is None:
                    by_classes = known[tag] = {}
                style = by_classes.get(classes)
                if style is None:
                    style = by_classes[classes] = style_of(tag, classes or "")
                flags = style.flags
                if self.rendered:
                    flags &= ~HIDDEN
                    if attribute(BOX_ATTRIBUTE) == "hidden":
                        flags |= HIDDEN
                else:
                    declarations = attribute("style")
                    if (
                        attribute("hidden") is not None
                        or (declarations and hides(declarations))
                        or (hidden_classes and not hidden_classes.isdisjoint(style.classes))
                    ):
                        flags |= HIDDEN
                if parent < 0:
                    flags &= ~HIDDEN  # Some pages hide their body until a script has run.
                self.styles.append(style)
                self.sources.append(node)
                parents.append(parent)
                all_flags.append(flags)
                gaps.append(gap)
                if flags & SKIPPED:
                    continue
                if flags & HIDDEN:
                    gaps_outside_hidden.append(gap)
                if flags & BLOCK:
                    gap = NEW_BLOCK
                elif flags & BREAK and gap < NEW_LINE:
                    gap = NEW_LINE
                waiting.append(children)
                children = iter(node) if parent >= 0 else iter([*node, *others])
                parent = len(parents) - 1
        self.parent = array("i", parents)
        self.flags = array("i", all_flags)
        self.gap = array("b", gaps)

    def _add_up(self) -> None:
        cells = _zeros(self.size)
        for node in range(self.size - 1, -1, -1):
            flags = self.flags[node]
            parent = self.parent[node]
            self.holds[node] |= flags & ~HIDDEN
            if self.end[node] == 0:
                self.end[node] = node + 1
            if flags & TEXT:
                text = self.sources[node]
                self.chars[node] = len(text)
                self.texts[node] = 1 if flags & WORDS else 0
                self.digest[node] = hash(text) & 0xFFFFFFF
            elif flags & LINK:
                self.link_chars[node] = self.chars[node]
            if parent < 0:
                break
            if self.end[parent] == 0:
                self.end[parent] = self.end[node]
            if flags & HIDDEN:
                continue
            self.holds[parent] |= self.holds[node]
            self.chars[parent] += self.chars[node]
            self.link_chars[parent] += self.link_chars[node]
            self.texts[parent] += self.texts[node]
            self.digest[parent] = (self.digest[parent] + self.digest[node]) & 0xFFFFFFF
            if flags & CELL:
                # Rows differ by how many cells they have, filled or not, more than by the cells' classes.
                self.shapes[parent] |= self.shapes[node] | _CELL_BITS[min(cells[parent], 15)]
                cells[parent] += 1
            elif self.holds[node] & (WORDS | IMAGE):
                shape = self.shape_with_root(node)
                self.shapes[parent] = self.shapes[parent] | shape if self.shapes[parent] else shape

    def shape_with_root(self, node: int) -> int:
        style = self.styles[node]
        shape = self.shapes[node]
        return shape | style.bit if shape else style.bit

    def has_content(self, node: int) -> bool:
        return self.holds[node] & (WORDS | IMAGE) != 0 and self.flags[node] & HIDDEN == 0

    def children(self, node: int) -> list[int]:
        """The children that are not hidden."""
        found = []
        child = node + 1
        while child < self.end[node]:
            if not self.flags[child] & HIDDEN:
                found.append(child)
            child = self.end[child]
        return found

    def tag(self, node: int) -> str:
        style = self.styles[node]
        return style.tag

    def element(self, node: int) -> Element:
        return self.sources[node]  # type: ignore[return-value]

    def text(self, node: int) -> str:
        """What a reader sees in a node, on one line."""
        if self.flags[node] & TEXT:
            return self.sources[node]  # type: ignore[return-value]
        parts: list[str] = []
        inner = node
        while inner < self.end[node]:
            if self.flags[inner] & HIDDEN and inner != node:
                inner = self.end[inner]
                continue
            if self.flags[inner] & TEXT:
                if parts and self.gap[inner] != GLUED:
                    parts.append(" ")
                parts.append(self.sources[inner])  # type: ignore[arg-type]
            inner += 1
        return "".join(parts)

    def gap_before(self, node: int) -> int:
        """What stands between a node's first text and the text before it."""
        inner = node
        while inner < self.end[node]:
            if self.flags[inner] & TEXT:
                return self.gap[inner]
            inner = self.end[inner] if self.flags[inner] & HIDDEN and inner != node else inner + 1
        return self.gap[node]

    def parts(self, node: int) -> list[int]:
        """The nodes with words into which a node first divides, below any boxes that only wrap it."""
        found = [node]
        while len(found) == 1 and not self.flags[found[0]] & TEXT:
            found = [child for child in self.children(found[0]) if self.texts[child]]
        return found

    def text_of(self, nodes: Sequence[int]) -> str:
        return " ".join([self.text(node) for node in nodes if self.chars[node]])

    def set_apart(self, records: list[tuple[int, ...]]) -> "Tree":
        """The tree in which records that lie inside others are no part of those."""
        nested = []
        inside_until = 0
        for record in records:
            if record[0] < inside_until:
                nested.append(record[0])
            inside_until = max(inside_until, self.end[record[0]])
        if not nested:
            return self
        tree = copy(self)
        tree.flags = array("i", self.flags)
        for node in nested:
            tree.flags[node] |= HIDDEN
        return tree

    def nodes_of(self, elements: set[Element]) -> list[int]:
        if len(elements) == 1 and self.sources[0] in elements:
            return [0]
        return [
            node
            for node in range(self.size)
            if not self.flags[node] & TEXT and self.sources[node] in elements
        ]

    def outermost(self, elements: set[Element]) -> list[int]:
        """The nodes of those elements that have content and lie inside none of the others."""
        found = []
        node = 0
        while node < self.size:
            if self.sources[node] in elements and self.holds[node] & (WORDS | IMAGE):
                found.append(node)
                node = self.end[node]
            else:
                node += 1
        return found

    def ancestors(self, node: int) -> list[int]:
        """From the node's parent up to the root."""
        found = []
        while self.parent[node] >= 0:
            node = self.parent[node]
            found.append(node)
        return found


def _zeros(size: int) -> "array[int]":
    return array("i", bytes(4 * size))


def _collapsed(data: str) -> str:
    """A text with single spaces between its words, and none of the characters that are never drawn."""
    tidy = True
    previous_is_space = False
    text = data.strip()
    for character in text:
        if character.isspace():
            if previous_is_space or character != " ":
                tidy = False
                break
            previous_is_space = True
        elif character in "\u200b\ufeff\u00ad":
            tidy = False
            break
        else:
            previous_is_space = False
    if tidy:
        return text
    if "\u200b" in text or "\ufeff" in text or "\u00ad" in text:
        text = text.translate(_INVISIBLE)
    return " ".join(text.split())


def _text_flags(text: str) -> int:
    flags = TEXT
    for character in text:
        if character.isdigit():
            return TEXT | WORDS | DIGITS
        if flags == TEXT and character.isalnum():
            flags |= WORDS
    return flags
