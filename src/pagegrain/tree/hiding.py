# cython: infer_types=True
"""What a page's own CSS hides, as far as that can be told without drawing it."""

import re
from functools import lru_cache

from pagegrain.sources.markup import Element, Text
from pagegrain.sources.page import BOX_ATTRIBUTE

# Larger sheets belong to frameworks and widgets, whose scripts undo such rules as the page loads.
LARGEST_SHEET = 4000
MOST_SHEETS = 20
MOST_CLASSES = 50

_HIDES = (";display:none", ";visibility:hidden", ";clip:rect(0", ";clip:rect(1", ";left:-999", ";left:-10000")
_AT_RULE = re.compile(r"@[^{};@]*\{(?:[^{}]*\{[^{}]*\})*[^{}]*\}")
_CLASS_SELECTOR = re.compile(r"\s*\w*\.([\w-]+)\s*")


def hidden_elements(roots: list[Element], classes: frozenset[str], rendered: bool) -> set[Element]:
    """The parser's search is far quicker than asking each element for its attributes."""
    hidden: set[Element] = set()
    hiding: dict[str, bool] = {}  # Records repeat their styles.
    for root in roots:
        if rendered:
            hidden.update(root.select(f'[{BOX_ATTRIBUTE}="hidden"]'))
            continue
        for element in root.select("[hidden], [style]"):
            style = element.attr("style") or ""
            if style not in hiding:
                hiding[style] = hides(style)
            if (hiding[style] or element.attr("hidden") is not None) and not _is_panel(element):
                hidden.add(element)
        if classes:
            hidden.update(root.select(", ".join([f'[class~="{name}"]' for name in classes])))
    return hidden


def _is_panel(element: Element) -> bool:
    """Whether a box of facts waits for a click on the button before it. Like `details`, it is content."""
    before = element.previous_sibling
    if isinstance(before, Text):
        before = before.previous_sibling
    is_opened = isinstance(before, Element) and (
        before.tag == "button" or before.attr("aria-expanded") == "false"
    )
    return is_opened and element.select_one("dl, table") is not None and element.select_one("input") is None


def _may_hide(css: str) -> bool:
    return "none" in css or "hidden" in css or "clip" in css or "-999" in css or "-10000" in css


def hides(declarations: str) -> bool:
    declarations = declarations.lower()
    if not _may_hide(declarations):
        return False
    squeezed = ";" + "".join(declarations.split())
    return any(map(squeezed.__contains__, _HIDES))


def hidden_classes(style_elements: list[Element]) -> frozenset[str]:
    """The classes that a small style element hides outright and mentions nowhere else."""
    names: set[str] = set()
    for element in style_elements[:MOST_SHEETS]:
        sheet = element.text
        own = _known_sheets(sheet) if len(sheet) <= LARGEST_SHEET else []
        if own and element.attr("media") != "print" and not element.closest("noscript, template"):
            names.update(own)
    return frozenset(sorted(names)[:MOST_CLASSES])


def _hidden_by(sheet: str) -> list[str]:
    names: list[str] = []
    if not _may_hide(sheet):
        return names
    for rule in (_AT_RULE.sub("", sheet) if "@" in sheet else sheet).split("}"):
        selectors, _, declarations = rule.partition("{")
        if hides(declarations):
            for selector in selectors.split(","):
                match = _CLASS_SELECTOR.fullmatch(selector)
                if match and sheet.count(f".{match[1]}") == 1:
                    names.append(match[1])
    return names


_known_sheets = lru_cache(maxsize=256)(_hidden_by)  # A site's pages have the same.
