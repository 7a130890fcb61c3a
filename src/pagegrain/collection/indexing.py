"""Storing how pages look, for searching."""

import os
from collections.abc import Iterable
from contextlib import nullcontext
from dataclasses import dataclass

from pagegrain.browser.capture import VIEWPORT, Browser
from pagegrain.collection.capturing import Failure, Source, for_each_snapshot, tasks_for
from pagegrain.collection.index_file import Entry, open_index
from pagegrain.output.progress import Progress


@dataclass(frozen=True, slots=True)
class Indexed:
    added: int
    updated: int
    total: int  # of pages now in the index
    failed: dict[str, str]  # why, for each page that could not be stored
    missing: dict[str, tuple[str, ...]]  # for each page that was drawn without some style sheets, those


def index(
    database: str | os.PathLike[str],
    *pages: Source | Iterable[Source],
    browser: Browser | None = None,
    root: str | os.PathLike[str] | None = None,
    ignore: Iterable[str] = (),
    workers: int | None = None,
    scheduler: str | None = None,
    progress: Progress | None = None,
) -> Indexed:
    """Store pages in an index, which is made if need be. A page that is there already is replaced.

    Pages are files, folders, addresses or snapshots. They are drawn with the settings of `browser`,
    on one process a core or on the Dask cluster at `scheduler`.
    """
    tasks = tasks_for(pages, root, ignore)
    added = updated = 0
    failed, missing = {}, {}
    with (
        open_index(database, writing=True) as file,
        nullcontext(browser) if browser else Browser(viewport=file.viewport() or VIEWPORT) as drawer,
    ):
        results = for_each_snapshot(tasks, Entry.of, drawer, workers=workers, scheduler=scheduler)
        for done, (task, entry) in enumerate(results, 1):
            if isinstance(entry, Failure):
                failed[task.name] = entry.reason
            else:
                is_new = file.store(entry)
                added, updated = added + is_new, updated + (not is_new)
                if entry.missing:
                    missing[task.name] = entry.missing
            if progress:
                progress("Indexing", done, len(tasks))
        return Indexed(added, updated, len(file), failed, missing)
