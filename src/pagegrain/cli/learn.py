"""pagegrain learn"""

from itertools import islice

import click

from pagegrain.api.choice import Choice
from pagegrain.api.wrapper import Wrapper
from pagegrain.cli.choice_options import choice_options
from pagegrain.cli.destination import deliver
from pagegrain.cli.extract import report
from pagegrain.cli.page_options import STANDARD_INPUT, PageReader, page_options
from pagegrain.files import spare
from pagegrain.output.terminal import counted, say


@click.command("learn")
@click.argument("arguments", metavar="[PAGE]...", nargs=-1)
@click.option(
    "-o", "--output", "path", metavar="FILE", help="Write the wrapper here, not to standard output."
)
@click.option("--items", is_flag=True, help="Learn pages that each show one thing, to give a row each.")
@choice_options
@page_options
def command(
    arguments: tuple[str, ...], path: str | None, items: bool, choice: Choice, reader: PageReader
) -> None:
    """Save a wrapper that reads other pages of the same template.

    A PAGE is a file, a web address, or - for standard input. The list is chosen on the first page, and
    further pages add the fields that it lacks. With --items it may also be a folder, an archive or a
    sitemap, of which the first 20 pages are read.

    \b
    Example:
      pagegrain learn page-1.html -o shop.json
      pagegrain extract page-2.html --wrapper shop.json
    """
    spare(arguments, path)
    if items:
        wrapper = _items_wrapper(arguments or (STANDARD_INPUT,), choice, reader)
    else:
        pages = [reader.read(argument) for argument in arguments or [STANDARD_INPUT]]
        report(choice.extract(pages[0], reader.base_url), pages[0])
        wrapper = choice.learn(*pages)
    columns = f"{counted(len(wrapper.columns), 'column')}: {', '.join(wrapper.columns)}"
    deliver(wrapper.to_json().encode(), path, f"Wrote {path}, with {columns}.")


def _items_wrapper(sources: tuple[str, ...], choice: Choice, reader: PageReader) -> Wrapper:
    from pagegrain.api.items import SAMPLE, items_request, items_table
    from pagegrain.crawl.gathering import Gatherer
    from pagegrain.crawl.losses import Losses
    from pagegrain.crawl.numbering import Numbering

    pages = Gatherer(reader, Losses(say), None, Numbering()).pages(sources)
    table = items_table(islice(pages, SAMPLE), items_request(choice))
    for note in table.notes:
        say(note)
    assert table.wrapper is not None
    return table.wrapper
