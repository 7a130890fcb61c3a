# cython: infer_types=True
"""Tables as a browser draws them: which column each cell is in, and what the columns are called."""

import re

from pagegrain.sources.markup import Element
from pagegrain.tree.styles import CELL, DIGITS, GLUED, HIDDEN, LINK, TEXT, WORDS
from pagegrain.tree.walk import Tree

WIDEST_SPAN = 1000  # browsers cut a colspan down to this
MOST_CARRIED = 64  # cells that reach into one row from above; more would outgrow the page
_TOP = 100  # nodes into a table, within which its header starts
_NUMBER = re.compile(r"\s*\+?([0-9]{1,9})").match  # As in HTML, what follows the digits is ignored.
_SORT_BY = re.compile(r"^.{0,30}?\b(?:sort|order)(?:ed)?(?: \w+){0,2} by:? ", re.IGNORECASE)


class Grid:
    """The cells of a page's table rows, worked out a section (tbody, thead) at a time."""

    def __init__(self, tree: Tree) -> None:
        self._tree = tree
        self._rows: dict[int, list[int]] = {}
        self.column: dict[int, int] = {}  # of each cell, in the sections that have spans
        self._has_spans: dict[int, bool] = {}
        self._header_digests: dict[int, set[int]] = {}

    def cells(self, row: int) -> list[int]:
        """A row's cells from left to right, those that span into it from above included."""
        section = self._tree.parent[row]
        if section not in self._has_spans:
            spanning = self._tree.element(section).select_one("[rowspan], [colspan]")
            self._has_spans[section] = spanning is not None
            if spanning is not None:
                self._lay_out(section)
        return self._rows[row] if row in self._rows else self._own_cells(row)

    def is_header(self, row: int) -> bool:
        """Whether a row names columns: by its tags, or by saying again what the top of its table says."""
        tree = self._tree
        if self._is_marked_as_header(row):
            return True
        table = max(tree.parent[tree.parent[row]], 0)
        return (
            self.has_header(table) and tree.texts[row] > 1 and tree.digest[row] in self._header_digests[table]
        )

    def has_header(self, table: int) -> bool:
        if table not in self._header_digests:
            self._header_digests[table] = self._top_rows(table)
        return len(self._header_digests[table]) > 0

    def _is_marked_as_header(self, row: int) -> bool:
        tree = self._tree
        if tree.tag(tree.parent[row]) == "thead":
            return True
        headers = icons = 0
        cell = row + 1
        while cell < tree.end[row]:
            if tree.tag(cell) == "th":
                headers += 1 if tree.holds[cell] & WORDS else 0
                icons += 1
            elif tree.holds[cell] & WORDS:
                return False
            cell = tree.end[cell]
        return headers > 0 or icons > 2

    def _top_rows(self, table: int) -> set[int]:
        """The digests of a table's top header rows. Rows all in bold count, above one that is not."""
        tree = self._tree
        digests: set[int] = set()
        bold: list[int] = []
        row = table + 1
        while row < tree.end[table] and len(bold) < 4:
            if tree.tag(row) != "tr":
                is_section = tree.parent[row] == table and tree.tag(row) != "tfoot"
                row = row + 1 if is_section else tree.end[row]
                continue
            # A pager or a title across the table may stand above the header.
            is_across = not (digests or bold) and row < table + _TOP and len(self._own_cells(row)) == 1
            if tree.texts[row] > 1 and (not is_across or self._is_marked_as_header(row)):
                if self._is_marked_as_header(row):
                    digests.add(tree.digest[row])
                elif self._is_bold(row):
                    bold.append(tree.digest[row])
                else:
                    return digests if digests else set(bold)
            row = tree.end[row]
        return digests

    def _is_bold(self, row: int) -> bool:
        tree = self._tree
        if tree.holds[row] & (DIGITS | LINK) or len(self._own_cells(row)) < 2:
            return False
        for node in range(row, tree.end[row]):
            if tree.flags[node] & WORDS:
                parent = tree.parent[node]
                if tree.tag(parent) not in ("b", "strong") and tree.tag(tree.parent[parent]) not in (
                    "b",
                    "strong",
                ):
                    return False
        return True

    def width(self, row: int) -> int:
        """How many columns a row covers."""
        cells = self.cells(row)
        if not cells:
            return 0
        last = cells[len(cells) - 1]
        return self.column[last] + self._span(last, "colspan") if last in self.column else len(cells)

    def headers(self, first_row: int) -> dict[int, str]:
        """The name of each column, from the header rows above a row. Stacked headers are joined."""
        tree = self._tree
        table = tree.parent[tree.parent[first_row]]
        sections = tree.children(table) if table >= 0 else [tree.parent[first_row]]
        stacks: dict[int, list[str]] = {}
        limit = max(WIDEST_SPAN, len(self.cells(first_row)))
        for section in sections:
            if tree.tag(section) == "tfoot":
                continue
            for row in tree.children(section):
                if row >= first_row:
                    break
                if tree.tag(row) != "tr" or not self.is_header(row):
                    continue
                cells = self.cells(row)
                if len(cells) < 2 and self.width(first_row) > 1:
                    continue  # a title across the table
                for position, cell in enumerate(cells):
                    start = self.column.get(cell, position)
                    text = self._name_in(cell)
                    for column in range(start, min(start + self._span(cell, "colspan"), limit)):
                        stack = stacks.setdefault(column, [])
                        if text and text not in stack and len(stack) < 4:
                            stack.append(text)
        return {column: " ".join(stack) for column, stack in stacks.items() if stack}

    def _name_in(self, cell: int) -> str:
        """A header's text. If it only shows a picture or a sign: what it would tell a blind reader."""
        tree = self._tree
        if tree.texts[cell]:
            return tree.text(cell) if tree.texts[cell] == 1 else self._without_menus(cell)
        element = tree.element(cell)
        for inner in [element, *element.select("[alt], [title], [aria-label]")]:
            for attribute in ("alt", "aria-label", "title", "abbr"):
                if name := " ".join((inner.attr(attribute) or "").split()):
                    return _SORT_BY.sub("", name)
        return tree.text(cell) or " ".join(element.text.split())

    def _without_menus(self, cell: int) -> str:
        """A header's text, less its menus, the buttons that open them, and a copy for narrow screens."""
        tree = self._tree
        texts: list[str] = []
        opener = ""  # It may be the only one to say the name.
        node = cell + 1
        while node < tree.end[cell]:
            if tree.flags[node] & TEXT:
                if texts and tree.gap[node] == GLUED:
                    texts.append(texts.pop() + tree.text(node))
                elif texts != [tree.text(node)]:
                    texts.append(tree.text(node))
            elif tree.flags[node] & HIDDEN or _is_menu(tree.element(node)):
                node = tree.end[node] - 1
            elif tree.element(node).attr("aria-haspopup") not in (None, "false"):
                opener = opener or self._without_menus(node)
                node = tree.end[node] - 1
            node += 1
        name = " ".join(texts)
        return name if any(map(str.isalnum, name)) else opener or tree.text(cell)

    def _own_cells(self, row: int) -> list[int]:
        tree = self._tree
        cells = []
        for cell in tree.children(row):
            if tree.flags[cell] & CELL:
                cells.append(cell)
        return cells

    def _lay_out(self, section: int) -> None:
        carried: dict[int, tuple[int, int, int]] = {}  # by column: the cell, its width, its last row
        rows = [row for row in self._tree.children(section) if self._tree.tag(row) == "tr"]
        for number, row in enumerate(rows):
            placed = {column: cell for column, (cell, _, last) in carried.items() if last >= number}
            carried = {column: carried[column] for column in placed}
            column = 0
            for cell in self._own_cells(row):
                while column in carried:
                    column += carried[column][1]
                placed[column] = cell
                self.column[cell] = column
                width, height = self._span(cell, "colspan"), self._span(cell, "rowspan")
                if height > 1 and len(carried) < MOST_CARRIED:
                    carried[column] = (cell, width, number + height - 1)
                column += width
            self._rows[row] = [placed[column] for column in sorted(placed)]

    def _span(self, cell: int, attribute: str) -> int:
        written = self._tree.element(cell).attr(attribute)
        if not written or not (found := _NUMBER(written)):
            return 1
        digits = found[1]
        if attribute == "rowspan":
            return int(digits) or self._tree.size  # Zero means to the end of the section.
        return min(int(digits), WIDEST_SPAN) or 1


def _is_menu(element: Element) -> bool:
    return element.attr("role") in ("menu", "listbox", "dialog", "tooltip") or "dropdown-menu" in (
        element.attr("class") or ""
    )
