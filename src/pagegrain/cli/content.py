"""pagegrain content"""

import sys
from pathlib import Path

import click

from pagegrain.cli.look_options import Drawing, look_options
from pagegrain.cli.main import PLAIN_NO
from pagegrain.files import replacing
from pagegrain.output.terminal import safe, say


@click.command("content")
@click.argument("page")
@click.argument("more", metavar="[--beside OTHER...]", nargs=-1)
@click.option("--beside", metavar="OTHER...", multiple=True, help="Other pages of the same template.")
@click.option("--format", type=click.Choice(["text", "markdown"]), help="[text; markdown for a .md file]")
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
      pagegrain content story.html --beside story-2.html story-3.html --format markdown
    """
    from pagegrain.layout.content import main_content

    if more and not beside:
        raise click.UsageError("Give one page. Other pages of its template go after --beside.")
    markdown = (
        format == "markdown" if format else output is not None and output.suffix in (".md", ".markdown")
    )
    snapshot, *others = drawing.snapshots([page, *beside, *more])
    text = safe(main_content(snapshot, beside=others, markdown=markdown))
    if not text:
        say(f"Found no content in {page}. See what it draws with: pagegrain layout {page} -o page.png")
        sys.exit(PLAIN_NO)
    if output is None or output == Path("-"):
        print(text)
        return
    with replacing(output) as draft:
        draft.write_text(f"{text}\n", "utf-8")
    say(f"Wrote {output}.")
