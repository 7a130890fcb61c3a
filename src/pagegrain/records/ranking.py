"""Which candidate is the page's main list, and how sure that is."""

from dataclasses import dataclass, replace
from math import exp
from operator import itemgetter, mul

from pagegrain.records.candidates import Candidate
from pagegrain.records.extent import Tally
from pagegrain.records.measures import measure
from pagegrain.records.surroundings import Surroundings
from pagegrain.tree.walk import Tree

SHORTLIST = 11

# A candidate's score is BASE plus its weighted features: the log-odds that it is the main list, against
# the page's having none. Beside each weight stands what it says of a list that loses by it.
# scripts/fit_ranking.py fits the numbers, and keeps their signs.
BASE = -10.8
WEIGHTS = {
    "share": (2.2, "it holds less of the page's text"),
    "alone": (1.1, "the page has much else in it"),
    "lead": (0.8, "another list is larger"),
    "count": (1.5, "it has fewer records"),
    "pair": (-0.9, "it has only two records"),
    "ample": (0.7, "it is not many like records of several fields"),
    "one_field": (-1.3, "its records have one field each"),
    "likeness": (3.7, "its records are less alike"),
    "steadiness": (2.6, "its records differ in their number of fields"),
    "evenness": (2.4, "one record is much larger than the others"),
    "variety": (0.8, "its records repeat each other"),
    "pictured": (1.0, "fewer of its records have a picture"),
    "numbered": (2.0, "fewer of its records have a number"),
    "form": (-3.7, "its records are the fields of a form"),
    "menu": (-1.1, "it is short links, as a menu is"),
    "prose": (-3.5, "it reads as the paragraphs of a text"),
    "running": (-2.3, "it is nearly all running text"),
    "one_item": (-2.8, "the page says that it is one article or product"),
    "table": (2.0, "it is not the rows of a table with named columns"),
    "properties": (-3.2, "its records are the names and values of fields"),
    "facets": (-2.3, "it is links with counts, as a filter is"),
    "sections": (-1.8, "it reads as the sections of a text"),
    "halves": (-2.9, "its records are each a part of a record of several elements"),
    "alternating": (-1.8, "its records take turns at two shapes"),
    "cell": (-1.8, "its records are single table cells"),
    "several_nodes": (-0.9, "no element holds each of its records"),
    "mixed": (-1.9, "it mixes records of several kinds"),
    "fragments": (-2.2, "its records are parts of larger records"),
    "grouping": (-2.7, "its records are groups of smaller records"),
    "around": (-2.5, "it is in a menu, a footer or a side bar"),
    "hidden": (-1.6, "it is hidden"),
    "in_main": (0.5, "it is outside the page's main element"),
    "paged": (0.9, "it has no page numbers beside it"),
    "before_title": (-1.8, "it comes before the page's title"),
    "all_links": (-0.6, "it is nothing but links"),
    "prose_elsewhere": (-1.4, "the page is mostly running text"),
    "after_article": (-3.0, "it follows an article"),
    "prose_before": (-1.1, "it comes after the page's running text"),
}
TINY = 15.0  # what a list loses on a rendered page if it is not drawn; labelled pages are not rendered

_NUMBERS = [weight for weight, _ in WEIGHTS.values()]
_weighted = itemgetter(*WEIGHTS)


@dataclass(frozen=True, slots=True)
class Ranked:
    tally: Tally
    features: dict[str, float]
    score: float
    confidence: float

    @property
    def candidate(self) -> Candidate:
        return self.tally.candidate

    def doubted(self) -> "Ranked":
        return replace(self, confidence=min(self.confidence, 0.1))


def rank(tree: Tree, candidates: list[Candidate], shortlist: int = SHORTLIST) -> list[Ranked]:
    """The likeliest candidates, best first."""
    tallies = [Tally(tree, candidate) for candidate in candidates]
    tallies = sorted((tally for tally in tallies if tally.texts), key=lambda tally: -tally.promise)[
        :shortlist
    ]
    for tally in tallies:
        tally.look_closer(tree)
    page = Surroundings(tree)
    features = [measure(tree, page, tally, tallies) for tally in tallies]
    scores = [BASE + sum(map(mul, _NUMBERS, _weighted(one))) - TINY * one["tiny"] for one in features]
    ranked = map(Ranked, tallies, features, scores, confidences(tallies, scores))
    return sorted(ranked, key=lambda one: -one.score)


def confidences(tallies: list[Tally], scores: list[float]) -> list[float]:
    """The chance that each candidate is the main list, or differs from it by a few records."""
    odds = list(zip(tallies, map(exp, scores), strict=True))
    total = 1 + sum([odd for _, odd in odds])
    telling = [(tally, odd) for tally, odd in odds if odd > total / 1000]
    return [
        max(own, sum([odd for other, odd in telling if odd <= own and tally.is_much_like(other)])) / total
        for tally, own in odds
    ]


def why_behind(ranked: Ranked, winner: Ranked) -> list[str]:
    """The main reasons for which a list scores below another, weightiest first."""
    reasons = [*WEIGHTS.items(), ("tiny", (-TINY, "it is drawn small or not at all"))]
    losses = [
        (weight * (winner.features[name] - ranked.features[name]), reason)
        for name, (weight, reason) in reasons
    ]
    return [reason for loss, reason in sorted(losses, reverse=True)[:3] if loss > 0.2]
