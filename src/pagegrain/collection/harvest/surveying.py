"""Finding a page's main list: by the wrapper that its template has earned, or else as `extract` does."""

import re

from pagegrain.api.extraction import extract
from pagegrain.api.table import Table
from pagegrain.collection.harvest.applying import table_by
from pagegrain.collection.harvest.findings import Finder, go_through
from pagegrain.collection.harvest.marks import marks_of
from pagegrain.collection.harvest.tasks import Findings, Sighting, Visit
from pagegrain.errors import NoRecordsError
from pagegrain.output.terminal import counted
from pagegrain.sources.captures import Capture
from pagegrain.sources.page import Page
from pagegrain.sources.storage import Place

SURE = 0.5
_OPTION = re.compile(r"(?<![\w-])--[a-z][a-z-]*")


def survey(visits: list[Visit], spare: Place) -> Findings:
    return go_through(visits, spare, _visit)


def _visit(visit: Visit, capture: Capture, page: Page, finder: Finder) -> None:
    if visit.trusted:
        table = table_by(visit.trusted.wrapper, page)
        if table and len(table) >= visit.trusted.least_rows and not table.healed and not table.notes:
            finder.add_rows(visit.page, capture, visit.trusted.group, table, doubted=False)
            return
    try:
        table = extract(page)
    except NoRecordsError as error:
        finder.add_no_rows(visit.page, "no list", _reason(capture.remark, error.advice))
        return
    if table.confidence < SURE or not table:
        finder.add_no_rows(visit.page, "no list", _reason(capture.remark, _doubt(table, page)))
        return
    finder.add_sighting(
        Sighting(
            page=visit.page,
            columns=table.columns,
            marks=marks_of(table),
            confidence=table.confidence,
            wrapper=table.wrapper.to_json() if visit.is_first and table.wrapper else "",
        )
    )


def _doubt(table: Table, page: Page) -> str:
    told = _sentences(" ".join(table.notes).replace(page.name, "the page"))
    return (
        f"Its likeliest list, of {counted(len(table), 'row')}, may not be a main list "
        f"(confidence {table.confidence:.2f}). {' '.join(one for one in told if 'confidence' not in one)}"
    )


def _reason(remark: str, advice: str) -> str:
    """The advice of `extract`, whose options a harvest lacks."""
    sentences = [one for one in _sentences(advice) if not _OPTION.search(one)]
    if options := list(dict.fromkeys(_OPTION.findall(advice))):
        sentences.append(f"For this page, try: pagegrain extract, with {' or '.join(options)}.")
    return " ".join([remark, *sentences]).strip()


def _sentences(text: str) -> list[str]:
    return re.split(r"(?<=\.) ", text)
