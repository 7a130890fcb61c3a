"""Reading a surveyed page with the wrappers of its family."""

from collections.abc import Iterator
from functools import lru_cache

from pagegrain.api.table import Table
from pagegrain.api.wrapper import Wrapper
from pagegrain.collection.harvest.findings import Finder, go_through
from pagegrain.collection.harvest.marks import bears
from pagegrain.collection.harvest.tasks import TOO_FEW_TO_FIND, Assignment, Candidate, Findings
from pagegrain.errors import WrapperMismatchError
from pagegrain.sources.captures import Capture
from pagegrain.sources.page import Page
from pagegrain.sources.storage import Place

FURNITURE = "Its only list stands on other pages too, with the same rows."

_wrapper = lru_cache(maxsize=64)(Wrapper.from_json)


def apply_wrappers(assignments: list[Assignment], spare: Place) -> Findings:
    return go_through(assignments, spare, _apply)


def table_by(wrapper: str, page: Page) -> Table | None:
    try:
        return _wrapper(wrapper).apply(page)
    except WrapperMismatchError:
        return None


def _apply(assignment: Assignment, capture: Capture, page: Page, finder: Finder) -> None:
    if not (found := _first_to_read(page, assignment)):
        return
    candidate, table, is_its_list = found
    if candidate.furniture:
        finder.add_no_rows(assignment.page, "no list", FURNITURE)
    else:
        doubted = not is_its_list and len(table) > TOO_FEW_TO_FIND
        finder.add_rows(assignment.page, capture, candidate.group, table, doubted=doubted)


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
    return ((one, table) for one in candidates if (table := table_by(one.wrapper, page)))
