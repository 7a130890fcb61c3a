"""pagegrain index"""

from dataclasses import asdict

import click

from pagegrain.cli.look_options import (
    Drawing,
    end_with_failures,
    json_option,
    look_options,
    print_json,
    warn_of_missing,
    worker_options,
)
from pagegrain.output.progress import progress_shown
from pagegrain.output.terminal import counted, say


@click.command("index")
@click.argument("database", metavar="DB")
@click.argument("pages", metavar="PAGE...", nargs=-1, required=True)
@json_option
@worker_options
@look_options
def command(
    database: str,
    pages: tuple[str, ...],
    as_json: bool,
    workers: int | None,
    scheduler: str | None,
    drawing: Drawing,
) -> None:
    """Store how pages look, for searching.

    DB is an SQLite file, made if need be. A PAGE is a file, a folder, an archive, an address, a picture or
    a saved snapshot. One that is stored already is replaced.

    \b
    Example:
      pagegrain index protected.db https://bank.example/login saved-pages/
    """
    from pagegrain.collection.index_file import stored_viewport
    from pagegrain.collection.indexing import index

    with drawing.browser(stored_viewport(database)) as browser, progress_shown() as progress:
        result = index(
            database,
            *pages,
            browser=browser,
            root=drawing.root,
            ignore=drawing.ignore,
            workers=workers,
            scheduler=scheduler,
            progress=progress,
        )
    if as_json:
        print_json(asdict(result))
    warn_of_missing(result.missing)
    total = counted(result.total, "page")
    say(f"Added {result.added:,} and updated {result.updated:,}. {database} holds {total}.")
    end_with_failures(result.failed)
