"""A shape behaves as a set of bits."""

from collections import Counter

from hypothesis import given
from hypothesis import strategies as st

from pagegrain.sources.page import Page
from pagegrain.tree.parsed import ParsedPage
from pagegrain.tree.shape import SHAPE_BITS, consensus, shape_bit, shape_of

bits = st.frozensets(st.sampled_from([0, 1, 31, 32, 63, 64, 200, 447, 448, SHAPE_BITS - 1]))


@given(bits, bits)
def test_two_shapes_compare_and_unite_as_sets(own, other):
    shape, other_shape = shape_of(own), shape_of(other)

    union = shape.plus(other_shape)

    assert (union.bits(), union.size) == (sorted(own | other), len(own | other))
    assert (shape.bits(), other_shape.bits()) == (sorted(own), sorted(other))
    assert shape.common(other_shape) == len(own & other)
    assert shape.covers(other_shape) == (own >= other)
    assert len({shape, other_shape}) == len({own, other})


@given(st.lists(bits, min_size=1, max_size=14))
def test_the_consensus_is_what_at_least_half_have(sets):
    counts = Counter(bit for one in sets for bit in one)

    usual = consensus([shape_of(one) for one in sets])

    assert usual.bits() == sorted(bit for bit, count in counts.items() if 2 * count >= len(sets))


def test_a_node_has_the_parts_inside_it_and_shares_no_shape_that_grows():
    tree = ParsedPage(Page("<p><b>Oak</b>table</p><p><i>Elm</i></p>")).tree()
    first, second = tree.children(0)

    def bits_of(*parts):
        return sorted(bit for part in parts for bit in shape_bit(part).bits())

    assert tree.shape(first).bits() == bits_of("#text", "b")
    assert tree.shape(second).bits() == bits_of("#text", "i")
    assert tree.shape(0).bits() == bits_of("#text", "b", "i", "p")
    assert len(bits_of("#text", "b", "i", "p")) == 4
