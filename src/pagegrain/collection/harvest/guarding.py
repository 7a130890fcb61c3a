"""What keeps one page from ending or stalling a run, and an outage from passing for a bad page."""

import faulthandler
import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from threading import Lock, Thread, get_ident
from time import monotonic, sleep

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
    _WATCHDOG.watch(monotonic() + pages * SECONDS_A_PAGE)
    try:
        yield
    finally:
        _WATCHDOG.release()


class _Watchdog:
    """Keeps faulthandler's timer at the earliest deadline of any thread.

    A signal would not do: Windows has no alarm, Dask works in threads, and compiled loops take no notice.
    Setting that timer starts a thread, so it is done once a second, and not for every page.
    """

    def __init__(self) -> None:
        self._deadlines: dict[int, float] = {}
        self._lock = Lock()
        self._nowhere: int | None = None  # for its traceback; open while the timer is set

    def watch(self, deadline: float) -> None:
        with self._lock:
            self._deadlines[get_ident()] = deadline
            if self._nowhere is None:
                self._nowhere = os.open(os.devnull, os.O_WRONLY)
                self._set_timer(self._nowhere)
                Thread(target=self._keep_up, args=[self._nowhere], daemon=True).start()

    def release(self) -> None:
        with self._lock:
            del self._deadlines[get_ident()]

    def _keep_up(self, nowhere: int) -> None:
        while True:
            sleep(1)
            with self._lock:
                if not self._deadlines:
                    faulthandler.cancel_dump_traceback_later()
                    os.close(nowhere)
                    self._nowhere = None
                    return
                self._set_timer(nowhere)

    def _set_timer(self, nowhere: int) -> None:
        seconds = max(min(self._deadlines.values()) - monotonic(), 0.001)
        faulthandler.dump_traceback_later(seconds, exit=True, file=nowhere)


_WATCHDOG = _Watchdog()
