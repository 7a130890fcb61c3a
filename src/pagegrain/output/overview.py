"""The page that sums up a harvest."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from pagegrain.output.cells import Cell, Row, as_text
from pagegrain.output.templating import filled
from pagegrain.output.terminal import safe

TABLES_SHOWN = 200
PAGES_SHOWN = 20  # of each status
LONGEST_CELL = 200


@dataclass(frozen=True, slots=True)
class Preview:
    name: str
    table: str  # its file, relative to the overview
    wrapper: str
    pages: int
    rows: int
    columns: list[str]  # the last one holds each row's page
    first_rows: list[Row]


def overview(
    sources: Sequence[str],
    sizes: Sequence[tuple[int, int]],
    previews: Sequence[Preview],
    without_rows: Mapping[str, tuple[int, list[Row]]],
    manifest: str,
) -> str:
    """`sizes` has the pages and rows of every table; `without_rows` a count and examples for each status."""
    return filled(
        "overview.html.j2",
        {"shown": _shown},
        sources=sources,
        tables=len(sizes),
        pages_with_rows=sum(pages for pages, _ in sizes),
        pages_without=sum(count for count, _ in without_rows.values()),
        rows=sum(rows for _, rows in sizes),
        previews=previews,
        without_rows=without_rows,
        manifest=manifest,
    )


def _shown(cell: Cell) -> str:
    text = safe(as_text(cell))
    return text if len(text) <= LONGEST_CELL else f"{text[:LONGEST_CELL]}…"
