# cython: infer_types=True
"""One walk over a parsed page, into flat arrays that everything else reads."""

from array import array
from collections.abc import Sequence
from itertools import chain

from pagegrain.sources.markup import Element, Text, classes_below
from pagegrain.tree.hiding import hidden_elements
from pagegrain.tree.shape import NO_SHAPE, Shape, shape_bit
from pagegrain.tree.styles import (
    BLOCK,
    BREAK,
    CELL,
    COLON,
    DATED,
    DIGITS,
    GLUED,
    HIDDEN,
    IMAGE,
    LINK,
    MONEY,
    NEW_BLOCK,
    NEW_LINE,
    QUESTION,
    SKIPPED,
    SPACE,
    TEXT,
    UNTIDY,
    WORDS,
    Style,
    shared_styles,
)

PICTURE = 40  # characters that one counts for
_FIRST_ROOM, _FIRST_DEPTH = 2048, 64
_ZERO = array("i", [0])
_PARTS = """rendered depth size styles sources parent gap end holds chars link_chars texts pictures digest
    shapes""".split()
_TEXT_STYLE = Style("#text", "")
_INVISIBLE = {**dict.fromkeys(range(32), " "), **dict.fromkeys(map(ord, "\u200b\ufeff\u00ad"), "")}
_CELL_BITS = [shape_bit(f"cell {number}") for number in range(16)]
# A row of one cell is a heading, an advert or a note among rows of several.
_ONE_CELL_SHAPE = shape_bit("one cell 0").plus(shape_bit("one cell 1")).plus(shape_bit("one cell 2"))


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
        with_hidden: bool = True,
    ) -> None:
        """`others` are read as further children of the root: the bodies of more pages to learn from."""
        self.rendered = rendered
        self.size = 0
        self.depth = 0  # of the deepest element
        self.styles: list[Style] = []
        self.sources: list[Element | str] = []
        self.parent = zeros(_FIRST_ROOM)
        self.flags = zeros(_FIRST_ROOM)
        self.gap = zeros(_FIRST_ROOM)
        self.chars = zeros(_FIRST_ROOM)
        self.digest = zeros(_FIRST_ROOM)  # equal where the texts are
        hidden = hidden_elements([root, *others], hidden_classes, rendered)
        self._walk(root, others, hidden, SKIPPED if with_hidden else SKIPPED | HIDDEN)
        self.end = zeros(self.size)
        self.holds = zeros(self.size)  # the flags of the node and of all that it shows
        self.link_chars = zeros(self.size)
        self.texts = zeros(self.size)  # how many texts with words
        self.pictures = zeros(self.size)
        self.shapes = [NO_SHAPE] * self.size
        self._add_up()

    def _walk(self, root: Element, others: Sequence[Element], hidden: set[Element], unentered: int) -> None:
        # Counting children off one stream of nodes costs less than an iterator for each element.
        nodes = root.descendants
        if others:
            nodes = chain(nodes, *[chain([other], other.descendants) for other in others])
        styles = shared_styles()
        waiting = zeros(_FIRST_DEPTH)  # by depth: how many children an open element's parent has yet to come
        depth = 0
        gaps_outside_hidden: list[int] = []
        has_hidden = len(hidden) > 0
        doubted = HIDDEN if self.rendered else 0  # What a browser drew needs no guess from class names.
        text_type = Text
        element_type = Element
        classed, class_values = classes_below([root, *others])
        classed.append(root)  # an end mark, which no descendant is
        upcoming = 0  # in `classed`
        self._append(root, styles.of(root.tag, root.attr("class") or ""), -1, NEW_BLOCK)
        self.flags[0] &= ~HIDDEN  # Some pages hide their body until a script has run.
        parent = 0
        to_come = len(root) + len(others)
        gap = NEW_BLOCK
        for node in nodes:
            while to_come == 0:
                if self.flags[parent] & HIDDEN:
                    gap = gaps_outside_hidden.pop()
                elif self.flags[parent] & BLOCK:
                    gap = NEW_BLOCK
                depth -= 1
                to_come = waiting[depth]
                parent = self.parent[parent]
            to_come -= 1
            if type(node) is text_type:
                gap = self._append_text(node.text, parent, gap)
            elif type(node) is element_type:
                classes = ""
                if node is classed[upcoming]:
                    classes = class_values[upcoming]
                    upcoming += 1
                style = styles.of(node.tag, classes)
                number = self._append(node, style, parent, gap)
                flags = (style.flags & ~doubted) | (HIDDEN if has_hidden and node in hidden else 0)
                self.flags[number] = flags
                if flags & unentered:
                    to_skip = len(node)
                    while to_skip:
                        inner = next(nodes)
                        upcoming += inner is classed[upcoming]
                        to_skip += len(inner) - 1
                    continue
                if flags & HIDDEN:
                    gaps_outside_hidden.append(gap)
                if flags & BLOCK:
                    gap = NEW_BLOCK
                elif flags & BREAK and gap < NEW_LINE:
                    gap = NEW_LINE
                if depth == len(waiting):
                    waiting = _doubled(waiting)
                waiting[depth] = to_come
                depth += 1
                self.depth = max(self.depth, depth)
                to_come = len(node)
                parent = number

    def _append(self, source: Element | str, style: Style, parent: int, gap: int) -> int:
        node = self.size
        if node == len(self.parent):
            self.parent = _doubled(self.parent)
            self.flags = _doubled(self.flags)
            self.gap = _doubled(self.gap)
            self.chars = _doubled(self.chars)
            self.digest = _doubled(self.digest)
        self.size += 1
        self.sources.append(source)
        self.styles.append(style)
        self.parent[node] = parent
        self.flags[node] = style.flags
        self.gap[node] = gap
        return node

    def _append_text(self, data: str, parent: int, gap: int) -> int:
        """Measure a text, and give the gap after it. Few texts are ever read, so none is tidied here."""
        flags = TEXT
        chars = digest = spaces = last = number = 0
        for character in data:
            code = ord(character)
            if 97 <= code <= 122 and not spaces:  # by far the commonest case
                flags |= WORDS
                chars += 1
                digest = (digest * 31 + code) & 0xFFFFFFF
                last = code
            elif code <= 32 or (code > 127 and character.isspace()):
                spaces += 1 if code == 32 else 2
            elif code == 0xAD or code == 0x200B or code == 0xFEFF:
                flags |= UNTIDY
            else:
                if spaces:
                    flags |= UNTIDY if spaces > 1 or not chars else 0
                    gap = gap if chars else max(gap, SPACE)
                    chars += chars > 0
                    spaces = 0
                chars += 1
                digest = (digest * 31 + code) & 0xFFFFFFF
                if 97 <= code | 32 <= 122:
                    flags |= WORDS
                elif 48 <= code <= 57:
                    is_time = last == 58 and flags & DIGITS != 0
                    number = min(number * 10 + code - 48, 9999) if 48 <= last <= 57 else code - 48
                    flags |= WORDS | DIGITS | (DATED if is_time or 1900 <= number < 2050 else 0)
                elif code == 36 or 0xA3 <= code <= 0xA5 or 0x20A0 <= code <= 0x20C0:
                    flags |= MONEY
                elif code > 127 and character.isdigit():
                    flags |= WORDS | DIGITS
                elif code > 127 and not flags & WORDS and character.isalnum():
                    flags |= WORDS
                last = code
        if not chars:
            return max(gap, SPACE) if spaces else gap
        flags |= QUESTION if last == 63 or last == 0xFF1F else COLON if last == 58 or last == 0xFF1A else 0
        node = self._append(data, _TEXT_STYLE, parent, gap)
        self.flags[node] = flags | (UNTIDY if spaces else 0)
        self.chars[node] = chars
        self.digest[node] = digest
        return SPACE if spaces else GLUED

    def _add_up(self) -> None:
        cells = zeros(self.size)
        for node in range(self.size - 1, -1, -1):
            flags = self.flags[node]
            parent = self.parent[node]
            self.holds[node] |= flags & ~(HIDDEN | UNTIDY)
            if self.end[node] == 0:
                self.end[node] = node + 1
            if cells[node] == 1:
                self.shapes[node] = self.shape(node).plus(_ONE_CELL_SHAPE)
            if flags & TEXT:
                self.texts[node] = 1 if flags & WORDS else 0
            elif flags & LINK:
                self.link_chars[node] = self.chars[node]
            elif flags & IMAGE:
                self.pictures[node] = 1
            if parent < 0:
                break
            if self.end[parent] == 0:
                self.end[parent] = self.end[node]
            if flags & HIDDEN:
                continue
            self.holds[parent] |= self.holds[node]
            self.chars[parent] += self.chars[node]
            self.link_chars[parent] += self.link_chars[node]
            self.pictures[parent] += self.pictures[node]
            self.texts[parent] += self.texts[node]
            self.digest[parent] = (self.digest[parent] + self.digest[node]) & 0xFFFFFFF
            if flags & CELL:
                # Rows differ by how many cells they have, filled or not, more than by the cells' classes.
                self._grow_shape(parent, self.shape(node), _CELL_BITS[min(cells[parent], 15)])
                cells[parent] += 1
            elif self.holds[node] & (WORDS | IMAGE):
                self._grow_shape(parent, self.shape(node), self.style(node).bit)

    def _grow_shape(self, node: int, inside: Shape, bit: Shape) -> None:
        shape = self.shape(node)
        if shape.size < 2:  # Such shapes are shared.
            if not inside.size and bit.covers(shape):
                self.shapes[node] = bit
                return
            shape = self.shapes[node] = shape.copy()
        shape.take_in(inside)
        shape.take_in(bit)

    def style(self, node: int) -> Style:
        return self.styles[node]

    def shape(self, node: int) -> Shape:
        return self.shapes[node]

    def shape_with_root(self, node: int) -> Shape:
        return self.shape(node).plus(self.style(node).bit)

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
        return self.style(node).tag

    def element(self, node: int) -> Element:
        return self.sources[node]  # type: ignore[return-value]

    def text(self, node: int) -> str:
        """What a reader sees in a node, on one line."""
        if self.flags[node] & TEXT:
            if self.flags[node] & UNTIDY:
                self.sources[node] = _tidied(self.sources[node], self.chars[node])  # type: ignore[arg-type]
                self.flags[node] &= ~UNTIDY
            return self.sources[node]  # type: ignore[return-value]
        if self.end[node] == node + 2 and self.flags[node + 1] & TEXT:
            return self.text(node + 1)
        parts: list[str] = []
        inner = node
        while inner < self.end[node]:
            if self.flags[inner] & HIDDEN and inner != node:
                inner = self.end[inner]
                continue
            if self.flags[inner] & TEXT:
                if parts and self.gap[inner] != GLUED:
                    parts.append(" ")
                parts.append(self.text(inner))
            inner += 1
        return "".join(parts)

    def first_text(self, node: int) -> int:
        """The first text in a node, or its last node if it has none."""
        last = self.end[node] - 1
        while not self.flags[node] & TEXT and node < last:
            node += 1
        return node

    def bulk(self, node: int) -> int:
        """How much a node shows, in characters."""
        return self.chars[node] + PICTURE * self.pictures[node]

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
        tree = Tree(Element("body"))
        for name in _PARTS:
            setattr(tree, name, getattr(self, name))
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


def zeros(size: int) -> "array[int]":
    return _ZERO * size


def _doubled(values: "array[int]") -> "array[int]":
    return array("i", bytes(values) + bytes(4 * len(values)))


def _tidied(data: str, length: int) -> str:
    """A text with single spaces between its words, and none of the characters that are never drawn."""
    text = data.strip()
    if len(text) == length:  # No white space is doubled.
        text = text.replace("\n", " ")
        if text.isprintable():
            return text
    text = " ".join(text.split())
    return text if len(text) == length else " ".join(text.translate(_INVISIBLE).split())
