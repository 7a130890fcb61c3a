"""pagegrain content"""

from __future__ import annotations

import sys
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import click

from pagegrain.cli.destination import deliver
from pagegrain.cli.look_options import Drawing, parse_viewport
from pagegrain.cli.main import PLAIN_NO
from pagegrain.cli.page_options import PageReader, page_options
from pagegrain.files import spare
from pagegrain.output.terminal import safe, say

if TYPE_CHECKING:
    from pagegrain.browser.snapshot import Snapshot
    from pagegrain.sources.page import Page

_FOR_MARKUP = ("encoding", "base_url", "scroll", "headers", "cookies", "cookie_file", "cache", "proxy")


@click.command("content")
@click.argument("page")
@click.argument("more", metavar="[--beside OTHER...]", nargs=-1)
@click.option("--beside", metavar="OTHER...", multiple=True, help="Other pages of the same template.")
@click.option("--format", type=click.Choice(["text", "md", "markdown"]), help="[text; md for a .md file]")
@click.option("-o", "--output", metavar="FILE", type=Path, help="Write to this file.")
@page_options
@click.option(
    "--viewport", metavar="WxH", callback=parse_viewport, help="Draw the page, in a window of this size."
)
@click.option("--ignore", metavar="CSS", multiple=True, help="Draw it without what matches. Can be repeated.")
@click.option("--root", metavar="FOLDER", help="Draw it, and let it read this folder.")
@click.option("--network", is_flag=True, help="Draw it, with its styles and images from the web.")
@click.option("--no-javascript", is_flag=True, help="Draw it, and run none of its scripts.")
def command(
    page: str,
    more: tuple[str, ...],
    beside: tuple[str, ...],
    format: str | None,
    output: Path | None,
    reader: PageReader,
    viewport: tuple[int, int] | None,
    ignore: tuple[str, ...],
    root: str | None,
    network: bool,
    no_javascript: bool,
) -> None:
    """Give a page's main content as text or Markdown.

    Menus, adverts and footers are left out. So is whatever the pages after --beside show too.
    It needs no browser, but for --render and the options that draw the page.

    \b
    Example:
      pagegrain content story.html --beside story-2.html story-3.html --format md
    """
    from pagegrain.api.content import main_content

    if more and not beside:
        raise click.UsageError("Give one page. Other pages of its template go after --beside.")
    markdown = (format or (output.suffix[1:].lower() if output else "text")) in ("md", "markdown")
    names = [page, *beside, *more]
    spare(names, output)
    pages: Sequence[Page | Snapshot]
    if viewport or ignore or root or network or no_javascript or any(map(_is_for_drawing, names)):
        pages = _drawn(
            names, Drawing(viewport, ignore, root, network, not no_javascript, reader.settings.timeout)
        )
        advice = f"See what it draws with: pagegrain layout {page} -o page.png"
    else:
        pages = [reader.read(name) for name in names]
        advice = (
            "It may show only links or pictures."
            if reader.settings.renders
            else "If scripts write it, add --render."
        )
    text = safe(main_content(pages[0], beside=pages[1:], markdown=markdown))
    if not text:
        say(f"Found no content in {page}. {advice}")
        sys.exit(PLAIN_NO)
    deliver(f"{text}\n".encode(), output, f"Wrote {output}.")


def _is_for_drawing(name: str) -> bool:
    """Whether a name is that of a snapshot, or of a page in an archive."""
    from pagegrain.browser.archived import Selection
    from pagegrain.browser.packing import is_packed

    if Selection.of(name):
        return True
    path = Path(name)
    try:
        if path.suffix == ".snapshot" or not path.is_file():  # A pipe can be read only once.
            return path.suffix == ".snapshot"
        with path.open("rb") as file:
            return is_packed(file.read(64))
    except OSError:
        return False  # Reading it will say what is wrong.


def _drawn(names: list[str], drawing: Drawing) -> list[Snapshot]:
    from pagegrain.browser.chromium import require_visual

    context = click.get_current_context()
    for option in context.command.params:
        if option.name in _FOR_MARKUP and context.params[option.name]:
            raise click.UsageError(f"{option.opts[-1]} is not for a snapshot or a drawn page. Leave it out.")
    require_visual("Drawing a page")
    return drawing.snapshots(names)
