# cython: infer_types=True, boundscheck=False
"""From the chosen segments of a tree to passages."""

import re

from pagegrain.content.passages import Passage, Run, Setting, within_block
from pagegrain.content.segments import Segments, is_spaced
from pagegrain.sources.markup import Element, Node, Text
from pagegrain.tree.styles import BLOCK, CELL, HIDDEN, IMAGE, LINK, NEW_LINE, TEXT
from pagegrain.tree.urls import Resolver, image_address, link_address
from pagegrain.tree.walk import zeros

_ICON = re.compile(r"(?:[12]?\d|3[012])(?:px)?")  # a width or a height
_ICON_GLYPHS = re.compile("[\ue000-\uf8ff]")
_MANNERS = {
    **dict.fromkeys(("b", "strong"), "bold"),
    **dict.fromkeys(("i", "em"), "italic"),
    **dict.fromkeys(("code", "kbd", "samp", "tt"), "monospace"),
}
_new = tuple.__new__  # several times as quick as `Run(...)`
_SPACE, _NEW_LINE = Run(" "), Run("\n")


class PassageReader:
    """Without a resolver it reads the words alone, and no links, images or emphasis."""

    def __init__(self, segments: Segments, kept: list[bool], resolver: Resolver | None) -> None:
        self._segments = segments
        self._tree = segments.tree
        self._resolver = resolver
        self._kept_before = zeros(segments.count + 1)
        for segment in range(segments.count):
            self._kept_before[segment + 1] = self._kept_before[segment] + kept[segment]
        self._passages: list[Passage] = []
        self._numbers: dict[int, str] = {}  # by list item
        self._block = -2  # of the last passage

    def read(self) -> list[Passage]:
        tree, segments = self._tree, self._segments
        settings, manners = [Setting()] * tree.size, [Run("")] * tree.size
        last = node = 0
        while (node := node + 1) < tree.size:
            flags, parent = tree.flags[node], tree.parent[node]
            if flags & TEXT:
                if self._keeps(segments.of_node[node], segments.of_node[node] + 1):
                    self._add_text(node, last, settings[parent], manners[parent])
                    last = node
                continue
            start, stop = segments.before[node], segments.before[tree.end[node]]
            if not flags & CELL and not self._keeps(start - 1, stop):
                node = tree.end[node] - 1
                continue
            tag = tree.tag(node)
            settings[node] = within_block(tag, node, settings[parent]) if flags & BLOCK else settings[parent]
            manners[node] = manners[parent] if self._resolver is None else self._manner(node, manners[parent])
            if flags & HIDDEN and not self._keeps(start, stop):
                node = tree.end[node] - 1
            elif flags & CELL:
                self._begin(settings[node])  # Even with nothing in it, it keeps its row in step.
            elif tag == "ol":
                self._number_items(node)
            elif tag == "pre":
                if self._keeps(start, stop):
                    self._add(settings[node]._replace(code=node), Run(_code(tree.element(node))))
                node = tree.end[node] - 1
            elif flags & IMAGE and self._keeps(start - 1, start) and self._keeps(start, start + 2):
                self._add_image(node, settings[node], manners[node])
        return self._passages

    def _keeps(self, start: int, stop: int) -> bool:
        """Whether any segment of a range is kept."""
        return self._kept_before[min(stop, self._segments.count)] > self._kept_before[max(start, 0)]

    def _manner(self, node: int, outer: Run) -> Run:
        if self._tree.flags[node] & LINK:
            return outer._replace(link=self._absolute(link_address(self._tree.element(node))))
        manner = _MANNERS.get(self._tree.tag(node))
        return outer._replace(**{manner: True}) if manner else outer  # type: ignore[arg-type]

    def _absolute(self, address: str) -> str:
        is_elsewhere = address and not address.startswith("#")
        return self._resolver.absolute(address) if self._resolver and is_elsewhere else address

    def _number_items(self, node: int) -> None:
        number = _integer(self._tree.element(node).attr("start"), 1)
        for child in self._tree.children(node):
            if self._tree.tag(child) == "li":
                number = _integer(self._tree.element(child).attr("value"), number)
                self._numbers[child] = f"{number}."
                number += 1

    def _add_text(self, node: int, last: int, setting: Setting, manner: Run) -> None:
        tree = self._tree
        text = tree.text(node)
        if not text.isascii():
            text = _ICON_GLYPHS.sub("", text)
        if setting.block == self._block and last:
            runs = self._passages[-1].runs
            if self._segments.of_node[last] != self._segments.of_node[node]:
                self._begin(setting)
            elif tree.gap[node] >= NEW_LINE:
                runs.append(_NEW_LINE)
            elif is_spaced(tree, last, node):
                runs.append(_SPACE if self._resolver is None or not runs else _between(runs[-1], manner))
        self._add(setting, _new(Run, (text, *manner[1:])))

    def _add_image(self, node: int, setting: Setting, manner: Run) -> None:
        element = self._tree.element(node)
        if self._resolver is None or any(
            [_ICON.fullmatch(element.attr(side) or "") for side in ("width", "height")]
        ):
            return
        if address := self._absolute(image_address(element)):
            self._add(setting, Run(element.attr("alt") or "", manner.link, address))

    def _add(self, setting: Setting, run: Run) -> None:
        if setting.block != self._block:
            self._begin(setting)
        self._passages[-1].runs.append(run)

    def _begin(self, setting: Setting) -> None:
        number = self._numbers.get(setting.items[-1], "") if setting.items else ""
        self._passages.append(Passage(setting, [], number))
        self._block = setting.block


def _between(one: Run, other: Run) -> Run:
    """A space in the manner that two runs share, so that it does not cut a link or an emphasis in two."""
    return Run(
        " ",
        one.link if one.link == other.link else "",
        "",
        one.monospace and other.monospace,
        one.bold and other.bold,
        one.italic and other.italic,
    )


def _integer(text: str | None, default: int) -> int:
    return int(text) if text and text.isdecimal() and len(text) < 10 else default


def _code(element: Element) -> str:
    """The text of a `pre`, whose white space the tree does not keep."""
    if element.select_one("br, div, p, li, tr, button, script, style, svg, template") is None:
        return element.text
    parts = ["\n"]
    waiting: list[Node] = [element]
    while waiting:
        node = waiting.pop()
        if isinstance(node, Text):
            parts.append(node.data)
        elif isinstance(node, Element) and node.tag not in ("button", "script", "style", "svg", "template"):
            is_line = node.tag in ("div", "p", "li", "tr")
            if node.tag == "br" or (is_line and not parts[-1].endswith("\n")):
                parts.append("\n")
            waiting += reversed(list(node))
    return "".join(parts)
