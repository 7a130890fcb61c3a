"""The page that sums up a harvest."""

from base64 import b64encode
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from hashlib import sha256

from pagegrain.output.cells import Cell, Row, as_text
from pagegrain.output.templating import filled
from pagegrain.output.terminal import safe

TABLES_SHOWN = 200
PAGES_SHOWN = 100  # of each status
LONGEST_CELL = 400

_SCRIPT = """
const filter = document.getElementById("filter");
filter.hidden = false;
filter.addEventListener("input", () => {
  const words = filter.value.toLowerCase().split(/\\s+/);
  const lacks = (element) => !words.every((word) => element.textContent.toLowerCase().includes(word));
  for (const row of document.querySelectorAll(".reasons tbody tr")) row.hidden = lacks(row);
  for (const link of document.querySelectorAll("nav a")) {
    const section = document.getElementById(link.hash.slice(1));
    const reasons = section.querySelector(".reasons tbody");
    link.hidden = section.hidden = reasons ? !reasons.querySelector("tr:not([hidden])") : lacks(section);
  }
  document.getElementById("nothing").hidden = Boolean(document.querySelector("section:not([hidden])"));
});
"""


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
    remarks: Mapping[str, tuple[int, list[Row]]],
    manifest: str,
) -> str:
    """`sizes` has the pages and rows of every table; `remarks` a count and examples for each status."""
    return filled(
        "overview.html.j2",
        {"shown": _shown},
        sources=sources,
        tables=len(sizes),
        pages_with_rows=sum(pages for pages, _ in sizes),
        pages_without=sum(count for status, (count, _) in remarks.items() if status != "rows"),
        rows=sum(rows for _, rows in sizes),
        previews=previews,
        remarks={status: remark for status, remark in remarks.items() if remark[0]},
        script=_SCRIPT,
        script_digest=b64encode(sha256(_SCRIPT.encode()).digest()).decode(),
        manifest=manifest,
    )


def _shown(cell: Cell) -> str:
    text = safe(as_text(cell))
    return text if len(text) <= LONGEST_CELL else f"{text[:LONGEST_CELL]}…"
