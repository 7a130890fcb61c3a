# cython: infer_types=True
"""Which candidate is the page's main list, and how sure that is."""

from operator import attrgetter

from pagegrain.models.arithmetic import exp
from pagegrain.models.model import Features, model
from pagegrain.models.scorecard import Scorecard
from pagegrain.records.candidates import Candidate
from pagegrain.records.extent import Extent
from pagegrain.records.measures import measure, tininess
from pagegrain.records.rivalry import compare
from pagegrain.records.surroundings import Surroundings
from pagegrain.tree.walk import Tree

MOST_RANKED = 200  # Each is compared with all the others. No labelled page has half as many.
TINY = 15.0  # what a list loses on a rendered page if it is not drawn; labelled pages are not rendered
_SCORE = attrgetter("score")


class Rivals:
    """The candidates of one page, each of which is described beside the others."""

    def __init__(self, tree: Tree, page: Surroundings, candidates: list[Candidate]) -> None:
        self.tree = tree
        self.page = page
        self.extents: list[Extent] = []
        for candidate in candidates:
            extent = Extent(tree, candidate)
            if extent.texts:
                self.extents.append(extent)
        if len(self.extents) > MOST_RANKED:
            self.extents = sorted(self.extents, key=attrgetter("wealth"), reverse=True)[:MOST_RANKED]
        self._card = Scorecard(model("lists"))
        page.describe(self._card)
        self._shared = self._card.size

    def _described(self, extent: Extent) -> Scorecard:
        card = self._card
        card.rewind(self._shared)
        self.page.place(extent, card)
        measure(self.tree, extent, card)
        compare(self.tree, extent, self.extents, card)
        self.page.name(extent, card)
        if self.tree.rendered:
            card.put("tiny", tininess(self.tree, extent))
        return card

    def features(self, extent: Extent) -> Features:
        return self._described(extent).features()

    def score(self, extent: Extent) -> float:
        card = self._described(extent)
        return card.score() - (TINY * card.get("tiny") if self.tree.rendered else 0.0)


class Ranked:
    def __init__(self, rivals: Rivals, extent: Extent, score: float, confidence: float) -> None:
        self.extent = extent
        self.candidate = extent.candidate
        self.score = score  # the log-odds that it is the main list, against the page's having none
        self.confidence = confidence
        self._rivals = rivals
        self._features: Features | None = None

    @property
    def features(self) -> Features:
        if self._features is None:
            self._features = self._rivals.features(self.extent)
        return self._features

    def doubted(self) -> "Ranked":
        return Ranked(self._rivals, self.extent, self.score, min(self.confidence, 0.1))


def rank(tree: Tree, page: Surroundings, candidates: list[Candidate]) -> list[Ranked]:
    """Best first. A confidence is the chance that the main list is this one, give or take a few records."""
    rivals = Rivals(tree, page, candidates)
    ranked = [Ranked(rivals, extent, rivals.score(extent), 0.0) for extent in rivals.extents]
    ranked.sort(key=_SCORE, reverse=True)
    total = 1.0
    for one in ranked:
        total += _odds(one)
    for place in range(len(ranked)):
        one = ranked[place]
        odds = _odds(one)
        if odds > total / 100:
            for other in ranked[place + 1 :]:
                odds += _odds(other) if one.extent.is_much_like(other.extent) else 0.0
        one.confidence = min(odds / total, 0.999)
    return ranked


def _odds(ranked: Ranked) -> float:
    return exp(min(ranked.score, 50.0))


def score_of(features: Features) -> float:
    return model("lists").score(features) - TINY * features.get("tiny", 0.0)
