# cython: boundscheck=False, wraparound=False, initializedcheck=False
"""Smith-Waterman of a sequence against itself, in a band beside the diagonal.

A cell is a row and an offset: it pairs the token at `row` with the one at `row + offset`. Only the
last four rows of scores are kept. Each cell carries the tree of paths that it belongs to, and
leaves behind one byte, the step that led to it.
"""

from pagegrain.repeats.scoring import Tokens, integers, reals

# The paper's r: the longest gap, and the side of the window in which a path must meet a match.
REACH = 3
_REACH = REACH  # the same as a C integer, which other modules cannot import

# A step from 1 to REACH comes down from so many rows above; a greater one comes along the row.
_ROOT = 0
_DIAGONAL = 7

# The best path of a tree: its score, then the row and column of its first and of its last cell.
Path = tuple[float, int, int, int, int]


class Matrix:
    """The best paths of one slice of a sequence, at offsets of up to `band`."""

    def __init__(self, tokens: Tokens, start: int, stop: int, band: int, complete: bool = False) -> None:
        """With `complete`, keep every score, and also the paths that cannot be part of a repeat."""
        self.tokens = tokens
        self.start = start
        self.stop = stop
        self.band = max(1, min(band, stop - start - 1))
        self.complete = complete
        self.paths: list[Path] = []
        self.cells: dict[tuple[int, int], float] = {}
        self.allocate()
        self.fill_rows()

    def fill_rows(self) -> None:
        for row in range(self.start, self.stop - 1):
            if self.spare < self.band:
                self.retire(False)
            self.fill(row)
        self.retire(True)

    def allocate(self) -> None:
        # A margin of zeros on both sides of a row saves the inner loop from testing its edges.
        self.width = self.band + 2 * _REACH + 1
        rows = 4 * self.width
        self.capacity = trees = 6 * self.band
        numbers = reals(rows + trees + self.width)
        self.scores = numbers[:rows]
        self.peaks = numbers[rows : rows + trees]
        self.pairs = numbers[rows + trees :]
        indexes = integers(rows + 6 * trees + self.stop - self.start + 1)
        self.trees = indexes[:rows]
        self.corners = indexes[rows : rows + 4 * trees]  # four a tree, as in Path
        self.unused = indexes[rows + 4 * trees : rows + 5 * trees]
        self.alive = indexes[rows + 5 * trees : rows + 6 * trees]
        self.open_until = indexes[rows + 6 * trees :]  # by column: the first row too far from a match
        self.steps = bytearray((self.stop - self.start) * self.band)
        self.spare = 0

    def line(self, row: int) -> int:
        """Where offset 0 of a row lies among the rolling rows."""
        return (row & 3) * self.width + _REACH

    def fill(self, row: int) -> None:
        """Work out one row of cells."""
        tokens = self.tokens
        here, above = self.line(row), self.line(row - 1)
        last = min(self.band, self.stop - 1 - row)
        tallest = min(_REACH, row - self.start)
        first_step = (row - self.start) * self.band - 1
        for offset in range(1, last + 1):
            self.pairs[offset] = tokens.pair(row, row + offset)
        for offset in range(1, last + 1):
            column = row + offset
            pair = self.pairs[offset]
            place = column - self.start
            if pair > 0:
                self.open_until[place] = row + _REACH
            open_until = max(self.open_until[place], self.open_until[place - 1])
            if place > 1:
                open_until = max(open_until, self.open_until[place - 2])
            if open_until <= row:
                self.scores[here + offset] = 0
                continue
            source, step = above + offset, _DIAGONAL
            best = self.scores[source] + pair
            for length in range(1, tallest + 1):
                other = self.line(row - length) + offset + length
                if self.scores[other] > best and self.scores[other] > 0:
                    score = self.scores[other] - tokens.gap(row + 1 - length, row + 1)
                    if score > best:
                        best, source, step = score, other, length
            for length in range(1, _REACH + 1):
                other = here + offset - length
                if self.scores[other] > best and self.scores[other] > 0:
                    score = self.scores[other] - tokens.gap(column + 1 - length, column + 1)
                    if score > best:
                        best, source, step = score, other, _REACH + length
            if best <= 0:
                self.scores[here + offset] = 0
                continue
            if self.scores[source] > 0:
                tree = self.trees[source]
            else:
                tree, step = self.plant(row, column), _ROOT
            self.scores[here + offset] = best
            self.trees[here + offset] = tree
            self.steps[first_step + offset] = step
            if best > self.peaks[tree]:
                self.peaks[tree] = best
                self.corners[4 * tree + 2] = row
                self.corners[4 * tree + 3] = column
            if self.complete:
                self.cells[row, column] = best

    def plant(self, row: int, column: int) -> int:
        """Begin a tree of paths at a cell."""
        self.spare -= 1
        tree = self.unused[self.spare]
        self.corners[4 * tree] = row
        self.corners[4 * tree + 1] = column
        return tree

    def retire(self, finished: bool) -> None:
        """Note the best path of each tree that has stopped growing, and free its place."""
        if not finished:
            for cell in range(4 * self.width):
                if self.scores[cell] > 0:
                    self.alive[self.trees[cell]] = 1
        self.spare = 0
        for tree in range(self.capacity):
            if self.alive[tree]:
                self.alive[tree] = 0
                continue
            score = self.peaks[tree]
            if score > 0:
                row, column = self.corners[4 * tree], self.corners[4 * tree + 1]
                last_row, last_column = self.corners[4 * tree + 2], self.corners[4 * tree + 3]
                sides_touch = column - last_row - 1 <= _REACH
                if self.complete or (sides_touch and score > self.tokens.mass(row, column)):
                    self.paths.append((score, row, column, last_row, last_column))
            self.peaks[tree] = 0
            self.unused[self.spare] = tree
            self.spare += 1

    def follow(self, path: Path, claimed: bytearray) -> list[tuple[int, int]]:
        """The slices that a path maps well onto what comes right after them, from left to right.

        `claimed` has a byte for each token of the matrix; a slice with an end on one is left out.
        """
        first, row, column = path[1], path[3], path[4]
        rows = row + 1 - first
        partners = integers(rows)
        ahead = reals(rows + 1)  # what the path gains from each row on
        gained = 0.0
        while True:
            step = self.steps[(row - self.start) * self.band + column - row - 1]
            if step == _ROOT or step == _DIAGONAL:  # noqa: SIM109 (compiles to no tuple)
                pair = self.tokens.pair(row, column)
                gained += pair
                ahead[row - first] = gained
                if pair > 0:
                    partners[row - first] = column
                if step == _ROOT:
                    break
                row, column = row - 1, column - 1
            elif step <= _REACH:
                gained -= self.tokens.gap(row + 1 - step, row + 1)
                for _ in range(step):
                    ahead[row - first] = gained
                    row -= 1
            else:
                gained -= self.tokens.gap(column + 1 - (step - _REACH), column + 1)
                column -= step - _REACH
        slices = []
        for row in range(first, first + rows):
            column = partners[row - first]
            if column and not claimed[row - self.start] and not claimed[column - self.start]:
                gained = ahead[row - first] - ahead[min(column - first, rows)]
                if gained > self.tokens.mass(row, column):
                    slices.append((row, column))
        return slices
