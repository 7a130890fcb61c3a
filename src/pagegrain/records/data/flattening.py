"""From nested objects to fields: each a path, and the plain values that the records have there."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import TypeAlias

from pagegrain.records.data.candidates import EACH, GROUP, JOINED, MAP_KEY, Entry, is_identifier, plain_key
from pagegrain.records.data.formats.json_text import Json
from pagegrain.records.data.texts import is_address

# A key leads into an object, and into each object of an array. A number chooses among a record's values.
# A pair chooses those objects that have that value under that key, as in `{"name": "rooms", "value": 3}`.
Step: TypeAlias = str | int | tuple[str, str]
Path: TypeAlias = tuple[Step, ...]
Found: TypeAlias = list[tuple[int, Json]]  # values, each after its record's number, in order

DEEPEST = 10
MOST_KEYS = 500  # of the objects at one path
MOST_VALUES = 2000  # for a record, on average; parts that are shared could multiply without end

_LABEL_KEYS = ("name", "key", "label", "code", "type", "title", "field", "attribute", "rel", "id")
_VALUE_KEYS = ("value", "values", "val", "text", "content", "amount", "url", "href", "src")
_LONGEST_SHARED = 20
_LONGEST_ARRAY = 200  # of objects; one that is longer is a list in its own right


@dataclass(eq=False, slots=True)
class DataField:
    path: Path
    found: Found = field(repr=False)  # texts, numbers and flags, none of them empty
    is_list: bool = False  # whether some record has several
    is_spare: bool = False  # whether other fields hold its values in a better form


def flatten(entries: Sequence[Entry], most_values: int = MOST_VALUES) -> list[DataField]:
    """The fields of some records, in the order of their keys, and then those of their groups."""
    own = [(row, entry.value) for row, entry in enumerate(entries)]
    fields = _leaves((MAP_KEY,), values_at(entries, (MAP_KEY,)))
    fields += _fields_of((), own, most_values * len(entries))
    if len({id(entry.group) for entry in entries}) > 1:
        fields += _leaves((GROUP, MAP_KEY), values_at(entries, (GROUP, MAP_KEY)))
        fields += _group_fields(entries)
    return fields


def values_at(entries: Sequence[Entry], path: Path) -> Found:
    """The plain values that some records have at a path."""
    holders: list[Entry | None] = list(entries)
    if path[:1] == (GROUP,):
        holders, path = [entry.group for entry in entries], path[1:]
    if path == (MAP_KEY,):
        return [(row, one.key) for row, one in enumerate(holders) if one and one.key]
    found = [(row, one.value) for row, one in enumerate(holders) if one]
    for step in path:
        found = _taken(found, step)
    return _plain(found)


def _taken(found: Found, step: Step) -> Found:
    if isinstance(step, int):
        return [(row, values[step]) for row, values in _by_record(found).items() if step < len(values)]
    if step == JOINED:
        return [(row, "".join(map(str, values))) for row, values in _by_record(_plain(found)).items()]
    objects = [(row, value) for row, value in found if type(value) is dict]
    if isinstance(step, tuple):
        return [(row, value) for row, value in objects if value.get(step[0]) == step[1]]
    if step == EACH:
        return _spread([(row, list(value.values())) for row, value in objects])
    return _spread([(row, _member(value, step)) for row, value in objects])


def _member(value: dict[str, Json], step: str) -> Json:
    if step in value:
        return value[step]
    if step.startswith("\\"):
        return value.get(step[1:])
    return next((value[key] for key in value if key.endswith(")") and plain_key(key) == step), None)


def _spread(found: Found) -> Found:
    """With the elements of arrays in the arrays' place."""
    for _ in range(3):
        if not any(type(value) is list for _, value in found):
            break
        spread: Found = []
        for row, value in found:
            if type(value) is not list:
                spread.append((row, value))
            elif len(value) <= _LONGEST_ARRAY or type(value[0]) not in (dict, list):
                spread += [(row, one) for one in value]
        found = spread
    return found


def _plain(found: Found) -> Found:
    return [
        pair
        for pair in found
        if (kind := type(pair[1])) is not dict and kind is not list and pair[1] is not None and pair[1] != ""
    ]


def _by_record(found: Found) -> dict[int, list[Json]]:
    values: dict[int, list[Json]] = defaultdict(list)
    for row, value in found:
        values[row].append(value)
    return values


def _has_several(found: Found) -> bool:
    return len({row for row, _ in found}) < len(found)


def _fields_of(start: Path, records: Found, budget: int) -> list[DataField]:
    # Level by level, so that what the budget cuts off is the deepest.
    ordered: list[tuple[tuple[int, ...], list[DataField]]] = []
    own = dict(records)
    waiting: list[tuple[tuple[int, ...], Path, Found, bool]] = [((), start, records, False)]
    for order, path, found, in_array in waiting:
        ordered.append((order, _leaves(path, found, in_array)))
        objects = [(row, one) for row, one in found if type(one) is dict and not (order and one is own[row])]
        if objects and len(order) < DEEPEST and (budget > 0 or not order):
            are_several = _has_several(objects)
            for number, (step, inner) in enumerate(_branches(objects, path[-1] if order else None).items()):
                budget -= len(inner)
                waiting.append(((*order, number), (*path, step), inner, are_several))
    return [one for _, fields in sorted(ordered, key=lambda pair: pair[0]) for one in fields]


def _branches(objects: Found, last: Step | None) -> dict[Step, Found]:
    branches: dict[Step, Found] = defaultdict(list)
    is_inner = last is not None
    if is_inner and (label := _label_key(objects)):
        for row, value in objects:
            if type(value.get(label)) is str:
                branches[label, value[label]].append((row, value))
        return branches
    by_key: dict[str, Found] = defaultdict(list)
    for row, value in objects:
        for key, member in value.items():
            by_key[key].append((row, member))
    is_open = len(by_key) * len(objects) > 4 * sum(map(len, by_key.values()))
    if is_inner and is_open and 2 * sum(map(is_identifier, by_key)) > len(by_key):
        return {EACH: _taken(objects, EACH)}
    # What many records share, such as their category, may hold long lists of its own.
    are_shared = 2 * len({id(value) for _, value in objects}) <= len(objects)
    commonest = set(sorted(by_key, key=lambda key: -len(by_key[key]))[:MOST_KEYS])
    for key, found in by_key.items():
        if key not in commonest or (isinstance(last, tuple) and key == last[0]):
            continue
        if not (are_shared and any(type(one) is list and len(one) > _LONGEST_SHARED for _, one in found)):
            step = plain_key(key)
            branches[step] = _taken(objects, step) if step in branches or step != key else _spread(found)
    return branches


def _label_key(objects: Found) -> str | None:
    """The key whose value names the others, in an array such as `[{"name": "rooms", "value": 3}, ...]`."""
    some = objects[:400]
    value_key = next((key for key in _VALUE_KEYS if 2 * sum(key in one for _, one in some) > len(some)), None)
    if not value_key or not _has_several(some):
        return None
    for key in _LABEL_KEYS:
        labelled = [(row, one[key], one.get(value_key)) for row, one in some if type(one.get(key)) is str]
        labels = {label for _, label, _ in labelled}
        if len(labelled) < 0.9 * len(some) or "" in labels or len(labels) < 2:
            continue
        if len({(row, label) for row, label, _ in labelled}) < 0.8 * len(labelled):
            continue
        if some[0][0] == some[-1][0]:
            return key if value_key.startswith("val") else None
        # Tags recur too, but each has one value wherever it stands.
        pairs = {(label, _identity(value)) for _, label, value in labelled}
        if len(labels) <= 0.5 * len(labelled) and len(pairs) >= 1.3 * len(labels):
            return key
    return None


def _identity(value: Json) -> object:
    first = value[0] if type(value) is list and value else value
    return id(first) if type(first) in (dict, list) else first


def _leaves(path: Path, found: Found, in_array: bool = False) -> list[DataField]:
    plain = _plain(found)
    if not plain:
        return []
    if not _has_several(plain):
        return [DataField(path, plain)]
    steps = _better_steps(found, plain, in_array)
    is_spare = bool(steps)
    if in_array and not steps and _is_often_alone(plain):
        steps = [0]  # One can sort and group by the first, such as a track's main artist.
    better = [DataField((*path, step), _plain(_taken(found, step))) for step in steps]
    return [*(one for one in better if one.found), DataField(path, plain, True, is_spare)]


def _is_often_alone(found: Found) -> bool:
    counts = Counter(row for row, _ in found)
    return 6 * sum(count == 1 for count in counts.values()) >= len(counts)


def _better_steps(found: Found, plain: Found, in_array: bool) -> Sequence[Step]:
    """Several values may be a picture in many sizes, the runs of one text, or fields known by position."""
    if 2 * sum(type(value) is str and is_address(value) for _, value in plain[:50]) > len(plain[:50]):
        return [0]
    if len(set(plain)) == len(dict(plain)):
        return [0]  # Each record says one thing several times.
    arrays = [values for values in _by_record(found).values() if len(values) > 1]
    runs = sum(
        any(type(one) is str and one != one.strip(" ") for one in values[1:-1] or values) for values in arrays
    )
    if 2 * runs > len(arrays):
        return [JOINED]
    records = len({row for row, _ in found})
    width, count = Counter(map(len, arrays)).most_common(1)[0]
    if (
        width > 6
        or count < max(0.9 * records, 2)
        or (in_array and all(str(one).isdigit() for _, one in plain))
    ):
        return []
    columns = zip(*(values for values in arrays[:50] if len(values) == width), strict=True)
    if any(
        all(type(one) in (str, int, float) and any(map(str.isdigit, str(one))) for one in column)
        for column in columns
    ):
        return range(max(map(len, arrays))) if max(map(len, arrays)) <= 8 else []
    return []


def _group_fields(entries: Sequence[Entry]) -> list[DataField]:
    """What the groups say of themselves, such as a channel's name above its programmes."""
    groups = {id(entry.group): entry.group.value for entry in entries if entry.group}
    if any(type(value) is not dict for value in groups.values()):
        return []
    outlines = [(row, _outline(value, 2)) for row, value in enumerate(groups.values())]
    paths = [one.path for one in _fields_of((GROUP,), outlines, 100 * len(outlines))]
    return [
        DataField(path, found) for path in paths[:40] if not _has_several(found := values_at(entries, path))
    ]


def _outline(value: dict[str, Json], levels: int) -> dict[str, Json]:
    return {
        key: _outline(member, levels - 1) if type(member) is dict else member
        for key, member in value.items()
        if type(member) is not list and (levels > 1 or type(member) is not dict)
    }
