"""The second reading of a page: by the wrappers of its template."""

import json
import zlib
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache

from pagegrain.api.table import Table
from pagegrain.api.wrapper import Wrapper
from pagegrain.collection.harvest.marks import bears
from pagegrain.collection.harvest.surveying import failure
from pagegrain.collection.harvest.tasks import Applied, Assignment, Candidate, Outcome, Piece, Status
from pagegrain.errors import InputError, WrapperMismatchError
from pagegrain.output.cells import encodable
from pagegrain.sources.captures import Capture
from pagegrain.sources.crawls import read
from pagegrain.sources.loading import load
from pagegrain.sources.page import Page
from pagegrain.sources.storage import Place

TOO_FEW_TO_FIND = 2
FURNITURE = "Its only list stands on other pages too, with the same rows."

_wrapper = lru_cache(maxsize=64)(Wrapper.from_json)


def apply_wrappers(assignments: list[Assignment], spare: Place) -> Applied:
    """Leaves the rows in `spare`: for each group, compressed JSON Lines with a line a page."""
    outcomes = []
    lines: dict[int, list[str]] = defaultdict(list)
    for assignment, capture in _with_captures(assignments):
        try:
            if capture.page is None:
                raise InputError(capture.remark)
            found = _first_to_read(load(capture.page), assignment)
        except Exception as error:
            outcomes.append(no_rows(assignment, "error", failure(error, capture.source)))
            continue
        if found is None:
            continue
        candidate, table, is_its_list = found
        if candidate.furniture:
            outcomes.append(no_rows(assignment, "no list", FURNITURE))
            continue
        doubted = not is_its_list and len(table) > TOO_FEW_TO_FIND
        cells = [[row[name] for name in table.columns] for row in table]
        lines[candidate.group].append(json.dumps([encodable(capture.source), doubted, cells]))
        reason = " ".join(filter(None, [capture.remark, *table.notes]))
        outcomes.append(
            Outcome(
                page=assignment.page,
                status="rows",
                reason=reason,
                group=candidate.group,
                rows=len(table),
                doubted=doubted,
            )
        )

    pieces, content = [], bytearray()
    for group, pages in lines.items():
        packed = zlib.compress("\n".join(pages).encode(), 1)
        pieces.append((group, Piece(spare.address, len(content), len(packed))))
        content += packed
    if content:
        spare.write_bytes(bytes(content))
    return Applied(outcomes=outcomes, pieces=pieces)


def no_rows(assignment: Assignment, status: Status, reason: str) -> Outcome:
    return Outcome(page=assignment.page, status=status, reason=reason, group=None, rows=0, doubted=False)


def _with_captures(assignments: list[Assignment]) -> Iterator[tuple[Assignment, Capture]]:
    by_part = {assignment.part: assignment for assignment in assignments}
    for part, capture in read(list(by_part)):
        if part in by_part:
            yield by_part.pop(part), capture
    for assignment in by_part.values():
        yield assignment, Capture(assignment.part.name, None, remark="It changed during the harvest.")


def _first_to_read(page: Page, assignment: Assignment) -> tuple[Candidate, Table, bool] | None:
    """The wrapper that reads the page, its rows, and whether they are the page's own main list."""
    own = None
    if assignment.marks:
        tables = _tables(page, assignment.for_its_list)
        own = next(((by, table, True) for by, table in tables if bears(table, assignment.marks)), None)
        if own is None or not own[0].furniture:
            return own
    # A last page with one record has no list to be found by itself. But a wrapper that has to heal to find
    # rows on such a page has found something else.
    tables = _tables(page, assignment.for_no_list)
    return next(((by, table, False) for by, table in tables if not table.healed), own)


def _tables(page: Page, candidates: list[Candidate]) -> Iterator[tuple[Candidate, Table]]:
    for candidate in candidates:
        with suppress(WrapperMismatchError):
            if table := _wrapper(candidate.wrapper).apply(page):
                yield candidate, table
