"""A page as the wrapper reads it, to try selectors on."""

from collections.abc import Iterator
from typing import Any

from pagegrain.records.fields.reading import Piece
from pagegrain.records.fields.schema import Column
from pagegrain.sources.markup import Element, decode, encoding_of
from pagegrain.sources.page import Page
from pagegrain.tree.grid import Grid
from pagegrain.tree.parsed import ParsedPage
from pagegrain.tree.urls import Resolver
from pagegrain.wrappers.locating import find_records
from pagegrain.wrappers.model import Model

_FIRST_WORDS = 12  # characters by which a record is known in the other parser's tree


class Sample:
    """lxml mends broken markup in its own way, so where it is installed a selector must hold there too."""

    def __init__(self, model: Model, page: ParsedPage, source: Page) -> None:
        self.page = page
        self.tree = page.tree()
        grid = Grid(self.tree)
        records = find_records(self.tree, grid, page.document.select(model.selector), model.cut)
        # Selectors give addresses as they are written.
        self.sheet = model.schema.read(self.tree, grid, Resolver(None, None), records)
        starts = [self.tree.sources[record[0]] for record in self.sheet.records]
        # Empty if a record starts with bare text, from which parsel cannot go on.
        self.starts = [one for one in starts if isinstance(one, Element)]
        if len(self.starts) < len(starts):
            self.starts = []
        self.lxml_root = _parsed_by_lxml(source)
        self._lxml_starts: list[Any] = []

    def pieces(self, column: Column) -> list[Piece]:
        return [
            piece
            for pieces, slots in zip(self.sheet.pieces, self.sheet.slots, strict=True)
            for piece, slot in zip(pieces, slots, strict=True)
            if slot in column.slots
        ]

    def finds_records_in_lxml(self, xpath: str) -> bool:
        """Whether a path finds the same records there. From then on, `texts` reads those too."""
        if self.lxml_root is None or not xpath:
            return True
        found = self.lxml_root.xpath(xpath)
        if list(map(_start_of, found)) != list(map(_start_of, self.starts)):
            return False
        self._lxml_starts = found
        return True

    def texts(self, row: int, xpath: str) -> Iterator[list[str]]:
        """What a selector finds in a record, by each parser."""
        for record in [self.starts[row], *self._lxml_starts[row : row + 1]]:
            found = record.xpath(xpath)
            yield [str(one) for one in found] if isinstance(found, list) else [str(found)]


def elements_at(element: Element, xpath: str) -> list[Element]:
    found = element.xpath(xpath)
    return [one for one in found if isinstance(one, Element)] if isinstance(found, list) else []


def _start_of(record: Any) -> str:
    return "".join(str(record.xpath("string((.//text()[normalize-space()])[1])")).split())[:_FIRST_WORDS]


def _parsed_by_lxml(page: Page) -> Any:
    try:
        from lxml import etree
    except ImportError:
        return None
    text = page.content if isinstance(page.content, str) else decode(page.content, encoding_of(page))
    # As parsel does it.
    parser = etree.HTMLParser(recover=True, encoding="utf-8", huge_tree=True)
    return etree.fromstring(text.strip().replace("\x00", "").encode("utf-8", "replace"), parser)
