# cython: infer_types=True
"""A candidate's totals."""

from pagegrain.records.candidates import Candidate, own_sums
from pagegrain.records.shapes import overlap
from pagegrain.tree.walk import Tree


class Tally:
    def __init__(self, tree: Tree, candidate: Candidate) -> None:
        self.candidate = candidate
        self._add_up(tree, candidate)

    def _add_up(self, tree: Tree, candidate: Candidate) -> None:
        self.count = len(candidate.records)
        self.chars = 0
        self.link_chars = 0
        self.texts = 0
        self.largest = 0
        self.start = self.stop = candidate.records[0][0]
        self.is_thread = False
        for record in candidate.records:
            chars = 0
            for node in record:
                if node < self.stop:
                    self.is_thread = True
                    break
                chars += tree.chars[node]
                self.link_chars += tree.link_chars[node]
                self.texts += tree.texts[node]
                self.stop = tree.end[node]
            self.chars += chars
            self.largest = max(self.largest, chars)
        if self.is_thread:
            self.largest = max(own_sums(tree, candidate.records, tree.chars))
        self.depth = 0
        self.sameness = 0.0
        # A first guess that costs nothing: much text, evenly spread, in several fields or outside links.
        richness = min(self.texts / self.count / 3, 1.0)
        in_links = self.link_chars / max(self.chars, 1) * (1 - richness**2)
        self.promise = (self.chars - self.largest) * (1.2 - in_links) * min(self.count, 6) * (0.5 + richness)

    def look_closer(self, tree: Tree) -> None:
        self.depth = len(tree.ancestors(self.start))
        self.sameness = _sameness(tree, self.candidate.records)

    def overlaps(self, other: "Tally") -> bool:
        return self.start < other.stop and other.start < self.stop

    def is_much_like(self, other: "Tally") -> bool:
        return self.overlaps(other) and self.count < 2.5 * other.count and other.count < 2.5 * self.count


def _sameness(tree: Tree, records: list[tuple[int, ...]]) -> float:
    """How alike each record is to the next under the same parent."""
    total = 0.0
    compared = 0
    for number in range(1, min(len(records), 12)):
        node = records[number][0]
        previous = records[number - 1][0]
        if tree.parent[node] == tree.parent[previous]:
            compared += 1
            if tree.shapes[node]:
                total += overlap(tree.shape_with_root(node), tree.shape_with_root(previous)) ** 2
    return total / max(compared, 1)
