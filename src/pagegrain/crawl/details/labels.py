"""Labels: texts of the template that name the value after them."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from itertools import pairwise

from pagegrain.crawl.details.freedom import PROSE
from pagegrain.crawl.details.sheets import Path, Piece, Sheet
from pagegrain.tree.styles import HEADING, LINK, TEXT, WORDS
from pagegrain.tree.walk import Tree

LONGEST_LABEL = 40


class Way(Enum):
    """How a text stands that may be a label."""

    MARKED = auto()  # in a dt, or in a th before a td
    COLON = auto()
    HEADING = auto()
    FIRST = auto()  # the first of two things in a box, or of a line
    AMID = auto()  # within a short line, as "by" is
    BEFORE = auto()  # a block before another kind of block


# The share of a spot's texts that must come back on other pages, for all its texts to be labels.
_RECURRING = {Way.MARKED: 0.25, Way.COLON: 0.5, Way.FIRST: 0.6, Way.AMID: 0.9, Way.BEFORE: 0.8}


@dataclass(frozen=True, slots=True)
class _Candidate:
    piece: Piece
    way: Way
    name: str
    end: int  # the node before which its value ends
    one_line: bool


class Labels:
    """Where the pages of a template have labels."""

    def __init__(self, sheets: Sequence[Sheet]) -> None:
        pages: defaultdict[tuple[Path, Way], list[Counter[str]]] = defaultdict(list)
        for sheet in sheets:
            here: defaultdict[tuple[Path, Way], Counter[str]] = defaultdict(Counter)
            for candidate in _candidates(sheet):
                here[candidate.piece.path, candidate.way][candidate.name] += 1
            for spot, names in here.items():
                pages[spot].append(names)
        often = max(2 + (len(sheets) > 2), len(sheets) / 2)
        self._spots: set[tuple[Path, Way]] = set()  # where any text is a label
        self._common: set[tuple[Way, str]] = set()  # what is a label even in running text
        for (path, way), found in pages.items():
            # A text that comes twice on a page labels the records of a list there, and not the page.
            once = Counter(name for names in found for name, count in names.items() if count == 1)
            recurring = sum(count for count in once.values() if count > 1) / sum(n.total() for n in found)
            if way in (Way.MARKED, Way.COLON):
                is_label = recurring >= _RECURRING[way] or len(found) == 1 == max(found[0].values()) == len(
                    sheets
                )
            elif max(map(len, found)) > 1:
                is_label = recurring >= _RECURRING.get(way, 2)
            else:
                # One text a page that takes turns with another ("In stock", "Sold out") is a value.
                is_label = way not in (Way.BEFORE, Way.HEADING) and recurring == 1 == len(once)
            if is_label:
                self._spots.add((path, way))
            if way in (Way.MARKED, Way.COLON, Way.HEADING):
                self._common |= {(way, name) for name, count in once.items() if count >= often}

    def attach(self, sheet: Sheet) -> None:
        """Take the labels out of a sheet's pieces, and give each value its label and its section."""
        labels = {
            id(candidate.piece): candidate for candidate in _candidates(sheet) if self._names(candidate)
        }
        values: list[Piece] = []
        label = section = None
        for piece in sheet.pieces:
            if found := labels.get(id(piece)):
                label, section = (None, found) if found.way is Way.HEADING else (found, section)
                continue
            if label and (piece.node >= label.end or (label.one_line and piece.line != label.piece.line)):
                label = None
            if section and (piece.node >= section.end or piece.path == section.piece.path):
                section = None
            if label and piece.text[0] in ":：":
                piece.text = piece.text[1:].lstrip()
            if piece.text:
                is_free = piece.article is not None
                piece.label = (
                    label.name if label else "" if is_free else _column_header(sheet.tree, piece.node)
                )
                piece.section = section.name if section else ""
                values.append(piece)
        sheet.pieces = values

    def _names(self, candidate: _Candidate) -> bool:
        if (candidate.way, candidate.name) in self._common:
            return True
        return candidate.piece.article is None and (candidate.piece.path, candidate.way) in self._spots


def _candidates(sheet: Sheet) -> Iterator[_Candidate]:
    """The short texts that stand as a label would."""
    tree = sheet.tree
    texts = [
        p for p in sheet.pieces if p.kind == "text" and (p.text[0] in ":：" or any(map(str.isalnum, p.text)))
    ]
    line_lengths: Counter[int] = Counter()
    for piece in texts:
        line_lengths[piece.line] += len(piece.text)
    for number, (piece, after) in enumerate(pairwise(texts)):
        name = piece.text.rstrip(":： ")
        if len(name) > LONGEST_LABEL or not name[:1].isalpha() or piece.is_title:
            continue
        own = piece.node  # the largest element that holds this text and no later one
        while tree.parent[own] > 0 and tree.end[tree.parent[own]] <= after.node:
            own = tree.parent[own]
        holder, tag = tree.parent[own], tree.tag(own)
        is_first = number == 0 or texts[number - 1].node < holder
        one_line = after.line == piece.line
        is_short = one_line and line_lengths[piece.line] < PROSE
        end = tree.end[holder]
        if tag == "dt" or (tag == "th" and _next_tag(tree, own) == "td"):
            way, end = Way.MARKED, _end_of_run(tree, own, by_tag=True)
        elif piece.within & LINK or tag in ("li", "tr", "dd", "th", "thead"):
            continue
        elif piece.within & HEADING and not one_line:
            way = Way.HEADING
        elif name != piece.text or after.text[0] in ":：":
            way, end = Way.COLON, end if one_line or is_first else _end_of_run(tree, own)
        elif is_first and (is_short or (not one_line and _holds_two(tree, holder))):
            way = Way.FIRST
        elif is_short:
            way = Way.AMID
        elif not one_line and after.path != piece.path:
            way, end = Way.BEFORE, _end_of_run(tree, own)
        else:
            continue
        yield _Candidate(piece, way, name, end, one_line)


def _holds_two(tree: Tree, node: int) -> bool:
    return sum(map(tree.has_content, tree.children(node))) == 2


def _column_header(tree: Tree, node: int) -> str:
    """The header above a cell, in a table of one row of headers and one of values."""
    above = tree.ancestors(node)[:7]
    cell = next((n for n in above if tree.tag(n) == "td"), None)
    table = next((n for n in above if tree.tag(n) == "table"), None)
    if cell is None or table is None or table > cell or tree.end[table] - table > 500:
        return ""
    headers = [n for n in range(table, tree.parent[cell]) if tree.tag(n) == "th"]
    cells = [n for n in range(table, tree.end[table]) if tree.tag(n) == "td"]
    return tree.text(headers[cells.index(cell)]) if len(headers) == len(cells) else ""


def _next_tag(tree: Tree, node: int) -> str:
    return tree.tag(tree.end[node]) if tree.end[node] < tree.end[tree.parent[node]] else ""


def _end_of_run(tree: Tree, node: int, *, by_tag: bool = False) -> int:
    """The end of the sibling after a label, and of its like that follow."""
    limit, first = tree.end[tree.parent[node]], None
    node = tree.end[node]
    while node < limit:
        if by_tag or tree.holds[node] & WORDS:
            look = tree.tag(node) if by_tag else tree.styles[node]
            if first is not None and (look != first or tree.flags[node] & TEXT):
                break
            first = look
        node = tree.end[node]
    return node
