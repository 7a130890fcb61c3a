"""A harvest from start to end: the steps, in order, and what comes of them."""

import os
import re
import warnings
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Executor
from contextlib import closing
from dataclasses import dataclass
from functools import partial
from itertools import islice
from pathlib import PurePath
from typing import NoReturn, TypeVar

from pagegrain.collection import workers as pools
from pagegrain.collection.harvest.applying import apply_wrappers, no_rows
from pagegrain.collection.harvest.folder import MANIFEST, OVERVIEW, TABLES, WRAPPERS, Folder, is_harvest
from pagegrain.collection.harvest.learning import learn_wrappers
from pagegrain.collection.harvest.ledger import MANIFEST_COLUMNS, Ledger
from pagegrain.collection.harvest.surveying import cut_archive, survey, without_rows
from pagegrain.collection.harvest.tasks import PAGES_A_TASK, Applied, Assignment, Lesson, Sighting
from pagegrain.collection.harvest.writing import GroupFiles, write_group
from pagegrain.errors import InputError, OutputError
from pagegrain.output.formats import Format
from pagegrain.output.overview import PAGES_SHOWN, TABLES_SHOWN, Preview, overview
from pagegrain.sources.crawls import Part, files_of, read
from pagegrain.sources.storage import Place

Item = TypeVar("Item")
Task = TypeVar("Task")
Result = TypeVar("Result")

FIRST_SAMPLES, MOST_SAMPLES = 16, 512  # of one template in one round
FATAL = "Reading it ended the worker's process, perhaps for want of memory."


@dataclass(frozen=True, slots=True)
class Group:
    """The pages of one template that hold one kind of list."""

    name: str
    table: str  # the path or address of its file
    wrapper: str  # likewise
    pages: int
    rows: int
    columns: list[str]


@dataclass(frozen=True, slots=True)
class Harvest:
    """What a harvest wrote."""

    groups: list[Group]  # the largest first
    pages: dict[str, int]  # how many have each status: "rows", "no list", "skipped" and "error"
    manifest: str
    overview: str


def harvest(
    *sources: str | os.PathLike[str],
    output: str | os.PathLike[str],
    format: str = "csv",
    workers: int | None = None,
    scheduler: str | None = None,
    progress: Callable[[str, int, int], None] | None = None,
) -> Harvest:
    """Turn folders of pages and WARC files into a table and a wrapper for each kind of list page.

    The sources and `output` are paths, or addresses that fsspec knows. The work runs on `workers` processes,
    by default one a core, or on the Dask cluster at `scheduler`. If a run is killed, the same call goes on
    with it. `progress` is called with the name of a step, how much of it is done, and of how much.
    """
    if not sources or not all(isinstance(place, str | os.PathLike) for place in (*sources, output)):
        raise InputError('Give each source as a path of its own, as in: harvest("a", "b", output="tables")')
    names, root = [os.fspath(source) for source in sources], Place(os.fspath(output))
    table_format = Format(format)
    if root.absolute() in (Place(name).absolute() for name in names):
        raise InputError(f"{root} is one of the sources. Give the output a folder of its own.")
    with closing(Ledger()) as ledger:
        for number, name in enumerate(names):
            ledger.add_files(files_of(name, leave_out=is_harvest), number)
        if not ledger.count_files():
            raise InputError(f"There are no files in {', '.join(names)}. Give saved pages or WARC files.")
        folder = Folder(root.absolute())
        with pools.workers(workers, scheduler) as executor, folder.claimed():
            run = _Run(ledger, folder, executor, progress or (lambda *_: None))
            run.cut_archives()
            run.survey_pages()
            # Each round learns from a sample, and leaves the pages whose lists that lacked to the next.
            samples = FIRST_SAMPLES
            while templates := ledger.start_round():
                run.learn(templates, samples)
                run.apply()
                samples = min(2 * samples, MOST_SAMPLES)
            ledger.settle_doubts()
            return run.write(root, table_format, names)


@dataclass(frozen=True, slots=True)
class _Run:
    ledger: Ledger
    folder: Folder
    executor: Executor
    progress: Callable[[str, int, int], None]

    def cut_archives(self) -> None:
        archives = self.ledger.archives()
        cuts = self._results(cut_archive, (part for _, part in archives), lambda part: [(part, 1)])
        for (file, _), parts in zip(
            archives, self._counted("Indexing archives", cuts, len(archives)), strict=True
        ):
            self.ledger.add_parts(file, parts)

    def survey_pages(self) -> None:
        surveys = self._results(survey, _batches(self.ledger.parts()), self._survey_singly)
        for sightings in self._counted("Finding lists", surveys, self.ledger.count_captures(), len):
            self.ledger.add_sightings(sightings)
        self.ledger.place_listless_pages()

    def learn(self, templates: list[int], samples: int) -> None:
        nothing = Lesson(wrappers=[], failures=[])
        tasks = (self.ledger.draw_samples(template, samples) for template in templates)
        learned = self._counted(
            "Learning templates", self._results(learn_wrappers, tasks, lambda _: nothing), len(templates)
        )
        for template, lesson in zip(templates, learned, strict=True):
            self.ledger.add_groups(template, lesson)

    def apply(self) -> None:
        count, assignments = self.ledger.assignments()
        batches = _batches((one, 1) for one in assignments if one.for_its_list or one.for_no_list)
        results = self._results(apply_wrappers, batches, self._apply_singly)
        for applied in self._counted("Reading rows", results, count, lambda _: PAGES_A_TASK):
            self.ledger.add_outcomes(applied)

    def write(self, root: Place, table_format: Format, sources: list[str]) -> Harvest:
        tallies = self.ledger.tallies()
        digits = max(len(str(len(tallies))), 2)
        names = [f"{rank:0{digits}}-{_site(tally.first_source)}" for rank, tally in enumerate(tallies, 1)]
        files = [(f"{TABLES}/{name}.{table_format.name}", f"{WRAPPERS}/{name}.json") for name in names]
        self.folder.make_way_for([file for pair in files for file in pair])

        place = self.folder.root
        tasks = (
            GroupFiles(place / table, place / wrapper, table_format, *self.ledger.contents(tally.group))
            for tally, (table, wrapper) in zip(tallies, files, strict=True)
        )
        results = pools.in_order(self.executor, write_group, tasks, if_fatal=_give_up)
        written = self._counted("Writing tables", results, len(tallies))
        groups = []
        previews: list[Preview] = []
        for tally, name, (table, wrapper), (header, rows, notes) in zip(
            tallies, names, files, written, strict=True
        ):
            self.ledger.name_group(tally.group, name)
            groups.append(
                Group(name, str(root / table), str(root / wrapper), tally.pages, tally.rows, header)
            )
            if len(previews) < TABLES_SHOWN:
                previews.append(Preview(name, table, wrapper, tally.pages, tally.rows, header, rows))
            for note in notes:
                warnings.warn(f"{root / table}: {note}", stacklevel=3)

        with (place / MANIFEST).writing() as draft:
            Format("csv").save(draft, MANIFEST_COLUMNS, self.ledger.manifest())
        statuses = self.ledger.statuses()
        without = {
            str(status): (count, list(islice(self.ledger.manifest(status), PAGES_SHOWN)))
            for status, count in statuses.items()
            if count and status != "rows"
        }
        sizes = [(group.pages, group.rows) for group in groups]
        (place / OVERVIEW).write_bytes(overview(sources, sizes, previews, without, MANIFEST).encode())
        pages = {str(status): count for status, count in statuses.items()}
        return Harvest(groups, pages, str(root / MANIFEST), str(root / OVERVIEW))

    def _survey_singly(self, parts: list[Part]) -> list[Sighting]:
        """Find the page that kills its worker, and spare the others of its batch."""
        sources = {part: capture.source for part, capture in read(parts)}
        surveys = self._results(
            survey,
            ([part] for part in sources),
            lambda one: [without_rows(one[0], sources[one[0]], "error", FATAL)],
        )
        return [sighting for sightings in surveys for sighting in sightings]

    def _apply_singly(self, assignments: list[Assignment]) -> Applied:
        whole = Applied(outcomes=[], pieces=[])
        for applied in self._results(
            apply_wrappers,
            ([assignment] for assignment in assignments),
            lambda one: Applied(outcomes=[no_rows(one[0], "error", FATAL)], pieces=[]),
        ):
            whole["outcomes"] += applied["outcomes"]
            whole["pieces"] += applied["pieces"]
        return whole

    def _results(
        self, work: Callable[[Task, Place], Result], tasks: Iterable[Task], if_fatal: Callable[[Task], Result]
    ) -> Iterator[Result]:
        return pools.in_order(self.executor, partial(self.folder.once, work), tasks, if_fatal=if_fatal)

    def _counted(
        self, step: str, results: Iterable[Result], total: int, size: Callable[[Result], int] = lambda _: 1
    ) -> Iterator[Result]:
        done = 0
        if total:
            self.progress(step, done, total)
        for result in results:
            done += size(result)
            if total:
                self.progress(step, min(done, total), total)
            yield result


def _batches(sized: Iterable[tuple[Item, int]]) -> Iterator[list[Item]]:
    batch, pages = [], 0
    for item, size in sized:
        batch.append(item)
        pages += size
        if pages >= PAGES_A_TASK:
            yield batch
            batch, pages = [], 0
    if batch:
        yield batch


def _site(source: str) -> str:
    """A few safe letters by which a person can tell a group: its first page's host, or else its folder."""
    host = re.match(r"https?://(?:[^/@]*@)?(?:www\.)?([^/:?#]+)", source)
    name = host[1] if host else PurePath(source).parent.name
    return re.sub(r"[^a-z0-9.]+", "-", name.lower())[:40].strip(".-") or "pages"


def _give_up(group: GroupFiles) -> NoReturn:
    raise OutputError(
        f"A worker died as it wrote {group.table_place}, perhaps for want of memory. "
        "Run this again with --format csv or jsonl, which need the least."
    )
