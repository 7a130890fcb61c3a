"""A page made ready for reading."""

from collections.abc import Sequence

from pagegrain.sources.markup import Element, parse
from pagegrain.sources.page import Page
from pagegrain.tree.hiding import hidden_classes
from pagegrain.tree.preformatted import lay_out_preformatted
from pagegrain.tree.unfolding import unfold
from pagegrain.tree.urls import Resolver
from pagegrain.tree.walk import Tree

_SPECIAL = ["base", "iframe", "pre", "style", "table", "template"]


class ParsedPage:
    """A page's document, with what its trees and its links need to know about it."""

    def __init__(self, page: Page, base_url: str | None = None, *, lay_out_pre: bool = True) -> None:
        self.name = page.name
        self.document = parse(page)
        special: dict[str, list[Element]] = {tag: [] for tag in _SPECIAL}
        for element in self.document.iter_elements(_SPECIAL):
            special[element.tag].append(element)
        unfold(self.document, special)
        for element in special["pre"] if lay_out_pre else ():
            lay_out_preformatted(element)
        body = self.document.find("body")
        self.body = Element("body") if body is None else body
        base = next((href for one in special["base"] if (href := one.attr("href"))), None)
        self.resolver = Resolver(base_url or page.url, base, self.document.encoding)
        self._rendered = page.rendered
        self._hidden_classes = frozenset() if page.rendered else hidden_classes(special["style"])

    def tree(
        self, root: Element | None = None, others: Sequence[Element] = (), with_hidden: bool = True
    ) -> Tree:
        """The arrays for the body, or for one part of it."""
        return Tree(
            self.body if root is None else root, self._hidden_classes, self._rendered, others, with_hidden
        )
