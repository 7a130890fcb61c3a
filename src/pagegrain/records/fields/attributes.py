# cython: infer_types=True
"""Values that a record holds only in attributes."""

import re

from pagegrain.records.fields.forms import has_digit
from pagegrain.records.fields.places import LISTED, Place
from pagegrain.sources.markup import Element
from pagegrain.tree.styles import CONTROL, IMAGE
from pagegrain.tree.urls import Resolver, background_address, image_address, link_address
from pagegrain.tree.walk import Tree

ADDRESSES = ("@href", "@src", "@style")
_IDENTIFIER = re.compile(
    r"(?:data-)?(?:[a-z]+[-_]|item|job|post|product|user)?(?:id|sku|asin|isbn|ean|gtin)"
).fullmatch
_TRACKING = re.compile(
    r"track|analytic|session|request|impression|test|react|gtm|uuid|guid|[gv]al?id|grid"
).search
_LONGEST_IDENTIFIER = 40


def data_attributes(tree: Tree, place: Place, nodes: list[int]) -> list[str]:
    """The attributes of a place's elements that hold data, as "@name"."""
    if place.tag == "img":
        return ["@src"] if place.grain == LISTED else ["@src", "@alt"]
    found = ["@href"] if place.tag == "a" else []
    if place.grain == LISTED:
        holds = tree.holds[nodes[0]]
        return found or (["@src"] if holds & IMAGE and not tree.texts[nodes[0]] else ["@href"])
    node = nodes[len(nodes) // 2]
    element = tree.element(node)
    has_identifier = False
    for name in element.attrs:
        if name == "class" or name == "href":
            continue
        if name == "datetime" or (name == "content" and element.attr("itemprop")):
            found.append("@" + name)
        elif name == "title" or name == "aria-label":
            # Beside a text these repeat or explain it, unless they give a figure or its uncut form.
            if not place.within & CONTROL and _adds_to(element.attr(name) or "", tree.text(node)):
                found.append("@" + name)
        elif name == "style":
            if background_address(element):
                found.append("@style")
        elif place.depth <= 2 and not has_identifier and _identifies(tree, nodes, name):
            has_identifier = True
            found.append("@" + name)
    return found


def attribute_value(element: Element, name: str, resolver: Resolver) -> str:
    if name == "@href":
        address = link_address(element)
    elif name == "@src":
        address = image_address(element)
    elif name == "@style":
        address = background_address(element)
    else:
        return " ".join((element.attr(name[1:]) or "").split())
    return resolver.absolute(address) if address else ""


def _adds_to(value: str, text: str) -> bool:
    if not text:
        return bool(value)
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
