"""A table for the eye: in a terminal, or in a notebook."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from html import escape
from itertools import islice

from pagegrain.output.cells import Cell, Rows, as_text
from pagegrain.output.terminal import counted, safe

NARROWEST = 12  # A column that cannot have this many characters is left out rather than made unreadable.
ROWS_MEASURED = 1_000
NOTEBOOK_ROWS = 20
NOTEBOOK_CELL = 120


def terminal_lines(columns: Sequence[str], rows: Rows, count: int, *, width: int) -> Iterator[str]:
    """The table in lines no wider than `width`, then its size and whatever did not fit."""
    from rich.cells import cell_len, set_cell_size

    wanted = [cell_len(_one_line(name)) for name in columns]
    for row in islice(rows, ROWS_MEASURED):
        wanted = [max(most, cell_len(_one_line(row.get(n)))) for most, n in zip(wanted, columns, strict=True)]
    widths = _share_out([max(size, 1) for size in wanted], width)
    shown, hidden = columns[: len(widths)], columns[len(widths) :]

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
        yield f"{size} No room for: {_one_line(', '.join(hidden))}. Pick with --columns, or save with -o."
    else:
        yield size


def _one_line(cell: Cell) -> str:
    return " ".join(safe(as_text(cell)).split())


def _share_out(wanted: list[int], width: int) -> list[int]:
    """Widths for as many leading columns as fit. Spare room goes to the narrowest first."""
    widths: list[int] = []
    spare = width - 1
    for size in wanted:
        least = min(size, NARROWEST)
        if widths and least + 3 > spare:
            break
        widths.append(least)
        spare -= least + 3
    while spare > 0 and (short := [place for place, size in enumerate(widths) if size < wanted[place]]):
        widths[min(short, key=widths.__getitem__)] += 1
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
