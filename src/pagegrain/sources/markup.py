"""The HTML parser. No other module imports it."""

import turbohtml
from turbohtml import Document, Element, Node, SelectorSyntaxError, Text

from pagegrain.sources.page import Page

__all__ = ["Document", "Element", "Node", "SelectorSyntaxError", "Text", "parse"]


def parse(page: Page) -> Document:
    """Decode and parse a page as a browser would."""
    if isinstance(page.content, str):
        return turbohtml.parse(page.content, positions=False, allow_declarative_shadow_roots=False)
    return turbohtml.parse(
        page.content,
        encoding=page.encoding,
        detect_encoding=True,
        positions=False,
        allow_declarative_shadow_roots=False,
    )
