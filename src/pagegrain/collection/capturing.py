"""From the names of pages to their snapshots, one at a time or on many cores."""

from __future__ import annotations

import os
import threading
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import TypeAlias, TypeVar

from pagegrain.browser.archived import Archived, Selection, archived_pages
from pagegrain.browser.capture import Browser, Settings, read_place
from pagegrain.browser.capture import head_of as head_of
from pagegrain.browser.image_files import IMAGE_SUFFIXES, image_snapshot, is_image
from pagegrain.browser.locating import NoBrowserError
from pagegrain.browser.packing import is_packed
from pagegrain.browser.snapshot import Snapshot
from pagegrain.browser.visits import Visit
from pagegrain.collection import workers as pools
from pagegrain.errors import InputError, MissingExtraError, PagegrainError
from pagegrain.sources.archives import has_archive_name
from pagegrain.sources.page import Page
from pagegrain.sources.storage import Place

Source: TypeAlias = str | os.PathLike[str] | Snapshot
Item = TypeVar("Item")
Result = TypeVar("Result")

SUFFIX = ".snapshot"
_PAGE_SUFFIXES = (".html", ".htm", ".xhtml", ".html.gz", SUFFIX)
_IDLE_SECONDS = 10
_FEW = 3  # pages, for which starting workers costs more than it saves
_this_thread = threading.local()


@dataclass(frozen=True, slots=True)
class Task:
    page: str | Snapshot  # a path, a web address, an address for fsspec, or a snapshot at hand
    root: str | None = None
    ignore: tuple[str, ...] = ()
    archived: Archived | None = None  # if the address is to be drawn from archives
    fetched: Page | None = None  # if it has been fetched already
    whole: bool = False  # whether to take pictures down to the foot of the page

    @property
    def name(self) -> str:
        return self.page if isinstance(self.page, str) else self.page.source


@dataclass(frozen=True, slots=True)
class Failure:
    reason: str


def snapshot_of(task: Task, browser: Browser) -> Snapshot:
    """Load a saved snapshot, or capture a page."""
    if isinstance(task.page, Snapshot):
        return task.page
    if task.archived:
        visit = browser._archived_visit(task.archived)
    elif task.fetched:
        visit = Visit.of_page(task.fetched, network=True)
    elif saved := saved_snapshot(task.page):
        return saved
    elif _on_web(task.page):
        visit = Visit.of_address(task.page)
    elif (place := Place(task.page)).remote or is_image(head_of(place)):
        if is_image(data := read_place(place)):
            return image_snapshot(data, task.page, browser._settings.viewport)
        visit = Visit.of_remote_file(
            Page(data, name=task.page), root=task.root, network=browser._settings.network
        )
    else:
        visit = browser._visit(Path(task.page), task.root)
    return browser._capture(visit, task.ignore, whole=task.whole)


def saved_snapshot(name: str) -> Snapshot | None:
    """The snapshot in a file, if that is what it holds."""
    place = Place(name)
    if _on_web(name) or not (name.endswith(SUFFIX) or is_packed(head_of(place))):
        return None
    return Snapshot._from_bytes(read_place(place), name)


def tasks_for(
    pages: Iterable[Source | Iterable[Source]], root: str | os.PathLike[str] | None, ignore: Iterable[str]
) -> list[Task]:
    """A task for each page, once, by its absolute name or its address.

    A folder gives its pages, and is their root. An archive gives the latest capture of each of its pages.
    """
    selectors = (ignore,) if isinstance(ignore, str) else tuple(ignore)
    folder = None if root is None else Place(os.fspath(root)).absolute().address
    found = list(_found(pages, folder, selectors))
    tasks = [one for one in found if isinstance(one, Task)]
    for page in archived_pages([one for one in found if isinstance(one, Selection)]):
        tasks.append(Task(page.entry.url, None, selectors, page))
    return list({task.page if isinstance(task.page, str) else id(task.page): task for task in tasks}.values())


def _found(
    pages: Iterable[Source | Iterable[Source]], root: str | None, ignore: tuple[str, ...]
) -> Iterator[Task | Selection]:
    for page in pages:
        if isinstance(page, Snapshot):
            yield Task(page)
        elif not isinstance(page, str | os.PathLike):
            yield from _found(page, root, ignore)
        elif selection := Selection.of(name := os.fspath(page)):
            yield selection
        elif _on_web(name):
            yield Task(name, None, ignore)
        else:
            yield from _stored_pages(Place(name).absolute(), root, ignore)


def _stored_pages(place: Place, root: str | None, ignore: tuple[str, ...]) -> list[Task | Selection]:
    try:
        if not place.is_folder():
            return [Task(place.address, root, ignore)]
        files = [file.address for file in _files_under(place)]
    except OSError as error:
        raise InputError(f"Could not list {place}: {error.strerror or error}. Check its name.") from None
    archives = [Selection(file) for file in files if has_archive_name(file)]
    pages = [file for file in files if file.lower().endswith(_PAGE_SUFFIXES)]
    if not pages and not archives:  # Beside pages, pictures are those pages' own.
        pages = [file for file in files if file.lower().endswith(IMAGE_SUFFIXES)]
    if not pages and not archives:
        suffixes = ", ".join((*_PAGE_SUFFIXES, ".warc", ".warc.gz", ".wacz", *IMAGE_SUFFIXES))
        raise InputError(f"{place} holds no pages. Their names must end in {suffixes}.")
    return [*(Task(page, root or place.address, ignore) for page in pages), *archives]


def _files_under(folder: Place) -> Iterator[Place]:
    for name, is_folder, _ in sorted(folder.listing()):
        place = folder / name
        if name.startswith("."):
            continue
        if not is_folder:
            yield place
        elif place.remote or not Path(place.address).is_symlink():
            yield from _files_under(place)


def for_each_snapshot(
    tasks: list[Task],
    digest: Callable[[Snapshot], Result],
    browser: Browser,
    *,
    workers: int | None,
    scheduler: str | None,
) -> Iterator[tuple[Task, Result | Failure]]:
    """What `digest` makes of each page's snapshot, in order."""
    return for_each(tasks, partial(_digested, digest), browser, workers=workers, scheduler=scheduler)


def _digested(digest: Callable[[Snapshot], Result], task: Task, browser: Browser) -> Result:
    snapshot = snapshot_of(task, browser)
    return digest(snapshot if snapshot.source == task.name else replace(snapshot, source=task.name))


def for_each(
    tasks: list[Item],
    job: Callable[[Item, Browser], Result],
    browser: Browser,
    *,
    workers: int | None,
    scheduler: str | None,
) -> Iterator[tuple[Item, Result | Failure]]:
    """What a job makes of each task, in order. Workers take the settings of `browser`."""
    if scheduler is None and (workers == 1 or (workers is None and len(tasks) <= _FEW)):
        yield from ((task, _attempt(task, job, browser)) for task in tasks)
        return
    with pools.workers(workers, scheduler) as executor:
        work = partial(_work, job, browser._settings)
        fatal = Failure("It ended the worker that drew it, twice. Try it with its scripts turned off.")
        yield from zip(tasks, pools.in_order(executor, work, tasks, if_fatal=lambda _: fatal), strict=True)


def _attempt(task: Item, job: Callable[[Item, Browser], Result], browser: Browser) -> Result | Failure:
    try:
        return job(task, browser)
    except (NoBrowserError, MissingExtraError):
        raise
    except PagegrainError as error:
        return Failure(str(error))


def _work(job: Callable[[Item, Browser], Result], settings: Settings, task: Item) -> Result | Failure:
    """A worker keeps its browser from task to task, and closes it when none has come for a while."""
    browsers: dict[Settings, tuple[Browser, threading.Timer]] = vars(_this_thread).setdefault("browsers", {})
    if settings in browsers:
        browser, closing = browsers[settings]
        closing.cancel()
    else:
        browser = Browser(**settings._asdict())
    try:
        return _attempt(task, job, browser)
    finally:
        closing = threading.Timer(_IDLE_SECONDS, browser.close)
        closing.daemon = True
        closing.start()
        browsers[settings] = browser, closing


def _on_web(name: str) -> bool:
    return name.lower().startswith(("http://", "https://"))
