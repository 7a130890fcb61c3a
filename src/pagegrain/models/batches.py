# cython: infer_types=True, boundscheck=False, wraparound=False
"""Scoring for models that judge hundreds of things on a page, where a dict for each would be too slow."""

from array import array

from pagegrain.models.arithmetic import sqrt
from pagegrain.models.model import Model, chance_of

_ZERO = array("d", [0.0])
_FLAT: dict[Model, dict[str, float]] = {}
_HOPELESS = -3.5  # log-odds, from which later trees hardly ever bring a row back


class Batch:
    """Rows of named features. Every row is given the same features, in the same order."""

    def __init__(self, expected_rows: int) -> None:
        self._expected_rows = expected_rows
        self.names: list[str] = []
        self.rows = 0
        self.size = 0
        self.values = _ZERO * 256  # row after row, up to `size`

    def put(self, name: str, value: float) -> None:
        self.put_of("", name, value)

    def put_of(self, subject: str, name: str, value: float) -> None:
        """Add a feature to the row that is being written. Its name is `subject` and `name` joined."""
        if self.rows == 0:
            self.names.append(subject + name)
        if self.size == len(self.values):
            self._grow()
        self.values[self.size] = value
        self.size += 1

    def end_row(self) -> None:
        self.rows += 1

    def _grow(self) -> None:
        larger = _ZERO * max(2 * self.size, self._expected_rows * len(self.names) if self.rows else 0)
        larger[: self.size] = self.values
        self.values = larger


def chances_of_rows(model: Model, batch: Batch) -> "array[float]":
    """Each row's probability of "yes", by a model of trees with one output. A hopeless row has 0."""
    chances = _ZERO * batch.rows
    if not batch.rows:
        return chances
    width = len(batch.names)
    column_of = {name: column for column, name in enumerate(batch.names)}
    forest = model.forest
    columns = array("i", [column_of[name] for name in forest.inputs])
    inputs, scratch = _ZERO * len(columns), forest.scratch()
    for row in range(batch.rows):
        for number in range(len(columns)):
            inputs[number] = batch.values[row * width + columns[number]]
        total = forest.add_to(model.bias[0], inputs, scratch, _HOPELESS)
        chances[row] = 0.0 if total < _HOPELESS else chance_of(total)
    return chances


def word_weights(model: Model) -> dict[str, float]:
    """Those of a linear model with one output."""
    flat = _FLAT.get(model)
    if flat is None:
        flat = _FLAT[model] = {word: model.weights[model.starts[n]] for word, n in model.number_of.items()}
    return flat


def score_words(weights: dict[str, float], words: set[str]) -> float:
    """The log-odds where the words form a vector of length one."""
    total = 0.0
    for word in words:
        weight = weights.get(word)
        if weight is not None:
            amount = weight
            total += amount
    return total / sqrt(len(words)) if words else 0.0
