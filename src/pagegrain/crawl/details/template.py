"""What detail pages have in common, and the values that each holds in it."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from pagegrain.crawl.details.freedom import learn_articles, learn_records, mark_articles
from pagegrain.crawl.details.labels import Labels
from pagegrain.crawl.details.sheets import Marks, Path, Piece, Sheet, content_tree, sheet_of
from pagegrain.values.forms import is_currency
from pagegrain.values.kinds import kind_of
from pagegrain.crawl.details.telling import markup_name
from pagegrain.tree.parsed import ParsedPage
from pagegrain.tree.styles import BLOCK, HEADING, WORDS


class Key(NamedTuple):
    """What makes values of different pages one field: a label, or else a place."""

    kind: str  # that of its pieces, or "prose"
    label: str = ""
    section: str = ""
    path: Path = ()
    position: int = 0  # among several fields in one place


class Value(NamedTuple):
    key: Key
    piece: Piece
    hint: str  # what the markup calls it


class Template:
    """Learned from a few pages, and then reads any number of their kind."""

    def __init__(self, sample: Sequence[ParsedPage]) -> None:
        trees = [content_tree(page) for page in sample]
        self._marks = Marks.learn(trees)
        sheets = [sheet_of(page, tree, self._marks) for page, tree in zip(sample, trees, strict=True)]
        self._articles = learn_articles(sheets)
        for sheet in sheets:
            mark_articles(sheet, self._articles)
        self._labels = Labels(sheets)
        for sheet in sheets:
            self._labels.attach(sheet)
            sheet.pieces = list(_joined(sheet))
        self._records = learn_records(sheets)

    def read(self, page: ParsedPage) -> list[Value]:
        """A page's values in reading order. A key may come several times."""
        sheet = sheet_of(page, content_tree(page), self._marks)
        mark_articles(sheet, self._articles)
        self._labels.attach(sheet)
        values = []
        for piece in _joined(sheet):
            node = piece.node
            if piece.article is not None and not piece.label and kind_of(piece.text) != "price":
                if piece.kind != "text":
                    continue
                node = piece.article
                key = Key("prose", "", piece.section, sheet.paths[node])
            elif any(piece.path[: len(record)] == record for record in self._records):
                continue
            elif piece.label:
                key = Key(piece.kind, piece.label.casefold())
            else:
                key = Key(piece.kind, "", piece.section, piece.path)
            values.append(Value(key, piece, markup_name(sheet.tree, node)))
        return values


def _joined(sheet: Sheet) -> Iterator[Piece]:
    """The pieces, with the parts of a sentence or of a price as one."""
    tree = sheet.tree
    for _, run in groupby(sheet.pieces, lambda piece: (piece.line, piece.label)):
        line = list(run)
        # An element with words of its own is a sentence, whatever else it holds.
        worded = {tree.parent[p.node] for p in line if p.kind == "text" and tree.flags[p.node] & WORDS}
        whole = [piece for piece in line if piece.kind != "text"]
        last: Piece | None = None
        last_owner = -1
        for piece in (piece for piece in line if piece.kind == "text"):
            owner = node = piece.node if piece.node in sheet.paths else tree.parent[piece.node]
            while node > 0 and not tree.flags[node] & BLOCK:
                node = tree.parent[node]
                owner = node if node in worded else owner
            if last and (_goes_on(last, piece) or (owner == last_owner and owner in worded)):
                last.text += piece.glue + piece.text
            elif any(map(str.isalnum, piece.text)) or is_currency(piece.text):
                last = piece
                piece.path = sheet.paths[owner]
                whole.append(piece)
            else:
                last = None
            last_owner = owner
        yield from sorted(whole, key=lambda piece: piece.kind != "text")


def _goes_on(last: Piece, piece: Piece) -> bool:
    if piece.article is not None or last.within & piece.within & HEADING:
        return True
    return is_currency(last.text) or (
        kind_of(last.text + piece.glue + piece.text) == "price"
        and (is_currency(piece.text) or piece.text[0] in ".,")
    )
