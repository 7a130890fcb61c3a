"""pagegrain selectors"""

import sys
from dataclasses import asdict

import click

from pagegrain.api.wrapper import Wrapper
from pagegrain.cli.main import PLAIN_NO
from pagegrain.cli.page_options import PageReader, page_options
from pagegrain.output.terminal import safe, say
from pagegrain.output.text_formats import to_json
from pagegrain.wrappers.export.exporting import Selectors


@click.command("selectors")
@click.argument("path", metavar="WRAPPER")
@click.argument("argument", metavar="[PAGE]", required=False)
@click.option("--css", is_flag=True, help="Give CSS, as parsel reads it. XPath can say more.")
@click.option("--json", "as_json", is_flag=True, help="Print the selectors as JSON.")
@page_options
def command(path: str, argument: str | None, css: bool, as_json: bool, reader: PageReader) -> None:
    """Give a wrapper's fields as XPath or CSS selectors, for Scrapy, parsel or lxml.

    With a PAGE of the template, each selector is checked against it, and more columns get one. Beside a
    selector stands what to take of the texts that it finds in a record: the first, all of them joined or
    spaced, or a list.

    \b
    Example:
      pagegrain selectors shop.json page-1.html --css
    """
    wrapper = Wrapper.load(path)
    selectors = wrapper.selectors(None if argument is None else reader.read(argument), css=css)
    for note in selectors.notes:
        say(note)
    if as_json:
        print(to_json(asdict(selectors)))
    elif selectors.records:
        print(safe(_listed(selectors, wrapper.columns)))
    if selectors.records is None:
        say(f"There are no selectors for {path}: {selectors.missing[wrapper.columns[0]]}.")
        sys.exit(PLAIN_NO)


def _listed(selectors: Selectors, columns: list[str]) -> str:
    width = max(map(len, columns))
    lines = [f"Records: {selectors.records}"]
    for name in columns:
        field = selectors.fields.get(name)
        said = f"{field.take:6}  {field.selector}" if field else f"No selector: {selectors.missing[name]}."
        lines.append(f"  {name:{width}}  {said}")
    return "\n".join(lines)
