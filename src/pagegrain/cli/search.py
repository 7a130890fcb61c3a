"""pagegrain search"""

import sys

import click

from pagegrain.cli.look_options import (
    MEASURES,
    Drawing,
    figures,
    json_option,
    look_options,
    print_json,
    short,
    shown,
    threshold_option,
)
from pagegrain.cli.main import PLAIN_NO
from pagegrain.output.terminal import safe, say


@click.command("search")
@click.argument("database", metavar="DB")
@click.argument("page")
@click.option("--limit", metavar="N", type=click.IntRange(min=1), default=10, help="How many to list [10].")
@threshold_option
@json_option
@look_options
def command(
    database: str, page: str, limit: int, threshold: float | None, as_json: bool, drawing: Drawing
) -> None:
    """Find the stored pages that look most like a page.

    Index the pages that you protect, and search with a suspect. The exit status is 0 if some stored
    page is alike, and 1 if none is.

    \b
    Example:
      pagegrain search protected.db suspect.html --limit 3
    """
    from pagegrain.collection.index_file import open_index
    from pagegrain.collection.searching import search
    from pagegrain.similarity.comparison import THRESHOLD

    with open_index(database) as file:
        viewport = file.viewport()
    (snapshot,) = drawing.snapshots([page], viewport)
    matches = search(database, snapshot, limit=limit, threshold=THRESHOLD if threshold is None else threshold)
    if as_json:
        print_json(
            [{"source": match.source, "title": match.title, **figures(match.comparison)} for match in matches]
        )
    elif matches:
        print(*(f"{name:7}" for name in (*MEASURES, "alike")), "page")
        for match in matches:
            cells = [shown(getattr(match.comparison, name)) for name in MEASURES]
            cells.append("yes" if match.comparison.similar else "no")
            print(*(f"{cell:7}" for cell in cells), safe(short(match.source)))
    if not any(match.comparison.similar for match in matches):
        say(f"No page in {database} looks like {page}.")
        sys.exit(PLAIN_NO)
