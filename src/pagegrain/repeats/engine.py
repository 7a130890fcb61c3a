"""The search for outer regions: paths suggest patterns, and each pattern is fitted to the sequence."""

from operator import itemgetter

from pagegrain.repeats.aligning import Aligner
from pagegrain.repeats.paths import Matrix
from pagegrain.repeats.region import Region
from pagegrain.repeats.scoring import Likeness, Tokens
from pagegrain.repeats.units import Fit, Run

_ROUNDS = 8  # of searching what the regions found so far leave over; a bound keeps the time linear
_VOTES = 3  # times that a pattern may give way to its consensus
_SLACK = 0.2  # how much worse a token a shorter pattern may match, and still be preferred
_SCORE = itemgetter(0)


def find_regions(
    tokens: list[int],
    kinds: int,
    likeness: Likeness | None = None,
    weights: list[float] | None = None,
    max_unit: int = 64,
) -> list[Region]:
    """The outer regions of a sequence, best first. They never overlap.

    Tokens lie in `range(kinds)`. `weights` has a positive number for each kind. A token counts as
    a copy of another if their likeness is above a half.
    """
    size = len(tokens)
    if size < 2:
        return []
    first = tokens[0]
    if tokens.count(first) == size:
        weight = 1.0 if weights is None else weights[first]
        return [Region([(start, start + 1) for start in range(size)], (size - 1) * weight)]
    if likeness is None and not _has_copy(tokens, max_unit):
        return []
    search = Search(Tokens(tokens, kinds, likeness, weights), min(max_unit, size - 1))
    runs = search.outer_runs(size)
    return [Region(units, score / 3) for score, units in runs]


def _has_copy(tokens: list[int], max_unit: int) -> bool:
    size = len(tokens)
    for position in range(size):
        kind = tokens[position]
        for later in range(position + 1, min(size, position + 1 + max_unit)):
            other = tokens[later]
            if other == kind:
                return True
    return False


class Search:
    """The working memory for one sequence."""

    def __init__(self, tokens: Tokens, max_unit: int) -> None:
        self.tokens = tokens
        self.max_unit = max_unit
        self.aligner = Aligner(tokens, max_unit)

    def outer_runs(self, size: int) -> list[Run]:
        """The best runs that do not overlap, best first."""
        # A strong path draws in the weaker ones beside it, which show once it is taken away.
        found: list[Run] = []
        stretches = [(0, size)]
        for _ in range(_ROUNDS):
            left_over: list[tuple[int, int]] = []
            for low, high in stretches:
                runs = []
                for fit in self.fits(low, high):
                    runs += fit.runs
                if runs:
                    _choose(runs, low, high, found, left_over)
            stretches = left_over
        found.sort(key=_SCORE, reverse=True)
        return found

    def fits(self, low: int, high: int) -> list[Fit]:
        """Follow each path of a slice, best first, wherever no pattern has been fitted yet."""
        matrix = Matrix(self.tokens, low, high, self.max_unit)
        matrix.paths.sort(key=_SCORE, reverse=True)
        claimed = bytearray(high - low)
        fits = []
        for path in matrix.paths:
            if claimed.find(0, path[1] - low, path[3] + 1 - low) < 0:
                continue
            resume = low
            for start, stop in matrix.follow(path, claimed):
                if start < resume or claimed[start - low] or claimed[stop - low]:
                    continue
                fit = self.refined(list(range(start, stop)), stop, low, high)
                resume = (start + stop + 1) // 2
                if fit.runs:
                    fit = self.shortest(fit, low, high)
                    fits.append(fit)
                    for _, units in fit.runs:
                        for position in range(units[0][0], units[-1][1]):
                            claimed[position - low] = 1
                    resume = max(resume, fit.stop)
        return fits

    def refined(self, pattern: list[int], anchor: int, low: int, high: int) -> Fit:
        """Fit a pattern, then the consensus of its units, for as long as that scores better."""
        fit = Fit(self.aligner, pattern, anchor, low, high)
        for _ in range(_VOTES):
            if fit.runs and fit.is_exact():
                break
            pattern = self.aligner.consensus()
            if not 0 < len(pattern) <= self.max_unit or self.are_same(pattern, fit.pattern):
                break
            better = Fit(self.aligner, pattern, fit.anchor, low, high)
            if (better.score, better.held(low, high)) <= (fit.score, fit.held(low, high)):
                break
            fit = better
        return fit

    def are_same(self, first: list[int], second: list[int]) -> bool:
        if len(first) != len(second):
            return False
        for column in range(len(first)):  # noqa: SIM110 (a compiled method holds no generator)
            if self.tokens.likeness(first[column], second[column]) < 1:
                return False
        return True

    def shortest(self, fit: Fit, low: int, high: int) -> Fit:
        """Go over to a pattern that repeats within a unit, for as long as one does as well."""
        while len(fit.pattern) > 1:
            start, stop = fit.best_unit
            inner = None
            if stop - start < high - low:
                for other in self.fits(start, stop):
                    if inner is None or other.score > inner.score:
                        inner = other
            if inner is None:
                break
            shorter = self.refined(inner.pattern, inner.anchor, low, high)
            if len(shorter.pattern) >= len(fit.pattern) or not _does_as_well(shorter, fit):
                break
            fit = shorter
        return fit


def _does_as_well(shorter: Fit, longer: Fit) -> bool:
    """Whether a shorter pattern is the better account of the tokens that a longer one explains."""
    if not 0 < len(shorter.runs) <= len(longer.runs) or shorter.quality() < longer.quality() - _SLACK:
        return False
    lost = longer.held(longer.start, longer.stop) - shorter.held(longer.start, longer.stop)
    if 2 * lost <= longer.count:
        return True
    span = longer.stop - longer.start
    further = shorter.stop - shorter.start - span
    if further >= len(longer.pattern) and shorter.score > longer.score:
        return True
    # What the short pattern leaves out is part of a unit if it leads or ends the region, as the
    # A of ABBBBB does. If it only ever comes between, it is an interruption, however regular.
    if shorter.start > longer.start or shorter.stop < longer.stop or 4 * lost > span:
        return False
    return further > 0 or longer.count < 3 or not longer.is_exact()


def _choose(runs: list[Run], low: int, high: int, found: list[Run], left_over: list[tuple[int, int]]) -> None:
    """Add to `found` the best runs that do not overlap, and to `left_over` the stretches between."""
    runs.sort(key=_SCORE, reverse=True)
    taken = bytearray(high - low)
    spans = [(high, high)]
    for run in runs:
        start, stop = run[1][0][0], run[1][-1][1]
        if taken.find(1, start - low, stop - low) < 0:
            taken[start - low : stop - low] = b"\1" * (stop - start)
            spans.append((start, stop))
            found.append(run)
    spans.sort()
    for start, stop in spans:
        if start - low > 1:
            left_over.append((low, start))
        low = stop
