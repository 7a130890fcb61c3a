"""Fits the model that ranks a page's candidates, against each other and against "no list"."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from scipy.optimize import minimize

from pagegrain.models.model import Features
from pagegrain.records.candidates import find_candidates, settle
from pagegrain.records.ranking import described
from training.fitting import Document, Example, common_features, fit_trees, matrix, save
from training.list_pages import TaughtPage, taught_pages

# How much a page counts, by its origin.
WEIGHTS = {
    "labelled": 1.0,
    "further": 0.3,
    "renamed": 0.4,
    "short": 0.4,
    "emptied": 0.25,
    "content": 0.3,
    "generated": 0.15,
}
PENALTY, WORD_PENALTY = 0.1, 1.5  # on the square of a linear weight
TREES = {
    "num_leaves": 8,
    "learning_rate": 0.1,
    "feature_fraction": 0.25,
    "min_data_in_leaf": 30,
    "lambda_l2": 3.0,
}
ROUNDS = 200
TREES_SHARE = 0.5


@dataclass(frozen=True, slots=True)
class Choice:
    """The candidates of one page."""

    name: str
    site: str
    origin: str
    has_list: bool
    features: list[Features]
    f1: list[float]
    worth: list[float]  # the F1, less what the records lack of their rows' values


def choice_of(page: TaughtPage) -> Choice:
    tree, grid = page.survey.tree, page.survey.grid
    found = described(tree, page.survey.surroundings, find_candidates(tree, grid))
    scores = [
        page.truth.scores(settle(tree, grid, extent.candidate).records) if page.truth else (0.0, 0.0)
        for extent, _ in found
    ]
    f1, worth = [one[0] for one in scores], [one[1] for one in scores]
    return Choice(page.name, page.site, page.origin, bool(page.truth), [one[1] for one in found], f1, worth)


class Softmax:
    """The loss of scores for all candidates of some pages, where "no list" scores 0 on each."""

    def __init__(self, choices: Sequence[Choice]) -> None:
        sizes = [len(choice.features) for choice in choices]
        self.page = np.repeat(np.arange(len(choices)), sizes)
        self.weight = np.array([WEIGHTS[choice.origin] for choice in choices])
        self.listless = np.array([not choice.has_list for choice in choices], float)
        # A candidate that is nearly as good as the best is nearly as welcome.
        behind = np.concatenate([max(choice.worth) - np.array(choice.worth) for choice in choices])
        self.welcome = np.exp(-25 * behind) * (behind < 0.3) * (1 - self.listless[self.page])

    def __call__(self, scores: np.ndarray) -> tuple[float, np.ndarray, np.ndarray]:
        """The loss, and its slope and curvature by each score."""
        odds = np.exp(np.clip(scores, -60, 60))
        total = np.bincount(self.page, odds) + 1
        wanted = np.bincount(self.page, odds * self.welcome) + self.listless
        chance, weight = odds / total[self.page], self.weight[self.page]
        slope = weight * (chance - odds * self.welcome / wanted[self.page])
        return self.weight @ np.log(total / wanted), slope, weight * (chance * (1 - chance) + 1e-3)


def fit_ranking(choices: Sequence[Choice]) -> Document:
    """The mean of a linear model, which knows words too, and of trees. They err on different pages."""
    usable = [one for one in choices if one.features and (not one.has_list or max(one.f1) >= 0.7)]
    loss = Softmax(usable)
    examples = [Example(features, 0, one.site) for one in usable for features in one.features]
    names = common_features(examples)
    inputs = matrix(examples, names)
    penalty = np.array([WORD_PENALTY if ":" in name else PENALTY for name in names])

    def linear_loss(weights: np.ndarray) -> tuple[float, np.ndarray]:
        value, slope, _ = loss(inputs @ weights[1:] + weights[0])
        drift = penalty * weights[1:]
        return value + drift @ weights[1:], np.append(slope.sum(), inputs.T @ slope + 2 * drift)

    weights = minimize(
        linear_loss, np.zeros(len(names) + 1), jac=True, method="L-BFGS-B", options={"maxiter": 150}
    ).x
    weights *= 1 - TREES_SHARE
    figures = [
        Example({k: v for k, v in one.features.items() if ":" not in k}, 0, one.site) for one in examples
    ]
    document = fit_trees(figures, ROUNDS, objective=lambda scores, _: loss(scores)[1:], **TREES)
    return {
        "outputs": ["yes"],
        "bias": [round(weights[0], 3)],
        "weights": {
            n: {"yes": round(w, 2)} for n, w in zip(names, weights[1:], strict=True) if abs(w) >= 0.02
        },
        "trees": {"yes": [_scaled(tree, TREES_SHARE) for tree in document["trees"]["yes"]]},
    }


def _scaled(tree: list | float, factor: float) -> list | float:
    if isinstance(tree, list):
        return [*tree[:2], _scaled(tree[2], factor), _scaled(tree[3], factor)]
    return round(tree * factor, 3)


def fit(corpus: Path) -> None:
    save("lists", fit_ranking([choice_of(page) for page in taught_pages(corpus)]))
