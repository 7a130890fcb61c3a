# cython: infer_types=True
"""How alike two nodes are, by what they hold."""

from collections import Counter

from pagegrain.records.page.styles import Style
from pagegrain.records.page.tree import Tree

ALIKE = 0.6  # the likeness from which two nodes are of one kind


class Kind:
    """What some like nodes have in common."""

    def __init__(self, tag: str, stems: frozenset[str], shape: int) -> None:
        self.tag = tag
        self.stems = stems  # of their classes
        self.shape = shape

    def likeness(self, style: Style, shape: int) -> float:
        """From about 0 to a little over 1: shared classes vouch for a node that lacks some parts."""
        if style.tag != self.tag:
            return 0.0
        likeness = overlap(shape, self.shape)
        if self.stems and style.stems:
            shared = len(self.stems & style.stems) / min(len(self.stems), len(style.stems))
            return likeness + 0.5 * shared - 0.2
        if self.stems or style.stems:
            return likeness - 0.1
        return likeness + (0.25 if self.tag in ("li", "dd", "dt") else 0.05)


def overlap(shape: int, other: int) -> float:
    """The share of their parts that two shapes have in common (Dice's coefficient)."""
    if shape == other:
        return 1.0
    return 2.0 * (shape & other).bit_count() / (shape.bit_count() + other.bit_count())


def consensus(shapes: list[int]) -> int:
    """The parts that at least half of the shapes have, judged on an even sample."""
    sample = shapes[:: len(shapes) // 15 + 1]
    if sample.count(sample[0]) * 2 > len(sample):
        return sample[0]
    # Counting all bits at once: reached[k] holds those seen in more than k shapes so far.
    needed = (len(sample) + 1) // 2
    reached = [0] * needed
    for shape in sample:
        for count in range(needed - 1, 0, -1):
            reached[count] |= reached[count - 1] & shape
        reached[0] |= shape
    return reached[needed - 1]


def kind_of(tree: Tree, nodes: list[int]) -> Kind:
    sample = nodes[:: len(nodes) // 30 + 1]
    counts = Counter([stem for node in sample for stem in tree.styles[node].stems])
    stems = frozenset([stem for stem, count in counts.items() if count * 2 > len(sample)])
    return Kind(tree.tag(nodes[0]), stems, consensus([tree.shapes[node] for node in nodes]))


def record_shape(tree: Tree, record: tuple[int, ...]) -> int:
    shape = 0
    for node in record:
        if tree.has_content(node):
            shape |= tree.shape_with_root(node)
    return shape
