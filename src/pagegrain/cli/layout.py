"""pagegrain layout"""

import json
import sys
from pathlib import Path

import click

from pagegrain.cli.destination import deliver
from pagegrain.cli.look_options import Drawing, look_options
from pagegrain.files import spare
from pagegrain.output.terminal import counted

FORMATS = ("json", "svg", "png", "snapshot")


@click.command("layout")
@click.argument("page")
@click.option(
    "--level",
    metavar="N",
    type=click.IntRange(1, 3),
    default=1,
    help="1 for the main parts, 2 for their sections, 3 for paragraphs and images [1].",
)
@click.option(
    "-o", "--output", metavar="FILE", type=Path, help="Write to this file, in the format of its suffix."
)
@click.option("--format", type=click.Choice(FORMATS), help="png draws the blocks on the screenshot [json].")
@look_options
def command(page: str, level: int, output: Path | None, format: str | None, drawing: Drawing) -> None:
    """Cut a page into blocks as it is drawn.

    PAGE is a file, an address, a saved snapshot, or ARCHIVE#ADDRESS. Each block has a role and its cells in
    the page's grid. The format `snapshot` saves the drawn page itself, for later commands to read with no
    browser.

    \b
    Examples:
      pagegrain layout page.html --level 2 -o blocks.png
      pagegrain layout https://shop.example/ -o shop.snapshot
    """
    from pagegrain.layout.pages import page_layout
    from pagegrain.output.looks.layouts import layout_json, layout_svg, overlay_png

    output = None if output == Path("-") else output
    format = format or (output.suffix[1:].lower() if output else "json")
    if format not in FORMATS:
        raise click.UsageError(f"End the name {output} in one of .{', .'.join(FORMATS)}, or give --format.")
    if not output and format in ("png", "snapshot") and sys.stdout.isatty():
        raise click.UsageError(f"The format {format} needs a file: add -o page.{format}")
    spare([page, page.partition("#")[0]], output)
    (snapshot,) = drawing.snapshots([page], whole=format == "snapshot")
    layout = page_layout(snapshot, level=level)
    data = {
        "json": lambda: f"{json.dumps(layout_json(snapshot, layout), indent=2)}\n".encode(),
        "svg": lambda: layout_svg(layout).encode(),
        "png": lambda: overlay_png(snapshot, layout),
        "snapshot": snapshot._to_bytes,
    }[format]()
    what = "the snapshot" if format == "snapshot" else counted(len(layout.blocks), "block")
    deliver(data, output, f"Wrote {what} to {output}.")
