"""Grouping the pages of a site by template.

A template shows in what its pages always have. So two groups are told apart by the traits that nearly all
of one have and nearly none of the other, and never by what only some pages have, such as comments or code.
"""

from collections import Counter
from collections.abc import Sequence
from itertools import islice
from typing import TypeAlias

import numpy as np

from pagegrain.similarity.arrays import Array
from pagegrain.similarity.boilerplate import without_boilerplate

TEMPLATE_THRESHOLD = 0.8

_Traits: TypeAlias = dict[tuple[str, int, int], float]  # with their weights

_SLOT, _SUCCESSION, _LABEL = 1.0, 0.5, 0.25  # the weights of the three kinds of trait
_OPENING = 4  # slots. What comes later counts less and less, since more of it is the author's own.
_MOST_TRAITS = 150
_STRICTNESS = 3  # the power to which a trait's share of a group's pages is raised
_DOUBT = 0.1  # All that one page has seems constant, so small groups are allowed this over their size.
# Pages come in batches, and meet only the groups that grew last. So the work grows with the pages.
_BATCH = 100
_OPEN_GROUPS = 150
_EXEMPLARS = 30


def template_groups(outlines: Sequence[Array], threshold: float = TEMPLATE_THRESHOLD) -> list[list[int]]:
    """The places of the outlines, in groups."""
    pages = without_boilerplate(outlines)
    closed: list[list[int]] = []
    groups: list[list[int]] = []
    traits: dict[int, _Traits] = {}
    while batch := {page: _traits(outline) for page, outline in islice(pages, _BATCH)}:
        closed += groups[:-_OPEN_GROUPS]
        groups = [*groups[-_OPEN_GROUPS:], *([page] for page in batch)]
        traits |= batch
        traits = {page: traits[page] for group in groups for page in group[:_EXEMPLARS]}
        profiles = _Profiles([[traits[page] for page in group[:_EXEMPLARS]] for group in groups])
        groups = [
            [page for group in sorted(joined) for page in groups[group]]
            for joined in sorted(profiles.merged(threshold), key=max)
        ]
    return sorted(map(sorted, closed + groups))


def _traits(outline: Array) -> _Traits:
    traits: _Traits = {}
    slots: set[int] = set()
    before = 0
    for _, slot, label in outline.tolist():
        slots.add(slot)
        weight = (1 + (len(slots) / _OPENING) ** 2) ** -0.5
        traits.setdefault(("slot", slot, 0), _SLOT * weight)
        if slot != before:
            traits.setdefault(("succession", before, slot), _SUCCESSION * weight)
        if label and len(traits) < _MOST_TRAITS:  # A long table is all labels.
            traits.setdefault(("label", label, 0), _LABEL * weight)
        if len(traits) >= 2 * _MOST_TRAITS:
            break
        before = slot
    return traits


class _Profiles:
    """For each group and each trait, how many of the group's pages have it, and with what weight in all."""

    def __init__(self, groups: list[list[_Traits]]) -> None:
        seen = Counter(trait for group in groups for page in group for trait in page)
        # A short text that only one page has is no label.
        kept = (trait for trait, pages in seen.items() if pages > 1 or trait[0] != "label")
        columns = {trait: column for column, trait in enumerate(kept)}
        self._sizes = np.array([len(group) for group in groups], float)
        self._counts, self._weights = np.zeros((2, len(groups), len(columns)), np.float32)
        for row, group in enumerate(groups):
            for page in group:
                own = {columns[trait]: weight for trait, weight in page.items() if trait in columns}
                self._counts[row, list(own)] += 1
                self._weights[row, list(own)] += list(own.values())
        self._constant = np.array([self._constant_weight(row) for row in range(len(groups))])

    def merged(self, threshold: float) -> list[list[int]]:
        """Join the two most alike groups until none are alike. Gives the rows that came together."""
        members = {row: [row] for row in range(len(self._sizes))}
        gone = np.zeros(len(members), bool)
        alike = np.array([self._likeness(row) for row in members])
        while alike.max() >= threshold:
            kept, other = divmod(int(alike.argmax()), len(alike))
            members[kept] += members.pop(other)
            for table in (self._sizes, self._counts, self._weights):
                table[kept] += table[other]
            self._constant[kept] = self._constant_weight(kept)
            gone[other] = True
            alike[other] = alike[:, other] = -1
            alike[kept] = alike[:, kept] = np.where(gone, -1, self._likeness(kept))
        return list(members.values())

    def _constant_weight(self, row: int) -> float:
        size = self._sizes[row]
        return float(self._weights[row] @ (self._counts[row] / size) ** _STRICTNESS / size)

    def _likeness(self, row: int) -> Array:
        """For each group: 1, less the mean share of either's constant traits that the other lacks."""
        own = np.flatnonzero(self._counts[row])
        shares, weights = (table[:, own] / self._sizes[:, None] for table in (self._counts, self._weights))
        ours = (shares[row] - shares).clip(0) ** _STRICTNESS @ weights[row]
        excused = shares**_STRICTNESS - (shares - shares[row]).clip(0) ** _STRICTNESS
        theirs = self._constant - (weights * excused).sum(axis=1)
        lacking = (ours / (self._constant[row] + 1) + theirs / (self._constant + 1)) / 2
        likeness: Array = 1 - lacking + _DOUBT / self._sizes[row] + _DOUBT / self._sizes
        likeness[row] = -1
        return likeness
