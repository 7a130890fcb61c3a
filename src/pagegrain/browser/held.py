"""A tab that stays open between calls, for a pager whose state lives in it."""

from __future__ import annotations

import asyncio
from collections.abc import Awaitable, Callable, Coroutine
from concurrent.futures import FIRST_COMPLETED, Future, wait
from contextlib import suppress
from threading import Thread
from typing import TYPE_CHECKING, Any, TypeVar

from pagegrain.browser.chromium import Chromium
from pagegrain.browser.filling import Filling
from pagegrain.browser.visits import Visit
from pagegrain.errors import BrowserError

if TYPE_CHECKING:
    from playwright.async_api import Page as Tab

Result = TypeVar("Result")

_A_MONTH = 30 * 86400


class HeldTab:
    """It has a Chromium of its own, as one runs a job at a time, and detail pages are drawn meanwhile."""

    def __init__(
        self, visit: Visit, start: Callable[[Tab], Awaitable[Filling]], options: dict[str, Any]
    ) -> None:
        self._name = visit.name
        self._started: Future[tuple[asyncio.AbstractEventLoop, Filling]] = Future()
        self._released: Future[None] = Future()
        self._ended: Future[None] = Future()

        async def hold(tab: Tab) -> None:
            self._started.set_result((asyncio.get_running_loop(), await start(tab)))
            await asyncio.shield(asyncio.wrap_future(self._released))

        def serve() -> None:
            try:
                with Chromium() as chromium:
                    chromium.run(visit, hold, timeout=_A_MONTH, **options)
            except Exception as error:
                self._ended.set_exception(error)
            else:
                self._ended.set_result(None)

        Thread(target=serve, name="held tab", daemon=True).start()

    def run(self, job: Callable[[Filling], Coroutine[Any, Any, Result]], timeout: float) -> Result:
        from playwright.async_api import Error

        loop, filling = self._result(self._started, None)
        work = asyncio.run_coroutine_threadsafe(job(filling), loop)
        try:
            return self._result(work, timeout)
        except Error as error:
            raise BrowserError(f"Chromium lost {self._name}. Check that it opens in a browser.") from error
        finally:
            work.cancel()

    def close(self) -> None:
        self._released.set_result(None)
        with suppress(Exception):
            self._ended.result()

    def _result(self, future: Future[Result], timeout: float | None) -> Result:
        either: list[Future[Any]] = [future, self._ended]
        wait(either, timeout, FIRST_COMPLETED)
        if self._ended.done():
            self._ended.result()
        if not future.done() or self._ended.done():
            raise BrowserError(f"Chromium did not finish {self._name} in time. Allow a longer timeout.")
        return future.result()
