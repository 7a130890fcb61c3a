"""When a request may start, and how many may be under way."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future
from contextlib import contextmanager
from itertools import islice
from math import inf
from threading import Lock, Thread
from time import monotonic, sleep
from typing import TypeVar

from pagegrain.errors import FetchError, InputError
from pagegrain.sources.messages import RefusedError

Item = TypeVar("Item")
Result = TypeVar("Result")

MOST_FAULTS_IN_A_ROW = 3  # Past this the site is down or has had enough, and asking on would be rude.


class Pace:
    """Keeps a delay from a site's last request or answer to the next request. So only slow ones overlap."""

    def __init__(self, delay: float) -> None:
        self._delay = delay
        self._delays: dict[str, float] = {}
        self._last: dict[str, float] = {}
        self._held_until: dict[str, float] = {}
        self._turn = Lock()

    def slow_down(self, site: str, delay: float) -> None:
        self._delays[site] = max(self._delay, delay)

    def hold(self, site: str, seconds: float) -> None:
        """A server that asks one request to wait means them all."""
        with self._turn:
            self._held_until[site] = max(self._held_until.get(site, -inf), monotonic() + seconds)

    def pause(self, site: str) -> None:
        """Wait until a request may start, and count it as started."""
        while left := self._claim(site):
            sleep(left)

    @contextmanager
    def turn_at(self, site: str) -> Iterator[None]:
        self.pause(site)
        try:
            yield
        finally:
            with self._turn:
                self._last[site] = monotonic()

    def _claim(self, site: str) -> float:
        with self._turn:
            due = self._last.get(site, -inf) + self._delays.get(site, self._delay)
            if (left := max(due, self._held_until.get(site, -inf)) - monotonic()) > 0:
                return left
            self._last[site] = monotonic()
            return 0


def overlapped(
    get: Callable[[Item], Result], items: Iterable[Item], most: int
) -> Iterator[tuple[Item, Result | FetchError | InputError]]:
    """Each item with its result or its failure, in order. Raises once a site fails several times in a row.

    It starts with one request at a time, adds one with each answer, and falls back to one at a fault.
    """
    waiting: deque[tuple[Item, Future[Result]]] = deque()
    items, width, faults = iter(items), 1, 0
    while True:
        for item in islice(items, max(0, width - len(waiting))):
            waiting.append((item, _started(get, item, in_thread=width > 1)))
        if not waiting:
            return
        item, future = waiting.popleft()
        try:
            result = future.result()
        except (FetchError, InputError) as error:
            if isinstance(error, FetchError) and _is_the_sites_fault(error):
                width, faults = 1, faults + 1
                if faults >= MOST_FAULTS_IN_A_ROW:
                    raise
            yield item, error
        else:
            width, faults = min(width + 1, most), 0
            yield item, result


def _is_the_sites_fault(error: FetchError) -> bool:
    return not isinstance(error, RefusedError) and (
        error.status is None or error.status >= 500 or error.status == 429
    )


def _started(get: Callable[[Item], Result], item: Item, *, in_thread: bool) -> Future[Result]:
    future: Future[Result] = Future()

    def run() -> None:
        try:
            future.set_result(get(item))
        except Exception as error:
            future.set_exception(error)

    if in_thread:  # A pool's threads would keep Ctrl-C waiting for their answers.
        Thread(target=run, daemon=True).start()
    else:
        run()
    return future
