"""pagegrain harvest"""

import sys
from dataclasses import asdict
from typing import TYPE_CHECKING

import click

from pagegrain.cli.main import PLAIN_NO
from pagegrain.output.formats import FORMATS
from pagegrain.output.progress import progress_shown
from pagegrain.output.terminal import counted, say
from pagegrain.output.text_formats import to_json

if TYPE_CHECKING:
    from pagegrain.collection.harvest.running import Harvest

TABLES_LISTED = 10


@click.command("harvest")
@click.argument("sources", metavar="SOURCE...", nargs=-1, required=True)
@click.option(
    "-o", "--output", "out", metavar="FOLDER", required=True, help="Write everything to this folder."
)
@click.option("--format", metavar="NAME", default="csv", help=f"One of {', '.join(FORMATS)} [csv].")
@click.option("--items", is_flag=True, help="Add tables of one row a page, for pages that hold no list.")
@click.option("--workers", metavar="N", type=click.IntRange(min=1), help="Processes to use [one a core].")
@click.option("--scheduler", metavar="ADDRESS", help="Run on this Dask cluster, such as tcp://host:8786.")
@click.option("--json", "as_json", is_flag=True, help="Print what was written as JSON.")
def command(
    sources: tuple[str, ...],
    out: str,
    format: str,
    items: bool,
    workers: int | None,
    scheduler: str | None,
    as_json: bool,
) -> None:
    """Turn a crawl into one table for each template.

    A SOURCE is a WARC, WACZ or ARC file, a saved page, or a folder of those. The output folder gets a table
    and a wrapper for each kind of list page, a manifest of all pages, and an overview. Both can be addresses
    that fsspec knows, such as s3://bucket/crawl. If a run is stopped, the same command goes on with it.

    \b
    Example:
      pagegrain harvest crawl.warc.gz saved-pages/ -o tables --format parquet
    """
    from pagegrain.collection.harvest.running import harvest

    try:
        with progress_shown() as progress:
            result = harvest(
                *sources,
                output=out,
                format=format,
                workers=workers,
                scheduler=scheduler,
                items=items,
                progress=progress,
            )
    except KeyboardInterrupt:
        say("The work so far is kept. To go on, run the same command again.")
        raise
    if as_json:
        print(to_json(asdict(result)))
    _sum_up(result)
    if not items and result.pages["no list"] > max(result.pages["rows"], 2):
        say("If those pages each show one thing, add --items for a row from each.")
    if not result.groups:
        sys.exit(PLAIN_NO)


def _sum_up(result: "Harvest") -> None:
    if result.groups:
        rows = counted(sum(group.rows for group in result.groups), "row")
        tables = counted(len(result.groups), "table")
        say(f"Wrote {rows} from {counted(result.pages['rows'], 'page')} in {tables}:")
    else:
        say("Found no list on any page.")
    for group in result.groups[:TABLES_LISTED]:
        say(f"  {group.table}: {counted(group.rows, 'row')} from {counted(group.pages, 'page')}")
    if len(result.groups) > TABLES_LISTED:
        say(f"  and {len(result.groups) - TABLES_LISTED:,} more")
    words = {"no list": "with no list", "skipped": "skipped", "error": "with an error"}
    if others := [f"{result.pages[status]:,} {words[status]}" for status in words if result.pages[status]]:
        say(f"Other pages: {', '.join(others)}. The reasons are in {result.manifest}.")
    say(f"Overview: {result.overview}")
