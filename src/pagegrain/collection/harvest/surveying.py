"""The first reading of every page: which template it has, and which list."""

from pagegrain.api import extraction
from pagegrain.collection.harvest.marks import marks_of
from pagegrain.collection.harvest.tasks import PAGES_A_TASK, Sighting, Status
from pagegrain.errors import NoRecordsError, PagegrainError
from pagegrain.records.finding import SURE
from pagegrain.sources.captures import Capture, reason_of
from pagegrain.sources.crawls import Part, cut, read
from pagegrain.sources.storage import Place
from pagegrain.tree.causes import likely_cause
from pagegrain.wrappers.template import fingerprint


def cut_archive(archive: Part, spare: Place) -> list[tuple[Part, int]]:
    try:
        return cut(archive, PAGES_A_TASK, spare)
    except OSError:
        return [(archive, 1)]  # Reading it will give the reason.


def survey(parts: list[Part], _: Place) -> list[Sighting]:
    return [_sighting(part, capture) for part, capture in read(parts)]


def without_rows(part: Part, source: str, status: Status, reason: str) -> Sighting:
    return Sighting(
        part=part,
        source=source,
        status=status,
        reason=reason,
        fingerprint=[],
        columns=[],
        marks=[],
        confidence=0,
    )


def failure(error: Exception, source: str) -> str:
    """Why a page could not be read, even if the fault is ours: one page must not end the run."""
    if isinstance(error, PagegrainError):
        return reason_of(error, source)
    return f"It met a fault in pagegrain: {type(error).__name__}: {error}"


def _sighting(part: Part, capture: Capture) -> Sighting:
    if capture.page is None:
        return without_rows(part, capture.source, "error" if capture.failed else "skipped", capture.remark)
    sighting = without_rows(part, capture.source, "no list", "")
    try:
        lists = extraction.survey(capture.page, None, None)
        sighting["fingerprint"] = list(fingerprint(lists.tree))
        best = lists.choose()
        if best.confidence >= SURE and (table := extraction.table_of(best)):
            sighting.update(
                {"columns": table.columns, "marks": marks_of(table), "confidence": best.confidence}
            )
        else:
            doubt = f"Nothing on it looks like a main list (confidence {best.confidence:.2f})."
            sighting["reason"] = f"{doubt} {likely_cause(lists.page, lists.tree)}".rstrip()
    except NoRecordsError as error:
        sighting["reason"] = error.advice
    except Exception as error:
        return without_rows(part, capture.source, "error", failure(error, capture.source))
    return sighting
