"""pagegrain inspect"""

from pathlib import Path

import click

from pagegrain.api.inspection import inspection
from pagegrain.cli.destination import deliver
from pagegrain.cli.page_options import STANDARD_INPUT, PageReader, list_options, page_options
from pagegrain.files import spare
from pagegrain.output.terminal import counted, say
from pagegrain.sources.addresses import is_address


@click.command("inspect")
@click.argument("page", default=STANDARD_INPUT)
@click.option("-o", "--output", metavar="FILE", required=True, help="The HTML file to write.")
@list_options
@page_options
def command(
    page: str, output: str, region: int | None, like: str | None, records: str | None, reader: PageReader
) -> None:
    """Write one HTML file that shows PAGE with its records and fields marked, beside its table.

    It also lists the other things that repeat on the page, and why they lost. The page's scripts
    never run in it, and it makes no request: a file's style sheets and pictures are copied in from
    its folder, and those of an address from the web.

    \b
    Example:
      pagegrain inspect page.html -o report.html
    """
    spare([page], output)
    file = None if is_address(page) or page == STANDARD_INPUT else Path(page)
    web = reader.session.resource if is_address(page) else None
    html, table = inspection(reader.read(page), reader.base_url, (region, like, records), file, web)
    for note in table.notes:
        say(note)
    size = f"{counted(len(table), 'row')}, {counted(len(table.columns), 'column')}"
    deliver(html.encode(), output, f"Wrote {output}: {size}.")
