"""The record that shows a user's example, and the list that it is in."""

from bisect import bisect_left
from collections.abc import Mapping
from math import log

from pagegrain.columns.requests.transcript import Transcript, is_same_address, squeezed
from pagegrain.errors import NoRecordsError
from pagegrain.records.finding import Listing, Survey
from pagegrain.tree.styles import HIDDEN, IMAGE, LINK, TEXT
from pagegrain.tree.urls import Resolver, image_address, link_address
from pagegrain.tree.walk import Tree

# What a list loses, in the log-odds of the ranking, for each e-fold that its record is longer than the
# example, and for each value that stands outside its record.
LOOSENESS = 0.7
MISSING = 12.0
_CANDIDATES = 30


class Sightings:
    """The nodes at which each value of an example stands."""

    def __init__(self, tree: Tree, resolver: Resolver, example: Mapping[str, str]) -> None:
        self.tree = tree
        self.nodes: dict[str, list[int]] = {name: [] for name in example}
        for texts in _texts(tree):
            transcript = Transcript([tree.text(node) for node in texts])
            for name, text in example.items():
                starts = [start for _, start, _ in transcript.occurrences(text, most=5000)]
                self.nodes[name] = sorted(
                    {*self.nodes[name], *[texts[transcript.text_at(n)] for n in starts]}
                )
        self.chars = sum(len(squeezed(text)) for name, text in example.items() if self.nodes[name])
        addresses = [
            (node, resolver.absolute(address))
            for node in range(tree.size)
            if (flags := tree.flags[node]) & (LINK | IMAGE)
            and (address := (link_address if flags & LINK else image_address)(tree.element(node)))
        ]
        for name, text in example.items():
            if "/" in text or "?" in text or "." in text:
                ending = text.strip()[-2:]
                linked = [n for n, one in addresses if one.endswith(ending) and is_same_address(one, text)]
                self.nodes[name] = sorted([*self.nodes[name], *linked])

    def best_record(self, records: list[tuple[int, ...]]) -> tuple[int, tuple[int, ...]]:
        """How many of the values one record has at most, and that record. Of nested ones, the innermost."""
        return max(((self._shown(record), record) for record in records), key=self._closeness)

    def _closeness(self, pair: tuple[int, tuple[int, ...]]) -> tuple[int, int]:
        return pair[0], -self.chars_of(pair[1])

    def chars_of(self, record: tuple[int, ...]) -> int:
        return sum(self.tree.chars[node] for node in record)

    def _shown(self, record: tuple[int, ...]) -> int:
        start, stop = record[0], self.tree.end[record[-1]]
        return sum(bisect_left(nodes, start) < bisect_left(nodes, stop) for nodes in self.nodes.values())


def listing_with(survey: Survey, example: Mapping[str, str]) -> Listing:
    """The best list that has the example as one of its records."""
    sightings = Sightings(survey.tree, survey.page.resolver, example)
    if not any(sightings.nodes.values()):
        text = next(iter(example.values()))
        advice = f"{text!r} is not on the page. Copy it exactly; if a script writes it, use --render."
        raise NoRecordsError(survey.page.name, advice)
    seen = sum(map(bool, sightings.nodes.values()))
    scored: list[tuple[float, Listing]] = []
    for ranked in survey.all_ranked:
        listing = Listing(survey, ranked.candidate, 1.0, ranked)
        # The main list alone can gain records when it is reviewed, and the example may be one of those.
        records = listing.settled.records if ranked is survey.all_ranked[0] else ranked.candidate.records
        if len(scored) < _CANDIDATES and 2 * sightings.best_record(records)[0] > seen:
            shown, record = sightings.best_record(listing.settled.records)
            looseness = log(max(sightings.chars_of(record), sightings.chars, 1))
            scored.append((ranked.score + MISSING * shown - LOOSENESS * looseness, listing))
    if not scored:
        advice = (
            "No one record has the example's values. Take them from one, or name the records with --records."
        )
        raise NoRecordsError(survey.page.name, advice)
    return max(scored, key=lambda pair: pair[0])[1]


def _texts(tree: Tree) -> list[list[int]]:
    """The texts that the page shows, and then all of them."""
    shown, node = [], 0
    while node < tree.size:
        if tree.flags[node] & TEXT:
            shown.append(node)
        node = tree.end[node] if tree.flags[node] & HIDDEN else node + 1
    return [shown, [node for node in range(tree.size) if tree.flags[node] & TEXT]]
