"""Waiting for a page's scripts to fill it, asking it for more, and reading the result."""

from __future__ import annotations

import asyncio
import json
import re
from contextlib import suppress
from functools import cache
from importlib.resources import files
from time import monotonic
from typing import TYPE_CHECKING, Any, Self

from pagegrain.browser.controls import Control
from pagegrain.browser.credentials import Credentials
from pagegrain.browser.visits import Visit
from pagegrain.errors import BrowserError, FetchError
from pagegrain.sources.addresses import origin
from pagegrain.sources.agent import USER_AGENT
from pagegrain.sources.messages import PassingError, RefusedError
from pagegrain.sources.page import BOX_ATTRIBUTE
from pagegrain.sources.statuses import refusal

if TYPE_CHECKING:
    from playwright.async_api import CDPSession, Request, Response
    from playwright.async_api import Page as Tab

_LOOK_SECONDS = 0.1
_QUIET_SECONDS = 0.5
_HUNG_SECONDS = 5  # the least that a page's own script may run before it is ended
_BLOCKING = ("script", "stylesheet")
_AWAITED = (*_BLOCKING, "document", "fetch", "xhr")
_PROGRESS = "() => window[Symbol.for('pagegrain')]?.progress()"
_MAY_LET_US_IN = (403, 429, 503)  # Such a page may set a cookie and load again.
_BROKEN = re.compile(
    "CONNECTION_(?:RESET|CLOSED|ABORTED)|EMPTY_RESPONSE|LENGTH_MISMATCH|INCOMPLETE_CHUNKED|TIMED_OUT|NETWORK_CHANGED"
)
_BROKE = "the connection broke before the page was whole. Try again later."


@cache
def _script(name: str) -> str:
    return files(__package__).joinpath(f"{name}.js").read_text("utf-8")


class Filling:
    """One tab, from its first request to its final markup."""

    def __init__(
        self, tab: Tab, devtools: CDPSession, visit: Visit, credentials: Credentials, timeout: float
    ) -> None:
        self.tab = tab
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
        self._is_torn = False  # The top document broke off.
        self._failed_call: FetchError | None = None  # the latest that a script made to the page's origin

    @classmethod
    async def start(cls, tab: Tab, visit: Visit, credentials: Credentials, timeout: float) -> Self:
        devtools = await tab.context.new_cdp_session(tab)
        self = cls(tab, devtools, visit, credentials, timeout)
        tab.on("request", self._begin)
        tab.on("response", self._answered)
        tab.on("requestfinished", lambda request: self._pending.discard(request))
        tab.on("requestfailed", self._failed)
        devtools.on("Fetch.requestPaused", self._send)
        devtools.on("Fetch.authRequired", self._log_in)
        # Playwright's own routes carry added headers along redirects. DevTools asks again at each hop.
        if credentials.given_for(visit.url) or credentials.proxy_login or credentials.relay.is_needed:
            await devtools.send("Fetch.enable", {"handleAuthRequests": True})
        browser = (await devtools.send("Browser.getVersion"))["userAgent"]
        agent = credentials.given_for(visit.url).get("user-agent", f"{browser} {USER_AGENT}")
        await devtools.send("Emulation.setUserAgentOverride", {"userAgent": agent})
        await tab.add_init_script(_script("watch"))
        return self

    async def open(self) -> None:
        await self._open()
        stuck = {request.url for request in self._pending if request.resource_type in _BLOCKING}
        if stuck and not self._parsed:
            # A request cannot be failed once it is under way, so the page is loaded again without it.
            self._given_up = stuck
            await self._devtools.send("Fetch.enable", {"handleAuthRequests": True})
            await self._open()

    async def press(self, control: Control) -> None:
        """Press a pager's control, and wait for what that brings."""
        self._failed_call, address = None, self.tab.url
        if await self._evaluate(_script("press"), json.dumps(control)) is False:
            raise FetchError(address, "its pager's button is gone when the page is opened again. Try later.")
        await self._settle(monotonic() + self._timeout)
        self._check_response()
        if self._failed_call:
            raise self._failed_call

    async def markup(self, scroll: int) -> str:
        """Ask for more up to `scroll` times, and give what the page then holds."""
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
                await self.tab.goto(self._visit.url, wait_until="commit", timeout=1000 * self._timeout)
            else:
                await self.tab.reload(wait_until="commit", timeout=1000 * self._timeout)
        except TimeoutError:
            reason = f"no answer in {self._timeout:g} seconds. Try again, or allow a longer timeout."
            raise PassingError(self._visit.name, reason) from None
        except Error as error:
            self._check_response()
            if "net::" not in error.message:
                raise
            code = error.message.partition("net::")[2].split()[0]
            if code == "ERR_CERT_AUTHORITY_INVALID" and self._credentials.relay.begin():
                await self._devtools.send("Fetch.enable", {"handleAuthRequests": True})
                await self._settle(
                    monotonic() + _QUIET_SECONDS
                )  # Its error page would cut a new visit short.
                self._response = None
                await self._open()
                return
            if _BROKEN.search(code):
                raise PassingError(self._visit.name, _BROKE) from None
            reason = f"Chromium says {code}. Check the address, and the connection or proxy."
            raise self._credentials.relay.failure_at(self._visit.url) or FetchError(
                self._visit.name, reason
            ) from None
        if self._response is None or self._response.status not in _MAY_LET_US_IN:
            self._check_response()
        await self._settle(started + self._timeout)
        self._check_response()

    def _check_response(self) -> None:
        name, response = self._visit.name, self._response
        if response is not None:
            if (status := response.status) >= 400:
                raise refusal(name, status, response.headers.get("retry-after"))
            kind = response.headers.get("content-type", "html").partition(";")[0]
            if response.ok and "html" not in kind.lower():
                raise RefusedError(name, f"it is {kind}, not a web page. Give the address of an HTML page.")
        if self._is_torn:
            raise PassingError(name, _BROKE)
        if self.tab.url.startswith("chrome-error:"):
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
            state = json.loads(await self._evaluate(_PROGRESS) or "null")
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
            if now - changed >= patience or now >= deadline or self._is_torn:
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

        work = asyncio.ensure_future(self.tab.evaluate(script, argument))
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
            self._response, self._is_torn = response, False
        elif self._is_own_call(response.request) and (response.status >= 500 or response.status == 429):
            self._failed_call = refusal(
                self._visit.name, response.status, response.headers.get("retry-after")
            )

    def _failed(self, request: Request) -> None:
        self._pending.discard(request)
        if _BROKEN.search(request.failure or ""):
            self._is_torn |= self._response is not None and request is self._response.request
            if self._is_own_call(request):
                self._failed_call = PassingError(self._visit.name, _BROKE)

    def _is_own_call(self, request: Request) -> bool:
        return request.resource_type in ("fetch", "xhr") and origin(request.url) == origin(self.tab.url)

    async def _send(self, event: dict[str, Any]) -> None:
        from playwright.async_api import Error

        request, answer = event["request"], {"requestId": event["requestId"]}
        with suppress(Error):  # The page may have dropped the request.
            if request["url"] in self._given_up:
                await self._devtools.send("Fetch.failRequest", {**answer, "errorReason": "TimedOut"})
                return
            headers, relay = (
                self._credentials.added_to(request["headers"], request["url"]),
                self._credentials.relay,
            )
            if relay.is_needed and request["url"].startswith("https:"):
                method, outcome = await asyncio.to_thread(
                    relay.answer, request, headers or request["headers"]
                )
                await self._devtools.send(method, answer | outcome)
                return
            if headers:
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
