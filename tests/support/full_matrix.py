"""The paper's first two steps, written plainly with a whole matrix: the oracle for the kernel.

Scores are in thirds, and positions count from 0.
"""

REACH = 3


def full_matrix(sequence, band=None, weight=lambda token: 1, likeness=lambda a, b: a == b):
    """The positive cells, and each tree's best path as (score, first row, column, last row, column)."""
    size = len(sequence)
    band = band or size
    weights = [weight(token) for token in sequence]

    def pair(row, column):
        return (4 * likeness(sequence[row], sequence[column]) - 1) * (weights[row] + weights[column]) / 2

    def gap(last, length):
        return 3 * weights[last] + sum(weights[last + 1 - length : last + 1])

    def in_band(row, column):
        return 0 <= row < column < size and column - row <= band

    scores, roots = {}, {}
    for row in range(size):
        for column in range(row + 1, size):
            window = [(row - up, column - left) for up in range(REACH) for left in range(REACH)]
            if not in_band(row, column) or not any(in_band(*cell) and pair(*cell) > 0 for cell in window):
                continue
            lengths = range(1, REACH + 1)
            ways = [((row - 1, column - 1), pair(row, column))]
            ways += [((row - length, column), -gap(row, length)) for length in lengths]
            ways += [((row, column - length), -gap(column, length)) for length in lengths]
            source, gain = max(ways, key=lambda way: scores.get(way[0], 0) + way[1])
            if (score := scores.get(source, 0) + gain) > 0:
                scores[row, column] = score
                roots[row, column] = roots.get(source, (row, column))
    ends = {}
    for cell, root in roots.items():
        if root not in ends or scores[cell] > scores[ends[root]]:
            ends[root] = cell
    return scores, sorted((scores[end], *root, *end) for root, end in ends.items())
