"""pagegrain cluster"""

from dataclasses import asdict

import click

from pagegrain.cli.look_options import (
    Drawing,
    end_with_failures,
    json_option,
    look_options,
    print_json,
    short,
    threshold_option,
    warn_of_missing,
    worker_options,
)
from pagegrain.output.progress import progress_shown
from pagegrain.output.terminal import counted, safe


@click.command("cluster")
@click.argument("pages", metavar="PAGE...", nargs=-1, required=True)
@threshold_option
@json_option
@worker_options
@look_options
def command(
    pages: tuple[str, ...],
    threshold: float | None,
    as_json: bool,
    workers: int | None,
    scheduler: str | None,
    drawing: Drawing,
) -> None:
    """Group pages by look, and mark duplicates.

    A PAGE is a file, a folder, an address, a saved snapshot, or an index.

    \b
    Examples:
      pagegrain cluster saved-pages/
      pagegrain cluster pages.db --json
    """
    from pagegrain.collection.clustering import cluster
    from pagegrain.similarity.comparison import THRESHOLD

    with drawing.browser() as browser, progress_shown() as progress:
        result = cluster(
            *pages,
            threshold=THRESHOLD if threshold is None else threshold,
            browser=browser,
            root=drawing.root,
            ignore=drawing.ignore,
            workers=workers,
            scheduler=scheduler,
            progress=progress,
        )
    if as_json:
        print_json(asdict(result))
    for number, group in enumerate([] if as_json else result.groups, 1):
        print(f"Group {number}: {counted(len(group), 'page')}")
        for page in group:
            original = result.duplicates.get(page)
            print(safe(f"  {short(page)}" + (f" (duplicate of {short(original)})" if original else "")))
    warn_of_missing(result.missing)
    end_with_failures(result.failed)
