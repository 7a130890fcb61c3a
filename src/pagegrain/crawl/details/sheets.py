"""A detail page as a row of pieces, each with the path that leads to it."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import TypeAlias

from pagegrain.tree.parsed import ParsedPage
from pagegrain.tree.styles import (
    CONTROL,
    EMPHASIS,
    GLUED,
    HEADING,
    HIDDEN,
    IMAGE,
    LINK,
    NEW_LINE,
    TEXT,
    WORDS,
)
from pagegrain.tree.urls import image_address, link_address
from pagegrain.tree.walk import Tree

Step: TypeAlias = tuple[str, ...]  # a tag, then the marks that the template gives it
Path: TypeAlias = tuple[Step, ...]

_FRAME_TAGS = ("nav", "aside", "footer", "dialog", "menu")
_FRAME_ROLES = ("navigation", "banner", "complementary", "contentinfo", "search", "dialog")
_FRAME_NAMES = re.compile(
    r"breadcrumb|related|recommend|^(?:nav|navbar|navigation|menu|footer|pager|pagination|comments|toc)$",
    re.I,
)
_LABEL_AND_VALUE = re.compile(r"[^\W\d][^:：]{0,39}(?::\s|：)\s*(?=\S)")


@dataclass(slots=True)
class Piece:
    """A text, or an address or other value in an attribute."""

    node: int
    path: Path
    text: str
    line: int  # Pieces that a reader sees side by side have the same.
    within: int  # the flags of the elements around it
    kind: str = "text"  # or "link", "image", "attribute"
    glue: str = " "  # what stands between it and the text before
    article: int | None = None  # the element whose running text it is part of
    label: str = ""
    section: str = ""  # the heading of the template that it stands under

    @property
    def is_title(self) -> bool:
        return any(step[0] == "h1" for step in self.path)


@dataclass(slots=True)
class Sheet:
    tree: Tree
    pieces: list[Piece]  # in reading order
    paths: dict[int, Path]  # of each element that is not left out


@dataclass(frozen=True, slots=True)
class Marks:
    """Which classes and ids belong to the template, and not to what one page shows."""

    everywhere: frozenset[str]
    recurring: frozenset[str]

    @classmethod
    def learn(cls, trees: Sequence[Tree]) -> "Marks":
        counts: Counter[str] = Counter()
        for tree in trees:
            counts.update({m for n in range(tree.size) if not tree.flags[n] & TEXT for m in _marks(tree, n)})
        return cls(
            frozenset(mark for mark, count in counts.items() if count >= 0.9 * len(trees)),
            frozenset(mark for mark, count in counts.items() if count >= min(2, len(trees))),
        )

    def step(self, tree: Tree, node: int) -> Step:
        # An element's first class says what it is. Those after it often say what state it is in.
        first = tree.styles[node].classes[:1]
        marks = _marks(tree, node)
        kept = (m for m in marks if m in self.everywhere or (m in first and m in self.recurring))
        return (tree.tag(node), *kept)


def content_tree(page: ParsedPage) -> Tree:
    """The part of a page that is about its own subject, where the page marks that."""
    main = page.body.select_one("main:not([hidden]), [role=main]")
    title = page.body.select_one("h1")
    if main is not None and (main.select_one("h1") or title is None or title.closest("header, nav")):
        return page.tree(main)
    return page.tree()


def sheet_of(page: ParsedPage, tree: Tree, marks: Marks) -> Sheet:
    pieces: list[Piece] = []
    paths: dict[int, Path] = {0: ()}
    within = {0: 0}
    line, node = 0, 1
    while node < tree.size:
        flags, parent = tree.flags[node], tree.parent[node]
        line += tree.gap[node] >= NEW_LINE
        after = node + 1
        if flags & TEXT:
            glue = "" if tree.gap[node] == GLUED else " "
            pieces += _cut_at_colon(
                Piece(node, paths[parent], tree.text(node), line, within[parent], glue=glue)
            )
        elif flags & HIDDEN or _is_frame(tree, node):
            after = tree.end[node]
        else:
            is_plain = flags & EMPHASIS and not _marks(tree, node)
            paths[node] = paths[parent] if is_plain else (*paths[parent], marks.step(tree, node))
            within[node] = within[parent] | flags
            if tree.tag(node) == "pre" and tree.chars[node]:  # Its markup is only colouring.
                pieces.append(Piece(node, paths[node], tree.text(node), line := line + 1, within[node]))
                after = tree.end[node]
            for kind, value in _attributes(tree, node):
                text = value if kind == "attribute" else page.resolver.absolute(value)
                pieces.append(Piece(node, paths[node], text, line, within[node], kind))
        node = after
    return Sheet(tree, [p for p in pieces if p.kind == "link" or not p.within & CONTROL], paths)


def _cut_at_colon(piece: Piece) -> list[Piece]:
    """A text, in two if it may be "Label: value"."""
    if piece.within & (HEADING | LINK) or not (found := _LABEL_AND_VALUE.match(piece.text)):
        return [piece]
    label = found[0].rstrip()
    value = replace(piece, text=piece.text[found.end() :], glue=found[0][len(label) :])
    return [replace(piece, text=label), value]


def _attributes(tree: Tree, node: int) -> Iterator[tuple[str, str]]:
    element, flags = tree.element(node), tree.flags[node]
    if flags & IMAGE and (address := image_address(element)):
        yield "image", address
    elif flags & LINK and (address := link_address(element)):
        yield "link", address
    elif not tree.holds[node] & WORDS:
        names = ("content", "datetime") if element.attr("itemprop") else ("datetime", "aria-label", "title")
        value = " ".join(next(filter(None, map(element.attr, names)), "").split())
        if value and (element.attr("itemprop") or any(map(str.isdigit, value))):
            yield "attribute", value


def _marks(tree: Tree, node: int) -> list[str]:
    element = tree.element(node)
    named = (sign + value for sign, name in (("@", "itemprop"), ("#", "id")) if (value := element.attr(name)))
    return [*named, *tree.styles[node].classes]


def _is_frame(tree: Tree, node: int) -> bool:
    """Whether an element is part of the site around the page, which may vary without being data."""
    element = tree.element(node)
    if element.tag in _FRAME_TAGS:
        # An article's own footer or side box holds its author, its tags or its facts.
        framing = element.tag not in ("footer", "aside") or element.closest("article, main") is None
    else:
        names = (*tree.styles[node].classes, element.attr("id") or "")
        framing = element.attr("role") in _FRAME_ROLES or any(map(_FRAME_NAMES.search, names))
    return framing and element.select_one("h1") is None
