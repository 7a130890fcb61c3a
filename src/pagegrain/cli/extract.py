"""pagegrain extract"""

from __future__ import annotations

import sys
from collections.abc import Generator, Sequence
from contextlib import closing, nullcontext
from dataclasses import replace
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING

import click

from pagegrain.api.choice import Choice
from pagegrain.api.table import Table
from pagegrain.cli.choice_options import choice_options, refuse_beside_wrapper
from pagegrain.cli.destination import file_only
from pagegrain.cli.main import FAILED, PLAIN_NO
from pagegrain.cli.page_options import STANDARD_INPUT, PageReader, page_options
from pagegrain.cli.stopping import sigterm_as_interruption
from pagegrain.cli.table_options import table_options
from pagegrain.cli.table_output import TableOutput
from pagegrain.crawl.batch import Batch, Plan
from pagegrain.crawl.losses import IncompleteError
from pagegrain.crawl.numbering import is_template, numbering_for
from pagegrain.errors import NoRecordsError
from pagegrain.files import spare
from pagegrain.output.progress import progress_shown
from pagegrain.output.terminal import say
from pagegrain.records.finding import SURE
from pagegrain.sources.addresses import is_address
from pagegrain.sources.page import Page
from pagegrain.sources.settings import DELAY, DOWNLOAD_LIMIT, PARALLEL

if TYPE_CHECKING:
    from pagegrain.api.wrapper import Wrapper

DOWNLOADS = "downloads"
OTHER_CANDIDATES = 3
_PAGE_SUFFIXES = (".html", ".htm", STANDARD_INPUT)
_FOR_ONE_THING = "If the page shows one thing, such as a product, add --items."


@click.command("extract")
@click.argument("arguments", metavar="[PAGE]...", nargs=-1)
@table_options
@click.option("--items", is_flag=True, help="A row for each page. Also takes folders, archives and sitemaps.")
@click.option("--match", metavar="REGEX", help="With --items: only pages with this in their address or name.")
@choice_options
@click.option(
    "--min-confidence", metavar="0..1", type=float, default=0, help='Below this, end with a plain "no".'
)
@click.option("--wrapper", "wrapper_path", metavar="FILE", help="Read the pages with a wrapper from `learn`.")
@click.option(
    "--save-wrapper", callback=file_only, metavar="FILE", help="Save the wrapper that was learned or healed."
)
@page_options
@click.option("--follow", is_flag=True, help="Go on to the next page, and the next, to the last.")
@click.option(
    "--next", "next_link", metavar="CSS", help="Follow, by this link or button; for JSON, this parameter."
)
@click.option("--pages", metavar="RANGE", help="The numbers for {page} in an address: 1.., 1..20 or 0..:25.")
@click.option("--max-pages", metavar="N", type=click.IntRange(min=1), help="Follow, for at most N pages.")
@click.option("--details", is_flag=True, help="Add the fields of the page that each record links to.")
@click.option("--details-from", metavar="COLUMN", help="Add details, by the links in this column [url].")
@click.option("--download", metavar="COLUMN", help="Save the files that this column links to.")
@click.option("--download-to", metavar="FOLDER", help=f"Where to save them [{DOWNLOADS}].")
@click.option(
    "--download-limit",
    metavar="MB",
    type=float,
    default=DOWNLOAD_LIMIT,
    help=f"For one file [{DOWNLOAD_LIMIT:g}].",
)
@click.option("--delay", metavar="SECONDS", type=float, default=DELAY, help=f"Between requests [{DELAY:g}].")
@click.option(
    "--parallel",
    metavar="N",
    type=click.IntRange(min=1),
    default=PARALLEL,
    help=f"The most requests at once, where the delay allows [{PARALLEL}].",
)
@click.option("--other-sites", is_flag=True, help="Let next pages, detail pages and files be on other sites.")
@click.option("--ignore-robots", is_flag=True, help="Do not obey robots.txt.")
def command(
    *,
    arguments: tuple[str, ...],
    output: TableOutput,
    items: bool,
    match: str | None,
    choice: Choice,
    min_confidence: float,
    wrapper_path: str | None,
    save_wrapper: str | None,
    reader: PageReader,
    follow: bool,
    next_link: str | None,
    pages: str | None,
    max_pages: int | None,
    details: bool,
    details_from: str | None,
    download: str | None,
    download_to: str | None,
    download_limit: float,
    delay: float,
    parallel: int,
    other_sites: bool,
    ignore_robots: bool,
) -> None:
    """Turn the main list of a page into a table.

    A PAGE is a file, a web address, or - for standard input. Several pages give one table, whose column
    _source says where each row is from. With --items it can also be a folder, an archive, a sitemap or a
    file of addresses.

    \b
    Example:
      pagegrain extract page.html
      pagegrain extract https://shop.example/page-1.html --follow --details -o shop.csv
      pagegrain extract 'https://shop.example/page-{page}.html' --pages 1..3 --cache shop.warc.gz
      pagegrain extract --items https://shop.example/sitemap.xml --match /items/
    """
    if wrapper_path:
        refuse_beside_wrapper(choice)
    if items and (follow or next_link or details or details_from):
        raise click.UsageError(
            "--items reads no list. For the pages behind a list, use --details without it."
        )
    if match and not items:
        raise click.UsageError("--match chooses among the pages of --items. Add that.")
    if download_to and not download:
        raise click.UsageError("Say which column links to the files, with --download COLUMN.")
    kept = [*arguments, reader.settings.cache, reader.settings.cookie_file]
    spare([*kept, wrapper_path], output.path)
    spare(kept, save_wrapper)
    reader.settings = replace(
        reader.settings, delay=delay, parallel=parallel, robots=not ignore_robots, other_sites=other_sites
    )
    plan = Plan(
        choice,
        _wrapper_at(wrapper_path),
        min_confidence,
        follow=follow or bool(next_link or max_pages),
        next_link=next_link,
        max_pages=max_pages,
        numbering=numbering_for(arguments, pages),
        match=match,
        details_from=details_from or ("url" if details else None),
        download=download,
        download_to=Path(download_to or DOWNLOADS),
        download_limit=download_limit,
    )
    batch = _batch(reader, plan, items)
    is_web = any(map(is_address, arguments))
    has_many_items = items and any(
        is_address(name) or not name.endswith(_PAGE_SUFFIXES) for name in arguments
    )
    is_long = bool(
        has_many_items or plan.follow or plan.details_from or download or any(map(is_template, arguments))
    )
    # Rows that stream to a terminal would run through the bar.
    has_bar = is_long and not (output.format and not output.path and sys.stdout.isatty())
    with sigterm_as_interruption():
        try:
            sources = arguments or (STANDARD_INPUT,)
            with closing(_tables(batch, sources, has_bar, not choice.names_list)) as tables:
                output.write(tables, live=plan.follow or is_web)
        finally:  # A crawl that fails can go on with the same wrapper.
            if save_wrapper and (wrapper := batch.wrapper):
                # A wrapper that is healed in place keeps its columns, so that the command runs again.
                is_in_place = wrapper_path and Path(wrapper_path).resolve() == Path(save_wrapper).resolve()
                _save(wrapper, save_wrapper, () if is_in_place else output.shape.picks)
    if batch.has_healed and wrapper_path and not save_wrapper:
        say(f"To keep the healed wrapper, add --save-wrapper {wrapper_path}")
    if batch.losses.count:
        say(f"Left out, in whole or part: {batch.losses}.")
        sys.exit(FAILED if batch.losses.has_errors else PLAIN_NO)


def _batch(reader: PageReader, plan: Plan, items: bool) -> Batch:
    if not items:
        return Batch(reader, plan)
    from pagegrain.crawl.item_batch import ItemBatch

    return ItemBatch(reader, plan)


def _tables(batch: Batch, sources: tuple[str, ...], has_bar: bool, chooses_list: bool) -> Generator[Table]:
    """`chooses_list` says that the user has left the choice of list to pagegrain."""
    with progress_shown() if has_bar else nullcontext() as progress:
        batch.progress = progress
        try:
            for table, page in batch.tables(sources):
                report(table, page)
                if table.confidence < SURE and chooses_list:
                    say(_FOR_ONE_THING)
                yield table
        except NoRecordsError as error:
            if not chooses_list:
                raise
            raise NoRecordsError(error.source, f"{error.advice} {_FOR_ONE_THING}") from None
    if batch.losses.is_cut_short:
        raise IncompleteError("The table is not whole, for the reason above.")


def report(table: Table, page: Page | None) -> None:
    """Show a table's notes, and the other candidates if it may be the wrong one."""
    for note in table.notes:
        say(note)
    if table.confidence >= SURE or page is None:
        return
    from pagegrain.api.extraction import region_tables
    from pagegrain.cli.regions import preview

    if others := list(islice(region_tables(page, None), 1, OTHER_CANDIDATES + 1)):
        say("Other candidates, for --region:")
        for number, other in enumerate(others, 2):
            say("\n".join(preview(number, other)))


def _save(wrapper: Wrapper, path: str, picks: Sequence[tuple[str, str]]) -> None:
    """With the columns and names of --columns, as far as they are the wrapper's own."""
    own = {old: new for old, new in picks if old in wrapper.columns}
    (wrapper.select(*own).rename(own) if own else wrapper).save(path)
    say(f"Wrote the wrapper to {path}{', with the chosen columns' if own else ''}.")
    if others := [old for old, _ in picks if old not in own]:
        say(f"It does not hold {', '.join(others)}, which other options add.")


def _wrapper_at(path: str | None) -> Wrapper | None:
    if path is None:
        return None
    from pagegrain.api.wrapper import Wrapper

    return Wrapper.load(path)
