"""What a user's own CSS selector finds in a record."""

import re

from pagegrain.errors import InputError
from pagegrain.sources.markup import Element, SelectorSyntaxError
from pagegrain.tree.styles import TEXT
from pagegrain.tree.urls import Resolver
from pagegrain.tree.walk import Tree

_ENDING = re.compile(r"(.*?)\s*(?:::text|::attr\(\s*([^\s()]+)\s*\))?\s*", re.DOTALL).fullmatch


def check_selector(selector: str) -> None:
    try:
        Element("body").select(_parts(selector)[0] or "*")
    except (SelectorSyntaxError, ValueError) as error:
        raise InputError(
            f"{selector!r} is not a CSS selector: {error}. Write it like span.code or a::attr(href)."
        ) from None


def selected_texts(tree: Tree, record: tuple[int, ...], selector: str, resolver: Resolver) -> list[str]:
    """The text of each element that matches, or with `::attr(NAME)`, as in parsel, that attribute."""
    css, attribute = _parts(selector)
    elements = []
    for node in record:
        if not tree.flags[node] & TEXT:
            root = tree.element(node)
            elements += [root] if not css or root.matches(css) else root.select(css)
    texts = [" ".join(((one.attr(attribute) or "") if attribute else one.text).split()) for one in elements]
    return [resolver.absolute(text) if attribute in ("href", "src") else text for text in texts if text]


def _parts(selector: str) -> tuple[str, str]:
    match = _ENDING(selector)
    assert match is not None
    return match[1], match[2] or ""
