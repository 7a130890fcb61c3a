"""From a page to its lists, best first, and to the one that was asked for."""

from dataclasses import dataclass
from functools import cached_property

from pagegrain.errors import InputError, NoRecordsError
from pagegrain.records.candidates import Candidate, find_candidates, settle
from pagegrain.records.caveats import on_left_out, on_rival, on_table
from pagegrain.records.cuts import Cut, Record
from pagegrain.records.lookalikes import Norm
from pagegrain.records.membership import doubts, reviewed
from pagegrain.records.ranking import Ranked, rank
from pagegrain.records.surroundings import Surroundings
from pagegrain.sources.markup import SelectorSyntaxError
from pagegrain.tree.causes import likely_cause
from pagegrain.tree.grid import Grid
from pagegrain.tree.parsed import ParsedPage

SURE = 0.5
MOST_REGIONS = 20
_ASIDE = (
    "in_nav in_header in_footer in_aside in_dialog in_menu box_menu box_margin box_filter box_related "
    "box_slides page_is_article page_is_product"
).split()


class Survey:
    """A page, walked and ranked."""

    def __init__(self, page: ParsedPage) -> None:
        self.page = page
        self.tree = page.tree()
        self.grid = Grid(self.tree)

    @cached_property
    def surroundings(self) -> Surroundings:
        return Surroundings(self.tree)

    @cached_property
    def ranked(self) -> list[Ranked]:
        # Beside a very long text, any list is small.
        candidates = find_candidates(self.tree, self.grid) or find_candidates(self.tree, self.grid, 0)
        return rank(self.tree, self.surroundings, candidates)

    @cached_property
    def all_ranked(self) -> list[Ranked]:
        """With the small lists too, which cannot be the main one but can be asked for."""
        known = {_span(one) for one in self.ranked}
        every = rank(self.tree, self.surroundings, find_candidates(self.tree, self.grid, 0))
        return self.ranked + [one.doubted() for one in every if _span(one) not in known]

    def regions(self) -> list["Listing"]:
        """The lists, best first, without those that are mostly another one's records cut in another way."""
        found: list[Listing] = []
        for ranked in self.all_ranked:
            if len(found) == MOST_REGIONS:
                break
            if found and ranked.features.get("cell"):
                continue
            listing = Listing(self, ranked.candidate, ranked.confidence, ranked)
            if not any(other.covers(listing) for other in found):
                found.append(listing)
        return found

    def choose(
        self, region: int | None = None, like: str | None = None, records: str | None = None
    ) -> "Listing":
        if sum(option is not None for option in (region, like, records)) > 1:
            raise InputError("Give only one of region, like and records: each chooses the list by itself.")
        if records is not None:
            return self._selected(records)
        if like is not None:
            return self._holding(like)
        if not self.ranked:
            advice = (
                likely_cause(self.page, self.tree)
                or "Nothing on it repeats. Check that it is the right page."
            )
            raise NoRecordsError(self.page.name, advice)
        if region is None:
            return Listing(self, self.ranked[0].candidate, self.ranked[0].confidence, self.ranked[0])
        regions = self.regions()
        if not 1 <= region <= len(regions):
            raise InputError(
                f"There is no region {region} in {self.page.name}: it has {len(regions)}, from 1 up. "
                "`pagegrain regions` lists them."
            )
        return regions[region - 1].insisted()

    def _selected(self, selector: str) -> "Listing":
        try:
            elements = set(self.page.body.select(selector))
        except SelectorSyntaxError as error:
            raise InputError(f"{selector!r} is not a CSS selector: {error}") from None
        nodes = self.tree.outermost(elements)
        if not nodes:
            raise NoRecordsError(
                self.page.name, f"Nothing with text or a picture matches {selector!r}. Check the selector."
            )
        parents = list(dict.fromkeys(self.tree.parent[node] for node in nodes))
        return Listing(
            self, Candidate(parents, [(node,) for node in nodes], Cut("selected")), 1.0, selector=selector
        )

    def _holding(self, value: str) -> "Listing":
        wanted = "".join(value.split()).casefold()
        if not wanted:
            raise InputError("The text to look for is empty. Give one that a record shows.")
        for ranked in self.all_ranked:
            if any(
                wanted in self.tree.text_of(record).replace(" ", "").casefold()
                for record in ranked.candidate.records
            ):
                return Listing(self, ranked.candidate, 1.0, ranked)
        is_shown = wanted in self.tree.text(0).replace(" ", "").casefold()
        raise NoRecordsError(
            self.page.name,
            f"{value!r} is on the page, but in nothing that repeats. Name the records with --records CSS."
            if is_shown
            else f"{value!r} is not on the page. Copy it exactly; if a script writes it, use --render.",
        )


def _span(ranked: Ranked) -> tuple[Record, int]:
    return ranked.candidate.records[0], len(ranked.candidate.records)


@dataclass
class Listing:
    """One list of a page. Its fields are learned when they are first asked for."""

    survey: Survey
    candidate: Candidate
    chance: float  # that this is the main list; 1 if a user chose it
    ranked: Ranked | None = None
    selector: str = ""  # of the records, where a user gave one

    @cached_property
    def _reviewed(self) -> tuple[Candidate, list[Record]]:
        tree, grid = self.survey.tree, self.survey.grid
        settled = settle(tree, grid, self.candidate)
        if self.ranked is None:
            return settled, []
        assert settled.cut is not None
        # A lesser list would only grow into the main one.
        doubted = doubts(Norm(tree, grid, self.survey.surroundings, settled), settled.cut, self._is_first)
        return reviewed(tree, grid, settled, doubted)

    @property
    def _is_first(self) -> bool:
        return self.ranked is not None and self.ranked in self.survey.ranked[:1]

    @property
    def settled(self) -> Candidate:
        """With its rule, and with the records which that gives: what a wrapper will find."""
        return self._reviewed[0]

    @property
    def left_out(self) -> list[Record]:
        """Items that are like the records, and are not among them."""
        return self._reviewed[1]

    @property
    def confidence(self) -> float:
        """Items that are left out lower it, but never make a sure list no list."""
        if not SURE < self.chance < 1:
            return self.chance
        settled, left_out = self._reviewed
        return (
            SURE + (self.chance - SURE) * (len(settled.records) / (len(settled.records) + len(left_out))) ** 2
        )

    @cached_property
    def notes(self) -> list[str]:
        """What a user should know before trusting the rows."""
        tree, (settled, left_out) = self.survey.tree, self._reviewed
        rival = (
            on_rival(tree, self.survey.ranked, settled.records) if self.chance < 1 and self._is_first else []
        )
        return on_left_out(tree, left_out) + rival + on_table(tree, self.survey.grid, settled.records)

    @property
    def is_aside(self) -> bool:
        """Whether the list stands beside the page's own content: in a side bar, or under an article."""
        features = self.ranked.features if self.ranked else {}
        return any(map(features.get, _ASIDE))

    def insisted(self) -> "Listing":
        return Listing(self.survey, self.candidate, 1.0, self.ranked)

    @cached_property
    def starts(self) -> set[int]:
        return {record[0] for record in self.candidate.records}

    def covers(self, lesser: "Listing") -> bool:
        """Whether a lesser list is these records again, or only their fields."""
        own, other = self.ranked, lesser.ranked
        assert own is not None
        assert other is not None
        if len(self.starts & lesser.starts) > 0.7 * max(len(self.starts), len(lesser.starts)):
            return True
        features = other.features
        is_poor = features["one_field"] or features["properties"] > 0.8 or features.get("fragments", 0) > 0.3
        return own.extent.overlaps(other.extent) and bool(is_poor or other.score < own.score - 8)
