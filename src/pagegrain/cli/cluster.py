"""pagegrain cluster"""

from dataclasses import asdict
from typing import Literal

import click

from pagegrain.cli.destination import file_only
from pagegrain.cli.look_options import (
    Drawing,
    end_with_failures,
    json_option,
    look_options,
    print_json,
    short,
    warn_of_missing,
    worker_options,
)
from pagegrain.files import spare
from pagegrain.output.progress import progress_shown
from pagegrain.output.terminal import counted, safe, say


@click.command("cluster")
@click.argument("pages", metavar="PAGE...", nargs=-1, required=True)
@click.option(
    "--by",
    type=click.Choice(["look", "template"]),
    default="look",
    help="By template, what all of a site's pages share is set aside [look].",
)
@click.option(
    "--threshold",
    metavar="SCORE",
    type=float,
    help="From 0 to 1; higher gives finer groups [0.65, by template 0.8].",
)
@click.option("--report", metavar="FILE", callback=file_only, help="Write a contact sheet of the groups.")
@json_option
@worker_options
@look_options
def command(
    pages: tuple[str, ...],
    by: Literal["look", "template"],
    threshold: float | None,
    report: str | None,
    as_json: bool,
    workers: int | None,
    scheduler: str | None,
    drawing: Drawing,
) -> None:
    """Group pages by look or by template, and mark duplicates.

    A PAGE is a file, a folder, an archive, an address, a picture, a saved snapshot, or an index.

    \b
    Examples:
      pagegrain cluster saved-pages/
      pagegrain cluster site.warc.gz --by template --report templates.html
      pagegrain cluster pages.db --json
    """
    from pagegrain.collection.clustering import cluster

    spare(pages, report)
    with drawing.browser() as browser, progress_shown() as progress:
        result = cluster(
            *pages,
            by=by,
            threshold=threshold,
            report=report,
            browser=browser,
            root=drawing.root,
            ignore=drawing.ignore,
            workers=workers,
            scheduler=scheduler,
            progress=progress,
        )
    if report:
        say(f"Wrote {report}.")
    if as_json:
        print_json(asdict(result))
    for number, group in enumerate([] if as_json else result.groups, 1):
        print(f"Group {number}: {counted(len(group), 'page')}")
        for page in group:
            original = result.duplicates.get(page)
            print(safe(f"  {short(page)}" + (f" (duplicate of {short(original)})" if original else "")))
    warn_of_missing(result.missing)
    end_with_failures(result.failed)
