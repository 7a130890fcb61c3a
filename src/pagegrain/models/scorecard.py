# cython: infer_types=True, boundscheck=False, wraparound=False
"""The features of one thing after another, where a dict for each would cost more than judging it."""

from array import array
from math import inf
from typing import TypeVar

from pagegrain.models.model import Features, Model, chance_of

Verdict = TypeVar("Verdict")  # what a judge makes of a card: a score, or in training its features

_ROOM = 160
_NUMBERS, _VALUES = array("i", [0]), array("d", [0.0])


class Scorecard:
    """Named features for a model with one output. One that is not put counts as 0; none is put twice.

    It is quickest if the names come in the same order each time, since none then has to be looked up.
    """

    def __init__(self, model: Model) -> None:
        self.model = model
        self.size = 0
        self._names: list[str] = []  # those beyond `size` are of an earlier thing
        self._found_at: dict[str, int] = {}  # where `get` last found each
        self._numbers = _NUMBERS * _ROOM  # that the model has for the names, or -1
        self._values = _VALUES * _ROOM
        self._inputs = _VALUES * (len(self.model.forest.inputs) + 1)
        self._scratch = self.model.forest.scratch()

    def rewind(self, kept: int) -> None:
        """Start on the next thing, which shares the first few features."""
        self.size = kept

    def put(self, name: str, value: float) -> None:
        if self.size == len(self._names) or self._names[self.size] is not name:
            self._look_up(name)
        self._values[self.size] = value
        self.size += 1

    def put_all(self, features: Features) -> None:
        for name, value in features.items():
            self.put(name, value)

    def _look_up(self, name: str) -> None:
        if self.size == len(self._values):
            self._numbers = array("i", bytes(self._numbers) * 2)
            self._values = array("d", bytes(self._values) * 2)
        if self.size == len(self._names):
            self._names.append(name)
        self._names[self.size] = name
        self._numbers[self.size] = self.model.number_of.get(name, -1)

    def get(self, name: str) -> float:
        position = self._found_at.get(name, self.size)
        if position >= self.size or self._names[position] != name:
            for position in range(self.size):
                known = self._names[position]
                if known == name:
                    self._found_at[name] = position
                    break
            else:
                return 0.0
        return self._values[position]

    def features(self) -> Features:
        return {self._names[position]: self._values[position] for position in range(self.size)}

    def score(self) -> float:
        """The log-odds."""
        model = self.model
        inputs = len(model.forest.inputs)
        total = model.bias[0]
        for number in range(inputs):
            self._inputs[number] = 0.0
        for position in range(self.size):
            number = self._numbers[position]
            if 0 <= number < inputs:
                self._inputs[number] = self._values[position]
            if number >= 0 and model.starts[number] < model.starts[number + 1]:
                total += model.weights[model.starts[number]] * self._values[position]
        return model.forest.add_to(total, self._inputs, self._scratch, -inf)

    def chance(self) -> float:
        return chance_of(self.score())
