# cython: infer_types=True, boundscheck=False, wraparound=False
"""A sum of linear weights and small trees over named features."""

import json
from array import array
from itertools import accumulate
from math import exp
from pathlib import Path
from typing import Any, TypeAlias

Features: TypeAlias = dict[str, float]  # One that is left out counts as 0.

WEIGHTS = Path(__file__).with_name("weights")
LOADED: dict[str, "Model"] = {}


class Model:
    """Gives log-odds for each of its outputs. It never changes, so threads can share it.

    In its document, `weights` maps a feature to its weight for each output that it bears on. A tree is
    a leaf's value, or `[feature, threshold, tree for at most that, tree for more]`.
    """

    def __init__(self, document: dict[str, Any]) -> None:
        self.outputs: list[str] = document["outputs"]
        self._bias: list[float] = document["bias"]
        number_of = {output: number for number, output in enumerate(self.outputs)}
        # The weights of the feature with number n are those from `_starts[n]` up to `_starts[n + 1]`.
        weights = document.get("weights", {})
        self._weighted = {feature: number for number, feature in enumerate(weights)}
        self._starts = array("i", accumulate(map(len, weights.values()), initial=0))
        self._weight = array("d", [weight for own in weights.values() for weight in own.values()])
        self._weight_output = array("i", [number_of[output] for own in weights.values() for output in own])
        self._inputs: dict[str, int] = {}
        nodes: list[list[Any]] = []
        trees = document.get("trees", {})
        self._tree_output = array("i", [number_of[output] for output in trees for _ in trees[output]])
        self._root = array("i", [self._lay_out(tree, nodes) for output in trees for tree in trees[output]])
        self._input = array("i", [node[0] for node in nodes])
        self._number = array("d", [node[1] for node in nodes])
        self._higher = array("i", [node[2] for node in nodes])
        self._blank = array("d", [0.0] * (len(self._inputs) + len(self.outputs)))

    def _lay_out(self, tree: Any, nodes: list[list[Any]]) -> int:
        """A node is its input (-1 in a leaf), threshold or value, and higher branch. The lower is next."""
        start = len(nodes)
        if isinstance(tree, list):
            node = [self._inputs.setdefault(tree[0], len(self._inputs)), tree[1], 0]
            nodes.append(node)
            self._lay_out(tree[2], nodes)
            node[2] = self._lay_out(tree[3], nodes)
        else:
            nodes.append([-1, tree, 0])
        return start

    def scores(self, features: Features) -> list[float]:
        scratch = self._blank[:]  # the trees' inputs, and then the sums
        first_sum = len(self._inputs)
        has_weights = len(self._weighted) > 0
        for name, value in features.items():
            if not value:
                continue
            if first_sum and (position := self._inputs.get(name)) is not None:
                scratch[position] = value
            if has_weights and (found := self._weighted.get(name)) is not None:
                amount, number = value, found
                for entry in range(self._starts[number], self._starts[number + 1]):
                    scratch[first_sum + self._weight_output[entry]] += self._weight[entry] * amount
        for tree in range(len(self._root)):
            node = self._root[tree]
            while self._input[node] >= 0:
                node = node + 1 if scratch[self._input[node]] <= self._number[node] else self._higher[node]
            scratch[first_sum + self._tree_output[tree]] += self._number[node]
        return [self._bias[output] + scratch[first_sum + output] for output in range(len(self._bias))]

    def score(self, features: Features) -> float:
        """The log-odds of a model with one output."""
        return self.scores(features)[0]

    def chance(self, features: Features) -> float:
        """The probability of "yes", for a model with one output."""
        return 1.0 / (1.0 + exp(min(-self.score(features), 700.0)))

    def chances(self, features: Features) -> dict[str, float]:
        """The probability of each output, where exactly one holds."""
        scores = self.scores(features)
        highest = max(scores)
        odds = [exp(score - highest) for score in scores]
        total = sum(odds)
        return {self.outputs[output]: odds[output] / total for output in range(len(odds))}


def model(name: str) -> Model:
    """The model in weights/NAME.json, read when it is first needed."""
    found = LOADED.get(name)
    if found is None:
        found = LOADED[name] = Model(json.loads((WEIGHTS / f"{name}.json").read_bytes()))
    return found
