"""The parts of detail pages that follow no template: running text, and lists of other records."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from pagegrain.crawl.details.sheets import Path, Sheet
from pagegrain.tree.styles import IMAGE, LINK, TEXT

PROSE = 80  # the length from which a text reads as running text
_FLOW = ("pre", "ul", "ol", "blockquote", "h2", "h3", "h4", "h5", "h6", "figure")
_RECORD_DEPTH = 10


def learn_articles(sheets: Sequence[Sheet]) -> frozenset[Path]:
    """The elements that hold running text: paragraphs, or parts made of them, that vary in number."""
    nodes: defaultdict[Path, list[tuple[Sheet, int]]] = defaultdict(list)
    for sheet in sheets:
        for node, path in sheet.paths.items():
            if node == 0 or sheet.paths[sheet.tree.parent[node]] != path:
                nodes[path].append((sheet, node))
    articles: set[Path] = set()
    for path in sorted(nodes, key=len, reverse=True):
        found = [
            [sheet.tree.chars[p] for p in _paragraphs(sheet, node, articles)] for sheet, node in nodes[path]
        ]
        counts = {len(lengths) for lengths in found if lengths}
        every = [length for lengths in found for length in lengths]
        if max(counts, default=0) > 1 and (min(every) >= PROSE or (len(counts) > 1 and max(every) >= PROSE)):
            articles.add(path)
    return frozenset(articles)


def mark_articles(sheet: Sheet, articles: frozenset[Path]) -> None:
    """Give each piece of running text its outermost article."""
    tree = sheet.tree
    owners: dict[int, int] = {}
    for node, path in sheet.paths.items():
        if path not in articles or node in owners or not (paragraphs := _paragraphs(sheet, node, articles)):
            continue
        # What the template puts before and after the text, such as a date or a price, stays apart.
        children = [child for child in tree.children(node) if tree.has_content(child)]
        first, last = children.index(paragraphs[0]), children.index(paragraphs[-1])
        while first > 0 and _flows(sheet, children[first - 1]):
            first -= 1
        while last + 1 < len(children) and _flows(sheet, children[last + 1]):
            last += 1
        owners |= dict.fromkeys(range(children[first], tree.end[children[last]]), node)
    title = next((piece.line for piece in sheet.pieces if piece.is_title), None)
    for piece in sheet.pieces:
        piece.article = None if piece.line == title else owners.get(piece.node)


def _paragraphs(sheet: Sheet, node: int, articles: set[Path] | frozenset[Path]) -> list[int]:
    """An element's paragraphs that the template does not mark as fields, and its unmarked articles."""
    tree = sheet.tree
    children = [(child, sheet.paths.get(child)) for child in tree.children(node) if tree.has_content(child)]
    counts = Counter(path for _, path in children)
    return [
        child
        for child, path in children
        if path
        and path != sheet.paths[node]
        and (path[-1] == ("p",) or (path in articles and (counts[path] > 1 or path[-1] == ("section",))))
    ]


def _flows(sheet: Sheet, node: int) -> bool:
    if sheet.tree.flags[node] & TEXT:
        return True
    step = sheet.paths[node][-1:] if node in sheet.paths else ()
    return bool(step) and (step[0][0] == "pre" or (len(step[0]) == 1 and step[0][0] in _FLOW))


def learn_records(sheets: Sequence[Sheet]) -> frozenset[Path]:
    """The paths of records within a page, such as reviews or related items: those are tables of their own."""
    paths = set()
    for sheet in sheets:
        tree = sheet.tree
        names: defaultdict[int, list[tuple[str, str]]] = defaultdict(list)
        titled = set()
        for piece in sheet.pieces:
            if piece.is_title:
                titled.update(tree.ancestors(piece.node))
            elif piece.kind == "text":
                for node in tree.ancestors(piece.node)[:-1][:_RECORD_DEPTH]:
                    names[node].append((piece.section, piece.label))
        # The rows of a list of facts look alike too, but each has a name of its own.
        alike = Counter(
            (tree.parent[node], sheet.paths[node], _shape(sheet, node), held[0])
            for node, held in names.items()
            if node not in titled and (len(held) > 1 or tree.holds[node] & (LINK | IMAGE) == LINK | IMAGE)
        )
        paths |= {path for (_, path, _, _), count in alike.items() if count > 2}
    return frozenset(paths)


def _shape(sheet: Sheet, node: int) -> int:
    """Boxes that only lay a page out share a tag and classes too, so they must also be alike inside."""
    return 0 if sheet.tree.tag(node) in ("li", "tr", "dd", "dt", "dl", "article") else sheet.tree.shapes[node]
