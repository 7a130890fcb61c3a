"""The pages of two versions of a site, paired by path."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from pathlib import PurePath
from urllib.parse import unquote, urlsplit

from pagegrain.browser.archived import Selection
from pagegrain.browser.replay import Address
from pagegrain.changes.sequences import shared_start
from pagegrain.collection.capturing import Task, tasks_for
from pagegrain.errors import InputError
from pagegrain.sources.addresses import is_address
from pagegrain.sources.storage import Place

_ENDING = re.compile(r"(?:(?:^|/)index)?(?:\.x?html?)?(?:\.gz|\.snapshot)?/?$", re.IGNORECASE)


@dataclass(slots=True)
class Version:
    name: str
    pages: dict[str, Task]  # by path
    is_page: bool  # whether it was named as one page
    # Why, for each path that could not be fetched; "" if it was not to be asked for.
    failed: dict[str, str] = field(default_factory=dict)

    @classmethod
    def of(cls, name: str, root: str | None, ignore: tuple[str, ...]) -> Version:
        selection = Selection.of(name)
        if not selection and not is_address(name) and not Place(name).exists():
            raise InputError(f"There is no file or folder {name}. Check its name.")
        tasks = [replace(task, whole=True) for task in tasks_for([name], root, ignore)]
        is_page = bool(selection.page) if selection else is_address(name) or not Place(name).is_folder()
        if is_page:
            return cls(name, {"": tasks[0]}, True)
        hosts = Counter(_host(task.name) for task in tasks if task.archived)
        home, folder = max(hosts, key=hosts.__getitem__, default=""), Place(name).absolute().address
        tasks.sort(key=lambda task: task.archived.entry.time if task.archived else 0)
        return cls(name, {_path(task, home, folder): task for task in tasks}, False)

    def borrow_from(self, other: Version) -> None:
        """Let revisits in these archives stand for captures in the other's, as a repeated crawl's do."""
        archives = next((task.archived.archives for task in other.pages.values() if task.archived), ())
        for path, task in self.pages.items():
            if task.archived:
                self.pages[path] = replace(task, archived=replace(task.archived, originals=archives))


@dataclass(frozen=True, slots=True)
class Pair:
    path: str
    old: Task | None
    new: Task | None


def paired(old: Version, new: Version) -> list[Pair]:
    """`about/`, `about/index.html` and `about.html` are one page, if nothing fits better."""
    if old.is_page or new.is_page:
        for version in (old, new):
            if len(version.pages) > 1:
                raise InputError(
                    f"{version.name} holds {len(version.pages):,} pages, and the other is one. "
                    "Give two pages or two sites. One page of an archive is named ARCHIVE#ADDRESS."
                )
        return [Pair("", *old.pages.values(), *new.pages.values())]
    ours, theirs, pairs = dict(old.pages), dict(new.pages), []

    def pair_by(old_key: Callable[[str], str], new_key: Callable[[str], str]) -> None:
        waiting = {old_key(path): path for path in ours}
        for path in list(theirs):
            if (partner := waiting.pop(new_key(path), None)) is not None:
                pairs.append(Pair(path, ours.pop(partner), theirs.pop(path)))

    pair_by(str, str)
    pair_by(stem_of, stem_of)
    if not pairs and any(task.archived for task in (*ours.values(), *theirs.values())):
        # An archive's paths start at its host, where a folder's may start further down.
        old_top, new_top = (_top_folder(list(side)) for side in (ours, theirs))
        pair_by(
            lambda path: stem_of(path.removeprefix(old_top)), lambda path: stem_of(path.removeprefix(new_top))
        )
    pairs += [Pair(path, task, None) for path, task in ours.items() if path not in new.failed]
    pairs += [Pair(path, None, task) for path, task in theirs.items() if path not in old.failed]
    return sorted(pairs, key=lambda pair: pair.path)


def stem_of(path: str) -> str:
    return _ENDING.sub("", path, count=1)


def _top_folder(paths: list[str]) -> str:
    common = min(paths)[: shared_start(min(paths), max(paths))] if paths else ""
    return common[: common.rfind("/") + 1]


def _host(url: str) -> str:
    return Address.of(url).place.partition("/")[0]


def _path(task: Task, home: str, folder: str) -> str:
    if not task.archived:
        return PurePath(task.name.removeprefix(folder).lstrip("/\\")).as_posix()
    parts = urlsplit(task.name)
    path = unquote(parts.path).removeprefix("/") + f"?{parts.query}" * bool(parts.query)
    return path if _host(task.name) == home else f"//{_host(task.name)}/{path}"
