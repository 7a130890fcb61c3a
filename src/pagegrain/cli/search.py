"""pagegrain search"""

from __future__ import annotations

import sys
from itertools import islice
from typing import TYPE_CHECKING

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
from pagegrain.output.terminal import counted, safe, say

if TYPE_CHECKING:
    from pagegrain.collection.searching import Match

_MORE_FOR_COPIES = 50  # Pages that are only alike can score above the one that was copied.


@click.command("search")
@click.argument("database", metavar="DB")
@click.argument("page")
@click.option("--limit", metavar="N", type=click.IntRange(min=1), default=10, help="How many to list [10].")
@click.option("--copies", is_flag=True, help="List only the pages that PAGE could pass for.")
@threshold_option
@json_option
@look_options
def command(
    database: str,
    page: str,
    limit: int,
    copies: bool,
    threshold: float | None,
    as_json: bool,
    drawing: Drawing,
) -> None:
    """Find the stored pages that look most like a page.

    Index the pages that you protect, and search with a suspect. The exit status is 0 if some stored
    page is alike, and 1 if none is. Plain sign-in pages are all alike: --copies asks for a logo, a name
    or wording in common too.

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
    threshold = THRESHOLD if threshold is None else threshold
    matches = search(database, snapshot, limit=limit + _MORE_FOR_COPIES * copies, threshold=threshold)
    if copies:
        matches = list(islice((match for match in matches if match.comparison.copy), limit))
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
        _explain([match for match in matches if match.comparison.similar], page)
    if not any(match.comparison.similar for match in matches):
        say(
            f"{page} is a copy of no page in {database}."
            if copies
            else f"No page in {database} looks like {page}."
        )
        sys.exit(PLAIN_NO)


def _explain(alike: list[Match], page: str) -> None:
    if best := next((match for match in alike if match.comparison.copy), None):
        others = sum(match.comparison.copy for match in alike) - 1
        more = f", and for {counted(others, 'more page')}" if others else ""
        say(f"{page} could pass for {short(best.source)}{more}:")
        for evidence in best.comparison.evidence:
            say(f"  {evidence.detail}")
    elif alike:
        say(f"{page} is a copy of none of these: it has their layout, but not their logo, name or wording.")
