# cython: infer_types=True
"""A record's smallest parts, its texts and attributes, each with its place in the outline."""

from pagegrain.columns.markup.attributes import attribute_value, stand_in
from pagegrain.columns.place import DEEPEST, Place
from pagegrain.tree.grid import Grid
from pagegrain.tree.styles import GLUED, HIDDEN, IMAGE, LINK, NEW_BLOCK, NEW_LINE, SKIPPED, TEXT, WORDS
from pagegrain.tree.urls import Resolver
from pagegrain.tree.walk import Tree

PUNCTUATION = " ,;:：.|·•–—/\\»«›‹>-~()[]（）、，&"

_RAISED = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")
_FORMATTING = frozenset(["b", "big", "em", "font", "i", "nobr", "strong", "tt", "u"])
_POSITIONS = 10**9


class Fragment:
    place: Place
    node: int
    position: int
    text: str
    # Of a text: the seam between it and the text before.
    between: str  # the punctuation and spaces there
    gap: int
    line: int  # within its block
    box: Place  # the deepest place that holds both
    box_position: int
    is_amid: bool  # whether it shares its element with others
    kind: int  # of its text, once a seam has asked


def _fragment(place: Place, node: int, position: int, text: str) -> Fragment:
    """Compiled, this is several times as quick as calling a class."""
    fragment = Fragment.__new__(Fragment)
    fragment.place = fragment.box = place
    fragment.position = fragment.box_position = position
    fragment.node, fragment.text = node, text
    fragment.between, fragment.gap, fragment.line = "", NEW_BLOCK, 0
    fragment.is_amid, fragment.kind = False, -1
    return fragment


def unwrapped(tree: Tree, node: int) -> int:
    """The element whose children are a node's: an unclosed `font` or `b` wraps all that follows it."""
    while tree.end[node] > node + 2 and tree.end[node + 1] == tree.end[node] and tree.texts[node] > 1:
        if tree.tag(node + 1) not in _FORMATTING or tree.flags[node + 1] & HIDDEN:
            break
        node += 1
    return node


class Reader:
    def __init__(self, tree: Tree, grid: Grid, resolver: Resolver, outline: Place) -> None:
        self.tree = tree
        self.grid = grid
        self.resolver = resolver
        self.outline = outline
        self.unread: set[Place] = set()  # attributes that no column takes
        self.strangers: list[Place] = []  # that held a fragment
        self._fragments: list[Fragment] = []
        self._latest: Fragment | None = None  # text
        self._between = ""
        self._gap = GLUED
        self._box: Place | None = None
        self._box_position = 0

    def read(self, record: tuple[int, ...]) -> list[Fragment]:
        self._fragments = []
        self._latest = self._box = None
        self._between = ""
        self._gap = NEW_BLOCK
        seen: dict[Place, int] = {}
        for node in record:
            self._read_child(self.outline, 0, node, seen, len(record) > 1)
        self._close_bracket()
        for fragment in self._fragments:
            if fragment.place.is_stranger:
                self.strangers.append(fragment.place)
        return self._fragments

    def _read_child(self, place: Place, position: int, node: int, seen: dict[Place, int], amid: bool) -> None:
        tree = self.tree
        if self._box is None or place.depth < self._box.depth:
            self._box = place
            self._box_position = position
        flags = tree.flags[node]
        if flags & TEXT:
            self._add_text(place, position, node, tree.text(node), tree.gap[node], amid)
            return
        child = place.child(tree.style(node))
        if flags & HIDDEN and place.depth and not child.is_revealed:
            return
        if child.is_repeated:
            count = seen[child] = seen.get(child, 0) + 1
            position = (position * 10 + min(count, 9)) % _POSITIONS
        if child.tag == "sup" and tree.chars[node] and self._latest is not None and self._read_raised(node):
            return
        self._read_element(child, position, node)

    def _read_element(self, place: Place, position: int, node: int) -> None:
        tree = self.tree
        end = tree.end[node]
        if place.column and end > node + 1 and not tree.texts[node]:
            # In a table, even a dash is a value, and a tick may be a picture.
            text = tree.text(node) if tree.chars[node] else stand_in(tree.element(node))
            if text == ")" or text == "%)":
                self._between += text
                self._close_bracket()
            elif text:
                self._add_fragment(place, position, node, text, NEW_BLOCK, False)
                if not tree.holds[node] & (LINK | IMAGE):
                    return
        if end == node + 1 or tree.flags[node] & SKIPPED:
            pass
        elif place.depth >= DEEPEST:
            if tree.chars[node]:
                self._add_text(place, position, node, tree.text(node), tree.gap_before(node), False)
        elif place.by_column:
            cells = self.grid.cells(node)
            for number in range(len(cells)):
                if self._box is None or place.depth < self._box.depth:
                    self._box = place
                    self._box_position = position
                column = self.grid.column.get(cells[number], number) + 1
                self._read_element(place.cell_in(column), position, cells[number])
        elif end == node + 2 and tree.flags[node + 1] & TEXT:
            self._add_text(place, position, node + 1, tree.text(node + 1), tree.gap[node + 1], False)
        else:
            seen: dict[Place, int] = {}
            child = unwrapped(tree, node) + 1
            while child < end:
                self._read_child(place, position, child, seen, True)
                child = tree.end[child]
        for attribute in place.attributes:
            if not self.unread or attribute not in self.unread:
                text = attribute_value(tree.element(node), attribute.tag, self.resolver)
                if text:
                    self._fragments.append(_fragment(attribute, node, position, text))

    def _read_raised(self, node: int) -> bool:
        """Take a superscript as the mark of a note, as a power or as cents, if it is one."""
        tree = self.tree
        text = tree.text(node)
        latest = self._latest
        assert latest is not None
        if text.startswith("[") or tree.holds[node] & LINK:
            return True
        if not text.isdecimal() or self._between or tree.gap_before(node) != GLUED:
            return False
        if len(text) == 2 and latest.text[-1].isdigit() and not latest.text.endswith(("×10", " 10")):
            latest.text += " " + text  # Glued on, cents would make another number.
        else:
            latest.text += text if latest.text[-1] in ".," else text.translate(_RAISED)
        return True

    def _add_text(self, place: Place, position: int, node: int, text: str, gap: int, is_amid: bool) -> None:
        if not self.tree.flags[node] & WORDS and len(text) < 8 and not text.strip(PUNCTUATION):
            self._between += text if gap == GLUED else " " + text
            self._gap = max(self._gap, gap)
        else:
            self._add_fragment(place, position, node, text, gap, is_amid)

    def _add_fragment(self, place: Place, position: int, node: int, text: str, gap: int, amid: bool) -> None:
        fragment = _fragment(place, node, position, text)
        fragment.between = self._between if gap == GLUED else self._between + " "
        fragment.gap = max(self._gap, gap)
        fragment.is_amid = amid
        if self._latest is not None and fragment.gap != NEW_BLOCK:
            fragment.line = self._latest.line + (fragment.gap == NEW_LINE)
        if self._box is not None:
            fragment.box = self._box
            fragment.box_position = self._box_position
        self._fragments.append(fragment)
        self._latest = fragment
        self._box = None
        self._between = ""
        self._gap = GLUED

    def _close_bracket(self) -> None:
        """A closing bracket that stands alone, as in the cells of accounts, belongs to the text before."""
        latest = self._latest
        if (
            latest is not None
            and self._between.endswith(")")
            and "(" in latest.text
            and ")" not in latest.text
        ):
            latest.text += self._between.strip()
            self._between = ""
