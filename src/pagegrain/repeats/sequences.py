"""Every region of any sequence, nested ones too."""

from collections.abc import Callable, Iterable, Mapping
from functools import lru_cache
from itertools import chain, pairwise
from math import inf
from numbers import Real

from pagegrain.errors import InputError
from pagegrain.repeats.columns import Token
from pagegrain.repeats.engine import find_regions
from pagegrain.repeats.region import Region
from pagegrain.repeats.scoring import Likeness

MAX_UNIT = 256
MAX_CELLS = 2**31  # tokens times max_unit: each cell takes a byte

_PAIRS_REMEMBERED = 2**18


def find_repeats(
    sequence: Iterable[Token],
    *,
    max_unit: int = MAX_UNIT,
    weights: Mapping[Token, float] | Callable[[Token], float] | None = None,
    similarity: Callable[[Token, Token], float] | None = None,
    nested: bool = True,
) -> list[Region]:
    """The stretches of a sequence in which a pattern of up to `max_unit` tokens repeats, exactly or nearly.

    Outer regions come first, best first; then those inside them, unless `nested` is false.
    `weights` says how much a token counts (1 by default). `similarity` says how alike two unequal
    tokens are, from 0 to 1; above a half, one passes for the other.
    """
    codes, kinds = _coded(sequence)
    if not isinstance(max_unit, int) or max_unit < 1:
        raise InputError(f"max_unit is {max_unit!r}. Give a whole number from 1 up.")
    max_unit = min(max_unit, len(codes))
    if len(codes) * max_unit > MAX_CELLS:
        raise InputError(
            f"A search of {len(codes):,} tokens for units of up to {max_unit:,} needs too much memory. "
            f"Allow units of at most {MAX_CELLS // len(codes):,} tokens, or split the sequence."
        )
    masses = _weighed(kinds, weights)
    heaviest = max(masses, default=1.0)
    masses = [mass / heaviest for mass in masses]
    likeness = None if similarity is None else _measure(kinds, similarity)

    found: list[Region] = []
    stretches, depth = [(0, len(codes))], 0
    while stretches:
        level = [
            Region(
                [(low + start, low + stop) for start, stop in region.units], region.score * heaviest, depth
            )
            for low, high in stretches
            for region in find_regions(codes[low:high], len(kinds), likeness, masses, max_unit)
        ]
        found += sorted(level, key=lambda region: (-round(region.score / heaviest, 6), region.span))
        # Inside a region lie its units, and whatever stands between two of them.
        parts = (part for region in level for part in pairwise(chain.from_iterable(region.units)))
        stretches, depth = [(low, high) for low, high in parts if nested and high - low > 1], depth + 1
    return found


def _coded(sequence: Iterable[Token]) -> tuple[list[int], list[Token]]:
    """The sequence as numbers, and the token that each number stands for."""
    if not isinstance(sequence, Iterable):
        raise InputError(
            f"Cannot search a {type(sequence).__name__}. Give a text, a list or another sequence."
        )
    numbers: dict[Token, int] = {}
    tokens = list(sequence)
    try:
        return [numbers.setdefault(token, len(numbers)) for token in tokens], list(numbers)
    except TypeError as error:
        raise InputError(f"Tokens must be hashable ({error}). Turn lists and dicts into tuples.") from None


def _weighed(
    kinds: list[Token], weights: Mapping[Token, float] | Callable[[Token], float] | None
) -> list[float]:
    if weights is None:
        return [1.0] * len(kinds)
    masses = [weights.get(kind, 1) if isinstance(weights, Mapping) else weights(kind) for kind in kinds]
    for kind, mass in zip(kinds, masses, strict=True):
        if not (_is_number(mass) and 0 < mass < inf):
            raise InputError(f"The weight of {kind!r} is {mass!r}. Give a number above 0.")
    return list(map(float, masses))


def _measure(kinds: list[Token], similarity: Callable[[Token, Token], float]) -> Likeness:
    # A table of all pairs would grow with the square of the sequence, so pairs are asked for as they meet.
    @lru_cache(_PAIRS_REMEMBERED)
    def likeness(first: int, second: int) -> float:
        value = similarity(kinds[first], kinds[second])
        if not (_is_number(value) and 0 <= value <= 1):
            raise InputError(
                f"The similarity of {kinds[first]!r} and {kinds[second]!r} is {value!r}. "
                "Give a number from 0 to 1."
            )
        return float(value)

    return likeness


def _is_number(value: object) -> bool:
    return isinstance(value, float | int | Real)
