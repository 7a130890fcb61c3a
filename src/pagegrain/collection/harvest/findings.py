"""What a task finds on its pages, as it goes through them."""

import json
import zlib
from collections import defaultdict
from collections.abc import Callable, Sequence
from typing import TypeVar

from pagegrain.api.table import Table
from pagegrain.collection.harvest.guarding import captures, failure, time_limit
from pagegrain.collection.harvest.tasks import Assignment, Findings, Outcome, Piece, Sighting, Status, Visit
from pagegrain.output.cells import encodable
from pagegrain.sources.captures import Capture
from pagegrain.sources.loading import load
from pagegrain.sources.page import Page
from pagegrain.sources.storage import Place

Job = TypeVar("Job", Visit, Assignment)


class Finder:
    def __init__(self) -> None:
        self.findings = Findings(sightings=[], outcomes=[], pieces=[])
        self._lines: dict[int, list[str]] = defaultdict(list)

    def add_sighting(self, sighting: Sighting) -> None:
        self.findings["sightings"].append(sighting)

    def add_no_rows(self, page: int, status: Status, reason: str) -> None:
        self.findings["outcomes"].append(
            Outcome(page=page, status=status, reason=reason, group=None, rows=0, doubted=False, noted=False)
        )

    def add_rows(self, page: int, capture: Capture, group: int, table: Table, *, doubted: bool) -> None:
        cells = [[row[name] for name in table.columns] for row in table]
        self._lines[group].append(json.dumps([page, encodable(capture.source), capture.date, doubted, cells]))
        self.findings["outcomes"].append(
            Outcome(
                page=page,
                status="rows",
                reason=" ".join(filter(None, [capture.remark, *table.notes])),
                group=group,
                rows=len(table),
                doubted=doubted,
                noted=bool(table.notes) and not table.healed,
            )
        )

    def keep_rows(self, spare: Place) -> None:
        """For each group, compressed JSON Lines with a line a page."""
        content = bytearray()
        for group, pages in self._lines.items():
            packed = zlib.compress("\n".join(pages).encode(), 1)
            self.findings["pieces"].append((group, Piece(spare.address, len(content), len(packed))))
            content += packed
        if content:
            spare.write_bytes(bytes(content))


def go_through(
    jobs: Sequence[Job], spare: Place, work: Callable[[Job, Capture, Page, Finder], None]
) -> Findings:
    """Do some work on each job's page. The rows that it finds are left in `spare`."""
    finder = Finder()
    by_part = {job.part: job for job in jobs}
    for part, capture in captures(list(by_part)):
        if capture.page is None or part not in by_part:
            continue
        job = by_part.pop(part)
        try:
            with time_limit():
                work(job, capture, load(capture.page), finder)
        except Exception as error:
            finder.add_no_rows(job.page, "error", failure(error, capture.source))
    for job in by_part.values():
        finder.add_no_rows(job.page, "error", "It changed or vanished during the harvest.")
    finder.keep_rows(spare)
    return finder.findings
