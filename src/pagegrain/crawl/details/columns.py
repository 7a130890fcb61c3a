"""From the values of detail pages to named columns."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from typing import TypeAlias

from pagegrain.crawl.details.freedom import PROSE
from pagegrain.crawl.details.template import Key, Value
from pagegrain.records.fields.naming import _KINDS, unique
from pagegrain.records.page.styles import LINK

Cell: TypeAlias = str | list[str] | None

MOST_POSITIONS = 8
RARE = 0.2  # A place with no label that fewer pages than this fill is not part of the template.
_TEXT_NAME = re.compile("abstract|description|excerpt|summary|subtitle|body|address|note|bio|comment|review")
_DOWNLOAD = re.compile(r"\.(?:pdf|zip|gz|csv|xlsx?|docx?|epub|mp[34])(?:$|\?)", re.IGNORECASE)


@dataclass(slots=True)
class _Field:
    example: Value
    is_list: bool = False
    name: str = ""  # none while it is not a column


class Columns:
    """Takes pages a batch at a time. A later batch may add a column, but renames none."""

    def __init__(self) -> None:
        self._fields: dict[Key, _Field] = {}
        self._same_as: dict[Key, Key] = {}
        self._positional: dict[Key, bool] = {}

    def add(
        self, pages: Sequence[list[Value]], rows: Sequence[Mapping[str, object]], taken: Collection[str]
    ) -> tuple[list[str], list[dict[str, Cell]]]:
        """The columns so far, and each page's cells. `rows` are the list's own, and `taken` its columns."""
        self._settle(pages)
        found = [self._by_key(values) for values in pages]
        for key in dict.fromkeys(key for page in found for key in page):
            groups = [page[key] for page in found if key in page]
            field = self._fields.setdefault(key, _Field(groups[0][0]))
            if not field.name and max(map(len, groups)) > 1:
                field.is_list = _are_items(key, [value for group in groups for value in group])
        cells = {
            key: [_cell(field, page.get(key, [])) for page in found] for key, field in self._fields.items()
        }

        named = {field.name: cells[key] for key, field in self._fields.items() if field.name}
        known: list[Sequence[object]] = [
            *named.values(),
            *([row.get(name) for row in rows] for name in taken),
        ]
        beside_data = {
            f.example.piece.path[:-1] for key, f in self._fields.items() if key.label and _varies(cells[key])
        }
        for key, field in self._fields.items():
            is_fact = bool(key.label) and (field.example.piece.path[:-1] in beside_data or len(pages) == 1)
            if field.name or not _is_data(key, cells[key], is_fact) or _is_menu(field, cells[key]):
                continue
            if not any(_repeats(cells[key], other) for other in known):
                name = _name(field, cells[key])
                name = f"detail_{name}" if name.casefold() in map(str.casefold, taken) else name
                field.name = unique([*taken, *named, name])[-1]
                named[field.name] = cells[key]
                known.append(cells[key])
        return list(named), [{name: column[n] for name, column in named.items()} for n in range(len(pages))]

    def _settle(self, pages: Sequence[list[Value]]) -> None:
        """Decide, for each new key, whether it is another key in a different state, or several fields."""
        counts: defaultdict[Key, Counter[int]] = defaultdict(Counter)
        items = set()
        for number, values in enumerate(pages):
            for value in values:
                counts[value.key][number] += 1
                if _is_item(value):
                    items.add(value.key)
        present: defaultdict[Key, set[int]] = defaultdict(set, {key: set() for key in self._same_as.values()})
        for key in sorted(counts, key=lambda key: (key not in self._same_as, -len(counts[key]))):
            if key not in self._same_as:
                twins = (other for other in present if _are_twins(key, other))
                self._same_as[key] = next((t for t in twins if present[t].isdisjoint(counts[key])), key)
                sizes = set(counts[key].values())
                is_fixed = len(sizes) == 1 and 1 < max(sizes) <= MOST_POSITIONS and len(counts[key]) > 1
                self._positional[key] = is_fixed and key.kind == "text" and not key.label and key not in items
            present[self._same_as[key]].update(counts[key])

    def _by_key(self, values: list[Value]) -> dict[Key, list[Value]]:
        found: defaultdict[Key, list[Value]] = defaultdict(list)
        seen: Counter[Key] = Counter()
        for value in values:
            key = self._same_as[value.key]
            seen[key] += 1
            found[key._replace(position=seen[key]) if self._positional[key] else key].append(value)
        return found


def _are_twins(key: Key, other: Key) -> bool:
    """Whether two places may be one: in another box, or with another class, as a reduced price is."""
    if key[:3] != other[:3] or not key.path or not other.path:
        return False
    if key.path[-1] == other.path[-1] and (len(key.path[-1]) > 1 or key.path[-1] == ("h1",)):
        return True
    if [step[0] for step in key.path] != [step[0] for step in other.path]:
        return False
    differing = [(a, b) for a, b in zip(key.path, other.path, strict=True) if a != b]
    return len(differing) == 1 and (
        key.path[-1] == other.path[-1] or len({*key.path[-1]} & {*other.path[-1]}) > 1
    )


def _is_item(value: Value) -> bool:
    piece = value.piece
    return any(step[0] in ("a", "li", "dd") for step in piece.path[-2:])


def _are_items(key: Key, values: list[Value]) -> bool:
    if key.kind not in ("text", "prose") or all(map(_is_item, values)):
        return True
    return key.kind == "text" and not key.label and max(len(value.piece.text) for value in values) < PROSE


def _cell(field: _Field, values: list[Value]) -> Cell:
    texts = [value.piece.text for value in values]
    if field.example.key.kind != "prose":
        texts = list(dict.fromkeys(texts))
    if not texts:
        return None
    is_address = field.example.key.kind in ("link", "image")
    return texts if field.is_list or (is_address and len(texts) > 1) else " ".join(texts)


def _varies(cells: list[Cell]) -> bool:
    return len({repr(cell) for cell in cells if cell}) > 1


def _is_data(key: Key, cells: list[Cell], is_fact: bool) -> bool:
    filled = [cell for cell in cells if cell]
    if key.kind == "link":
        # Links within the site, and buttons that share the page, vary too.
        links = [link for cell in filled for link in ([cell] if isinstance(cell, str) else cell)]
        leads_out = len({frozenset(_hosts(cell)) for cell in filled}) > 1
        is_contact = all(link.startswith(("mailto:", "tel:")) and "subject=" not in link for link in links)
        return _varies(cells) and (leads_out or is_contact or all(map(_DOWNLOAD.search, links)))
    if key.label:
        return bool(filled) and (is_fact or _varies(cells) or len(filled) < len(cells))
    # A text that only some pages show, such as "Sold out", says something about those.
    return len(filled) >= max(2, RARE * len(cells)) and (_varies(cells) or len(filled) < 0.9 * len(cells))


def _is_menu(field: _Field, cells: list[Cell]) -> bool:
    """Whether a field is the same few links on every page, but for the one that the reader is on."""
    if not field.is_list or field.example.key.label or not field.example.piece.within & LINK:
        return False
    counts = Counter(item for cell in cells for item in cell or ())
    return sum(count for count in counts.values() if count >= max(2, 0.7 * len(cells))) > 0.7 * counts.total()


def _hosts(cell: str | list[str]) -> list[str]:
    return [
        re.sub(r"^(\w+://[^/?#]*)?.*", r"\1", link) for link in ([cell] if isinstance(cell, str) else cell)
    ]


def _repeats(cells: list[Cell], other: Sequence[object]) -> bool:
    """Whether a column says nothing that another does not."""
    pairs = [(cell, theirs) for cell, theirs in zip(cells, other, strict=True) if cell]
    return all(cell in (theirs, f"mailto:{theirs}", [theirs]) for cell, theirs in pairs)


def _name(field: _Field, cells: list[Cell]) -> str:
    value, key = field.example, field.example.key
    sample = [cell if isinstance(cell, str) else cell[0] for cell in cells if cell][:5]
    label = value.piece.label if len(value.piece.label) > 2 else ""  # not "on" or "by"
    if key.kind == "image":
        return f"{label}_image" if label else "images" if field.is_list else "image"
    if key.kind == "link":
        kind = {"mailto": "email", "tel": "phone"}.get(sample[0].partition(":")[0])
        return f"{label or kind or value.hint.removesuffix('_url') or 'link'}_url"
    if label:
        return label
    if value.piece.is_title:
        return "title"
    kind = next((name for name, matches in _KINDS.items() if all(map(matches, sample))), "")
    if key.kind == "prose" or max(map(len, sample)) >= PROSE:
        return key.section or (value.hint if _TEXT_NAME.search(value.hint) else "description")
    return value.hint or kind or key.section or value.piece.label or ("items" if field.is_list else "text")
