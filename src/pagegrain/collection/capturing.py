"""From the names of pages to their snapshots, one at a time or on many cores."""

from __future__ import annotations

import os
import threading
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import TypeAlias, TypeVar

from pagegrain.browser.capture import Browser, Settings
from pagegrain.browser.locating import NoBrowserError
from pagegrain.browser.packing import is_packed
from pagegrain.browser.snapshot import Snapshot
from pagegrain.browser.visits import Visit
from pagegrain.collection import workers as pools
from pagegrain.errors import InputError, MissingExtraError, PagegrainError
from pagegrain.sources.page import Page
from pagegrain.sources.storage import Place

Source: TypeAlias = str | os.PathLike[str] | Snapshot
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
    if saved := saved_snapshot(task.page):
        return saved
    place = Place(task.page)
    if _on_web(task.page):
        return browser.capture(task.page, ignore=task.ignore)
    if not place.remote:
        return browser.capture(Path(task.page), root=task.root, ignore=task.ignore)
    page = Page(_read(place), name=task.page)
    visit = Visit.of_remote_file(page, root=task.root, network=browser._settings.network)
    return browser._capture(visit, task.ignore)


def saved_snapshot(name: str) -> Snapshot | None:
    """The snapshot in a file, if that is what it holds."""
    place = Place(name)
    if _on_web(name) or not (name.endswith(SUFFIX) or is_packed(head_of(place))):
        return None
    return Snapshot._from_bytes(_read(place), name)


def _read(place: Place) -> bytes:
    try:
        return place.read_bytes()
    except OSError as error:
        reason = error.strerror or "there is no such file, or it cannot be reached"
        raise InputError(f"Could not read {place}: {reason}. Check its name.") from None


def head_of(place: Place) -> bytes:
    """The first bytes of a local file. A pipe gives none, since it can be read only once."""
    try:
        if place.remote or not Path(place.address).is_file():
            return b""
        with place.open() as file:
            return file.read(64)
    except OSError:
        return b""


def tasks_for(
    pages: Iterable[Source | Iterable[Source]], root: str | os.PathLike[str] | None, ignore: Iterable[str]
) -> list[Task]:
    """A task for each page, once, by its absolute name. A folder gives its pages, and is their root."""
    selectors = (ignore,) if isinstance(ignore, str) else tuple(ignore)
    folder = None if root is None else Place(os.fspath(root)).absolute().address
    tasks: dict[str | int, Task] = {}
    for page in pages:
        if isinstance(page, Snapshot):
            found = [Task(page)]
        elif not isinstance(page, str | os.PathLike):
            found = tasks_for(page, root, selectors)
        elif _on_web(name := os.fspath(page)):
            found = [Task(name, None, selectors)]
        else:
            found = _stored_pages(Place(name).absolute(), folder, selectors)
        tasks |= {task.page if isinstance(task.page, str) else id(task.page): task for task in found}
    return list(tasks.values())


def _stored_pages(place: Place, root: str | None, ignore: tuple[str, ...]) -> list[Task]:
    try:
        if not place.is_folder():
            return [Task(place.address, root, ignore)]
        found = [Task(page.address, root or place.address, ignore) for page in _pages_under(place)]
    except OSError as error:
        raise InputError(f"Could not list {place}: {error.strerror or error}. Check its name.") from None
    if not found:
        raise InputError(f"{place} holds no pages. Their names must end in {', '.join(_PAGE_SUFFIXES)}.")
    return found


def _pages_under(folder: Place) -> Iterator[Place]:
    for name, is_folder, _ in sorted(folder.listing()):
        place = folder / name
        if name.startswith("."):
            continue
        if not is_folder and name.lower().endswith(_PAGE_SUFFIXES):
            yield place
        elif is_folder and (place.remote or not Path(place.address).is_symlink()):
            yield from _pages_under(place)


def for_each_snapshot(
    tasks: list[Task],
    digest: Callable[[Snapshot], Result],
    browser: Browser,
    *,
    workers: int | None,
    scheduler: str | None,
) -> Iterator[tuple[Task, Result | Failure]]:
    """What `digest` makes of each page's snapshot, in order. Workers take the settings of `browser`."""
    if scheduler is None and (workers == 1 or (workers is None and len(tasks) <= _FEW)):
        yield from ((task, _attempt(task, digest, browser)) for task in tasks)
        return
    with pools.workers(workers, scheduler) as executor:
        work = partial(_work, digest, browser._settings)
        fatal = Failure("It ended the worker that drew it, twice. Try it with its scripts turned off.")
        yield from zip(tasks, pools.in_order(executor, work, tasks, if_fatal=lambda _: fatal), strict=True)


def _attempt(task: Task, digest: Callable[[Snapshot], Result], browser: Browser) -> Result | Failure:
    try:
        snapshot = snapshot_of(task, browser)
        return digest(snapshot if snapshot.source == task.name else replace(snapshot, source=task.name))
    except (NoBrowserError, MissingExtraError):
        raise
    except PagegrainError as error:
        return Failure(str(error))


def _work(digest: Callable[[Snapshot], Result], settings: Settings, task: Task) -> Result | Failure:
    """A worker keeps its browser from task to task, and closes it when none has come for a while."""
    browsers: dict[Settings, tuple[Browser, threading.Timer]] = vars(_this_thread).setdefault("browsers", {})
    if settings in browsers:
        browser, closing = browsers[settings]
        closing.cancel()
    else:
        browser = Browser(**settings._asdict())
    try:
        return _attempt(task, digest, browser)
    finally:
        closing = threading.Timer(_IDLE_SECONDS, browser.close)
        closing.daemon = True
        closing.start()
        browsers[settings] = browser, closing


def _on_web(name: str) -> bool:
    return name.lower().startswith(("http://", "https://"))
