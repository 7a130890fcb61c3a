"""Which records stand for which labelled rows."""

from bisect import bisect_left
from collections.abc import Sequence
from itertools import accumulate
from operator import itemgetter
from typing import Any

from pagegrain.records.cuts import Record
from pagegrain.tree.grid import Grid
from pagegrain.tree.styles import HIDDEN
from pagegrain.tree.walk import Tree
from training.corpus import LabelledRow, squeezed

_LONG = 32  # characters, from which a value may be cut short or broken by hidden text


class Truth:
    """The labelled rows of one page."""

    def __init__(self, tree: Tree, grid: Grid, rows: Sequence[LabelledRow], links: frozenset[str]) -> None:
        self.tree, self.grid = tree, grid
        pieces = [squeezed(source) if isinstance(source, str) else "" for source in tree.sources]
        for node in range(tree.size):
            if tree.flags[node] & HIDDEN and tree.texts[node] < 4:  # More may be a list in a closed tab.
                pieces[node : tree.end[node]] = [""] * (tree.end[node] - node)
        self._starts = [0, *accumulate(map(len, pieces))]
        self._page = page = "".join(pieces)
        self.rows: list[list[str]] = []
        for row in rows:
            if values := [
                text for name, value in row.items() if name not in links and (text := squeezed(value))
            ]:
                # A value that no text shows is in an attribute, and says nothing of where its record ends.
                self.rows.append([value for value in values if _holds(page, value)] or values)
        self._keys = [(row[0][: _LONG // 3], row[0][-_LONG // 3 :]) for row in self.rows]
        self._held: dict[tuple[Record, int], dict[int, float]] = {}

    def pairs(self, records: Sequence[Record]) -> dict[int, tuple[int, float]]:
        """For each record that stands for a row, one to one and in order: the row, and its share of it."""
        chains: list[tuple[Any, ...]] = []  # the longest rising chains of rows, by their length
        for number, record in enumerate(records):
            following = records[number + 1][0] if number + 1 < len(records) else self.tree.size
            for row, share in reversed(self.held(record, following).items()):
                length = bisect_left(chains, row, key=itemgetter(0))
                if length == len(chains) or (row, -share) < (chains[length][0], -chains[length][1]):
                    chains[length : length + 1] = [
                        (row, share, number, chains[length - 1] if length else None)
                    ]
        pairs, link = {}, chains[-1] if chains else None
        while link:
            pairs[link[2]], link = link[:2], link[3]
        return pairs

    def scores(self, records: Sequence[Record]) -> tuple[float, float]:
        """The F1 of records against rows; and the same with each record counting for the values it holds."""
        pairs = self.pairs(records) if len(self.rows) / 4 <= len(records) <= len(self.rows) * 4 else {}
        mean = (len(records) + len(self.rows)) / 2
        return len(pairs) / mean, sum(share for _, share in pairs.values()) / mean

    def held(self, record: Record, following: int) -> dict[int, float]:
        """The rows whose first value and most of whose others a record shows, without its replies."""
        stop = min(following, self.tree.end[record[-1]]) if len(record) == 1 else self.tree.end[record[-1]]
        if (record, stop) not in self._held:
            text = self._text(record, stop)
            found = self._held[record, stop] = {}
            for number in [n for n, (start, end) in enumerate(self._keys) if start in text or end in text]:
                row = self.rows[number]
                if _holds(text, row[0]):
                    share = sum(_holds(text, value) for value in row) / len(row)
                    if share > 0.5 or len(row) == 2:
                        found[number] = share
        return self._held[record, stop]

    def _text(self, record: Record, stop: int) -> str:
        cells = self.grid.cells(record[0]) if self.tree.tag(record[0]) == "tr" else []
        spans = [(cell, self.tree.end[cell]) for cell in cells if cell < record[0]] + [(record[0], stop)]
        return "".join(self._page[self._starts[start] : self._starts[end]] for start, end in spans)


class MainText:
    """A weaker label: a page's main text tells where its list is, but not where a record ends."""

    def __init__(self, tree: Tree, main_text: str) -> None:
        self.tree = tree
        main_text = squeezed(main_text)
        self._main = [0]  # before each node, the characters that are of the main text
        seen = set()
        for source in tree.sources:
            is_main = isinstance(source, str) and len(text := squeezed(source)) > 5 and text in main_text
            self._main.append(
                self._main[-1] + (len(text) if is_main and (len(text) < 40 or text not in seen) else 0)
            )
            seen.add(text if is_main else "")
        self._size = len(main_text)

    def scores(self, records: Sequence[Record]) -> tuple[float, float]:
        """Twice the same: the share of the main text in the records, times that of records with some."""
        held = [self._main[self.tree.end[record[-1]]] - self._main[record[0]] for record in records]
        share = min((sum(held) - max(held) / 2) / self._size * 1.3, 1.0)
        score = share * sum(chars > 10 for chars in held) / len(records)
        return score, score


def _holds(text: str, value: str) -> bool:
    if value in text or len(value) <= _LONG:
        return value in text
    third = len(value) // 3
    return (value[:third] in text) + (value[third:-third] in text) + (value[-third:] in text) > 1
