# cython: infer_types=True
"""A node's shape: a bit for each kind of thing inside it."""

from collections.abc import Iterable
from zlib import crc32

# Saved wrappers hold shapes, so this width and `shape_bit` are part of their format.
SHAPE_BITS = 509


class Shape:
    """A set of bits. Finding a list compares thousands, so they are in machine words."""

    def __init__(self) -> None:
        self.words = [0] * 8
        self.size = 0  # how many bits are set

    def common(self, other: "Shape") -> int:
        """How many bits both have."""
        if self is other:
            return self.size
        count = 0
        for number in range(8):
            word = self.words[number] & other.words[number]
            while word:
                word &= word - 1
                count += 1
        return count

    def covers(self, other: "Shape") -> bool:
        missing = 0
        for number in range(8):
            missing |= other.words[number] & ~self.words[number]
        return missing == 0

    def plus(self, other: "Shape") -> "Shape":
        if self.covers(other):
            return self
        if other.covers(self):
            return other
        union = self.copy()
        union.take_in(other)
        return union

    def copy(self) -> "Shape":
        shape = Shape()
        for number in range(8):
            shape.words[number] = self.words[number]
        shape.size = self.size
        return shape

    def take_in(self, other: "Shape") -> None:
        """Only for a copy that nothing else has seen yet."""
        for number in range(8):
            word = other.words[number] & ~self.words[number]
            self.words[number] |= word
            while word:
                word &= word - 1
                self.size += 1

    def equals(self, other: "Shape") -> bool:
        return self.size == other.size and self.covers(other)

    def bits(self) -> list[int]:
        return [bit for bit in range(SHAPE_BITS) if self.words[bit // 64] >> bit % 64 & 1]

    def __bool__(self) -> bool:
        return self.size > 0

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Shape) and self.equals(other)

    def __hash__(self) -> int:
        return self._digest()

    def _digest(self) -> int:
        digest = 0
        for number in range(8):
            digest = (digest * 31 + self.words[number] % 0x3FFFFFDD) & 0x3FFFFFFF
        return digest


NO_SHAPE = Shape()


def shape_of(bits: Iterable[int]) -> Shape:
    shape = Shape()
    for bit in set(bits):
        shape.words[bit // 64] |= 1 << bit % 64
        shape.size += 1
    return shape


def shape_bit(feature: str) -> Shape:
    """The shape of one bit that stands for a feature."""
    return _ONE_BIT[crc32(feature.encode("utf-8", "replace")) % SHAPE_BITS]


def overlap(shape: Shape, other: Shape) -> float:
    """The share of their parts that two shapes have in common (Dice's coefficient)."""
    return 2.0 * shape.common(other) / (shape.size + other.size) if shape.size or other.size else 1.0


def consensus(shapes: list[Shape]) -> Shape:
    """The parts that at least half of the shapes have, judged on an even sample of up to 15."""
    sample = shapes[:: len(shapes) // 15 + 1]
    first = sample[0]
    same = 0
    for shape in sample:
        same += first.equals(shape)
    if 2 * same > len(sample):
        return first
    needed = (len(sample) + 1) // 2
    usual = Shape()
    for number in range(8):
        # Counting all bits at once: reached[k] holds those seen in more than k shapes so far.
        reached = [0] * 8
        for shape in sample:
            for count in range(needed - 1, 0, -1):
                reached[count] |= reached[count - 1] & shape.words[number]
            reached[0] |= shape.words[number]
        usual.words[number] = reached[needed - 1]
    usual.size = _FULL.common(usual)
    return usual


_FULL = shape_of(range(SHAPE_BITS))
_ONE_BIT = [shape_of([bit]) for bit in range(SHAPE_BITS)]
