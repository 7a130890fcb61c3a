"""A harvest from start to end: the steps, in order, and what comes of them."""

import os
import warnings
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Executor
from contextlib import closing
from dataclasses import dataclass, replace
from functools import partial
from typing import NoReturn, TypeVar

from pagegrain.collection import workers as pools
from pagegrain.collection.harvest.applying import apply_wrappers
from pagegrain.collection.harvest.findings import Finder, Job
from pagegrain.collection.harvest.folder import MANIFEST, OVERVIEW, TABLES, WRAPPERS, Folder, is_harvest
from pagegrain.collection.harvest.guarding import FATAL, captures
from pagegrain.collection.harvest.learning import learn_items, learn_wrappers
from pagegrain.collection.harvest.ledger import MANIFEST_COLUMNS, Ledger
from pagegrain.collection.harvest.naming import group_names
from pagegrain.collection.harvest.sketching import cut_archive, no_page, sketch_pages
from pagegrain.collection.harvest.surveying import survey
from pagegrain.collection.harvest.tasks import PAGES_A_TASK, STATUSES, Entry, Findings, Lesson
from pagegrain.collection.harvest.writing import GroupFiles, write_group
from pagegrain.errors import InputError, OutputError
from pagegrain.output.formats import Format
from pagegrain.output.overview import PAGES_SHOWN, TABLES_SHOWN, Preview, overview
from pagegrain.output.terminal import counted
from pagegrain.sources.crawls import Part, files_of
from pagegrain.sources.storage import Place

Item = TypeVar("Item")
Task = TypeVar("Task")
Result = TypeVar("Result")

FIRST_SAMPLES, MOST_SAMPLES = 16, 512  # of one family in one round


@dataclass(frozen=True, slots=True)
class Group:
    """The pages of one template that hold one kind of list, or that each show one thing."""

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
    items: bool = False,
    progress: Callable[[str, int, int], None] | None = None,
) -> Harvest:
    """Turn folders of pages and web archives into a table and a wrapper for each kind of list page.

    The sources and `output` are paths, or addresses that fsspec knows. The work runs on `workers` processes,
    by default one a core, or on the Dask cluster at `scheduler`. If a run is killed, the same call goes on
    with it. `progress` is called with the name of a step, how much of it is done, and of how much.
    `items` adds a table for each template of pages that hold no list, with one row a page.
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
            raise InputError(f"There are no files in {', '.join(names)}. Give saved pages or web archives.")
        folder = Folder(root.absolute())
        with pools.workers(workers, scheduler) as executor, folder.claimed():
            run = _Run(ledger, folder, executor, progress or (lambda *_: None))
            run.cut_archives()
            run.sketch_pages()
            run.survey_pilots()
            run.learn_and_apply()
            run.survey_others()
            ledger.dissolve_outgrown_groups()
            run.learn_and_apply()
            run.survey_others()  # only those of the dissolved groups
            run.learn_and_apply()
            ledger.settle_doubts()
            if items:
                run.read_items()
            ledger.date_repeated_captures()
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

    def sketch_pages(self) -> None:
        batches = self._results(sketch_pages, _batches(self.ledger.parts()), self._sketch_singly)
        for entries in self._counted("Sorting pages", batches, self.ledger.count_captures(), len):
            self.ledger.add_entries(entries)

    def survey_pilots(self) -> None:
        self._sweep("Finding lists", survey, *self.ledger.pilot_visits())
        self.ledger.overrule_odd_lists()

    def survey_others(self) -> None:
        self.ledger.spare_listless_templates()
        self._sweep("Reading pages", survey, *self.ledger.other_visits())
        self.ledger.overrule_odd_lists()
        self._apply()

    def learn_and_apply(self) -> None:
        """Each round learns from a sample, and leaves the pages whose lists that lacked to the next."""
        samples = FIRST_SAMPLES
        while families := self.ledger.start_round():
            self._learn(families, samples)
            self._apply()
            samples = min(2 * samples, MOST_SAMPLES)

    def read_items(self) -> None:
        templates = self.ledger.item_templates()
        tasks = (self.ledger.item_samples(template) for template in templates)
        lessons = self._results(learn_items, tasks, lambda _: Lesson(wrappers=[], failures=[]))
        for template, lesson in zip(
            templates, self._counted("Learning items", lessons, len(templates)), strict=True
        ):
            self.ledger.add_item_group(template, lesson)
        self._sweep("Reading items", apply_wrappers, *self.ledger.item_assignments())

    def _learn(self, families: list[int], samples: int) -> None:
        tasks = (self.ledger.draw_samples(family, samples) for family in families)
        lessons = self._results(learn_wrappers, tasks, lambda _: Lesson(wrappers=[], failures=[]))
        for family, lesson in zip(
            families, self._counted("Learning templates", lessons, len(families)), strict=True
        ):
            self.ledger.add_groups(family, lesson)

    def _apply(self) -> None:
        self._sweep("Reading rows", apply_wrappers, *self.ledger.assignments())

    def _sweep(
        self, step: str, work: Callable[[list[Job], Place], Findings], count: int, jobs: Iterable[Job]
    ) -> None:
        batches = _batches((job, 1) for job in jobs)
        results = self._results(work, batches, lambda batch: self._singly(work, batch))
        for findings in self._counted(step, results, count, lambda _: PAGES_A_TASK):
            self.ledger.add_findings(findings)

    def write(self, root: Place, table_format: Format, sources: list[str]) -> Harvest:
        tallies = self.ledger.tallies()
        names = group_names(tallies)
        files = [(f"{TABLES}/{name}.{table_format.name}", f"{WRAPPERS}/{name}.json") for name in names]
        self.folder.make_way_for([file for pair in files for file in pair])

        place = self.folder.root
        tasks = (
            GroupFiles(place / table, place / wrapper, table_format, self.ledger.contents(tally.group))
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
        remarks = {str(status): self.ledger.remarks(status, PAGES_SHOWN) for status in STATUSES}
        if warned := remarks["rows"][0]:
            warning = f"The rows of {counted(warned, 'page')} come with a warning, in {root / MANIFEST}."
            warnings.warn(warning, stacklevel=3)
        sizes = [(group.pages, group.rows) for group in groups]
        (place / OVERVIEW).write_bytes(overview(sources, sizes, previews, remarks, MANIFEST).encode())
        pages = {str(status): count for status, count in self.ledger.statuses().items()}
        return Harvest(groups, pages, str(root / MANIFEST), str(root / OVERVIEW))

    def _sketch_singly(self, parts: list[Part]) -> list[Entry]:
        """Find the page that kills its worker, and spare the others of its batch."""
        known = {part: replace(capture, page=None) for part, capture in captures(parts)}
        batches = self._results(
            sketch_pages,
            ([part] for part in known),
            lambda one: [no_page(one[0], known[one[0]], "error", FATAL)],
        )
        return [entry for entries in batches for entry in entries]

    def _singly(self, work: Callable[[list[Job], Place], Findings], jobs: list[Job]) -> Findings:
        def fatal(one: list[Job]) -> Findings:
            finder = Finder()
            finder.add_no_rows(one[0].page, "error", FATAL)
            return finder.findings

        whole = Finder().findings
        for findings in self._results(work, ([job] for job in jobs), fatal):
            whole["sightings"] += findings["sightings"]
            whole["outcomes"] += findings["outcomes"]
            whole["pieces"] += findings["pieces"]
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


def _give_up(group: GroupFiles) -> NoReturn:
    raise OutputError(
        f"A worker died as it wrote {group.table_place}, perhaps for want of memory. "
        "Run this again with --format csv or jsonl, which need the least."
    )
