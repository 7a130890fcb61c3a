"""From the values of detail pages to named columns."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import TypeAlias

from pagegrain.crawl.details.freedom import PROSE
from pagegrain.crawl.details.sheets import Path
from pagegrain.crawl.details.template import Key, Value
from pagegrain.columns.naming.names import unique
from pagegrain.values.kinds import kind_of
from pagegrain.tree.styles import HEADING, LINK

Cell: TypeAlias = str | list[str] | None
_Found: TypeAlias = dict[Key, list[Value]]  # on one page

MOST_COLUMNS = 100
MOST_POSITIONS = 8
_MOST_FIELDS = 500  # that are compared with one another
RARE = 0.2  # A place with no label that fewer pages than this fill is not part of the template.
_TEXT_NAME = re.compile("abstract|description|excerpt|summary|subtitle|body|address|note|bio|comment|review")
_DOWNLOAD = re.compile(r"\.(?:pdf|zip|gz|csv|xlsx?|docx?|epub|mp[34])(?:$|\?)", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class _Field:
    key: Key
    example: Value
    is_list: bool

    @property
    def place(self) -> Path:
        return self.example.piece.path[:-1]


class Columns:
    """Takes pages a batch at a time. A later batch may add a column, but renames none."""

    def __init__(self) -> None:
        self._columns: dict[str, _Field] = {}
        self._same_as: dict[Key, Key] = {}
        self._positional: dict[Key, bool] = {}

    def add(
        self, pages: Sequence[list[Value]], rows: Sequence[Mapping[str, object]], taken: Collection[str]
    ) -> tuple[list[str], list[dict[str, Cell]]]:
        """The columns so far, and each page's cells. `rows` are the list's own, and `taken` its columns."""
        self._settle(pages)
        found = [self._by_key(values) for values in pages]
        typical = _typical(found)
        self._choose([found[n] for n in typical], [rows[n] for n in typical], taken)
        columns = self._columns.items()
        cells = [{name: _cell(field, page.get(field.key, [])) for name, field in columns} for page in found]
        return list(self._columns), cells

    def _choose(self, pages: list[_Found], rows: list[Mapping[str, object]], taken: Collection[str]) -> None:
        """Make a column of each field that turns out to be data."""
        counts = Counter(key for page in pages for key in page)
        commonest = {key for key, _ in counts.most_common(_MOST_FIELDS)}
        chosen = {field.key: field for field in self._columns.values()}
        fields = [chosen.get(key) or _field(key, pages) for key in counts if key in commonest]
        cells = {field.key: [_cell(field, page.get(field.key, [])) for page in pages] for field in fields}
        beside_data = {field.place for field in fields if field.key.label and _varies(cells[field.key])}
        known: list[Sequence[object]] = [[row.get(name) for row in rows] for name in taken]
        known += [cells[key] for key in chosen if key in cells]
        for field in fields:
            own = cells[field.key]
            if field.key in chosen or len(self._columns) >= MOST_COLUMNS or _is_menu(field, own):
                continue
            is_fact = field.place in beside_data or len(pages) == 1
            # One page shows no more than a chance likeness to another column.
            is_copy = any(_repeats(own, other) for other in known) and (len(pages) > 1 or not field.key.label)
            if _is_data(field, own, is_fact) and not is_copy:
                name = _name(field, own)
                name = f"detail_{name}" if name.casefold() in map(str.casefold, taken) else name
                self._columns[unique([*taken, *self._columns, name])[-1]] = field
                known.append(own)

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
                twins = (other for other in islice(present, _MOST_FIELDS) if _are_twins(key, other))
                self._same_as[key] = next((t for t in twins if present[t].isdisjoint(counts[key])), key)
                sizes = set(counts[key].values())
                is_fixed = len(sizes) == 1 and 1 < max(sizes) <= MOST_POSITIONS and len(counts[key]) > 1
                self._positional[key] = is_fixed and key.kind == "text" and not key.label and key not in items
            present[self._same_as[key]].update(counts[key])

    def _by_key(self, values: list[Value]) -> _Found:
        found: defaultdict[Key, list[Value]] = defaultdict(list)
        seen: Counter[Key] = Counter()
        for value in values:
            key = self._same_as[value.key]
            seen[key] += 1
            found[key._replace(position=seen[key]) if self._positional[key] else key].append(value)
        return found


def _typical(pages: list[_Found]) -> list[int]:
    """The pages of the template. Beside a log-in wall or an error page, all its constant texts would vary."""
    counts = Counter(key for page in pages for key in page)
    usual = {key for key, count in counts.items() if count > len(pages) / 2}
    return [number for number, page in enumerate(pages) if len(usual & page.keys()) >= len(usual) / 2]


def _field(key: Key, pages: list[_Found]) -> _Field:
    groups = [page[key] for page in pages if key in page]
    values = [value for group in groups for value in group]
    return _Field(key, values[0], len(values) > len(groups) and _are_items(key, values))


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


def _is_data(field: _Field, cells: list[Cell], is_fact: bool) -> bool:
    key, example = field.key, field.example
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
    is_badge = len(filled) < len(cells) and bool(example.hint) and not example.piece.within & (HEADING | LINK)
    return len(filled) >= max(2, RARE * len(cells)) and (_varies(cells) or is_badge)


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
    kind = kinds.pop() if len(kinds := set(map(kind_of, sample))) == 1 else ""
    if key.kind == "prose" or max(map(len, sample)) >= PROSE:
        return key.section or (value.hint if _TEXT_NAME.search(value.hint) else "description")
    return value.hint or kind or key.section or value.piece.label or ("items" if field.is_list else "text")
