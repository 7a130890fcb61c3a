"""A softmax over what a column can mean.

Most meanings have few examples, so "the class says X" has one weight for all X, beside each X's own. And a
field that nobody labelled teaches only that it is not junk, and likelier to be "other" than the model thinks.
"""

from collections import Counter
from collections.abc import Sequence

import numpy as np
from scipy.optimize import minimize

from training.fitting import Document, Example, common_features, matrix

PENALTY = 0.8  # on the square of each weight
WORDS = 2  # times that, for the weight of a single word
SMALLEST = 0.05  # weight that is stored
OTHER_SHARE = 0.05  # of an unlabelled field's weight, which says that it is "other"


def _with_unheard(names: list[str], outputs: list[str]) -> list[str]:
    """A source that speaks of many meanings is believed on the others too, though few sites show them."""
    spoken = Counter(one[0] for name in names if (one := name.partition(" says "))[2] in outputs)
    meanings = set(outputs) - {"other", "junk"}
    return sorted(
        {*names, *(f"{one} says {said}" for one in spoken if spoken[one] > 10 for said in meanings)}
    )


def fit_meanings(examples: Sequence[Example]) -> Document:
    outputs = sorted({str(example.label) for example in examples} - {"unlabelled"})
    names = _with_unheard(common_features(examples), outputs)
    other, junk = outputs.index("other"), outputs.index("junk")
    data = matrix(examples, names).astype(np.float32)
    transposed = data.T.tocsr()
    weight = np.array([example.weight for example in examples], np.float32)
    is_unlabelled = np.array([example.label == "unlabelled" for example in examples])
    label = np.array([other if one.label == "unlabelled" else outputs.index(one.label) for one in examples])

    tied = [
        (row, outputs.index(meaning), speaker)
        for row, (speaker, _, said) in enumerate(name.partition(" says ") for name in names)
        if (meaning := "junk" if said == "action" else said) in outputs
    ]
    speakers = sorted({speaker for *_, speaker in tied})
    rows, columns = (np.array([one[side] for one in tied]) for side in (0, 1))
    shared = np.array([speakers.index(speaker) for *_, speaker in tied])
    size = len(names) * len(outputs)

    penalty = np.repeat([PENALTY * (WORDS if "word " in name else 1) for name in names], len(outputs))

    def unpacked(flat: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        weights = flat[:size].reshape(len(names), -1).astype(np.float32)
        weights[rows, columns] += flat[size + len(outputs) :][shared]
        return weights, flat[size : size + len(outputs)].astype(np.float32)

    def loss(flat: np.ndarray) -> tuple[float, np.ndarray]:
        weights, bias = unpacked(flat)
        scores = data @ weights + bias
        chances = np.exp(scores - scores.max(axis=1, keepdims=True))
        chances /= chances.sum(axis=1, keepdims=True)
        exact = weight * np.where(is_unlabelled, OTHER_SHARE, 1).astype(np.float32)
        vague = weight * is_unlabelled * 2
        no_junk = np.maximum(1 - chances[:, junk], 1e-6)
        total = -exact @ np.log(chances[np.arange(len(label)), label] + 1e-9) - vague @ np.log(no_junk)
        slope = chances * (exact + vague - vague / no_junk)[:, None]
        slope[:, junk] += vague * chances[:, junk] / no_junk
        slope[np.arange(len(label)), label] -= exact
        by_weight = transposed @ slope
        by_speaker = np.bincount(shared, by_weight[rows, columns], len(speakers))
        gradient = np.concatenate(
            [by_weight.ravel() + 2 * penalty * flat[:size], slope.sum(axis=0), by_speaker]
        )
        return float(total) + (penalty * flat[:size]) @ flat[:size], gradient

    start = np.zeros(size + len(outputs) + len(speakers))
    options = {"maxiter": 80, "maxcor": 5}
    weights, bias = unpacked(minimize(loss, start, jac=True, method="L-BFGS-B", options=options).x)
    stored = {
        name: kept
        for name, row in zip(names, weights.tolist(), strict=True)
        if (kept := {one: round(w, 2) for one, w in zip(outputs, row, strict=True) if abs(w) >= SMALLEST})
    }
    return {"outputs": outputs, "bias": [round(one, 2) for one in bias.tolist()], "weights": stored}
