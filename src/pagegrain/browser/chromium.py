"""A Chromium that serves many pages, none of which sees another, and outlives a crashed or hung one."""

from __future__ import annotations

import asyncio
import os
import signal
import sys
import threading
import warnings
from collections.abc import Awaitable, Callable, Coroutine
from contextlib import suppress
from dataclasses import dataclass
from importlib.util import find_spec
from typing import TYPE_CHECKING, Any, Self, TypeVar

from pagegrain.browser.locating import SETTING, NoBrowserError, find_chromium
from pagegrain.browser.tabs import ConfinedTab
from pagegrain.browser.visits import Visit
from pagegrain.errors import BrowserError, MissingExtraError

if TYPE_CHECKING:
    from playwright.async_api import Browser, Playwright
    from playwright.async_api import Page as Tab

Result = TypeVar("Result")

_CLOSING_SECONDS = 5
# Chromium reads only the last list of features to turn off, so Playwright's are named again.
_PLAYWRIGHTS_OFF = (
    "AimEnabled,AvoidCorsURLLoaderRestartOnRedirect,AvoidUnnecessaryBeforeUnloadCheckSync,"
    "DestroyProfileOnBrowserClose,HttpsFirstBalancedModeAutoEnable,HttpsUpgrades,LensOverlay,MediaRouter,"
    "NetworkTimeServiceQuerying,OptimizationHints,PaintHolding,PreconnectToSearch,"
    "SuppressFullscreenFromUnfocusedView,TcpPortRandomizationWin,ThirdPartyStoragePartitioning,"
    "msEdgeUpdateLaunchServicesPreferredVersion,msForceBrowserSignIn"
)
# Even with no screen, each window builds a toolbar of web pages, and each navigation a spare renderer.
_UNSEEN = (
    "InitialWebUI,RenderDocument,SpareRendererForSitePerProcess,Translate,"
    "WebUIOmniboxAimPopup,WebUIOmniboxFullPopup,WebUIOmniboxPopup,WebUIReloadButton"
)
_QUIET = (
    f"--disable-features={_PLAYWRIGHTS_OFF},{_UNSEEN}",
    "--animation-duration-scale=0",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-domain-reliability",
    "--disable-sync",
    "--no-pings",
    "--disable-gpu",
    # Animated images keep their first frame. This replaces Playwright's list, so its mouse is repeated.
    "--blink-settings=imageAnimationPolicy=2,"
    "primaryHoverType=2,availableHoverTypes=2,primaryPointerType=4,availablePointerTypes=4",
)
# Requests can be refused one by one, but WebSockets, WebRTC, preconnects and DNS prefetches never
# show up as requests. So pages without the network get a process that can resolve no host at all.
_SEALED = (
    "--host-resolver-rules=MAP * ~NOTFOUND",
    "--no-proxy-server",
    "--force-webrtc-ip-handling-policy=disable_non_proxied_udp",
    "--webrtc-ip-handling-policy=disable_non_proxied_udp",
)


def require_visual(job: str) -> None:
    """Refuse a job if the libraries of the visual extra are not all there."""
    if not all(find_spec(module) for module in ("playwright", "numpy", "scipy", "PIL")):
        raise MissingExtraError(job, "visual")


@dataclass(frozen=True, slots=True)
class _Process:
    browser: Browser
    pid: int


class Chromium:
    """Runs jobs on tabs. Chromium starts on first use, and again whenever it has died.

    Playwright runs on a thread and an event loop of its own. That lets any call be given up on time,
    and lets callers be anywhere: in a notebook's running loop, or beside another open browser.
    """

    def __init__(self) -> None:
        require_visual("Drawing a page")
        self._loop: asyncio.AbstractEventLoop | None = None
        self._playwright: Playwright | None = None
        self._processes: dict[bool, _Process] = {}  # by whether it may use the network
        self._kept: tuple[ConfinedTab, asyncio.Future[bool]] | None = None  # with its wiping
        self._turn = threading.RLock()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def run(
        self,
        visit: Visit,
        job: Callable[[Tab], Awaitable[Result]],
        *,
        timeout: float,
        reuse: bool = False,
        **options: Any,
    ) -> Result:
        """Give `job` a blank tab, confined as `visit` says, for it to send to `visit.url`.

        `options` are those of Playwright's `new_context`. A job that takes more than `timeout`
        seconds, and any failure of the browser, raises BrowserError.

        Opening a tab costs more than drawing a page. With `reuse`, a job off the network may get the tab
        of the job before, wiped of its page. Such jobs must leave the page's scripts stopped.
        """
        with self._turn:
            return self._wait(self._run(visit, job, timeout, reuse and not visit.network, options))

    def close(self) -> None:
        with self._turn:
            if self._loop is not None:
                try:
                    self._wait(self._shut_down())
                finally:
                    self._loop.call_soon_threadsafe(self._loop.stop)
                    self._loop = None

    def _wait(self, work: Coroutine[Any, Any, Result]) -> Result:
        if self._loop is None:
            self._loop = _new_loop()
            threading.Thread(target=_serve, args=[self._loop], name="chromium", daemon=True).start()
        future = asyncio.run_coroutine_threadsafe(work, self._loop)
        try:
            return future.result()
        finally:
            future.cancel()  # After Ctrl+C the job must not go on behind the caller's back.

    async def _run(
        self,
        visit: Visit,
        job: Callable[[Tab], Awaitable[Result]],
        timeout: float,
        reuse: bool,
        options: dict[str, Any],
    ) -> Result:
        from playwright.async_api import Error

        confined = await self._kept_tab(options) if reuse else None
        process = await self._process(visit.network)
        if confined and confined.context.browser is not process.browser:
            confined = None
        keep = False
        try:
            async with asyncio.timeout(timeout):
                confined = confined or await ConfinedTab.open(process.browser, options)
                await confined.admit(visit)
                result = await _unless_crashed(confined.tab, job, visit.name)
                keep = reuse and confined.can_be_wiped()
                return result
        except TimeoutError:
            raise BrowserError(
                f"Chromium did not finish {visit.name} in {timeout:g} seconds. "
                "Allow a longer timeout, or turn the page's scripts off."
            ) from None
        except Error as error:
            raise BrowserError(
                f"Chromium could not open {visit.name}: {_first_line(error.message)}. "
                "Check that it opens in a browser."
            ) from error
        finally:
            if confined and keep:
                self._kept = confined, asyncio.ensure_future(_finishes(confined.wipe()))
            else:
                await self._release(visit.network, confined)

    async def _kept_tab(self, options: dict[str, Any]) -> ConfinedTab | None:
        if self._kept is None:
            return None
        (confined, wiping), self._kept = self._kept, None
        if await wiping and confined.options == options:
            return confined
        await self._release(False, confined)
        return None

    async def _release(self, network: bool, confined: ConfinedTab | None) -> None:
        """Close a job's tab. A browser that could not open it, or cannot close it, is ended."""
        if confined is None or not await _finishes(confined.context.close()):
            await self._end(network)

    async def _process(self, network: bool) -> _Process:
        known = self._processes.get(network)
        if known is None or not await _finishes(_process_id(known.browser)):
            await self._end(network)
            browser = await self._launch([*_QUIET, *(() if network else _SEALED)])
            known = self._processes[network] = _Process(browser, await _process_id(browser))
        return known

    async def _launch(self, flags: list[str]) -> Browser:
        from playwright.async_api import Error, async_playwright

        if self._playwright is None:
            self._playwright = await async_playwright().start()
        launcher = self._playwright.chromium
        program = find_chromium(launcher.executable_path)
        # Chromium refuses its sandbox to root, and some containers refuse it to everyone.
        sandbox = not hasattr(os, "geteuid") or os.geteuid() != 0
        while True:
            try:
                return await launcher.launch(
                    executable_path=program, args=flags, chromium_sandbox=sandbox, timeout=60_000
                )
            except Error as error:
                if not sandbox or not _blames_sandbox(error.message):
                    raise NoBrowserError(
                        f"Could not start {program}: {_first_line(error.message)}. "
                        f"Set {SETTING} to the path of a Chromium that runs here."
                    ) from error
                sandbox = False
                warnings.warn(
                    "This system refuses Chromium its sandbox, so pages are drawn without one. "
                    "Open only pages that you trust, or allow unprivileged user namespaces.",
                    stacklevel=1,
                )

    async def _end(self, network: bool) -> None:
        process = self._processes.pop(network, None)
        if process and process.browser.is_connected() and not await _finishes(process.browser.close()):
            with suppress(OSError):
                os.kill(process.pid, getattr(signal, "SIGKILL", signal.SIGTERM))

    async def _shut_down(self) -> None:
        if self._kept:
            self._kept[1].cancel()
            self._kept = None
        for network in list(self._processes):
            await self._end(network)
        if self._playwright is not None:
            playwright, self._playwright = self._playwright, None
            await _finishes(playwright.stop())


def _new_loop() -> asyncio.AbstractEventLoop:
    # On Windows, Jupyter sets a kind of loop that cannot start a process.
    if sys.platform == "win32":
        return asyncio.ProactorEventLoop()
    return asyncio.new_event_loop()


def _serve(loop: asyncio.AbstractEventLoop) -> None:
    # A request that is answered after its tab has closed fails with nobody to tell.
    loop.set_exception_handler(lambda *_: None)
    with asyncio.Runner(loop_factory=lambda: loop):
        loop.run_forever()


async def _unless_crashed(tab: Tab, job: Callable[[Tab], Awaitable[Result]], name: str) -> Result:
    """The job's result. DevTools calls on a crashed tab never return, so the crash is watched for."""
    work = asyncio.ensure_future(job(tab))
    crashed = asyncio.get_running_loop().create_future()

    def note_crash(_: Tab) -> None:
        crashed.set_result(None)

    tab.on("crash", note_crash)
    try:
        await asyncio.wait([work, crashed], return_when=asyncio.FIRST_COMPLETED)
        if crashed.done():
            raise BrowserError(f"Chromium crashed on {name}. Try it with the page's scripts turned off.")
        return work.result()
    finally:
        work.cancel()
        tab.remove_listener("crash", note_crash)


async def _process_id(browser: Browser) -> int:
    session = await browser.new_browser_cdp_session()
    processes = (await session.send("SystemInfo.getProcessInfo"))["processInfo"]
    await session.detach()
    return int(next(process["id"] for process in processes if process["type"] == "browser"))


async def _finishes(step: Awaitable[object]) -> bool:
    from playwright.async_api import Error

    try:
        await asyncio.wait_for(step, _CLOSING_SECONDS)
    except (Error, TimeoutError):
        return False
    return True


def _blames_sandbox(message: str) -> bool:
    signs = ("sandboxing failed", "no usable sandbox", "suid sandbox", "failed to move to new namespace")
    return any(sign in message.lower() for sign in signs)


def _first_line(message: str) -> str:
    """Playwright's reason, without the name of its method before it and its log after it."""
    return message.partition("\n")[0].split(": ", 1)[-1].rstrip(". ")
