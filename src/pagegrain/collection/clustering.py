"""Grouping pages by how they look, and finding those that hold the same content."""

from __future__ import annotations

import os
from collections import defaultdict, deque
from collections.abc import Iterable, Iterator
from contextlib import nullcontext
from dataclasses import dataclass
from statistics import fmean

import numpy as np

from pagegrain.browser.capture import Browser
from pagegrain.browser.snapshot import Snapshot
from pagegrain.collection.capturing import Failure, Source, Task, for_each_snapshot, head_of, tasks_for
from pagegrain.collection.index_file import is_index, open_index
from pagegrain.output.progress import Progress
from pagegrain.similarity.arrays import Array
from pagegrain.similarity.comparison import DUPLICATE, THRESHOLD, check_threshold, compare_looks
from pagegrain.similarity.look import Look, look_of
from pagegrain.similarity.signatures import WORDS, distances, signature
from pagegrain.similarity.wording import content_similarity
from pagegrain.sources.storage import Place

_EXEMPLARS = 4  # pages that stand for a group
_GROUPS_TRIED = 4
_KEY_PHRASES = 4  # Duplicates share none of these once in 10,000 times at most.
_PAGES_A_PHRASE = 50
_INDEX_SUFFIXES = (".db", ".sqlite", ".sqlite3")


@dataclass(frozen=True, slots=True)
class Clusters:
    groups: list[list[str]]  # the sources of the pages; the largest group first
    duplicates: dict[str, str]  # for each page that repeats the content of an earlier one, that page
    failed: dict[str, str]  # why, for each page that could not be drawn
    missing: dict[str, tuple[str, ...]]  # for each page that was drawn without some style sheets, those


def cluster(
    *pages: Source | Iterable[Source],
    threshold: float = THRESHOLD,
    browser: Browser | None = None,
    root: str | os.PathLike[str] | None = None,
    ignore: Iterable[str] = (),
    workers: int | None = None,
    scheduler: str | None = None,
    progress: Progress | None = None,
) -> Clusters:
    """Group pages by look, and mark duplicates. Pages are given as for `index`, or as an index."""
    check_threshold(threshold)
    tasks = tasks_for(pages, root, ignore)
    stored = [task.name for task in tasks if _is_index(task)]
    tasks = [task for task in tasks if not isinstance(task.page, str) or task.page not in stored]
    groups, originals = _Groups(threshold), _Originals()
    duplicates, failed, missing = {}, {}, {}

    def looks() -> Iterator[tuple[str, Look]]:
        for name in stored:
            with open_index(name) as file:
                total = len(file)
                for done, page in enumerate(file.looks(), 1):
                    yield page
                    if progress:
                        progress("Grouping the index", done, total)
        with nullcontext(browser) if browser else Browser() as drawer:
            results = for_each_snapshot(tasks, _digest, drawer, workers=workers, scheduler=scheduler)
            for done, (task, result) in enumerate(results, 1):
                if isinstance(result, Failure):
                    failed[task.name] = result.reason
                else:
                    look, sheets = result
                    if sheets:
                        missing[task.name] = sheets
                    yield task.name, look
                if progress:
                    progress("Grouping", done, len(tasks))

    for source, look in looks():
        groups.add(source, look)
        if (original := originals.find_or_add(source, look.wording)) and original != source:
            duplicates[source] = original
    return Clusters(sorted(groups.sources, key=len, reverse=True), duplicates, failed, missing)


def _digest(snapshot: Snapshot) -> tuple[Look, tuple[str, ...]]:
    return look_of(snapshot), snapshot.missing


def _is_index(task: Task) -> bool:
    return isinstance(task.page, str) and (
        is_index(head_of(Place(task.page)))
        or (task.page.endswith(_INDEX_SUFFIXES) and not task.page.startswith(("http:", "https:")))
    )


class _Groups:
    """A page joins the group whose first pages it is most like on average. One chance likeness therefore
    never chains two templates together, and the work grows with the pages, not with their pairs."""

    def __init__(self, threshold: float) -> None:
        self.sources: list[list[str]] = []
        self._threshold = threshold
        self._exemplars: list[list[Look]] = []
        self._signatures = np.empty((WORDS, 0), np.uint64)  # of each group's first page

    def add(self, source: str, look: Look) -> None:
        own = signature(look)
        nearest = np.argsort(distances(self._signatures, own), kind="stable")[:_GROUPS_TRIED]
        scores = {
            int(group): fmean(compare_looks(other, look).score for other in self._exemplars[group])
            for group in nearest
        }
        best = max(scores, key=scores.__getitem__, default=None)
        if best is None or scores[best] < self._threshold:
            self.sources.append([source])
            self._exemplars.append([look])
            self._signatures = np.column_stack([self._signatures, own])
        else:
            self.sources[best].append(source)
            if len(self._exemplars[best]) < _EXEMPLARS:
                self._exemplars[best].append(look)


class _Originals:
    """The first page with each content, found again by a few of its phrases."""

    def __init__(self) -> None:
        self._by_phrase: dict[int, deque[tuple[str, Array]]] = defaultdict(
            lambda: deque(maxlen=_PAGES_A_PHRASE)
        )

    def find_or_add(self, source: str, wording: Array) -> str | None:
        shelves = [self._by_phrase[int(phrase)] for phrase in wording[:_KEY_PHRASES]]
        for shelf in shelves:
            for earlier, theirs in shelf:
                if content_similarity(wording, theirs) >= DUPLICATE:
                    return earlier
        page = source, wording.copy()  # A view would keep the whole look in memory.
        for shelf in shelves:
            shelf.append(page)
        return None
