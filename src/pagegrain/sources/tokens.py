"""A page as a flat sequence of tokens: a kind for each tag, one for numbers, and one for other text."""

import re
from typing import NamedTuple

from pagegrain.sources.markup import Document, Element, Node, Text

NUMBER = "number"
TEXT = "text"

_NUMBER = re.compile(r"\W*\d[\d\W]*")  # with its sign, currency symbol and separators
_UNREAD = frozenset({"head", "script", "style", "template"})
_VOID = frozenset(
    {"area", "br", "col", "embed", "hr", "img", "input", "link", "meta", "source", "track", "wbr"}
)


class PageToken(NamedTuple):
    kind: str  # such as <li>, </li>, NUMBER or TEXT
    text: str  # what a reader sees of it


def tokenize(document: Document) -> list[PageToken]:
    """The tokens of a page's body, with the end tags that the parser implied."""
    tokens = []
    ahead: list[Node | PageToken] = list(reversed(document.children))
    while ahead:
        node = ahead.pop()
        if isinstance(node, PageToken):
            tokens.append(node)
        elif isinstance(node, Text):
            if text := " ".join(node.data.split()):
                tokens.append(PageToken(NUMBER if _NUMBER.fullmatch(text) else TEXT, text))
        elif isinstance(node, Element) and node.tag not in _UNREAD:
            if node.tag not in ("html", "body"):
                tokens.append(PageToken(f"<{node.tag}>", ""))
                if node.tag not in _VOID:
                    ahead.append(PageToken(f"</{node.tag}>", ""))
            ahead += reversed(node.children)
    return tokens
