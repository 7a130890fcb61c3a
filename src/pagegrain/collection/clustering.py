"""Grouping pages by look or by template, and finding those that hold the same content."""

from __future__ import annotations

import os
from collections import defaultdict, deque
from collections.abc import Iterable, Iterator
from contextlib import nullcontext
from dataclasses import asdict, dataclass
from functools import partial
from statistics import fmean
from tempfile import TemporaryFile
from typing import Literal, NamedTuple

import numpy as np

from pagegrain.browser.capture import Browser
from pagegrain.browser.snapshot import Snapshot
from pagegrain.collection.capturing import Failure, Source, Task, for_each_snapshot, head_of, tasks_for
from pagegrain.collection.index_file import is_index, open_index
from pagegrain.errors import InputError
from pagegrain.files import check_writable, replacing, spare
from pagegrain.output.contact_sheet.sheet import ContactSheet, Preview, preview_of
from pagegrain.output.progress import Progress
from pagegrain.similarity.arrays import Array
from pagegrain.similarity.comparison import DUPLICATE, THRESHOLD, check_threshold, compare_looks
from pagegrain.similarity.look import Look, look_of
from pagegrain.similarity.outline import outline_of
from pagegrain.similarity.pixels import Pictured
from pagegrain.similarity.signatures import WORDS, distances, picture_signature, signature
from pagegrain.similarity.template_groups import TEMPLATE_THRESHOLD, template_groups
from pagegrain.similarity.wording import content_similarity
from pagegrain.sources.storage import Place

_THRESHOLDS = {"look": THRESHOLD, "template": TEMPLATE_THRESHOLD}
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


class _Digest(NamedTuple):
    """What grouping needs of a page. Workers make these, so no snapshot travels."""

    look: Look
    outline: Array | None  # if it is to be grouped by template
    preview: Preview | None
    missing: tuple[str, ...] = ()


def cluster(
    *pages: Source | Iterable[Source],
    by: Literal["look", "template"] = "look",
    threshold: float | None = None,
    report: str | os.PathLike[str] | None = None,
    browser: Browser | None = None,
    root: str | os.PathLike[str] | None = None,
    ignore: Iterable[str] = (),
    workers: int | None = None,
    scheduler: str | None = None,
    progress: Progress | None = None,
) -> Clusters:
    """Group pages, and mark duplicates. Pages are given as for `index`, or as an index.

    By "look", the pages of one site mostly fall together. By "template", what all of a site's pages share
    is set aside. `threshold` is 0.65 for the first and 0.8 for the second. `report` is a file for a
    contact sheet of the groups.
    """
    if by not in _THRESHOLDS:
        raise InputError(f"Pages cannot be grouped by {by!r}. Choose 'look' or 'template'.")
    check_threshold(least := _THRESHOLDS[by] if threshold is None else threshold)
    tasks = tasks_for(pages, root, ignore)
    if report is not None:
        spare((task.page for task in tasks if isinstance(task.page, str)), report)
        check_writable(report)
    stored = [task.name for task in tasks if _is_index(task)]
    tasks = [task for task in tasks if not isinstance(task.page, str) or task.page not in stored]
    digest = partial(_digest, outlined=by == "template", previewed=report is not None)
    # Pictures have no boxes to tell a template by, so they are always grouped by look.
    groups, originals = _Groups(least if by == "look" else THRESHOLD), _Originals()
    outlined: list[str] = []
    outlines: list[Array] = []
    duplicates, failed, missing = {}, {}, {}

    def digests() -> Iterator[tuple[str, _Digest]]:
        for name in stored:
            with open_index(name) as file:
                total = len(file)
                for done, (source, look) in enumerate(file.looks(), 1):
                    if by == "look" and report is None:
                        yield source, _Digest(look, None, None)
                    else:
                        yield source, digest(file.snapshot(source), look)
                    if progress:
                        progress("Grouping the index", done, total)
        with nullcontext(browser) if browser else Browser() as drawer:
            results = for_each_snapshot(tasks, digest, drawer, workers=workers, scheduler=scheduler)
            for done, (task, result) in enumerate(results, 1):
                if isinstance(result, Failure):
                    failed[task.name] = result.reason
                else:
                    yield task.name, result
                if progress:
                    progress("Grouping", done, len(tasks))

    with TemporaryFile() as scratch:
        sheet = ContactSheet(scratch)
        for source, page in digests():
            if page.outline is None:
                groups.add(source, page.look)
            else:
                outlined.append(source)
                outlines.append(page.outline)
            if (original := originals.find_or_add(source, page.look.wording)) and original != source:
                duplicates[source] = original
            if page.missing:
                missing[source] = page.missing
            if page.preview:
                sheet.add(source, page.preview)
        templates = [[outlined[place] for place in group] for group in template_groups(outlines, least)]
        found = Clusters(
            sorted(templates + groups.sources, key=len, reverse=True), duplicates, failed, missing
        )
        if report is not None:
            with replacing(report) as draft:
                draft.write_bytes(sheet.html(by, **asdict(found)).encode())
    return found


def _digest(snapshot: Snapshot, look: Look | None = None, *, outlined: bool, previewed: bool) -> _Digest:
    look = look or look_of(snapshot)
    outline = outline_of(snapshot) if outlined and look.pictured is not Pictured.WHOLLY else None
    return _Digest(look, outline, preview_of(snapshot) if previewed else None, snapshot.missing)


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
        self._picture_signatures = np.empty((WORDS, 0), np.uint64)
        self._pictures: list[int] = []  # the groups whose first page is a picture

    def add(self, source: str, look: Look) -> None:
        own, pixels = signature(look), picture_signature(look)
        is_picture = look.pictured is Pictured.WHOLLY
        nearest = [] if is_picture else _nearest(self._signatures, own)
        if is_picture:
            nearest += _nearest(self._picture_signatures, pixels)
        elif self._pictures:
            among = self._picture_signatures[:, self._pictures]
            nearest += [self._pictures[place] for place in _nearest(among, pixels)]
        scores = {
            group: fmean(compare_looks(other, look).score for other in self._exemplars[group])
            for group in dict.fromkeys(nearest)
        }
        best = max(scores, key=scores.__getitem__, default=None)
        if best is None or scores[best] < self._threshold:
            self._pictures += [len(self.sources)] * is_picture
            self._picture_signatures = np.column_stack([self._picture_signatures, pixels])
            self.sources.append([source])
            self._exemplars.append([look])
            self._signatures = np.column_stack([self._signatures, own])
        else:
            self.sources[best].append(source)
            if len(self._exemplars[best]) < _EXEMPLARS:
                self._exemplars[best].append(look)


def _nearest(signatures: Array, query: Array) -> list[int]:
    return list(map(int, np.argsort(distances(signatures, query), kind="stable")[:_GROUPS_TRIED]))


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
