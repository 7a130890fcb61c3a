"""A copy of a page that can do nothing: no script, and no address to ask for or go to.

It is a list of nodes, not markup. Parsing markup again can give another tree, in which what was
text has become an element, and in which the records are no longer where they were.
"""

import re

from pagegrain.output.inspection.assets import Assets
from pagegrain.sources.markup import Document, Element, Node, Text
from pagegrain.sources.page import BOX_ATTRIBUTE
from pagegrain.tree.urls import image_address
from pagegrain.tree.walk import Tree

MOST_NODES = 300_000

# A text is its parent's number and itself. An element is its parent's number, its tag and its attributes.
Copied = tuple[int, str] | tuple[int, str, dict[str, str]]

_DROPPED = re.compile(
    "animate.*|audio|base|embed|(?:i|fenced)?frame|link|meta|noembed|noframes|object|param|script|set|source|template"
    "|title|track|video"
)
_DROPPED_ATTRIBUTES = re.compile(
    f"on.*|(?:form)?action|.*href|.*src|autofocus|background|contenteditable|name|ping|poster|srcset|{BOX_ATTRIBUTE}"
)


class Copy:
    def __init__(self, document: Document, assets: Assets) -> None:
        self.nodes: list[Copied] = []
        self._assets = assets
        self._numbers: dict[Node, int] = {}
        self._images: list[tuple[int, Element, dict[str, str]]] = []
        self._texts: dict[int, int] = {}  # by their number in the tree
        self._matched: set[int] = set()  # the parents of those texts
        ahead: list[tuple[Node, int]] = [(node, -1) for node in document.children]
        while ahead and len(self.nodes) < MOST_NODES:
            node, parent = ahead.pop()
            number = len(self.nodes)
            if isinstance(node, Text):
                self._numbers[node] = number
                self.nodes.append((parent, node.data))
            elif isinstance(node, Element) and self._add(node, parent):
                self._numbers[node] = number
                ahead += [(child, number) for child in reversed(node.children)]
        self.is_whole = not ahead

    def add_pictures(self, first: int) -> None:
        """Bring in the pictures, those from node `first` on before the others, while there is room."""
        for _, element, attributes in sorted(self._images, key=lambda image: image[0] < first):
            if picture := self._assets.picture(image_address(element) or element.attr("src") or ""):
                attributes["src"] = picture

    def number(self, tree: Tree, node: int) -> int:
        """The number here of a node of the page's tree, or -1."""
        source, parent = tree.sources[node], tree.parent[node]
        if not isinstance(source, str):
            return self._numbers.get(source, -1)
        if parent not in self._matched:
            self._matched.add(parent)
            # The tree has the same texts in the same order, without the blank ones.
            texts = (child for child in tree.element(parent).children if isinstance(child, Text))
            for child in tree.children(parent):
                if isinstance(tree.sources[child], str):
                    first = tree.text(child)[0]
                    text = next((text for text in texts if first in text.data), None)
                    self._texts[child] = -1 if text is None else self._numbers.get(text, -1)
        return self._texts.get(node, -1)

    def _add(self, element: Element, parent: int) -> bool:
        """Copy an element, if it may be. Gives whether its children are to follow."""
        tag = element.tag
        relations = (element.attr("rel") or "").lower().split()
        if tag == "style" or (tag == "link" and "stylesheet" in relations and "alternate" not in relations):
            assets, media = self._assets, element.attr("media") or "all"
            if media != "print":
                css = (
                    assets.rules(element.text) if tag == "style" else assets.sheet(element.attr("href") or "")
                )
                self.nodes += [(parent, "style", {"media": media}), (len(self.nodes), css)]
            return False
        if _DROPPED.fullmatch(tag.lower()):
            return False
        attributes = {}
        for name in element.attrs:
            if not _DROPPED_ATTRIBUTES.fullmatch(name):
                value = element.attr(name) or ""
                attributes[name] = self._assets.declarations(value) if "(" in value else value
        link = element.attr("href") or element.attr("xlink:href")
        if link is not None and tag in ("a", "use"):
            attributes["href"] = link if tag == "use" and link.startswith("#") else "#"
        elif tag == "img":
            self._images.append((len(self.nodes), element, attributes))
        elif tag == "noscript":
            tag, attributes = "span", {"hidden": ""}
        self.nodes.append((parent, tag, attributes))
        return True
