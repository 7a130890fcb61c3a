"""Which candidate is the page's main list, and how sure that is."""

from dataclasses import dataclass
from math import exp

from pagegrain.records.lists.candidates import Candidate
from pagegrain.records.lists.features import Surroundings, Tally, measure
from pagegrain.records.page.tree import Tree

SHORTLIST = 16
BASE = -9.0
WEIGHTS = {
    "share": 4.0,
    "plain_share": 2.0,
    "count": 3.0,
    "pair": -0.5,
    "fields": 2.0,
    "one_field": -1.0,
    "likeness": 3.0,
    "evenness": 1.0,
    "variety": 1.0,
    "length": 1.0,
    "linked": 0.7,
    "pictured": 0.5,
    "headed": 0.5,
    "numbered": 0.5,
    "menu": -2.0,
    "prose": -3.0,
    "row": 0.5,
    "cell": -1.0,
    "inline": -1.0,
    "several_nodes": -0.3,
    "mixed": -0.5,
    "scattered": -0.3,
    "grouping": -2.5,
    "around": -3.0,
    "hidden": -2.5,
    "in_main": 0.5,
    "holds_title": -1.5,
    "prose_elsewhere": -2.0,
}


@dataclass(frozen=True, slots=True)
class Ranked:
    candidate: Candidate
    features: dict[str, float]
    score: float  # the log-odds against "this page has no list"
    confidence: float

    def doubted(self) -> "Ranked":
        return Ranked(self.candidate, self.features, self.score, min(self.confidence, 0.1))


def rank(tree: Tree, candidates: list[Candidate], shortlist: int = SHORTLIST) -> list[Ranked]:
    """The likeliest candidates, best first."""
    tallies = [Tally(tree, candidate) for candidate in candidates]
    tallies = sorted((tally for tally in tallies if tally.texts), key=_promise, reverse=True)[:shortlist]
    page = Surroundings(tree)
    features = [measure(tree, page, tally, tallies) for tally in tallies]
    scores = [BASE + sum([WEIGHTS[name] * value for name, value in one.items()]) for one in features]
    ranked = [
        Ranked(tally.candidate, one, score, 1 / (1 + exp(-score)))
        for tally, one, score in zip(tallies, features, scores, strict=True)
    ]
    return sorted(ranked, key=lambda one: -one.score)


def _promise(tally: Tally) -> float:
    """A first guess that costs nothing: much text, evenly spread, not all of it links."""
    return (
        (tally.chars - tally.largest) * (1.2 - tally.link_chars / max(tally.chars, 1)) * min(tally.count, 6)
    )
