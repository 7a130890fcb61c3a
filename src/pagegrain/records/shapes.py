# cython: infer_types=True
"""How alike two nodes are, by what they hold."""

from collections import Counter
from collections.abc import Sequence
from sys import intern

from pagegrain.tree.styles import Style
from pagegrain.tree.walk import Tree

ALIKE = 0.6  # the likeness from which two nodes are of one kind
_bit_count = int.bit_count


class Kind:
    """What some like nodes have in common."""

    def __init__(self, tag: str, stems: frozenset[str], shape: int) -> None:
        self.tag = intern(tag)
        self.stems = stems  # of their classes
        self.shape = shape

    def likeness(self, style: Style, shape: int) -> float:
        """From about 0 to a little over 1: shared classes vouch for a node that lacks some parts."""
        if style.tag is not self.tag:  # Both are interned.
            return 0.0
        likeness = overlap(shape, self.shape) + self._vouching(style)
        if likeness < ALIKE and self.tag in ("li", "dd", "dt") and not self.stems and not style.stems:
            # An item of a list may lack much, or have much more, as long as it is not something else.
            likeness += 0.2 if shape & self.shape in (shape, self.shape) else 0.0
        return likeness

    def _vouching(self, style: Style) -> float:
        if not self.stems and not style.stems:
            return 0.05
        if not self.stems or not style.stems:
            return -0.1
        if self.stems is style.stems or self.stems == style.stems:
            return 0.3
        if self.stems.isdisjoint(style.stems):
            return -0.2
        return 0.5 * len(self.stems & style.stems) / min(len(self.stems), len(style.stems)) - 0.2


def nearest_kind(kinds: Sequence[Kind], style: Style, shape: int) -> int:
    """Which of the kinds a node is of, or -1."""
    nearest = -1
    best = ALIKE - 1e-9
    for number in range(len(kinds)):
        kind = kinds[number]
        likeness = kind.likeness(style, shape)
        if likeness > best:
            nearest = number
            best = likeness
    return nearest


def overlap(shape: int, other_shape: int) -> float:
    """The share of their parts that two shapes have in common (Dice's coefficient)."""
    if shape == other_shape:
        return 1.0
    return 2.0 * _bit_count(shape & other_shape) / (_bit_count(shape) + _bit_count(other_shape))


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
    styles = [tree.styles[node] for node in sample]
    stems = styles[0].stems
    if styles.count(styles[0]) < len(styles):
        counts = Counter([stem for style in styles for stem in style.stems])
        stems = frozenset([stem for stem, count in counts.items() if count * 2 > len(sample)])
    return Kind(tree.tag(nodes[0]), stems, consensus([tree.shapes[node] for node in nodes]))


def record_shape(tree: Tree, record: tuple[int, ...]) -> int:
    shape = 0
    for node in record:
        if tree.has_content(node):
            shape = shape | tree.shape_with_root(node) if shape else tree.shape_with_root(node)
    return shape
