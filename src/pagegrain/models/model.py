# cython: infer_types=True, boundscheck=False, wraparound=False
"""A sum of linear weights and small trees over named features."""

import json
from array import array
from itertools import accumulate
from math import inf
from pathlib import Path
from sys import intern
from typing import Any, TypeAlias

from pagegrain.models.arithmetic import exp
from pagegrain.models.forest import Forest

Features: TypeAlias = dict[str, float]  # One that is left out counts as 0.

WEIGHTS = Path(__file__).with_name("weights")
LOADED: dict[str, "Model"] = {}


class Model:
    """Gives log-odds for each of its outputs. It never changes, so threads can share it.

    In its document, `weights` maps a feature to its weight for each output that it bears on. A model with
    one output may have `trees` too.
    """

    def __init__(self, document: dict[str, Any]) -> None:
        self.outputs: list[str] = document["outputs"]
        self.bias = array("d", document["bias"])
        self.forest = Forest(document.get("trees", {}).get(self.outputs[0], []))
        weights = {name: {} for name in self.forest.inputs} | document.get("weights", {})
        # The trees' inputs come first. Interned, a name that is written in the code is found sooner.
        self.number_of = {intern(name): number for number, name in enumerate(weights)}
        # The weights of the feature with number n are those from `starts[n]` up to `starts[n + 1]`.
        self.starts = array("i", accumulate(map(len, weights.values()), initial=0))
        self.weights = array("d", [weight for own in weights.values() for weight in own.values()])
        places = {output: place for place, output in enumerate(self.outputs)}
        self._output = array("i", [places[output] for own in weights.values() for output in own])
        self._blank = array("d", [0.0] * len(self.forest.inputs) + document["bias"])
        self._no_chances = dict.fromkeys(self.outputs, 0.0)

    def _sums(self, features: Features) -> "array[float]":
        sums = self._blank[:]  # the trees' inputs, and then the log-odds
        first = len(self.forest.inputs)
        for name, value in features.items():
            if (found := self.number_of.get(name)) is not None:
                amount, number = value, found
                if number < first:
                    sums[number] = amount
                for entry in range(self.starts[number], self.starts[number + 1]):
                    sums[first + self._output[entry]] += self.weights[entry] * amount
        if self.forest.size:
            sums[first] = self.forest.add_to(sums[first], sums, self.forest.scratch(), -inf)
        return sums

    def score(self, features: Features) -> float:
        """The log-odds of a model with one output."""
        return self._sums(features)[len(self.forest.inputs)]

    def chance(self, features: Features) -> float:
        """The probability of "yes", for a model with one output."""
        return chance_of(self.score(features))

    def chances(self, features: Features) -> dict[str, float]:
        """The probability of each output of a linear model, where exactly one holds."""
        odds = self._sums(features)
        highest, total = -inf, 0.0
        for output in range(len(odds)):
            highest = max(highest, odds[output])
        for output in range(len(odds)):
            odds[output] = exp(odds[output] - highest)
            total += odds[output]
        chances = self._no_chances.copy()
        for output in range(len(odds)):
            chances[self.outputs[output]] = odds[output] / total
        return chances


def chance_of(log_odds: float) -> float:
    return 1.0 / (1.0 + exp(min(-log_odds, 700.0)))


def model(name: str) -> Model:
    """The model in weights/NAME.json, read when it is first needed."""
    found = LOADED.get(name)
    if found is None:
        found = LOADED[name] = Model(json.loads((WEIGHTS / f"{name}.json").read_bytes()))
    return found
