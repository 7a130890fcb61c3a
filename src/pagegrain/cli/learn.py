"""pagegrain learn"""

import click

from pagegrain.api.choice import Choice
from pagegrain.cli.choice_options import choice_options
from pagegrain.cli.destination import deliver
from pagegrain.cli.extract import report
from pagegrain.cli.page_options import STANDARD_INPUT, PageReader, page_options
from pagegrain.files import spare
from pagegrain.output.terminal import counted


@click.command("learn")
@click.argument("arguments", metavar="[PAGE]...", nargs=-1)
@click.option(
    "-o", "--output", "path", metavar="FILE", help="Write the wrapper here, not to standard output."
)
@choice_options
@page_options
def command(arguments: tuple[str, ...], path: str | None, choice: Choice, reader: PageReader) -> None:
    """Save a wrapper that reads other pages of the same template.

    A PAGE is a file, a web address, or - for standard input. The list is chosen on the first page, and
    further pages add the fields that it lacks.

    \b
    Example:
      pagegrain learn page-1.html -o shop.json
      pagegrain extract page-2.html --wrapper shop.json
    """
    spare(arguments, path)
    pages = [reader.read(argument) for argument in arguments or [STANDARD_INPUT]]
    report(choice.extract(pages[0], reader.base_url), pages[0])
    wrapper = choice.learn(*pages)
    columns = f"{counted(len(wrapper.columns), 'column')}: {', '.join(wrapper.columns)}"
    deliver(wrapper.to_json().encode(), path, f"Wrote {path}, with {columns}.")
