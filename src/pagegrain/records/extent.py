# cython: infer_types=True
"""How much of a page a candidate takes up."""

from pagegrain.models.arithmetic import sqrt
from pagegrain.records.candidates import Candidate, own_sums
from pagegrain.tree.shape import overlap
from pagegrain.tree.walk import Tree

SAMPLE = 8  # records that are looked at closely


class Extent:
    """A candidate's totals. Records inside other records count once."""

    def __init__(self, tree: Tree, candidate: Candidate) -> None:
        self.candidate = candidate
        self.count = len(candidate.records)
        self.sample = candidate.records[:: (self.count - 1) // SAMPLE + 1]
        self.start = self.stop = candidate.records[0][0]
        self.chars = self.link_chars = self.texts = self.pictures = 0
        self.largest = 0  # the characters of one record
        self.is_thread = False
        self._add_up(tree, candidate)
        self.sameness = _sameness(tree, candidate)
        self.spread = self.chars - self.largest  # One record that holds all the text makes no list.
        values = max(self.texts + self.pictures - 0.8 * self.count, 0.0)  # beyond each record's first
        self.wealth = sqrt(values * self.spread) * min(self.count, 6) * (0.2 + self.sameness)

    def _add_up(self, tree: Tree, candidate: Candidate) -> None:
        for record in candidate.records:
            chars = 0
            for node in record:
                if node < self.stop and len(record) == 1:
                    self.is_thread = True
                    break
                chars += tree.chars[node]
                self.link_chars += tree.link_chars[node]
                self.texts += tree.texts[node]
                self.pictures += tree.pictures[node]
                self.stop = tree.end[node]
            self.chars += chars
            self.largest = max(self.largest, chars)
        if self.is_thread:
            self.largest = max(own_sums(tree, candidate.records, tree.chars))

    def overlaps(self, other: "Extent") -> bool:
        return self.start < other.stop and other.start < self.stop

    def is_much_like(self, other: "Extent") -> bool:
        return self.overlaps(other) and self.count < 2 * other.count and other.count < 2 * self.count


def _sameness(tree: Tree, candidate: Candidate) -> float:
    """How alike each record is to the next under the same parent."""
    records = candidate.records
    total = 0.0
    compared = 0
    for number in range(1, min(len(records), SAMPLE + 1)):
        node = records[number][0]
        previous = records[number - 1][0]
        if tree.parent[node] == tree.parent[previous]:
            compared += 1
            if tree.shape(node).size:
                total += overlap(tree.shape_with_root(node), tree.shape_with_root(previous)) ** 2
    return total / max(compared, 1)
