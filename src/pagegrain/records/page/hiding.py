"""What a page's own CSS hides, as far as that can be told without drawing it."""

import re

from pagegrain.sources.markup import Document

# Larger sheets belong to frameworks and widgets, whose scripts undo such rules as the page loads.
LARGEST_SHEET = 4000

_HIDES = re.compile(
    r"(?<![\w-])(?:display\s*:\s*none|visibility\s*:\s*hidden)|clip\s*:\s*rect\(\s*[01]", re.I
)
_AT_RULE = re.compile(r"@[^{};@]*\{(?:[^{}]*\{[^{}]*\})*[^{}]*\}")
_CLASS_SELECTOR = re.compile(r"\s*\w*\.([\w-]+)\s*")


def hides(declarations: str) -> bool:
    return _HIDES.search(declarations) is not None


def hidden_classes(document: Document) -> frozenset[str]:
    """The classes that a small style element hides outright and mentions nowhere else."""
    names = set()
    for element in document.iter_elements("style"):
        sheet = element.text
        if len(sheet) > LARGEST_SHEET or not ("none" in sheet or "hidden" in sheet or "clip" in sheet):
            continue
        if element.attr("media") == "print" or element.closest("noscript, template"):
            continue
        for rule in _AT_RULE.sub("", sheet).split("}"):
            selectors, _, declarations = rule.partition("{")
            if hides(declarations):
                matches = map(_CLASS_SELECTOR.fullmatch, selectors.split(","))
                names.update(match[1] for match in matches if match and sheet.count(f".{match[1]}") == 1)
    return frozenset(names)
