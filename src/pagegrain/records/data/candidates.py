"""Every list of like objects in a document: arrays, maps, tables, and lists that are split across groups."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import islice
from typing import NamedTuple, TypeAlias

from pagegrain.records.data.documents import DataDocument
from pagegrain.records.data.formats.json_text import Json, json_or_none

EACH = "*"  # in a path: every element of an array, or every value of a map
GROUP = ".."  # leads to the element of the outer list that a record lies in
MAP_KEY = "@key"  # a record's own key in a map
JOINED = "+"  # makes one text of a record's values
LONGEST_PATH = 60

Shape: TypeAlias = frozenset[str]  # an object's keys, and those of the objects just inside it

_MOST_KINDS = 12
_FEWEST_PLAIN = 5  # values, in a list that has no objects
_NAMES_A_HEADER = re.compile("col|field|head|key|name|label", re.IGNORECASE).search
_IDENTIFIER = re.compile(r"\d\d|\A\d|:.*\d|\A[A-Z]\w+:.|\A/").search


class Entry(NamedTuple):
    """An element of an array, or a value of a map."""

    value: Json
    key: str | None = None  # in a map
    group: "Entry | None" = None  # the element of an outer list that it lies in


@dataclass(eq=False, slots=True)
class DataCandidate:
    """The objects of one kind at one path."""

    document: DataDocument
    path: tuple[str, ...]
    entries: list[Entry] = field(repr=False)
    shape: Shape = field(repr=False)
    others: int  # objects of other kinds among them
    holders: Sequence[dict[str, Json]] = field(default=(), repr=False)  # the two nearest objects around it

    @property
    def where(self) -> str:
        """The path, as jq writes it."""
        return "".join("[]" if step == EACH else f".{step}" for step in self.path).removeprefix(".")


def data_candidates(document: DataDocument) -> list[DataCandidate]:
    """Outermost first. Lists at one path, such as each day's events, are taken together."""
    found = _candidates(document, False)
    return found if found or document.origin != "json" else _candidates(document, True)


def _candidates(document: DataDocument, takes_plain: bool) -> list[DataCandidate]:
    """`takes_plain` makes a record of each text or number in a list of them."""
    found = []
    objects_at: dict[tuple[str, ...], dict[str, Json]] = {}  # the first at each path
    seen: set[int] = set()
    made: list[Json] = []  # kept alive, since `seen` holds their addresses
    places: list[tuple[tuple[str, ...], list[tuple[Json, Entry | None]]]] = [((), [(document.value, None)])]
    for path, values in places:
        entries: list[Entry] = []
        inner: dict[str, list[tuple[Json, Entry | None]]] = defaultdict(list)
        for value, group in values:
            if id(value) in seen:
                continue
            seen.add(id(value))
            if takes_plain and (plain := _plain_entries(value, group)):
                entries += plain
            elif type(value) is list:
                entries += [Entry(one, None, group) for one in _table(value, None, made) or value]
            elif _is_map(value):
                entries += [Entry(one, key, group) for key, one in value.items()]
            elif rows := _transposed(value, made):
                entries += [Entry(one, None, group) for one in rows]
            else:
                objects_at.setdefault(path, value)
                for key, member in value.items():
                    if type(member) is str and len(member) > 100 and member.startswith(('[{"', '{"')):
                        made.append(member := json_or_none(member))
                    if type(member) is list and member:
                        member = _table(member, value, made) or member
                    elif type(member) is not dict:
                        continue
                    inner[plain_key(key)].append((member, group))
        if entries:
            inner[EACH] += [(one.value, one) for one in entries if type(one.value) in (dict, list)]
            objects = [one for one in entries if type(one.value) is dict and one.value]
            holders = [objects_at[path[:-up]] for up in (1, 2) if path[:-up] in objects_at]
            for shape, members in _kinds(objects):
                others = len(objects) - len(members)
                found.append(DataCandidate(document, (*path, EACH), members, shape, others, holders))
        if len(path) < LONGEST_PATH:
            places += [((*path, key), members) for key, members in inner.items()]
    return found


def plain_key(key: str) -> str:
    """A key as a step of a path: without the arguments that GraphQL caches add, which differ by page."""
    if key in (EACH, GROUP, MAP_KEY, JOINED):
        return f"\\{key}"
    return key.partition("(")[0] if key.endswith(")") and '":' in key else key


def is_identifier(key: str) -> bool:
    return bool(_IDENTIFIER(plain_key(key)))


def shape_of(value: dict[str, Json]) -> Shape:
    keys = list(value)
    if isinstance(name := value.get("__typename") or value.get("@type"), str) and len(keys) < 8:
        keys.append(f"={name}")
    if len(keys) < 5:  # It may only wrap the record, as an edge does its node.
        for key, member in value.items():
            if type(member) is dict and not _is_map(member):
                keys += [f"{key}.{inner}" for inner in islice(member, 30)]
    return frozenset(keys)


def likeness(one: Shape, other: Shape) -> float:
    """From 0 to 1. Keys that only one side has count for less, since many are optional."""
    shared = len(one & other)
    return shared / (len(one) * len(other)) ** 0.5 if shared else 0.0


def _kinds(objects: list[Entry]) -> list[tuple[Shape, list[Entry]]]:
    shapes = [shape_of(one.value) for one in objects]
    kind_of: dict[Shape, Shape] = {}
    kinds: dict[Shape, list[Entry]] = {}
    for shape, _ in Counter(shapes).most_common():
        nearest = max(kinds, key=lambda kind: likeness(kind, shape), default=None)
        if nearest is not None and likeness(nearest, shape) > 0.5:
            kind_of[shape] = nearest
        elif len(kinds) < _MOST_KINDS:
            kind_of[shape], kinds[shape] = shape, []
    for entry, shape in zip(objects, shapes, strict=True):
        if shape in kind_of:
            kinds[kind_of[shape]].append(entry)
    return list(kinds.items())


def _is_map(value: dict[str, Json]) -> bool:
    """Whether an object's keys are data, such as ids, dates or countries, and not the names of fields."""
    if len(value) < 2:
        return False
    some = list(islice(value.items(), 20))
    held = [member for _, member in some if type(member) is dict or type(member) is list]
    if len(held) < 0.8 * len(some):
        return False
    if sum(is_identifier(key) for key, _ in some) > 0.6 * len(some):
        return True
    firsts = [member[0] if type(member) is list and member else member for member in held]
    shapes = Counter(frozenset(islice(first, 30)) for first in firsts if type(first) is dict and first)
    return len(held) >= 4 and max(shapes.values(), default=0) >= 0.8 * len(held)


def _plain_entries(value: list[Json] | dict[str, Json], group: Entry | None) -> list[Entry]:
    """Those of an array of texts or numbers, or of a map of them by year, currency or the like."""
    members = list(value.values()) if isinstance(value, dict) else value
    if len(members) < _FEWEST_PLAIN or any(type(one) in (dict, list) for one in members):
        return []
    if isinstance(value, list):
        return [Entry({"value": one}, None, group) for one in members]
    are_codes = all(is_identifier(key) or (key.isupper() and len(key) <= 5) for key in value)
    if not are_codes and (len(value) < 100 or len(set(map(type, members))) > 2):
        return []
    return [Entry({"value": one}, key, group) for key, one in value.items()]


def _table(rows: list[Json], holder: dict[str, Json] | None, made: list[Json]) -> list[Json] | None:
    """An array of arrays as objects, named by a header beside it or in its first row, else by position."""
    if len(rows) > 2 and type(rows[0]) is dict and type(rows[1]) is list:
        holder, rows = rows[0], rows[1:]
    if not rows or any(type(row) is not list for row in rows):
        return None
    width = max(map(len, rows))
    if width < 2 or 2 * sum(map(len, rows)) < width * len(rows):
        return None
    if 2 * sum(type(cell) is dict or type(cell) is list for cell in max(rows, key=len)) > width:
        return None  # groups, not rows
    names = _header_beside(holder or {}, width)
    if not names and len(rows) > 1 and _is_header(rows[0], rows[1:21]):
        names, rows = rows[0], rows[1:]
    counts = Counter(names)
    names = [f"{name}_{number}" if counts[name] > 1 else name for number, name in enumerate(names, 1)]
    names = names + [f"column_{number + 1}" for number in range(len(names), width)]
    made.append([dict(zip(names, row, strict=False)) for row in rows])
    return made[-1]  # type: ignore[no-any-return]


def _header_beside(holder: dict[str, Json], width: int, levels: int = 2) -> list[str]:
    """It may lie so many `levels` down, in a description of the table."""
    for key, header in holder.items():
        if type(header) is list and 0.9 * width <= len(header) <= width and _NAMES_A_HEADER(key):
            names = [
                next((one[key] for key in ("name", "title", "label", "id") if key in one), None)
                if type(one) is dict
                else one
                for one in header
            ]
            if all(type(name) is str for name in names):
                return list(map(str, names))
    inner = (one for one in islice(holder.values(), 20 * bool(levels)) if type(one) is dict)
    return next(filter(None, (_header_beside(one, width, levels - 1) for one in inner)), [])


def _is_header(first: list[Json], rows: list[list[Json]]) -> bool:
    """Whether a first row is words, above a column that is numbers all the way down."""
    if not all(type(cell) is str and 0 < len(cell) < 60 and any(map(str.isalpha, cell)) for cell in first):
        return False
    return any(
        not name[0].isdigit()
        and all(type(cell) is not str or cell.lstrip("-$€£")[:1].isdigit() for cell in column)
        for name, *column in zip(first, *rows, strict=False)
    )


def _transposed(value: dict[str, Json], made: list[Json]) -> list[Json] | None:
    """The rows of an object that has an array for each column."""
    first = next(iter(value.values()), None)
    if type(first) is not list or len(first) < 3 or len(value) < 2:
        return None
    if any(
        type(column) is not list or len(column) != len(first) or type(column[0]) in (dict, list)
        for column in value.values()
    ):
        return None
    made.append([dict(zip(value, row, strict=True)) for row in zip(*value.values(), strict=True)])
    return made[-1]  # type: ignore[no-any-return]
