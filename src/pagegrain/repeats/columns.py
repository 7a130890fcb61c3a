"""Setting the units of a region under one another, for people to read."""

from collections import Counter
from collections.abc import Hashable, Sequence
from typing import TypeVar

Token = TypeVar("Token", bound=Hashable)

_MATCH, _MISMATCH, _GAP = 3, -1, -1


def in_columns(units: Sequence[Sequence[Token]]) -> list[list[Token | None]]:
    """A row for each unit, all of one length, with None in the gaps."""
    shapes = Counter(map(tuple, units))
    columns: list[dict[int, Token]] = []  # each by the number of the shape that has the token
    numbers = {shape: number for number, (shape, _) in enumerate(shapes.most_common())}
    for shape, number in numbers.items():
        columns = _joined(columns, shape, number)
    return [[column.get(number) for column in columns] for number in (numbers[tuple(u)] for u in units)]


def _joined(columns: list[dict[int, Token]], unit: Sequence[Token], number: int) -> list[dict[int, Token]]:
    """The columns with one more unit in them, by Needleman-Wunsch."""
    held = [set(column.values()) for column in columns]
    width, length = len(columns), len(unit)
    # best[place][index] is the score of all that follows, so that the walk goes forwards and gaps come late.
    best = [
        [_GAP * (width - place + length - index) for index in range(length + 1)] for place in range(width + 1)
    ]

    def paired(place: int, index: int) -> int:
        return best[place + 1][index + 1] + (_MATCH if unit[index] in held[place] else _MISMATCH)

    for place in reversed(range(width)):
        for index in reversed(range(length)):
            skipped = max(best[place + 1][index], best[place][index + 1]) + _GAP
            best[place][index] = max(paired(place, index), skipped)
    joined = []
    place = index = 0
    while place < width and index < length:
        if best[place][index] == paired(place, index):
            columns[place][number] = unit[index]
            joined.append(columns[place])
            place, index = place + 1, index + 1
        elif best[place][index] == best[place + 1][index] + _GAP:
            joined.append(columns[place])
            place += 1
        else:
            joined.append({number: unit[index]})
            index += 1
    return [*joined, *columns[place:], *({number: token} for token in unit[index:])]
