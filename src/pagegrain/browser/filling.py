"""Waiting for a page's scripts to fill it, asking it for more, and reading the result."""

from __future__ import annotations

import asyncio
from contextlib import suppress
from functools import cache
from importlib.resources import files
from time import monotonic
from typing import TYPE_CHECKING, Any, Self

from pagegrain.browser.credentials import Credentials
from pagegrain.browser.visits import Visit
from pagegrain.errors import BrowserError, FetchError
from pagegrain.sources.agent import USER_AGENT
from pagegrain.sources.page import BOX_ATTRIBUTE

if TYPE_CHECKING:
    from playwright.async_api import CDPSession, Request, Response
    from playwright.async_api import Page as Tab

_LOOK_SECONDS = 0.1
_QUIET_SECONDS = 0.5
_HUNG_SECONDS = 5  # the least that a page's own script may run before it is ended
_BLOCKING = ("script", "stylesheet")
_AWAITED = (*_BLOCKING, "document", "fetch", "xhr")


@cache
def _script(name: str) -> str:
    return files(__package__).joinpath(f"{name}.js").read_text("utf-8")


class Filling:
    """One tab, from its first request to its final markup."""

    def __init__(
        self, tab: Tab, devtools: CDPSession, visit: Visit, credentials: Credentials, timeout: float
    ) -> None:
        self._tab = tab
        self._devtools = devtools
        self._visit = visit
        self._credentials = credentials
        self._timeout = timeout
        self._pending: set[Request] = set()
        self._given_up: set[str] = set()  # addresses that held up the parser and never answered
        self._logged_in: set[str] = set()  # requests for which the proxy has had its password
        self._response: Response | None = None  # the latest for the top document
        self._seen: set[str] = set()  # signatures of the page's content
        self._size = 0  # of its text
        self._parsed = False

    @classmethod
    async def start(cls, tab: Tab, visit: Visit, credentials: Credentials, timeout: float) -> Self:
        devtools = await tab.context.new_cdp_session(tab)
        self = cls(tab, devtools, visit, credentials, timeout)
        tab.on("request", self._begin)
        tab.on("response", self._answered)
        tab.on("requestfinished", lambda request: self._pending.discard(request))
        tab.on("requestfailed", lambda request: self._pending.discard(request))
        devtools.on("Fetch.requestPaused", self._send)
        devtools.on("Fetch.authRequired", self._log_in)
        # Playwright's own routes carry added headers along redirects. DevTools asks again at each hop.
        if credentials.given_for(visit.url) or credentials.proxy_login:
            await devtools.send("Fetch.enable", {"handleAuthRequests": True})
        browser = (await devtools.send("Browser.getVersion"))["userAgent"]
        agent = credentials.given_for(visit.url).get("user-agent", f"{browser} {USER_AGENT}")
        await devtools.send("Emulation.setUserAgentOverride", {"userAgent": agent})
        await tab.add_init_script(_script("watch"))
        return self

    async def markup(self, scroll: int) -> str:
        """Load the page, ask for more up to `scroll` times, and give what it then holds."""
        await self._open()
        stuck = {request.url for request in self._pending if request.resource_type in _BLOCKING}
        if stuck and not self._parsed:
            # A request cannot be failed once it is under way, so the page is loaded again without it.
            self._given_up = stuck
            await self._devtools.send("Fetch.enable", {"handleAuthRequests": True})
            await self._open()
        for _ in range(scroll):
            if await self._grows_by("scroll"):
                continue
            before, size = await self._read(), self._size
            if not await self._grows_by("press"):
                if self._size < size:  # The button led away from the list.
                    return before
                break
        return await self._read()

    async def _open(self) -> None:
        from playwright.async_api import Error, TimeoutError

        self._pending.clear()
        started = monotonic()
        try:
            if self._response is None or self._visit.markup is not None:
                await self._tab.goto(self._visit.url, wait_until="commit", timeout=1000 * self._timeout)
            else:
                await self._tab.reload(wait_until="commit", timeout=1000 * self._timeout)
        except TimeoutError:
            reason = f"no answer in {self._timeout:g} seconds. Try again, or allow a longer timeout."
            raise FetchError(self._visit.name, reason) from None
        except Error as error:
            self._check_response()
            if "net::" not in error.message:
                raise
            code = error.message.partition("net::")[2].split()[0]
            reason = f"Chromium says {code}. Check the address, and the connection or proxy."
            raise FetchError(self._visit.name, reason) from None
        self._check_response()
        await self._settle(started + self._timeout)
        self._check_response()

    def _check_response(self) -> None:
        name, response = self._visit.name, self._response
        if response is not None:
            if (status := response.status) >= 400:
                raise FetchError(
                    name, f"the server answered {status}. Check the address in a browser.", status
                )
            kind = response.headers.get("content-type", "html").partition(";")[0]
            if response.ok and "html" not in kind.lower():
                raise FetchError(name, f"it is {kind}, not a web page. Give the address of an HTML page.")
        if self._tab.url.startswith("chrome-error:"):
            raise FetchError(name, "it leads on to a page that does not load. Check it in a browser.")

    async def _grows_by(self, action: str) -> bool:
        size = self._size
        if not await self._evaluate(_script("more"), action):
            return False
        await self._settle(monotonic() + self._timeout)
        return self._size > size

    async def _settle(self, deadline: float) -> None:
        """Wait until the content has stopped changing and nothing more is on its way."""
        changed, was_idle = monotonic(), False
        while True:
            idle = not self._pending
            state = await self._evaluate("() => window[Symbol.for('pagegrain')]?.progress()")
            now = monotonic()
            # A carousel comes back to where it was: only content never seen before counts as a change.
            if state is None or state["signature"] not in self._seen:
                changed = now
            if state is not None:
                self._seen.add(state["signature"])
                self._size, self._parsed = state["size"], state["parsed"]
            idle = idle and not self._pending and state is not None and not state["busy"]
            # Some requests never end. While they change nothing, they get a third of the time.
            patience = _QUIET_SECONDS if idle and was_idle else max(_QUIET_SECONDS, self._timeout / 3)
            if now - changed >= patience or now >= deadline:
                return
            was_idle = idle
            await asyncio.sleep(_LOOK_SECONDS)

    async def _read(self) -> str:
        for _ in range(3):
            if markup := await self._evaluate(_script("serialize"), BOX_ATTRIBUTE):
                return str(markup)
            await asyncio.sleep(_QUIET_SECONDS)
        raise BrowserError(f"{self._visit.name} keeps leading to other pages. Try it without rendering.")

    async def _evaluate(self, script: str, argument: str | None = None) -> Any:
        """A script's result, or None if the page went on to another meanwhile."""
        from playwright.async_api import Error

        work = asyncio.ensure_future(self._tab.evaluate(script, argument))
        try:
            done, _ = await asyncio.wait([work], timeout=max(_HUNG_SECONDS, self._timeout))
            if not done:
                # One of the page's scripts is in an endless loop. What it has drawn so far is still there.
                await asyncio.gather(
                    self._devtools.send("Runtime.terminateExecution"),
                    self._devtools.send("Emulation.setScriptExecutionDisabled", {"value": True}),
                )
                return None
            return work.result()
        except Error:
            return None
        finally:
            work.cancel()

    def _begin(self, request: Request) -> None:
        if request.resource_type in _AWAITED and request.frame.parent_frame is None:
            if request.is_navigation_request():
                self._pending.clear()  # The requests of the page before may never report their end.
            self._pending.add(request)

    def _answered(self, response: Response) -> None:
        if response.request.is_navigation_request() and response.frame.parent_frame is None:
            self._response = response

    async def _send(self, event: dict[str, Any]) -> None:
        from playwright.async_api import Error

        request, answer = event["request"], {"requestId": event["requestId"]}
        with suppress(Error):  # The page may have dropped the request.
            if request["url"] in self._given_up:
                await self._devtools.send("Fetch.failRequest", {**answer, "errorReason": "TimedOut"})
                return
            if headers := self._credentials.added_to(request["headers"], request["url"]):
                answer["headers"] = [{"name": name, "value": value} for name, value in headers.items()]
            await self._devtools.send("Fetch.continueRequest", answer)

    async def _log_in(self, event: dict[str, Any]) -> None:
        from playwright.async_api import Error

        request, login = event["requestId"], self._credentials.proxy_login
        reply = {"response": "CancelAuth"}
        if login and event["authChallenge"].get("source") == "Proxy" and request not in self._logged_in:
            self._logged_in.add(request)
            reply = {"response": "ProvideCredentials", **login}
        with suppress(Error):
            await self._devtools.send(
                "Fetch.continueWithAuth", {"requestId": request, "authChallengeResponse": reply}
            )
