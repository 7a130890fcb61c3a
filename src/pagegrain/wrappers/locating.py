"""Selectors for the elements that hold the records, and finding the records by them."""

import re
from collections.abc import Callable
from functools import lru_cache

from pagegrain.records.cuts import Cut, Record, cut_records
from pagegrain.sources.markup import Document, Element
from pagegrain.tree.grid import Grid
from pagegrain.tree.parsed import ParsedPage
from pagegrain.tree.walk import Tree

# Names with digits are often those of one page, such as `category-12`.
_LASTING_NAME = re.compile(r"[A-Za-z_][A-Za-z_-]*").fullmatch
_STEP = re.compile(r"([a-z][a-z0-9]*)(?:[#.][\w-]+)*(?::nth-of-type\(\d+\))?").fullmatch
_FEW = 16  # elements, beyond which asking each costs more than a search
_PLAIN_TAG = re.compile(r"[a-z][a-z0-9-]*").fullmatch


def selector_for(page: ParsedPage, tree: Tree, grid: Grid, parents: list[int], cut: Cut) -> str:
    """The least particular paths from the body that find these parents, and no others with records."""
    by_tags: dict[tuple[str, ...], list[list[int]]] = {}
    for parent in parents:
        path = [parent, *tree.ancestors(parent)][-2::-1]
        by_tags.setdefault(tuple(map(tree.tag, path)), []).append(path)
    return ", ".join(_selector(page, tree, grid, paths, set(parents), cut) for paths in by_tags.values())


def _selector(
    page: ParsedPage, tree: Tree, grid: Grid, paths: list[list[int]], wanted: set[int], cut: Cut
) -> str:
    selector = "body"
    levels = [list(dict.fromkeys(level)) for level in zip(*paths, strict=True)]
    steps = [_step(tree, level, 1) for level in levels]

    def strays() -> int:
        nonlocal selector
        selector = " > ".join(["body", *steps])
        others = [node for node in tree.nodes_of(set(page.document.select(selector))) if node not in wanted]
        return len(cut_records(tree, grid, others, cut))

    left = strays()
    refinements: list[Callable[[int], str]] = [
        lambda depth: _step(tree, levels[depth], 4),
        lambda depth: steps[depth] + _position(tree, levels[depth]),
    ]
    for refined in refinements:
        for depth in range(len(levels)):
            if not left:
                return selector
            coarse, steps[depth] = steps[depth], refined(depth)
            if steps[depth] != coarse and (fewer := strays()) < left:
                left = fewer
            else:
                steps[depth] = coarse
    if not strays():
        return selector
    exact = ([_step(tree, [node], 1) + _position(tree, [node]) for node in path] for path in paths)
    return ", ".join(" > ".join(["body", *path]) for path in exact)


def selected(document: Document, selector: str) -> list[Element]:
    """As `document.select`, which searches the whole page. Following a path's tags is far quicker."""
    path = _path_of_tags(selector)
    found = document.xpath(path) if path else None
    if isinstance(found, list) and 0 < len(found) <= _FEW:
        return [one for one in found if isinstance(one, Element) and one.matches(selector)]
    return document.select(selector)


@lru_cache(maxsize=256)
def _path_of_tags(selector: str) -> str:
    """An XPath for all that a selector from `selector_for` finds, and perhaps more; or else ""."""
    tags = [found[1] if (found := _STEP(step)) else "" for step in selector.split(" > ")]
    return "/html/" + "/".join(tags) if tags[0] == "body" and all(tags) else ""


def find_records(tree: Tree, grid: Grid, elements: list[Element], cut: Cut) -> list[Record]:
    return boxes_and_records(tree, grid, elements, cut)[1]


def boxes_and_records(
    tree: Tree, grid: Grid, elements: list[Element], cut: Cut
) -> tuple[list[int], list[Record]]:
    """There are no boxes where the elements are the records themselves."""
    if cut.mode == "selected":
        return [], [(node,) for node in tree.outermost(set(elements))]
    boxes = tree.nodes_of(set(elements))
    return boxes, cut_records(tree, grid, boxes, cut)


def common_box(elements: list[Element]) -> Element:
    """The smallest part of the page that holds the elements, and the whole of a table that they are in."""
    box = elements[0]
    for element in elements[1:]:
        around = {element, *element.ancestors}
        while box not in around and isinstance(box.parent, Element):
            box = box.parent
    while box.tag in ("tr", "tbody", "thead", "tfoot") and isinstance(box.parent, Element):
        box = box.parent
    return box


def _step(tree: Tree, nodes: list[int], most_names: int) -> str:
    tag = tree.tag(nodes[0])
    shared = set.intersection(*(set(tree.styles[node].classes) for node in nodes))
    names = [f".{name}" for name in tree.styles[nodes[0]].classes if name in shared and _LASTING_NAME(name)]
    identifier = tree.element(nodes[0]).attr("id") or ""
    if len(nodes) == 1 and _LASTING_NAME(identifier):
        names.insert(0, f"#{identifier}")
    return (tag if _PLAIN_TAG(tag) else "*") + "".join(names[:most_names])


def _position(tree: Tree, nodes: list[int]) -> str:
    positions = set()
    for node in nodes[:50]:
        element = tree.element(node)
        positions.add(
            1 + sum(isinstance(one, Element) and one.tag == element.tag for one in element.previous_siblings)
        )
    return f":nth-of-type({positions.pop()})" if len(positions) == 1 else ""
