"""pagegrain content"""

import sys
from pathlib import Path

import click

from pagegrain.cli.destination import deliver
from pagegrain.cli.look_options import Drawing, look_options
from pagegrain.cli.main import PLAIN_NO
from pagegrain.files import spare
from pagegrain.output.terminal import safe, say


@click.command("content")
@click.argument("page")
@click.argument("more", metavar="[--beside OTHER...]", nargs=-1)
@click.option("--beside", metavar="OTHER...", multiple=True, help="Other pages of the same template.")
@click.option("--format", type=click.Choice(["text", "md", "markdown"]), help="[text; md for a .md file]")
@click.option("-o", "--output", metavar="FILE", type=Path, help="Write to this file.")
@look_options
def command(
    page: str,
    more: tuple[str, ...],
    beside: tuple[str, ...],
    format: str | None,
    output: Path | None,
    drawing: Drawing,
) -> None:
    """Give a page's main content as text or Markdown.

    Menus, adverts and footers are left out. So is whatever the pages after --beside show too.

    \b
    Example:
      pagegrain content story.html --beside story-2.html story-3.html --format md
    """
    from pagegrain.layout.content import main_content

    if more and not beside:
        raise click.UsageError("Give one page. Other pages of its template go after --beside.")
    markdown = (format or (output.suffix[1:].lower() if output else "text")) in ("md", "markdown")
    spare([page, *beside, *more], output)
    snapshot, *others = drawing.snapshots([page, *beside, *more])
    text = safe(main_content(snapshot, beside=others, markdown=markdown))
    if not text:
        say(f"Found no content in {page}. See what it draws with: pagegrain layout {page} -o page.png")
        sys.exit(PLAIN_NO)
    deliver(f"{text}\n".encode(), output, f"Wrote {output}.")
