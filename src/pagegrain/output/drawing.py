"""A table for the eye: in a terminal, or in a notebook."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from html import escape
from itertools import islice

from pagegrain.output.cells import Cell, Rows, as_text
from pagegrain.output.terminal import counted, safe
from pagegrain.values.headers import role_of

NARROWEST = 12  # A column that cannot have this many characters is left out rather than made unreadable.
ROWS_MEASURED = 1_000
NAMES_OF_HIDDEN = 8
NOTEBOOK_ROWS = 20
NOTEBOOK_CELL = 120

# How much a column is worth to the eye, by its name's role. Any other name counts 5.
_WORTH = {
    "title": 10,
    "price": 8,
    "date": 7,
    "prose": 4,
    "contact": 4,
    "code": 3,
    "unnamed": 2.5,
    "address": 1,
}
_WORTH |= {"picture": 0.5}
_TITLE = 32  # A title is of little use until it has about this many characters.


def terminal_lines(
    columns: Sequence[str], rows: Rows, count: int, *, width: int, ranked: bool = True
) -> Iterator[str]:
    """The table in lines no wider than `width`, then its size and whatever did not fit.

    The room goes to the columns that matter most if `ranked`, and else to the first.
    """
    from rich.cells import cell_len, set_cell_size

    sample = list(islice(rows, ROWS_MEASURED))
    texts = {name: [_one_line(row.get(name)) for row in sample] for name in columns}
    wanted = {name: max(1, cell_len(_one_line(name)), *map(cell_len, texts[name])) for name in columns}
    order = _by_worth(texts) if ranked else columns
    sizes = _share_out({name: wanted[name] for name in order}, width)
    shown, hidden = [name for name in columns if name in sizes], [n for n in columns if n not in sizes]
    widths = [sizes[name] for name in shown]

    def line(cells: Iterable[Cell]) -> str:
        fitted = (
            set_cell_size(text, size) if cell_len(text) <= size else set_cell_size(text, size - 1) + "…"
            for text, size in zip(map(_one_line, cells), widths, strict=True)
        )
        return f"│ {' │ '.join(fitted)} │"

    def rule(left: str, middle: str, right: str) -> str:
        return left + middle.join("─" * (size + 2) for size in widths) + right

    if shown:
        yield from (rule("┌", "┬", "┐"), line(shown), rule("├", "┼", "┤"))
        yield from (line(map(row.get, shown)) for row in rows)
        yield rule("└", "┴", "┘")
    size = f"{counted(count, 'row')}, {counted(len(columns), 'column')}."
    if hidden:
        names = _one_line(", ".join(hidden[:NAMES_OF_HIDDEN])) + ", ..." * (len(hidden) > NAMES_OF_HIDDEN)
        yield f"{size} No room for {len(hidden):,} ({names}). Pick with --columns, or save with -o."
    else:
        yield size


def _one_line(cell: Cell) -> str:
    return " ".join(safe(as_text(cell)).split())


def _by_worth(texts: Mapping[str, list[str]]) -> list[str]:
    """The columns, those that tell most first: by name, and by how full and how varied they are."""

    def worth(name: str) -> float:
        filled = [text for text in texts[name] if text]
        if name == "_change" or (filled and name.endswith("_old") and "_change" in texts):
            return 20 if name == "_change" else 9
        if not filled:
            return 0
        is_address = 2 * sum(text.startswith(("http://", "https://", "/")) for text in filled) > len(filled)
        by_name = _WORTH.get(role_of(name) or "", 5)
        if is_address or name.startswith("_"):
            by_name = min(by_name, _WORTH["address"])
        elif re.search(r"_\d+$", name) and role_of(name) != "unnamed":
            by_name *= 0.6
        fill = len(filled) / len(texts[name])
        is_constant = len(filled) > 1 and len(set(filled)) == 1
        variety = 0.1 if is_constant else 0.8 + 0.2 * len(set(filled)) / len(filled)
        return float(by_name * fill**0.5 * variety)

    return sorted(texts, key=worth, reverse=True)


def _share_out(wanted: Mapping[str, int], width: int) -> dict[str, int]:
    """Widths for as many leading columns as fit. Spare room goes to the narrowest first."""
    widths: dict[str, int] = {}
    spare = width - 1
    for name, size in wanted.items():
        is_title = role_of(name) == "title" and not any(role_of(other) == "title" for other in widths)
        least = min(size, max(NARROWEST, min(_TITLE, width // 3)) if is_title else NARROWEST)
        if widths and least + 3 > spare:
            break
        widths[name] = least
        spare -= least + 3
    while spare > 0 and (short := [name for name, size in widths.items() if size < wanted[name]]):
        # The middle of an address says little, so it grows last.
        widths[min(short, key=lambda name: (role_of(name) in ("address", "picture"), widths[name]))] += 1
        spare -= 1
    return widths


def notebook_html(columns: Sequence[str], rows: Sequence[Mapping[str, Cell]], notes: Sequence[str]) -> str:
    """The first rows as an HTML table, with the table's size and notes."""

    def line(tag: str, cells: Iterable[Cell]) -> str:
        texts = (t if len(t) <= NOTEBOOK_CELL else f"{t[:NOTEBOOK_CELL]}…" for t in map(_one_line, cells))
        return f"<tr>{''.join(f'<{tag} style=text-align:left>{escape(t)}</{tag}>' for t in texts)}</tr>"

    body = "".join(line("td", map(row.get, columns)) for row in rows[:NOTEBOOK_ROWS])
    size = f"{counted(len(rows), 'row')}, {counted(len(columns), 'column')}"
    if len(rows) > NOTEBOOK_ROWS:
        size += f"; the first {NOTEBOOK_ROWS} rows are shown"
    footer = "".join(f"<p>{escape(text)}</p>" for text in (f"{size}.", *notes))
    # Without these classes a notebook sets whatever stands between two dollar signs as mathematics.
    return (
        '<div class="tex2jax_ignore mathjax_ignore">'
        f"<table><thead>{line('th', columns)}</thead><tbody>{body}</tbody></table>{footer}</div>"
    )
