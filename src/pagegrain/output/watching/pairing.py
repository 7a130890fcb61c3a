"""Which row of a later table is which record of an earlier one, and what changed in it."""

import re
from collections import Counter, defaultdict, deque
from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, partial
from itertools import combinations
from typing import TypeAlias

from pagegrain.errors import InputError
from pagegrain.output.cells import Cell, as_text
from pagegrain.output.watching.sameness import (
    SOME_TIME,
    are_same,
    is_address,
    parameters_of,
    steady,
    without_parameters,
)
from pagegrain.values.headers import role_of

DISTINCT_IN_A_KEY = 0.9  # Of a table's records. Sites do list a few things twice.
COLUMNS_COMBINED = 8
PAIRS_SAMPLED = 500

Texts: TypeAlias = tuple[list[str], list[str]]  # a column's steady texts, in the old rows and in the new
Pairs: TypeAlias = list[tuple[int, int]]  # places among the old rows and among the new


@dataclass(frozen=True, slots=True)
class Pairing:
    """Rows are given by their places. A row that repeats an earlier one of its table is in none of these."""

    key: tuple[str, ...]  # none if no few columns tell the records apart
    kept: dict[int, tuple[int, list[str]]]  # for a new row: the old one, and the columns that changed
    new: list[int]
    gone: list[int]
    notes: list[str]


def pair_rows(
    columns: Sequence[str],
    old: Sequence[Mapping[str, Cell]],
    new: Sequence[Mapping[str, Cell]],
    key: Sequence[str],
    ignore: Sequence[str] = (),
) -> Pairing:
    """Pair the rows by `key`, or by the one that is found, and compare them in the columns that both have."""
    for name in key:
        if name not in columns:
            raise InputError(
                f"The key {name!r} is not a column of both tables. Those are: {', '.join(columns)}."
            )
    notes = []
    texts: dict[str, Texts] = {}
    for name in columns:
        if name in key or name not in (*ignore, "_source"):  # A record moves on from page to page.
            is_time = role_of(name) == "date" or name.lower() == "age"
            steadied = cache(partial(steady, is_time=is_time))  # Most texts are in both tables.
            before, after = ([steadied(as_text(row.get(name))) for row in rows] for rows in (old, new))
            texts[name] = before, after
    counters = [name for name in texts if name not in key and _counts_rows(name, texts[name])]
    if len(counters) == len(texts):
        counters = []
    for name in counters:
        if role_of(name) != "rank":
            notes.append(f"Did not compare {name!r}, which numbers the rows.")
            del texts[name]

    old_places, new_places = (
        _distinct_places(texts, side, len(rows)) for side, rows in enumerate((old, new))
    )
    for name, (before, after) in texts.items():
        texts[name] = [before[place] for place in old_places], [after[place] for place in new_places]
    if key:
        pairs = _pairs([texts[name] for name in key], texts)
        if not _tell_apart([texts[name] for name in key]):
            notes.append(f"Many rows have no {', '.join(key)} of their own, so some may be paired wrongly.")
    else:
        candidates = {name: texts[name] for name in texts if name not in counters}
        key, pairs = _best_key(candidates, texts)
        pairs += _pairs_without_key(key, pairs, candidates)
    for name in texts:
        if restless := _restless_parameters(texts[name], pairs):
            texts[name] = _stripped(texts[name], restless)
            notes.append(
                f"Ignored {', '.join(restless)} in the addresses of {name!r}: it differs in most rows."
            )

    kept = {
        new_places[j]: (old_places[i], [n for n, (a, b) in texts.items() if not are_same(a[i], b[j])])
        for i, j in pairs
    }
    found = {place for place, _ in kept.values()}
    added = [place for place in new_places if place not in kept]
    return Pairing(tuple(key), kept, added, [place for place in old_places if place not in found], notes)


def _counts_rows(name: str, texts: Texts) -> bool:
    """Whether a column only says where a row stands: 1, 2, 3. An id may do so by chance, and is spared."""
    numbers = [text.strip("#.)") for text in texts[1]]
    if (
        len(numbers) < 3
        or not all(re.fullmatch(r"\d{1,7}", n) for n in numbers)
        or re.search("(?i)id$", name)
    ):
        return False
    return int(numbers[0]) <= 1 and all(int(n) == place for place, n in enumerate(numbers, int(numbers[0])))


def _distinct_places(texts: Mapping[str, Texts], side: int, count: int) -> list[int]:
    firsts: dict[tuple[str, ...], int] = {}
    for place, row in enumerate(_rows(list(texts.values()), side) or [()] * count):
        firsts.setdefault(row, place)
    return list(firsts.values())


def _rows(columns: Sequence[Texts], side: int) -> list[tuple[str, ...]]:
    return list(zip(*(column[side] for column in columns), strict=True))


def _tell_apart(columns: Sequence[Texts]) -> bool:
    sides = (_rows(columns, side) for side in (0, 1))
    return all(len({key for key in keys if any(key)}) >= DISTINCT_IN_A_KEY * len(keys) for keys in sides)


def _pairs(key: Sequence[Texts], texts: Mapping[str, Texts]) -> Pairs:
    """Rows that are alike throughout are paired first, so that rows with one key do not cross over."""
    pairs: dict[int, int] = {}
    for columns in (list(texts.values()), key):
        taken = set(pairs.values())
        waiting: dict[Hashable, deque[int]] = defaultdict(deque)
        for place, row in enumerate(_rows(columns, 0)):
            if place not in taken and (columns is not key or any(row)):
                waiting[row].append(place)
        for place, row in enumerate(_rows(columns, 1)):
            if place not in pairs and waiting.get(row):
                pairs[place] = waiting[row].popleft()
    return [(old, new) for new, old in pairs.items()]


def _best_key(candidates: Mapping[str, Texts], texts: Mapping[str, Texts]) -> tuple[tuple[str, ...], Pairs]:
    """The most trusted column, or two, that tells the records apart and is not new with each visit."""
    trust = {name: _trust(name, column) for name, column in candidates.items()}
    names = sorted(candidates, key=lambda name: -trust[name])
    keys: list[tuple[tuple[str, ...], list[Texts]]] = []
    for name in (name for name in names if trust[name] > 0):
        keys.append(((name,), [texts[name]]))
        if parameters := {
            found for text in texts[name][1] if is_address(text) for found in parameters_of(text)
        }:
            keys.append(((name,), [_stripped(texts[name], sorted(parameters))]))
    keys = [(key, columns) for key, columns in keys if _tell_apart(columns)]
    # A price tells records apart only by chance, and is what changes.
    steadiest = [name for name in names if trust[name] >= 0][:COLUMNS_COMBINED]
    for size in (1, 2, 3):
        if not keys:
            groups = ((key, [texts[name] for name in key]) for key in combinations(steadiest, size))
            keys = [(key, columns) for key, columns in groups if _tell_apart(columns)]

    if not keys:  # Rows are the same record if only their amounts differ.
        return (), _pairs([texts[name] for name in names if trust[name] >= 0], texts)

    best: tuple[tuple[str, ...], Pairs] = (), []
    best_score = 0.0
    for number, (key, columns) in enumerate(keys):
        shared = len(set(_rows(columns, 0)) & set(_rows(columns, 1)))
        # To displace a more trusted key takes far more than a title that two records happen to share.
        is_telling = shared >= max(2, 0.3 * min(map(len, columns[0]))) and shared > 1.5 * best_score
        if number == 0 or is_telling:
            pairs = _pairs(columns, texts)
            score = len(pairs) * _agreement(pairs, list(texts.values()))
            if number == 0 or score > 1.5 * best_score:
                best, best_score = (key, pairs), score
    return best


def _pairs_without_key(key: Sequence[str], pairs: Pairs, candidates: Mapping[str, Texts]) -> Pairs:
    """A row lacks its key if that is on a detail page that failed. Then the next best key pairs it."""
    old, new = (_rows([candidates[name] for name in key], side) for side in (0, 1))
    others = {name: column for name, column in candidates.items() if name not in key}
    if not others or all(map(any, old + new)):
        return []
    olds, news = {i for i, _ in pairs}, {j for _, j in pairs}
    return [
        (i, j)
        for i, j in _best_key(others, others)[1]
        if i not in olds and j not in news and not (any(old[i]) and any(new[j]))
    ]


def _trust(name: str, texts: Texts) -> int:
    """How likely a column is to name its record for good: 0 for dates and years, and less for amounts."""
    role = role_of(name)
    sample = [text for text in (texts[1] or texts[0])[:PAIRS_SAMPLED] if text]

    def mostly(pattern: str) -> bool:
        return 2 * sum(bool(re.search(pattern, text)) for text in sample) > len(sample)

    if role == "code" and not name.lower().startswith(("number_", "no_")):
        return 6
    if role == "picture":
        return 1
    if role == "address" or 2 * sum(map(is_address, sample)) > len(sample):
        return 5
    if role == "title":
        return 4
    if role in ("price", "rank", "size") or mostly(SOME_TIME):
        return -1
    if role == "date" or mostly(r"^(?:19|20)\d\d\b|\b(?:19|20)\d\d$"):
        return 0
    if mostly(r"^\d{6,}$|^[A-Z]+[-/]?\d[\w/-]*$"):
        return 3
    return -1 if mostly(r"^\D{0,4}\d[\d., ]*\S*(?: \S+)?$") else 2


def _agreement(pairs: Pairs, columns: Sequence[Texts]) -> float:
    sample = pairs[:: len(pairs) // PAIRS_SAMPLED + 1]
    cells = [old[i] == new[j] for old, new in columns for i, j in sample if old[i] or new[j]]
    return sum(cells) / max(len(cells), 1)


def _restless_parameters(texts: Texts, pairs: Pairs) -> list[str]:
    """Parameters that differ in most records' addresses, and that the addresses can do without."""
    old, new = texts
    differing: Counter[str] = Counter()
    present: Counter[str] = Counter()
    for i, j in pairs[:PAIRS_SAMPLED]:
        if "?" in old[i] + new[j] and is_address(old[i]) and is_address(new[j]):
            before, after = parameters_of(old[i]), parameters_of(new[j])
            present.update(before.keys() | after.keys())
            differing.update({name for name, _ in before.items() ^ after.items()})
    names = sorted(name for name, count in differing.items() if count >= 3 and 2 * count > present[name])
    return (
        names if names and len(set(_stripped(texts, names)[1])) >= DISTINCT_IN_A_KEY * len(set(new)) else []
    )


def _stripped(texts: Texts, parameters: Sequence[str]) -> Texts:
    names = set(parameters)
    old, new = ([without_parameters(t, names) if is_address(t) else t for t in side] for side in texts)
    return old, new
