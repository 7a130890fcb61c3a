"""The quick ways to score features give what the plain way does."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pagegrain.models.model import Model
from pagegrain.models.scorecard import Scorecard

NAMES = ["count", "length", "linked", "priced"]

numbers = st.integers(-3, 3).map(float)  # so few that a value often equals a threshold
trees = st.recursive(
    numbers, lambda tree: st.tuples(st.sampled_from(NAMES[:3]), numbers, tree, tree).map(list), max_leaves=32
)
weights = st.dictionaries(st.sampled_from(NAMES), numbers)
features = st.dictionaries(st.sampled_from([*NAMES, "unknown"]), numbers)


def model_of(forest, linear):
    own = {name: {"yes": weight} for name, weight in linear.items()}
    return Model({"outputs": ["yes"], "bias": [0.5], "weights": own, "trees": {"yes": forest}})


def walked(tree, values):
    while isinstance(tree, list):
        name, threshold, lower, higher = tree
        tree = lower if values.get(name, 0) <= threshold else higher
    return tree


def staircase(leaves):
    tree = float(leaves - 1)
    for step in reversed(range(leaves - 1)):
        tree = ["count", step, float(step), tree]
    return tree


@given(st.lists(trees, max_size=4), weights, features)
def test_a_score_is_the_bias_the_weights_and_a_walk_down_each_tree(forest, linear, values):
    weighed = sum(weight * values.get(name, 0) for name, weight in linear.items())

    assert model_of(forest, linear).score(values) == 0.5 + weighed + sum(
        walked(one, values) for one in forest
    )


def test_every_leaf_of_the_largest_tree_is_reached():
    model = model_of([staircase(32)], {})

    assert [model.score({"count": step}) for step in range(32)] == [step + 0.5 for step in range(32)]


def test_a_larger_tree_is_refused():
    with pytest.raises(ValueError, match="more than 32 leaves"):
        model_of([staircase(33)], {})


@given(st.lists(trees, max_size=3), weights, st.lists(features, min_size=2, max_size=4))
def test_a_scorecard_keeps_nothing_of_the_thing_before(forest, linear, things):
    model = model_of(forest, linear)
    card = Scorecard(model)

    for values in things:
        card.rewind(0)
        card.put_all(values)

        assert card.features() == values
        assert [card.get(name) for name in NAMES] == [values.get(name, 0) for name in NAMES]
        assert card.score() == model.score(values)


def test_a_scorecard_keeps_the_shared_features_and_grows():
    card = Scorecard(model_of([], {"count": 1.0, "length": 10.0, "linked": 100.0}))
    card.put("count", 1)
    card.put("length", 2)

    card.rewind(1)
    card.put_all({f"word {number}": 1.0 for number in range(1000)} | {"linked": 3.0})

    assert card.score() == 301.5
