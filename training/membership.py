"""Fits the models that say whether an odd record, or a look-alike outside a list, is one of its rows."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from pagegrain.records.candidates import Candidate
from pagegrain.records.lookalikes import Norm
from pagegrain.records.membership import doubts
from training.fitting import Document, Example, fit_linear, fit_trees
from training.list_pages import WEIGHTS, TaughtPage
from training.pairing import Truth

TREES = {"num_leaves": 6, "feature_fraction": 0.3, "min_data_in_leaf": 15, "lambda_l2": 2.0}


def fit_membership(examples: list[Example]) -> Document:
    return mean_of(fit_linear(examples, freedom=1.5), fit_trees(without_words(examples), 100, **TREES))


def without_words(examples: list[Example]) -> list[Example]:
    """A tree would learn a rare word by heart, where a linear model gives it a little weight."""
    return [
        replace(one, features={k: v for k, v in one.features.items() if ":" not in k}) for one in examples
    ]


def mean_of(linear: Document, trees: Document, linear_share: float = 0.5, bias: float = 0.0) -> Document:
    """Of their log-odds. The two kinds of model err on different pages."""

    def scaled(tree: Any) -> Any:
        if isinstance(tree, list):
            return [*tree[:2], scaled(tree[2]), scaled(tree[3])]
        return round(tree * (1 - linear_share), 3)

    weights = {
        name: weight["yes"] for name, weight in linear["weights"].items() if abs(weight["yes"]) >= 0.04
    }
    return {
        "outputs": ["yes"],
        "bias": [round(linear["bias"][0] * linear_share + bias, 3)],
        "weights": {name: {"yes": round(weight * linear_share, 3)} for name, weight in weights.items()},
        "trees": {"yes": [scaled(tree) for tree in trees["trees"]["yes"]]},
    }


def membership_examples(
    page: TaughtPage, lists: list[Candidate], worth: list[float]
) -> Iterator[tuple[str, Example]]:
    """Each with its model's name. The ranking may choose a lesser list, so the next best teach too."""
    truth, survey = page.truth, page.survey
    if not isinstance(truth, Truth):
        return
    for place, number in enumerate(sorted(range(len(lists)), key=lambda number: -worth[number])[:3]):
        settled = lists[number]
        pairs = truth.pairs(settled.records)
        if worth[number] < 0.5 or len(pairs) < 0.6 * len(settled.records):
            continue
        paired = {settled.records[number] for number in pairs}
        missing = set(range(len(truth.rows))) - {row for row, _ in pairs.values()}
        norm = Norm(survey.tree, survey.grid, survey.surroundings, settled)
        for doubt in doubts(norm, settled.cut, may_grow=True):
            if doubt.question == "strays":
                right = [record in paired for record in doubt.records]
            else:
                right = [
                    0 < len(rows := truth.held(one, survey.tree.size)) < 3 and not missing.isdisjoint(rows)
                    for one in doubt.records
                ]
            weight = WEIGHTS[page.origin] * (0.25 if place else 1.0)
            yield doubt.question, Example(doubt.features, 2 * sum(right) > len(right), page.site, weight)
