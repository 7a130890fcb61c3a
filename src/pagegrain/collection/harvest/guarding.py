"""What keeps one page from ending or stalling a run, and an outage from passing for a bad page."""

import faulthandler
import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import cache

from pagegrain.errors import PagegrainError
from pagegrain.sources.captures import Capture, reason_of
from pagegrain.sources.crawls import Part, read
from pagegrain.sources.storage import UnreachableError

SECONDS_A_PAGE = 60
FATAL = f"Reading it ended the worker's process: it took over {SECONDS_A_PAGE} seconds, or too much memory."


def failure(error: Exception, source: str) -> str:
    """Why a page could not be read, even if the fault is ours."""
    if isinstance(error, PagegrainError):
        return reason_of(error, source)
    return f"It met a fault in pagegrain: {type(error).__name__}: {error}"


def captures(parts: Iterable[Part]) -> Iterator[tuple[Part, Capture]]:
    """Storage that is down stops the run, which can go on later. Going on now would lose pages."""
    for part, capture in read(parts, with_json=True):
        if capture.unreachable:
            raise UnreachableError(f"Could not read {capture.source}. {capture.remark}")
        yield part, capture


@contextmanager
def time_limit(pages: int = 1) -> Iterator[None]:
    """End this process if the block takes too long. Only for a worker, whose death the run outlives."""
    # A signal would not do: Windows has no alarm, Dask works in threads, and compiled loops take no notice.
    faulthandler.dump_traceback_later(pages * SECONDS_A_PAGE, exit=True, file=_nowhere())
    try:
        yield
    finally:
        faulthandler.cancel_dump_traceback_later()


@cache
def _nowhere() -> int:
    return os.open(os.devnull, os.O_WRONLY)
