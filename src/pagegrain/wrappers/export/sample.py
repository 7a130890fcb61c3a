"""A page as the wrapper reads it, to try selectors on."""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import Any

from pagegrain.columns.field import Field
from pagegrain.columns.value import Value
from pagegrain.sources.markup import Element, decode, encoding_of
from pagegrain.sources.page import Page
from pagegrain.tree.grid import Grid
from pagegrain.tree.parsed import ParsedPage
from pagegrain.tree.urls import Resolver
from pagegrain.wrappers.export.syntax import Path
from pagegrain.wrappers.locating import find_records
from pagegrain.wrappers.rules import ListRules


class Sample:
    """lxml mends broken markup in its own way, so where it is installed a selector must hold there too."""

    def __init__(self, rules: ListRules, page: ParsedPage, source: Page, css: bool) -> None:
        self.page, self.css = page, css
        self.tree = tree = page.tree()
        grid = Grid(tree)
        found = find_records(tree, grid, page.document.select(rules.selector), rules.cut)
        records = rules.cutter.without_header(tree, found)
        # Selectors give addresses as they are written.
        self.sheet = rules.schema.read(rules.cutter.read(tree, grid, Resolver(None, None), records, set()))
        self.values: dict[Field | None, list[Value]] = {}
        for values, fields in zip(self.sheet.values, self.sheet.fields, strict=True):
            for value, field in zip(values, fields, strict=True):
                self.values.setdefault(field, []).append(value)
        starts = [one for record in records if isinstance(one := tree.sources[record[0]], Element)]
        self.starts = starts if len(starts) == len(records) else []  # parsel cannot go on from bare text.
        self._markup = [one.html for one in self.starts]
        self.lxml_root: Any = None
        self._lxml_starts: list[Any] = []
        self._translate: Callable[[str], str] | None = None
        with suppress(ImportError):
            from lxml import etree

            text = source.content
            text = (text if isinstance(text, str) else decode(text, encoding_of(source))).strip()
            parser = etree.HTMLParser(recover=True, encoding="utf-8", huge_tree=True)  # as parsel does it
            self.lxml_root = etree.fromstring(text.replace("\x00", "").encode("utf-8", "replace"), parser)
            from parsel import css2xpath

            self._translate = css2xpath

    def finds_records(self, path: Path) -> bool:
        """Whether a path finds the records in each parser. From then on, `texts` reads those of both."""
        if self.page.document.select(path.css or "") != self.starts:
            return False
        if self.lxml_root is None or not (path.xpath or self._translate):
            return True
        self._lxml_starts = self._in_lxml(self.lxml_root, path)
        return list(map(_start_of, self._lxml_starts)) == list(map(_start_of, self.starts))

    def texts(self, row: int, path: Path) -> Iterator[list[str]]:
        """What a selector finds in a record, by each parser."""
        found = self.starts[row].xpath(path.xpath)
        yield list(map(str, found if isinstance(found, list) else [found]))
        yield from (list(map(str, self._in_lxml(one, path))) for one in self._lxml_starts[row : row + 1])

    def rows_open_to(self, path: Path) -> list[int]:
        """The records in which a path may find something: those with the class or label that it asks for."""
        is_strict = not re.search(r" \| | or |not\(|^(normalize-space)?\(*(following|preceding)", path.xpath)
        asked = re.findall(r"(?:@class\), ' '\), ' |\)\) = ')([\w -]+?) ?'", path.xpath) if is_strict else []
        word = max(" ".join(asked).split(), key=len, default="")
        return [row for row, markup in enumerate(self._markup) if word in markup]

    def _in_lxml(self, node: Any, path: Path) -> list[Any]:
        try:
            is_css = self.css and path.css
            found = node.xpath(self._translate(is_css) if is_css and self._translate else path.xpath)
        except Exception:  # lxml and cssselect refuse a selector, or a control character, in many ways.
            return []
        return found if isinstance(found, list) else [found]


def _start_of(record: Any) -> str:
    """The first letters of a record, by which it is known in the other parser's tree."""
    return re.sub(r"\W", "", str(record.xpath("string((.//text()[normalize-space()])[1])")))[:12]
