"""pagegrain extract"""

from __future__ import annotations

import sys
from collections.abc import Generator, Iterator
from contextlib import AbstractContextManager, closing, nullcontext
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

import click

from pagegrain.api.table import Table
from pagegrain.cli.destination import file_only
from pagegrain.cli.main import FAILED, PLAIN_NO
from pagegrain.cli.page_options import STANDARD_INPUT, PageReader, list_options, page_options
from pagegrain.cli.table_options import TableOutput, table_options
from pagegrain.crawl.series import Choice, Series, with_source
from pagegrain.errors import FetchError, InputError, NoRecordsError, WrapperMismatchError
from pagegrain.files import spare
from pagegrain.output.progress import Progress, progress_shown
from pagegrain.output.terminal import counted, say
from pagegrain.records.finding import SURE
from pagegrain.sources.addresses import is_address
from pagegrain.sources.page import Page
from pagegrain.sources.patience import DELAY, Manners

if TYPE_CHECKING:
    from pagegrain.api.wrapper import Wrapper
    from pagegrain.crawl.details.adding import Details

OTHER_CANDIDATES = 3


@click.command("extract")
@click.argument("arguments", metavar="[PAGE]...", nargs=-1)
@table_options
@list_options
@click.option("--wrapper", "wrapper_path", metavar="FILE", help="Read the pages with a wrapper from `learn`.")
@click.option(
    "--save-wrapper", callback=file_only, metavar="FILE", help="Save the wrapper that was learned or healed."
)
@page_options
@click.option("--follow", is_flag=True, help="Go on to the next page, and the next, to the last.")
@click.option("--next", "next_link", metavar="CSS", help="Follow, by the link that this selector finds.")
@click.option("--max-pages", metavar="N", type=click.IntRange(min=1), help="Follow, for at most N pages.")
@click.option("--details", is_flag=True, help="Add the fields of the page that each record links to.")
@click.option("--details-from", metavar="COLUMN", help="Add details, by the links in this column [url].")
@click.option("--delay", metavar="SECONDS", type=float, default=DELAY, help=f"Between requests [{DELAY:g}].")
@click.option("--other-sites", is_flag=True, help="Let next pages and detail pages be on other sites.")
@click.option("--ignore-robots", is_flag=True, help="Do not obey robots.txt.")
def command(
    *,
    arguments: tuple[str, ...],
    output: TableOutput,
    region: int | None,
    like: str | None,
    records: str | None,
    wrapper_path: str | None,
    save_wrapper: str | None,
    reader: PageReader,
    follow: bool,
    next_link: str | None,
    max_pages: int | None,
    details: bool,
    details_from: str | None,
    delay: float,
    other_sites: bool,
    ignore_robots: bool,
) -> None:
    """Turn the main list of a page into a table.

    A PAGE is a file, a web address, or - for standard input. Several pages give one table, whose column
    _source says where each row is from.

    \b
    Example:
      pagegrain extract page.html
      pagegrain extract https://shop.example/page-1.html --follow --details -o shop.csv
    """
    choice = Choice(region, like, records)
    if wrapper_path and choice != Choice():
        raise click.UsageError("A wrapper knows its list. Leave out --region, --like and --records.")
    spare([*arguments, wrapper_path], output.path)
    spare(arguments, save_wrapper)
    reader.manners = Manners(delay, not ignore_robots, other_sites)
    run = _Run(arguments or (STANDARD_INPUT,), reader, choice, _wrapper_at(wrapper_path))
    run.follow = follow or bool(next_link or max_pages)
    run.next_link, run.max_pages = next_link, max_pages
    run.details_from = details_from or ("url" if details else None)

    is_live = run.follow or any(map(is_address, arguments))
    # Rows that stream to a terminal would run through the bar.
    is_long = (run.follow or run.details_from) and not (
        output.format and not output.path and sys.stdout.isatty()
    )
    try:
        with closing(run.tables(progress_shown() if is_long else nullcontext())) as tables:
            output.write(tables, live=is_live)
    finally:  # A crawl that fails can go on with the same wrapper.
        if save_wrapper and (wrapper := run.series.wrapper):
            wrapper.save(save_wrapper)
            say(f"Wrote the wrapper to {save_wrapper}.")
    if run.healed and wrapper_path and not save_wrapper:
        say(f"To keep the healed wrapper, add --save-wrapper {wrapper_path}")
    if run.statuses:
        say(f"Left out, in whole or part: {len(run.statuses):,} of {counted(len(run.arguments), 'input')}.")
        sys.exit(max(run.statuses))


def report(table: Table, page: Page) -> None:
    """Show a table's notes, and the other candidates if it may be the wrong one."""
    for note in table.notes:
        say(note)
    if table.confidence >= SURE:
        return
    from pagegrain.api.extraction import survey, table_of
    from pagegrain.cli.regions import preview

    if others := survey(page, None, None).regions()[1 : OTHER_CANDIDATES + 1]:
        say("Other candidates, for --region:")
        for number, listing in enumerate(others, 2):
            say("\n".join(preview(number, table_of(listing))))


def _wrapper_at(path: str | None) -> Wrapper | None:
    if path is None:
        return None
    from pagegrain.api.wrapper import Wrapper

    return Wrapper.load(path)


@dataclass
class _Run:
    """One table from all the arguments. Of several, one that fails does not stop the others."""

    arguments: tuple[str, ...]
    reader: PageReader
    choice: Choice
    wrapper: Wrapper | None
    follow: bool = False
    next_link: str | None = None
    max_pages: int | None = None
    details_from: str | None = None
    healed: bool = False
    statuses: list[int] = field(default_factory=list)  # for each argument that failed

    def __post_init__(self) -> None:
        self.series = Series(self.wrapper, self.choice)

    def tables(self, shown: AbstractContextManager[Progress | None]) -> Generator[Table]:
        with shown as progress:
            details = self._details(progress)
            for argument in self.arguments:
                try:
                    page = self.reader.read(argument)
                    tables = (
                        self._followed(page, details, progress) if self.follow else [self._one(page, details)]
                    )
                    for table in tables:
                        self.healed |= table.healed
                        report(table, page)
                        yield table
                except (NoRecordsError, WrapperMismatchError, InputError, FetchError) as error:
                    if len(self.arguments) == 1:
                        raise
                    is_error = isinstance(error, InputError | FetchError)
                    say(f"Error: {error}" if is_error else str(error))
                    self.statuses.append(FAILED if is_error else PLAIN_NO)

    def _one(self, page: Page, details: Details | None) -> Table:
        base_url = self.reader.base_url
        try:
            table = self.series.read(page, base_url)
        except WrapperMismatchError:
            if self.wrapper:
                raise
            table = self.choice.extract(page, base_url)
            if table.confidence < SURE:
                raise NoRecordsError(page.name, "It is not like the first page, either.") from None
            say(f"{page.name} is not like the first page. For a table a template, use: pagegrain harvest")
        if details:
            from pagegrain.crawl.visiting import home_of

            home = home_of(page, base_url)
            table = details.added_to(table, home, home)
        return with_source(table, page.name) if len(self.arguments) > 1 else table

    def _followed(self, page: Page, details: Details | None, progress: Progress | None) -> Iterator[Table]:
        from pagegrain.crawl.following import Crawl

        reader = self.reader
        crawl = Crawl(
            reader.visitor, self.series, details, say, self.next_link, self.max_pages, reader.encoding
        )
        for count, table in enumerate(crawl.tables(page, reader.base_url), 1):
            if progress:
                progress("Pages", count, self.max_pages)
            yield table

    def _details(self, progress: Progress | None) -> Details | None:
        if not self.details_from:
            return None
        from pagegrain.crawl.details.adding import Details

        return Details(self.reader.visitor, self.details_from, self.reader.encoding, progress)
