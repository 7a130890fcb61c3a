"""pagegrain inspect"""

from pathlib import Path

import click

from pagegrain.api.choice import Choice
from pagegrain.api.inspection import inspection
from pagegrain.api.wrapper import Wrapper
from pagegrain.cli.choice_options import choice_options, refuse_beside_wrapper
from pagegrain.cli.destination import deliver
from pagegrain.cli.page_options import STANDARD_INPUT, PageReader, page_options
from pagegrain.files import spare
from pagegrain.output.inspection.report import Invocation
from pagegrain.output.terminal import counted, say
from pagegrain.sources.addresses import is_address, without_login

# Of the options that get a page, these are repeated in the report's command. The next may hold secrets.
_REPEATED = ("encoding", "base_url", "render", "scroll", "cookie_file", "cache", "timeout", "retries")
_SECRET = {"headers": "--header", "cookies": "--cookie", "proxy": "--proxy"}


@click.command("inspect")
@click.argument("page", default=STANDARD_INPUT)
@click.option("-o", "--output", metavar="FILE", required=True, help="The HTML file to write.")
@choice_options
@click.option("--wrapper", "wrapper_path", metavar="FILE", help="Read the page with a wrapper from `learn`.")
@page_options
def command(page: str, output: str, choice: Choice, wrapper_path: str | None, reader: PageReader) -> None:
    """Write one HTML file that shows PAGE with its records and fields marked, beside its table.

    There you can tick, rename and reorder columns, click a value to make it an example, and copy the
    command that gives that table. It also lists the other things that repeat on the page, and why they
    lost. The page's scripts never run in it, and it makes no request: a file's style sheets and pictures
    are copied in from its folder, and those of an address from the web.

    \b
    Example:
      pagegrain inspect page.html -o report.html
    """
    if wrapper_path:
        refuse_beside_wrapper(choice)
    spare([page, wrapper_path, reader.settings.cache, reader.settings.cookie_file], output)
    wanted = Wrapper.load(wrapper_path) if wrapper_path else choice
    file = None if is_address(page) or page == STANDARD_INPUT else Path(page)
    web = reader.visitor.session.resource if is_address(page) else None
    given = _invocation(page, wrapper_path or "")
    html, table = inspection(reader.read(page), reader.base_url, wanted, given, file, web)
    for note in table.notes:
        say(note)
    size = f"{counted(len(table), 'row')}, {counted(len(table.columns), 'column')}"
    deliver(html.encode(), output, f"Wrote {output}: {size}.")


def _invocation(page: str, wrapper_path: str) -> Invocation:
    context = click.get_current_context()
    source = without_login(page) if is_address(page) else page
    arguments = [f"./{source}" if source.startswith("-") and source != STANDARD_INPUT else source]
    for name in _REPEATED:
        if context.get_parameter_source(name) is click.core.ParameterSource.COMMANDLINE:
            value = context.params[name]
            text = without_login(value) if name == "base_url" else str(value)
            arguments += [f"--{name.replace('_', '-')}", *([] if value is True else [text])]
    secrets = [option for name, option in _SECRET.items() if context.params[name]]
    secrets += ["the address's log-in"] * (source != page)
    hints = [f"Add what this file does not keep: {', '.join(secrets)}."] if secrets else []
    return Invocation(arguments, wrapper_path, hints + ["Pipe the page in."] * (page == STANDARD_INPUT))
