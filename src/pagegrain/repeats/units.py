# cython: boundscheck=False, wraparound=False, initializedcheck=False
"""From an alignment with a pattern to units, and from units to runs of them."""

from pagegrain.repeats.aligning import Aligner
from pagegrain.repeats.paths import REACH
from pagegrain.repeats.scoring import Tokens

_TIE = 1e-6

Run = tuple[float, list[tuple[int, int]]]  # a score and its units


class Unit:
    """One lap of an alignment."""

    start: int
    stop: int
    score: float
    share: float  # how much of the pattern it holds, or of itself if it is the longer


class Fit:
    """How well one pattern explains a stretch of the sequence. It has no runs if it explains nothing."""

    def __init__(self, aligner: Aligner, pattern: list[int], anchor: int, low: int, high: int) -> None:
        """Fit a pattern outwards from `anchor`, within `low` and `high`."""
        self.pattern = pattern
        self.runs: list[Run] = []
        self.anchor = anchor  # where a lap of the pattern begins
        self.start = self.stop = self.count = 0
        self.weight = 0.0  # of the pattern
        self.score = 0.0
        self.gained = self.possible = 0.0  # by the units alone, the first copy aside
        self.best_unit = (0, 0)
        _cut(aligner, self, low, high)

    def quality(self) -> float:
        """The units' score for each token, where exact copies have 1."""
        return self.gained / self.possible

    def is_exact(self) -> bool:
        return self.score > self.possible - _TIE

    def held(self, low: int, high: int) -> int:
        """How many tokens of a slice lie in units."""
        count = 0
        for _, units in self.runs:
            for start, stop in units:
                count += max(0, min(stop, high) - max(start, low))
        return count


def _cut(aligner: Aligner, fit: Fit, low: int, high: int) -> None:
    """Fill a fit with the runs of units of its pattern."""
    aligner.align(fit.pattern, fit.anchor, low, high)
    fit.anchor = aligner.lap_start(fit.anchor)
    tokens = aligner.tokens
    for position in fit.pattern:
        fit.weight += tokens.weight(position)
    widest_gap = max(REACH, aligner.period // 2)
    run: list[Unit] = []
    last = None
    position = aligner.start
    while position < aligner.stop:
        if aligner.columns[position] < 0:
            position += 1
            continue
        unit = _read_unit(aligner, position, fit.weight)
        position = unit.stop
        if unit.share < 0.5 - _TIE or (last is not None and _trails(aligner, last, unit)):
            continue
        if last is not None:
            _lengthen(aligner, last, unit.start)
            if unit.start - last.stop > widest_gap:
                _add_run(tokens, fit, run)
                run = []
        run.append(unit)
        last = unit
    if last is not None:
        _lengthen(aligner, last, min(high, last.stop + REACH))
        _add_run(tokens, fit, run)


def _read_unit(aligner: Aligner, start: int, pattern_weight: float) -> Unit:
    """The lap that begins at a paired token. Extra tokens after its last pair are left out."""
    tokens, period = aligner.tokens, aligner.period
    score = held = 0.0
    stop, passed = start, 0
    for position in range(start, aligner.stop):
        column = aligner.columns[position]
        if column < 0:
            continue
        place = column - aligner.cut if column >= aligner.cut else column - aligner.cut + period
        if place < passed:
            break
        if position > stop:
            in_run = tokens.is_copy(stop - 1, stop) or tokens.is_copy(position - 1, position)
            score -= tokens.mass(stop, position) if in_run else tokens.gap(stop, position)
        model = aligner.pattern[period + column]
        score += tokens.pair(position, model) - _absence(aligner, passed, place)
        held += tokens.likeness(position, model) * tokens.weight(position)
        stop, passed = position + 1, place + 1
    unit = Unit.__new__(Unit)
    unit.start, unit.stop = start, stop
    unit.score = score - _absence(aligner, passed, period)
    unit.share = held / max(pattern_weight, tokens.mass(start, stop))
    return unit


def _absence(aligner: Aligner, first: int, stop: int) -> float:
    """The cost of a gap over some columns, counted from the one that begins a unit."""
    period = aligner.period
    cost = opening = 0.0
    for place in range(first, stop):
        column = period + (aligner.cut + place) % period
        cost += aligner.weights[column]
        extra = aligner.openings[column] - aligner.weights[column]
        opening = extra if place == first else min(opening, extra)
    return cost + opening


def _trails(aligner: Aligner, previous: Unit, unit: Unit) -> bool:
    """Whether a lap only carries on the last token of the unit before, as the second B of ABB does."""
    tokens = aligner.tokens
    if aligner.period == 1 or tokens.is_copy(unit.start, aligner.pattern[aligner.period + aligner.cut]):
        return False
    for position in range(unit.start, unit.stop):  # noqa: SIM110 (a compiled function holds no generator)
        if not tokens.is_copy(position, previous.stop - 1):
            return False
    return True


def _lengthen(aligner: Aligner, unit: Unit, limit: int) -> None:
    """Give a unit the further copies of its last token that follow it."""
    if aligner.period > 1:
        last = unit.stop - 1
        while unit.stop < limit and aligner.tokens.is_copy(unit.stop, last):
            unit.stop += 1


def _add_run(tokens: Tokens, fit: Fit, units: list[Unit]) -> None:
    """Add neighbouring units to a fit, if they are alike enough to be a repeat."""
    # Half a unit is believed between two others, but not at an end.
    first, stop = 0, len(units)
    while first < stop:
        head, tail = units[first], units[stop - 1]
        if head.share < 0.5 + _TIE:
            first += 1
        elif tail.share < 0.5 + _TIE:
            stop -= 1
        else:
            break
    if stop - first < 2:
        return
    gained, mass = -3 * fit.weight, 0.0
    best = head
    bounds = []
    for place in range(first, stop):
        unit = units[place]
        gained += unit.score
        mass += tokens.mass(unit.start, unit.stop)
        bounds.append((unit.start, unit.stop))
        if unit.score > best.score:
            best = unit
    whole = tokens.mass(head.start, tail.stop)
    score = gained - (whole - mass)  # A token between units counts as a mismatch.
    if score < whole - fit.weight + _TIE or mass <= fit.weight:
        return
    if not fit.runs:
        fit.start, fit.best_unit = head.start, (best.start, best.stop)
    fit.runs.append((score, bounds))
    fit.stop = tail.stop
    fit.count += stop - first
    fit.score += score
    fit.gained += gained
    fit.possible += 3 * (mass - fit.weight)
