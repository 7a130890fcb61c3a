"""pagegrain regions"""

from collections.abc import Iterator
from shutil import get_terminal_size

import click

from pagegrain.api.extraction import extract, extract_all
from pagegrain.api.table import Table
from pagegrain.cli.page_options import STANDARD_INPUT, PageReader, page_options
from pagegrain.output.terminal import counted, safe
from pagegrain.output.text_formats import to_json

PREVIEWED = 2
_LONGEST_CELL = 40


@click.command("regions")
@click.argument("argument", metavar="[PAGE]", default=STANDARD_INPUT)
@click.option("--json", "as_json", is_flag=True, help="Print the regions as JSON.")
@page_options
def command(argument: str, as_json: bool, reader: PageReader) -> None:
    """List everything that repeats on a page, best first, with a preview.

    PAGE is a file, a web address, or - for standard input. Give a region's number to `extract` or `learn`
    with --region.

    \b
    Example:
      pagegrain regions page.html
    """
    page = reader.read(argument)
    # Where there is no list, `extract` raises the error that names the likely cause.
    tables = extract_all(page, reader.base_url) or [extract(page)]
    if as_json:
        print(to_json([_facts(number, table) for number, table in enumerate(tables, 1)]))
        return
    for number, table in enumerate(tables, 1):
        print(*preview(number, table), sep="\n")


def preview(number: int, table: Table) -> Iterator[str]:
    """A few lines by which a person can tell one list from the others."""
    width = max(get_terminal_size((100, 24)).columns, 40)
    facts = f"{counted(len(table), 'record')}, confidence {table.confidence:.2f}"
    yield _shortened(f"{number:2}  {facts}: {', '.join(table.columns)}", width)
    for row in table.rows[:PREVIEWED]:
        cells = {
            name: ", ".join(cell) if isinstance(cell, list) else cell for name, cell in row.items() if cell
        }
        texts = [cell for name, cell in cells.items() if not name.startswith("image") and "url" not in name]
        shown = (_shortened(cell, _LONGEST_CELL) for cell in texts or cells.values())
        yield _shortened(f"      {' | '.join(shown)}", width)


def _facts(number: int, table: Table) -> dict[str, object]:
    return {
        "region": number,
        "records": len(table),
        "confidence": round(table.confidence, 3),
        "columns": table.columns,
        "preview": table.rows[:PREVIEWED],
    }


def _shortened(text: str, width: int) -> str:
    text = safe(text)
    return text if len(text) <= width else f"{text[: width - 1]}…"
