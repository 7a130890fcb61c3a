# cython: infer_types=True, boundscheck=False, wraparound=False
"""A page's text, cut into the stretches that are kept or dropped whole."""

from pagegrain.tree.styles import BLOCK, CELL, EMPHASIS, GLUED, HIDDEN, LINK, NEW_BLOCK, TEXT
from pagegrain.tree.walk import Tree, zeros

_LONGEST_ROW = 300  # characters; a longer row may lay out a page, with a menu in one cell
_LONGEST_HINT = 80  # characters that are hidden within a line, for screen readers or as a tooltip


class Segments:
    """Paragraphs, headings, list items, blocks of code and short table rows, in document order.

    Hidden text has segments too, since closed tabs and `noscript` often hold content. Those that begin
    in a node are `range(before[node], before[tree.end[node]])`.
    """

    def __init__(self, tree: Tree) -> None:
        self.tree = tree
        self.count = 0
        self.texts: list[str] = []
        self.before = zeros(tree.size + 1)  # by node
        self.of_node = zeros(tree.size)  # for a text, its segment, or -1 if it is never read
        self.start = zeros(tree.size + 1)  # by segment, as are the rest: its first text
        self.holder = zeros(tree.size)  # the lowest element around all of it
        self.linked = zeros(tree.size)  # how many of its characters are in links
        self.pieces = zeros(tree.size)  # how many texts it has
        self._cut()

    def _cut(self) -> None:
        tree = self.tree
        parts: list[str] = []
        last = whole_until = link_until = unread_until = 0
        hider = zeros(tree.size)  # the nearest hidden element around each node
        for node in range(tree.size):
            self.before[node] = self.count
            self.of_node[node] = -1
            flags = tree.flags[node]
            hider[node] = node if flags & HIDDEN or node == 0 else hider[tree.parent[node]]
            if node < unread_until:
                continue
            if not flags & TEXT:
                if is_hint(tree, node):
                    unread_until = tree.end[node]
                elif flags & LINK:
                    link_until = max(link_until, tree.end[node])
                elif flags & BLOCK and node >= whole_until and self._is_whole(node):
                    whole_until = tree.end[node]
                    self._close(parts, last)
                continue
            if node >= whole_until and (tree.gap[node] == NEW_BLOCK or hider[node] != hider[last]):
                self._close(parts, last)
            if not parts:
                self.start[self.count] = node
                self.count += 1
            elif is_spaced(tree, last, node):
                parts.append(" ")
            parts.append(tree.text(node))
            self.of_node[node] = self.count - 1
            self.pieces[self.count - 1] += 1
            self.linked[self.count - 1] += tree.chars[node] if node < link_until else 0
            last = node
        self._close(parts, last)
        self.before[tree.size] = self.count
        self.start[self.count] = tree.size

    def _is_whole(self, node: int) -> bool:
        tree = self.tree
        if tree.tag(node) == "pre":
            return True
        is_row = node + 1 < tree.end[node] and tree.flags[node + 1] & CELL != 0
        return is_row and 0 < tree.chars[node] <= _LONGEST_ROW

    def _close(self, parts: list[str], last: int) -> None:
        if not parts:
            return
        holder = self.tree.parent[self.start[self.count - 1]]
        while self.tree.end[holder] <= last:
            holder = self.tree.parent[holder]
        self.holder[self.count - 1] = holder
        self.texts.append("".join(parts))
        parts.clear()

    def within(self, node: int) -> int:
        """How many segments begin in a node."""
        return self.before[self.tree.end[node]] - self.before[node]


def is_hint(tree: Tree, node: int) -> bool:
    return (
        tree.flags[node] & HIDDEN != 0
        and not tree.holds[node] & BLOCK
        and 0 < tree.chars[node] <= _LONGEST_HINT
    )


def is_spaced(tree: Tree, last: int, node: int) -> bool:
    """Whether a reader sees a gap between two texts. A style sheet often parts what the markup glues."""
    if tree.gap[node] != GLUED:
        return True
    if tree.parent[last] == tree.parent[node] or min(tree.chars[last], tree.chars[node]) < 2:
        return False
    if tree.end[tree.parent[last]] > node or tree.parent[node] < last:
        return False
    if tree.flags[tree.parent[last]] & tree.flags[tree.parent[node]] & EMPHASIS:
        return tree.text(node)[0].isupper() and tree.text(last)[tree.chars[last] - 1 :].islower()
    first = tree.text(node)[0]
    return first.isupper() or first.isdigit() or first in "$£€("
