# cython: infer_types=True
"""What the whole page says about the lists on it."""

import re
from functools import lru_cache

from pagegrain.sources.markup import Element
from pagegrain.tree.styles import (
    BLOCK,
    DIGITS,
    HEADING,
    HIDDEN,
    LINK,
    TEXT,
)
from pagegrain.tree.walk import Tree, zeros

LONG_TEXT = 90  # characters from which a text is running prose

_AROUND_TAGS = frozenset(["nav", "header", "footer", "aside", "dialog", "menu"])
_AROUND_NAMES = re.compile(
    r"(?<![a-z])nav(?:s|bar|igation|i)?(?![a-z])|[a-z]nav(?![a-z])|"
    r"menu|footer|side-?_?bar|breadcrumb|filter|facet|pagina|pager|related|recommend|similar|"
    r"popular|trending|cookie|consent|modal|dropdown|carousel|slider|swiper|contentinfo|complementary"
)


class Surroundings:
    def __init__(self, tree: Tree) -> None:
        self._tree = tree
        self._around: dict[int, bool] = {}
        self._prose_before = zeros(tree.size + 1)
        self.title = -1  # the first h1
        self.pagers: list[int] = []
        html = tree.element(0).parent
        head = html.select_one("head") if isinstance(html, Element) else None
        kind = head.select_one('meta[property="og:type"]') if head is not None else None
        self.is_of_one_item = kind is not None and kind.attr("content") in ("article", "product")
        self._scan(tree)

    def _scan(self, tree: Tree) -> None:
        self.content_chars = tree.chars[0]  # without the menus and the footer, where tags tell them
        around_until = 0
        prose = 0
        hidden_until = 0
        for node in range(tree.size):
            flags = tree.flags[node]
            if flags & HIDDEN:
                hidden_until = max(hidden_until, tree.end[node])
            elif node >= hidden_until:
                if flags & TEXT:
                    parent = tree.parent[node]
                    if tree.chars[node] >= LONG_TEXT or (
                        tree.chars[parent] >= LONG_TEXT and tree.tag(parent) == "p"
                    ):
                        prose += tree.chars[node]
                    elif tree.chars[node] == 1 and flags & DIGITS and _is_pager(tree, node):
                        self.pagers.append(node)
                elif flags & BLOCK and node >= around_until and tree.tag(node) in _AROUND_TAGS:
                    if tree.parent[node] == 0 or tree.tag(node) == "nav":
                        self.content_chars -= tree.chars[node]
                        around_until = tree.end[node]
                elif flags & HEADING and self.title < 0 and tree.tag(node) == "h1":
                    self.title = node
            self._prose_before[node + 1] = prose

    def prose_before(self, node: int) -> int:
        return self._prose_before[node]

    def prose_outside(self, start: int, stop: int) -> int:
        return self._prose_before[self._tree.size] - self._prose_before[stop] + self._prose_before[start]

    def is_around(self, node: int) -> bool:
        """Whether a node is named as something around the content: a menu, a footer, a side bar."""
        if node not in self._around:
            tree = self._tree
            element = tree.element(node)
            names = f"{element.attr('class')} {element.attr('id')} {element.attr('role')}"
            # A page's outer boxes carry names such as "has-sidebar".
            self._around[node] = tree.tag(node) in _AROUND_TAGS or (
                tree.chars[node] < 0.6 * tree.chars[0] and _names_surroundings(names)
            )
        return self._around[node]


@lru_cache(maxsize=1024)
def _names_surroundings(names: str) -> bool:
    return _AROUND_NAMES.search(names.lower()) is not None


def _is_pager(tree: Tree, node: int) -> bool:
    """Whether a text is the link "2", after a "1"."""
    if (
        tree.text(node) != "2"
        or not (tree.flags[tree.parent[node]] | tree.flags[tree.parent[tree.parent[node]]]) & LINK
    ):
        return False
    for earlier in range(node - 1, max(node - 12, 0), -1):
        if tree.flags[earlier] & TEXT and tree.flags[earlier] & DIGITS:
            return tree.text(earlier).strip("[]| ") == "1"
    return False
