"""Fits the model that ranks a page's candidates, against each other and against "no list"."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from scipy.optimize import minimize

from pagegrain.api.extraction import survey
from pagegrain.models.model import Features, model
from pagegrain.records.candidates import find_candidates, settle
from pagegrain.records.finding import SURE
from pagegrain.records.ranking import Rivals
from training.corpus import cases
from training.fitting import (
    FOLDS,
    Document,
    Example,
    common_features,
    fit_trees,
    fold_of,
    matrix,
    save,
    use,
)
from training.list_pages import WEIGHTS, TaughtPage, taught_pages
from training.membership import fit_membership, mean_of, membership_examples, without_words
from training.pairing import Truth

PENALTY, WORD_PENALTY = 0.1, 1.5  # on the square of a linear weight
TREES = {
    "extra_trees": True,  # Thresholds drawn by lot make a smoother score, which swings less between fits.
    "num_leaves": 16,
    "learning_rate": 0.1,
    "feature_fraction": 0.2,
    "min_data_in_leaf": 20,
    "lambda_l2": 3.0,
}
# Few pages show some of these, so the trees are told which way each one points.
FOR = "widest fullest lead lead_on_earlier likeness sameness steadiness evenness variety paged money_share"
AGAINST = """form menu questions properties facets halves alternating fragments grouping holds_rows
    copies orphan
    ragged_end in_nav in_header in_footer in_aside box_menu box_margin box_related box_slides box_filter
    heading_related hidden before_title after_article"""
ROUNDS = 400
LINEAR_SHARE = 0.2
BIAS = 0.25  # A page that is given to `extract` has a list more often than a taught one.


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
    doubts: list[tuple[str, Example]]  # for the models of membership


def choice_of(page: TaughtPage) -> Choice:
    tree, grid = page.survey.tree, page.survey.grid
    rivals = Rivals(tree, page.survey.surroundings, find_candidates(tree, grid))
    found = [(extent, rivals.features(extent)) for extent in rivals.extents]
    lists = [settle(tree, grid, extent.candidate) for extent, _ in found] if page.truth else []
    scores = [page.truth.scores(one.records) for one in lists] if page.truth else [(0.0, 0.0)] * len(found)
    f1, worth = [one[0] for one in scores], [one[1] for one in scores]
    doubts = list(membership_examples(page, lists, worth))
    return Choice(
        page.name, page.site, page.origin, bool(page.truth), [one[1] for one in found], f1, worth, doubts
    )


class Softmax:
    """The loss of scores for all candidates of some pages, where "no list" scores 0 on each."""

    def __init__(self, choices: Sequence[Choice]) -> None:
        sizes = [len(choice.features) for choice in choices]
        self.page = np.repeat(np.arange(len(choices)), sizes)
        self.weight = np.array([WEIGHTS[choice.origin] for choice in choices])
        self.listless = np.array([not choice.has_list for choice in choices], float)
        # A candidate that is nearly as good as the best is nearly as welcome.
        behind = np.concatenate([max(choice.worth) - np.array(choice.worth) for choice in choices])
        strictness = np.array([5 if choice.origin == "main text" else 25 for choice in choices])[self.page]
        self.welcome = np.exp(-strictness * behind) * (behind < 0.3) * (1 - self.listless[self.page])

    def __call__(self, scores: np.ndarray) -> tuple[float, np.ndarray, np.ndarray]:
        """The loss, and its slope and curvature by each score."""
        odds = np.exp(np.clip(scores, -60, 60))
        total = np.bincount(self.page, odds) + 1
        wanted = np.bincount(self.page, odds * self.welcome) + self.listless
        chance, weight = odds / total[self.page], self.weight[self.page]
        slope = weight * (chance - odds * self.welcome / wanted[self.page])
        return self.weight @ np.log(total / wanted), slope, weight * (chance * (1 - chance) + 1e-3)


def fit_ranking(choices: Sequence[Choice]) -> Document:
    usable = [one for one in choices if one.features and (not one.has_list or max(one.f1) >= 0.6)]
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
    linear = {
        "bias": weights[:1],
        "weights": {n: {"yes": w} for n, w in zip(names, weights[1:], strict=True)},
    }
    ways = dict.fromkeys(FOR.split(), 1) | dict.fromkeys(AGAINST.split(), -1)
    trees = fit_trees(without_words(examples), ROUNDS, ways, objective=lambda s, _: loss(s)[1:], **TREES)
    return mean_of(linear, trees, LINEAR_SHARE, BIAS)


def fitted(choices: Sequence[Choice]) -> dict[str, Document]:
    documents = {"lists": fit_ranking(choices)}
    for name in ("strays", "lookalikes"):
        documents[name] = fit_membership(
            [one for choice in choices for of, one in choice.doubts if of == name]
        )
    return documents


def fit(corpus: Path) -> None:
    for name, document in fitted([choice_of(page) for page in taught_pages(corpus)]).items():
        save(name, document)


def check(corpus: Path) -> None:
    cross_validate(corpus, [choice_of(page) for page in taught_pages(corpus)])


def cross_validate(corpus: Path, choices: Sequence[Choice]) -> None:
    """Read each labelled page with models that never saw its site."""
    lists: list[tuple[float, float, bool]] = []  # the F1, the confidence, and whether there is a note
    declined: dict[str, list[bool]] = {"labelled": [], "listless": []}
    for fold in range(FOLDS):
        for name, document in fitted([one for one in choices if fold_of(one.site) != fold]).items():
            use(name, document)
        for case in [case for case in cases(corpus) if fold_of(case.site) == fold]:
            found = survey(case.pages[0].path, None, None)
            listing = found.choose() if found.ranked else None
            confidence, f1 = listing.confidence if listing else 0.0, 0.0
            if not case.has_list:
                declined["labelled"].append(confidence < SURE)
            else:
                truth = Truth(found.tree, found.grid, case.pages[0].rows, case.links)
                f1 = truth.scores(listing.settled.records)[0] if listing else 0.0
                lists.append((f1, confidence, bool(listing and listing.notes)))
            if (f1 < 0.95 or confidence < SURE) if case.has_list else confidence >= SURE:
                print(f"{case.name}: f1 {f1:.2f}, confidence {confidence:.2f}")
        for one in choices:
            if one.origin == "listless" and fold_of(one.site) == fold:
                odds = np.exp([model("lists").score(features) for features in one.features])
                declined["listless"].append(odds.sum() < 1)  # stricter than asking the best list alone
    sure = [(f1, is_noted) for f1, confidence, is_noted in lists if confidence >= SURE]
    print(
        f"lists, {len(lists)} pages: f1={np.mean([one[0] for one in lists]):.3f}",
        f"right={np.mean([one[0] >= 0.95 for one in lists]):.3f} sure={len(sure) / len(lists):.3f}",
        f"wrong_when_sure={np.mean([f1 < 0.5 for f1, _ in sure]):.3f}",
        f"noted_when_right={np.mean([is_noted for f1, is_noted in sure if f1 >= 0.95]):.3f}",
        f"noted_when_not={np.mean([is_noted for f1, is_noted in sure if f1 < 0.95]):.3f}",
        f"declined={np.mean(declined['labelled']):.3f} declined_content={np.mean(declined['listless']):.3f}",
    )
