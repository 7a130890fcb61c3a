# cython: boundscheck=False, wraparound=False, initializedcheck=False
"""Aligning a sequence with a pattern that goes round and round, and voting on a better pattern.

A pattern is a list of positions in the sequence: each of its columns is a token that occurs there.
Scores are the paper's, but a gap may have any length, and one that only lengthens or shortens a run
of one token costs nothing to open: a longer inner list is not a fault.
"""

from pagegrain.repeats.scoring import Tokens, integers, reals

_NEVER = -1e300
_TIE = 1e-6

# How a cell was reached, as bits. With neither of the first two, it pairs a token with a column.
_LACKING = 1  # by passing over a column
_EXTRA = 2  # by passing over a token
_STILL_LACKING = 4  # the gap of columns that ends here began before the last one
_STILL_EXTRA = 8

_PATIENCE = 12  # tokens, beyond two laps, that may pass without progress
_VOTERS = 15  # laps
_SLOTS = 4  # ballots for each column: its own, and those of three extra tokens after it


class Aligner:
    """After `align`, `columns` gives each token from `start` to `stop` its column, or -1 for none."""

    def __init__(self, tokens: Tokens, longest: int) -> None:
        self.tokens = tokens
        self.period = self.start = self.stop = self.cut = 0
        self.allocate(longest)

    def allocate(self, longest: int) -> None:
        numbers = reals(10 * longest)
        self.previous = numbers[:longest]
        self.current = numbers[longest : 2 * longest]
        self.extra = numbers[2 * longest : 3 * longest]
        self.lacking = numbers[3 * longest : 4 * longest]
        # These hold the backward side's columns, then the forward side's.
        self.weights = numbers[4 * longest : 6 * longest]
        self.openings = numbers[6 * longest : 8 * longest]
        self.end_scores = numbers[8 * longest :]
        indexes = integers(4 * longest + self.tokens.size)
        self.pattern = indexes[: 2 * longest]
        self.end_rows = indexes[2 * longest : 4 * longest]
        self.columns = indexes[4 * longest :]

    def align(self, pattern: list[int], anchor: int, low: int, high: int) -> None:
        """Align outwards from `anchor`, where a lap begins, and choose the column that begins a unit."""
        self.period = period = len(pattern)
        for column in range(period):
            self.pattern[period + column] = self.pattern[period - 1 - column] = pattern[column]
        backward = self.extend(0, anchor - 1, -1, anchor - low)
        forward = self.extend(period, anchor, 1, high - anchor)
        best, best_rank, best_head, best_tail = _NEVER, 0, 0, 0
        for cut in range(period):
            head = self.best_end(0, (period - cut) % period)
            score = self.end_score
            tail = self.best_end(period, cut)
            score += self.end_score
            before, after = self.end_rows[head], self.end_rows[period + tail]
            lacks = (2 * period - cut - head) % period
            # A short first unit and a short last unit are two readings of the same tokens. The cut
            # goes where the region starts, unless only one token of a long first unit is absent.
            if lacks == 1 and tail == cut and period > 3 and before + after > 2 * period:
                lacks = -1
            rank = before * (period + 1) - lacks
            if score > best + _TIE or (score > best - _TIE and rank > best_rank):
                best, best_rank, best_head, best_tail = score, rank, head, tail
                self.cut, self.start, self.stop = cut, anchor - before, anchor + after
        self.trace(backward, anchor - 1, -1, anchor - self.start, best_head)
        self.trace(forward, anchor, 1, self.stop - anchor, best_tail)

    def extend(self, side: int, first: int, direction: int, limit: int) -> bytearray:
        """Align up to `limit` tokens in one direction, noting the best end before each column."""
        period = self.period
        absent = 0.0
        for column in range(period):
            self.extra[column] = self.end_scores[side + column] = _NEVER
            model = self.pattern[side + column]
            self.weights[side + column] = weight = self.tokens.weight(model)
            in_run = column > 0 and self.tokens.is_copy(model, self.pattern[side + column - 1])
            self.openings[side + column] = weight if in_run else 4 * weight
            self.previous[column] = -absent
            absent += weight if column else 4 * weight
        self.end_scores[side] = self.end_rows[side] = 0
        steps = bytearray(min(limit, 64) * period)
        toll, record, record_row = 0.0, 0.0, 0
        for row in range(limit):
            if len(steps) == row * period:
                steps.extend(bytes(min(row, limit - row) * period))
            position = first + direction * row
            in_run = row > 0 and self.tokens.is_copy(position, position - direction)
            best = self.advance(side, position, in_run, row, steps)
            # Chance alone keeps a score rising where there are few kinds of token, so progress
            # means gaining more than a third of what a perfect copy would.
            toll += self.tokens.weight(position)
            if best - toll > record + _TIE:
                record, record_row = best - toll, row
            elif row - record_row > 2 * period + _PATIENCE:
                break
        return steps

    def advance(self, side: int, position: int, in_run: bool, row: int, steps: bytearray) -> float:
        """Take in one token, and give the best score. A cell is named for the column that comes next."""
        period = self.period
        weight = self.tokens.weight(position)
        opening = weight if in_run else 4 * weight
        best = _NEVER
        before = period - 1
        for column in range(period):
            pair = self.tokens.pair(position, self.pattern[side + before])
            score = self.previous[before] + pair
            if pair > 0 and score > self.end_scores[side + column] - _TIE:
                self.end_scores[side + column] = score
                self.end_rows[side + column] = row + 1
            opened, continued = self.previous[column] - opening, self.extra[column] - weight
            self.extra[column] = max(opened, continued)
            step = _STILL_EXTRA if continued > opened else 0
            if self.extra[column] > score:
                score, step = self.extra[column], step | _EXTRA
            self.current[column] = score
            self.lacking[column] = _NEVER
            steps[row * period + column] = step
            best = max(best, score)
            before = column
        # A gap may run over the pattern's end, so go round until nothing improves.
        column = 0
        while True:
            opened = self.current[before] - self.openings[side + before]
            continued = self.lacking[before] - self.weights[side + before]
            score = max(opened, continued)
            if score <= self.lacking[column]:
                break
            self.lacking[column] = score
            step = steps[row * period + column] & ~_STILL_LACKING
            if continued > opened:
                step |= _STILL_LACKING
            if score > self.current[column]:
                self.current[column] = score
                step |= _LACKING
            steps[row * period + column] = step
            before, column = column, column + 1 if column + 1 < period else 0
        for column in range(period):
            self.previous[column] = self.current[column]
        return best

    def best_end(self, side: int, cut: int) -> int:
        """The column before which to stop if units end at `cut`. Its score is left in `end_score`."""
        # An absent column costs what a present one earns: an end unit pays if most of it is there.
        self.end_score = _NEVER
        best = column = cut
        absent = 0.0
        for _ in range(self.period):
            if self.end_scores[side + column] - absent > self.end_score + _TIE:
                self.end_score, best = self.end_scores[side + column] - absent, column
            column = (column if column else self.period) - 1
            absent += 3 * self.weights[side + column]
        return best

    def trace(self, steps: bytearray, first: int, direction: int, rows: int, column: int) -> None:
        """Walk back from an end to the anchor, giving each token its column."""
        period = self.period
        state = 0
        while rows:
            step = steps[(rows - 1) * period + column]
            before = (column if column else period) - 1
            position = first + direction * (rows - 1)
            if state == _LACKING:
                column, goes_on = before, step & _STILL_LACKING
            elif state == _EXTRA:
                self.columns[position] = -1
                rows, goes_on = rows - 1, step & _STILL_EXTRA
            else:
                self.columns[position] = before if direction > 0 else period - 1 - before
                rows, column, goes_on = rows - 1, before, 0
            if rows and not goes_on:
                step = steps[(rows - 1) * period + column]
                state = _LACKING if step & _LACKING else step & _EXTRA

    def lap_start(self, near: int) -> int:
        """A position aligned with the first column: the next from `near` on, or else the last before."""
        for position in range(near, self.stop):
            if self.columns[position] == 0:
                return position
        for position in range(near - 1, self.start - 1, -1):
            if self.columns[position] == 0:
                return position
        return near

    def consensus(self) -> list[int]:
        """The pattern that the first laps of the last alignment vote for."""
        period = self.period
        ballots: list[list[int]] = [[] for _ in range(_SLOTS * period)]
        first = last = -1
        passed = extras = 0
        for position in range(self.start, self.stop):
            column = self.columns[position]
            if column >= 0:
                if passed >= _VOTERS * period:
                    break
                if first < 0:
                    first = column
                passed += 1 if last < 0 else (column - last - 1 + period) % period + 1
                last, extras = column, 0
            else:
                extras += 1
            if last >= 0 and extras < _SLOTS:
                ballots[_SLOTS * last + extras].append(position)
        pattern = []
        for slot in range(_SLOTS * period):
            ballot = ballots[slot]
            is_extra = slot % _SLOTS > 0
            laps = (passed - is_extra - (slot // _SLOTS - first + period) % period + period - 1) // period
            # A tie goes to the change, since the caller keeps a new pattern only if it scores better.
            if ballot and 2 * len(ballot) + is_extra > laps:
                pattern.append(self.most_typical(ballot))
        return pattern

    def most_typical(self, positions: list[int]) -> int:
        """The token that is most like all the others."""
        best, best_total = 0, _NEVER
        for candidate in positions:
            total = 0.0
            for other in positions:
                total += self.tokens.likeness(candidate, other)
            if total > best_total + _TIE:
                best, best_total = candidate, total
        return best
