# cython: infer_types=True
"""Values that a record holds only in attributes, or in something that is not text."""

import re

from pagegrain.columns.place import Place
from pagegrain.sources.markup import Element
from pagegrain.tree.styles import CONTROL
from pagegrain.tree.urls import Resolver, background_address, image_address, link_address
from pagegrain.tree.walk import Tree
from pagegrain.values.forms import has_digit, single_spaced

_IDENTIFIER = re.compile(
    r"(?:data-)?(?:[a-z]+[-_]|item|job|post|product|user)?(?:id|sku|asin|isbn|ean|gtin)"
).fullmatch
_TRACKING = re.compile(
    r"track|analytic|session|request|impression|test|react|gtm|uuid|guid|[gv]al?id|grid"
).search
_NAMING = ("itemprop", "data-testid", "data-test", "data-qa", "data-label", "data-field", "data-stat")
_OPENED = re.compile(r"""(?:location(?:\.href)? ?=|(?:\.open|\.assign)\() ?(["'])([^"']+)\1(?! ?\+)""").search
_STARS = re.compile(
    r"(?:star|rating|rated)s?[-_ ]?(\d(?:[-_.]?\d)?|one|two|three|four|five)(?![\da-z])", re.IGNORECASE
).search
_NUMBER_WORDS = {"one": "1", "two": "2", "three": "3", "four": "4", "five": "5"}
_LONGEST_IDENTIFIER = 40
_LONGEST_ICON_TEXT = 24


def learn_attributes(tree: Tree, place: Place, nodes: list[int]) -> None:
    """Give a place the attributes of its elements that hold data, and the names that they give it."""
    names = ["@src", "@alt"] if place.tag == "img" else ["@href"] if place.tag == "a" else []
    node = nodes[len(nodes) // 2]
    element = tree.element(node)
    has_identifier = False
    for name in element.attrs if place.tag != "img" else []:
        if name == "href":
            continue
        if name == "class":
            if not tree.chars[node] and _STARS(element.attr(name) or ""):
                names.append("@class")
        elif name in _NAMING:
            place.terms.append(f"{name}={element.attr(name)}")
        elif name == "datetime" or (name == "content" and element.attr("itemprop")):
            names.append("@" + name)
        elif name == "title" or name == "aria-label":
            # Beside a text these repeat or explain it, unless they give a figure or its uncut form.
            if not place.within & CONTROL and _adds_to(element.attr(name) or "", tree, node):
                names.append("@" + name)
        elif name == "style":
            if background_address(element):
                names.append("@style")
        elif name == "onclick":
            if _OPENED(element.attr(name) or ""):
                names.append("@onclick")
        elif place.depth <= 2 and not has_identifier and _identifies(tree, nodes, name):
            has_identifier = True
            names.append("@" + name)
    for name in names:
        place.add(Place(place, name, []))


def attribute_value(element: Element, name: str, resolver: Resolver) -> str:
    if name == "@href":
        address = link_address(element)
    elif name == "@src":
        address = image_address(element)
    elif name == "@style":
        address = background_address(element)
    elif name == "@onclick":
        address = match[2] if (match := _OPENED(element.attr("onclick") or "")) else ""
    elif name == "@class":
        stars = match[1].lower() if (match := _STARS(element.attr("class") or "")) else ""
        return _NUMBER_WORDS.get(stars) or stars.replace("-", ".").replace("_", ".")
    else:
        return single_spaced(element.attr(name[1:]) or "")
    return resolver.absolute(address) if address else ""


def stand_in(cell: Element) -> str:
    """What a table's cell says without visible text: by a form field, to a screen reader, or in an icon."""
    shown = cell.select_one("select, textarea, input[value]:is(:not([type]), [type=text], [type=number])")
    if shown is not None:
        if shown.tag == "select":
            shown = shown.select_one("option[selected]") or shown.select_one("option") or shown
        return " ".join(((shown.attr("value") or "") if shown.tag == "input" else shown.text).split())
    if cell.select_one("a, button, input, script, style") is not None:
        return ""
    text = cell.text.strip()
    if not text and (icon := cell.select_one("img[alt], [aria-label], [title]")) is not None:
        text = icon.attr("alt") or icon.attr("aria-label") or icon.attr("title") or ""
    return " ".join(text.split()) if len(text) <= _LONGEST_ICON_TEXT else ""


def _adds_to(value: str, tree: Tree, node: int) -> bool:
    if not tree.chars[node]:
        return bool(value)
    if tree.chars[node] > 200:
        return False
    text = tree.text(node)
    if text.endswith(("...", "…")):
        return len(value) > len(text)
    return has_digit(value) and not has_digit(text) and text not in value and len(value) < 60


def _identifies(tree: Tree, nodes: list[int], name: str) -> bool:
    if not name.endswith(("id", "sku", "n")) or not _IDENTIFIER(name) or _TRACKING(name) or len(nodes) < 2:
        return False
    values = [tree.element(node).attr(name) or "" for node in nodes[:8]]
    if len(set(values)) < len(values) or not all(
        [has_digit(one) and len(one) <= _LONGEST_IDENTIFIER for one in values]
    ):
        return False
    # A row's number on the page is not the identity of what it shows.
    numbers = [re.sub(r"\D", "", value).lstrip("0") or "0" for value in values]
    return numbers not in ([str(start + n) for n in range(len(values))] for start in (0, 1))
