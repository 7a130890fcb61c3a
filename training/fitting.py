"""From labelled examples to a model's document, and the folds that keep a site out of its own test."""

import json
from collections import defaultdict
from collections.abc import Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any
from zlib import crc32

import numpy as np
from scipy.sparse import csr_matrix

from pagegrain.models.model import LOADED, WEIGHTS, Features, Model

Document = dict[str, Any]

FOLDS = 5
FEWEST_SITES = 3  # that must show a feature, so that no model knows one site's words


@dataclass(frozen=True, slots=True)
class Example:
    features: Features
    label: Hashable  # true or false, a share from 0 to 1, or the name of a class
    site: str
    weight: float = 1.0


def fold_of(site: str, folds: int = FOLDS) -> int:
    return crc32(site.encode()) % folds


def use(name: str, document: Document) -> None:
    """Have this process judge by a model in place of the stored one."""
    LOADED[name] = Model(document)


def save(name: str, document: Document) -> None:
    text = json.dumps(document, ensure_ascii=False, separators=(",", ":"))
    (WEIGHTS / f"{name}.json").write_text(text + "\n", "utf-8")
    use(name, document)


def common_features(examples: Iterable[Example]) -> list[str]:
    """The features that enough sites show. Pages that are generated count as one site."""
    sites: dict[str, set[str]] = defaultdict(set)
    for example in examples:
        site = example.site.partition("/")[0]
        for name, value in example.features.items():
            if value:
                sites[name].add(site)
    return sorted(name for name, seen in sites.items() if len(seen) >= FEWEST_SITES)


def matrix(examples: Sequence[Example], names: Sequence[str]) -> csr_matrix:
    column_of = {name: column for column, name in enumerate(names)}
    values, columns, starts = [], [], [0]
    for example in examples:
        for name, value in example.features.items():
            if value and name in column_of:
                values.append(float(value))
                columns.append(column_of[name])
        starts.append(len(values))
    found = csr_matrix((values, columns, starts), shape=(len(examples), len(names)))
    found.sort_indices()
    return found


def fit_trees(
    examples: Sequence[Example],
    rounds: int = 150,
    directions: Mapping[str, int] | None = None,
    **settings: Any,
) -> Document:
    """Boosted trees for a yes or a no. `settings` are LightGBM's, and may name another objective.

    `directions` has 1 for a feature that can only speak for yes, and -1 for one that can only speak for no.
    """
    import lightgbm

    names = common_features(examples)
    data = lightgbm.Dataset(
        matrix(examples, names),
        np.array([example.label for example in examples], float),
        weight=np.array([example.weight for example in examples]),
    )
    usual = {
        "objective": "cross_entropy",
        "learning_rate": 0.1,
        "num_leaves": 16,
        "min_data_in_leaf": 10,
        "feature_fraction": 0.5,
        "lambda_l2": 1.0,
        "max_bin": 63,
        "use_missing": False,
        "deterministic": True,
        "force_row_wise": True,
        "num_threads": 1,
        "verbose": -1,
    }
    if directions:
        usual["monotone_constraints"] = [directions.get(name, 0) for name in names]
    booster = lightgbm.train(usual | settings, data, rounds)
    trees = [_tree(one["tree_structure"], names) for one in booster.dump_model()["tree_info"]]
    return {"outputs": ["yes"], "bias": [0.0], "trees": {"yes": trees}}


def _tree(node: dict[str, Any], names: Sequence[str]) -> object:
    if "leaf_value" in node:
        return round(node["leaf_value"], 4)
    threshold = node["threshold"]
    # LightGBM tells 0 from its neighbours by a threshold of 1e-35 on either side.
    threshold = float(f"{threshold:.6g}") if abs(threshold) > 1e-9 else 0 if threshold >= 0 else -1e-9
    branches = [_tree(node[side], names) for side in ("left_child", "right_child")]
    return [names[node["split_feature"]], threshold, *branches]


def fit_linear(examples: Sequence[Example], freedom: float = 1.0, smallest: float = 0.02) -> Document:
    """Logistic regression, for a yes or a no or for named classes. Weights below `smallest` are dropped."""
    from sklearn.linear_model import LogisticRegression

    names = common_features(examples)
    fitted = LogisticRegression(C=freedom, max_iter=300).fit(
        matrix(examples, names),
        [example.label for example in examples],
        sample_weight=[example.weight for example in examples],
    )
    outputs = ["yes"] if len(fitted.classes_) == 2 else list(map(str, fitted.classes_))
    weights = {
        name: kept
        for name, column in zip(names, fitted.coef_.T.tolist(), strict=True)
        if (kept := {one: round(w, 2) for one, w in zip(outputs, column, strict=True) if abs(w) >= smallest})
    }
    return {"outputs": outputs, "bias": fitted.intercept_.round(3).tolist(), "weights": weights}
