# cython: infer_types=True
"""How alike two nodes are, by what they hold."""

from sys import intern

from pagegrain.tree.shape import NO_SHAPE, Shape, consensus, overlap
from pagegrain.tree.styles import Style
from pagegrain.tree.walk import Tree

ALIKE = 0.6  # the likeness from which two nodes are of one kind
_LEAST = ALIKE - 1e-9
_MOST_VOUCHED = 0.3


class Kind:
    """What some like nodes have in common."""

    def __init__(self, tag: str, stems: frozenset[str], shape: Shape) -> None:
        self.tag = intern(tag)
        self.stems = stems  # of their classes
        self.shape = shape

    def likeness(self, style: Style, shape: Shape) -> float:
        """From about 0 to a little over 1: shared classes vouch for a node that lacks some parts."""
        if style.tag is not self.tag:  # Both are interned.
            return 0.0
        likeness = overlap(shape, self.shape) + self._vouching(style)
        if not self.stems and not style.stems and likeness < ALIKE and self.tag in ("li", "dd", "dt"):
            # An item of a list may lack much, or have much more, as long as it is not something else.
            likeness += 0.2 if shape.covers(self.shape) or self.shape.covers(shape) else 0.0
        return likeness

    def _vouching(self, style: Style) -> float:
        if not self.stems and not style.stems:
            return 0.05
        if not self.stems or not style.stems:
            return -0.1
        if self.stems is style.stems:
            return _MOST_VOUCHED
        shared = 0
        for stem in self.stems:
            shared += stem in style.stems
        if shared == len(self.stems) == len(style.stems):
            return _MOST_VOUCHED
        return 0.5 * shared / min(len(self.stems), len(style.stems)) - 0.2


def nearest_kind(kinds: list[Kind], style: Style, shape: Shape) -> int:
    """Which of the kinds a node is of, or -1."""
    nearest = -1
    best = _LEAST
    for number in range(len(kinds)):
        kind = kinds[number]
        if kind.tag is style.tag and overlap(shape, kind.shape) + _MOST_VOUCHED > best:
            likeness = kind.likeness(style, shape)
            if likeness > best:
                nearest = number
                best = likeness
    return nearest


def kind_of(tree: Tree, nodes: list[int]) -> Kind:
    by_style: dict[Style, int] = {}
    sample = nodes[:: len(nodes) // 30 + 1]
    for node in sample:
        by_style[tree.style(node)] = by_style.get(tree.style(node), 0) + 1
    stems = tree.style(nodes[0]).stems
    if len(by_style) > 1:
        counts: dict[str, int] = {}
        for style, count in by_style.items():
            for stem in style.stems:
                counts[stem] = counts.get(stem, 0) + count
        stems = frozenset([stem for stem, count in counts.items() if count * 2 > len(sample)])
    return Kind(tree.tag(nodes[0]), stems, consensus([tree.shape(node) for node in nodes]))


def record_shape(tree: Tree, record: tuple[int, ...]) -> Shape:
    shape = NO_SHAPE
    for node in record:
        if tree.has_content(node):
            shape = shape.plus(tree.shape_with_root(node))
    return shape
