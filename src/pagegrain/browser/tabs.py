"""A tab with cookies and storage of its own, whose requests pass a gate."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING, Any, Self
from urllib.parse import urlsplit

from pagegrain.browser.visits import Gate, Visit

if TYPE_CHECKING:
    from playwright.async_api import Browser, CDPSession, Frame, Route
    from playwright.async_api import Page as Tab

_MOST_PAGES = 100  # A renderer grows with each.
# A zero byte is a sign of UTF-16, in which these words cannot be found.
_ACTIVE_WITHOUT_SCRIPTS = re.compile(rb"\0|http-equiv\W*refresh|<i?frame|<object|<embed", re.IGNORECASE)
_ACTIVE = re.compile(_ACTIVE_WITHOUT_SCRIPTS.pattern + rb"|[<:]script|\Won[a-z]+\s*=", re.IGNORECASE)
# These two belong to the tab, and so outlast the clearing of an origin's data.
_FORGET = "() => { window.name = ''; try { sessionStorage.clear(); } catch {} }"


class ConfinedTab:
    def __init__(self, tab: Tab, options: dict[str, Any]) -> None:
        self.tab, self.context, self.options = tab, tab.context, options
        self._gate: Gate | None = None
        self._devtools: CDPSession | None = None
        self._origins: set[str] = set()  # those whose documents it has held since it was wiped
        self._pages = 0
        self._is_inert = False  # whether its page can neither store anything nor go on to another
        tab.on("framenavigated", self._note_origin)

    @classmethod
    async def open(cls, browser: Browser, options: dict[str, Any]) -> Self:
        context = await browser.new_context(service_workers="block", accept_downloads=False, **options)
        context.set_default_timeout(0)
        return cls(await context.new_page(), options)

    async def admit(self, visit: Visit) -> None:
        """Confine the tab as a visit says."""
        self._pages += 1
        active = _ACTIVE if self.options.get("java_script_enabled", True) else _ACTIVE_WITHOUT_SCRIPTS
        self._is_inert = visit.markup is not None and not active.search(visit.markup)
        if visit.markup is not None:
            if self._gate is None:
                await self.context.route("**/*", self._answer)
            self._gate = Gate(visit)

    def can_be_wiped(self) -> bool:
        """False if the page opened a window, or may have left data with another origin."""
        return len(self.context.pages) == 1 and len(self._origins) <= 1 and self._pages < _MOST_PAGES

    async def wipe(self) -> None:
        """Leave nothing that the next page could tell from a new tab."""
        if not self._is_inert:
            self._devtools = devtools = self._devtools or await self.context.new_cdp_session(self.tab)
            await self.tab.evaluate(_FORGET)
            await self.tab.goto("about:blank")
            await devtools.send("Page.resetNavigationHistory")
            for origin in self._origins:
                await devtools.send("Storage.clearDataForOrigin", {"origin": origin, "storageTypes": "all"})
            await self.context.clear_cookies()
        self._origins.clear()

    async def _answer(self, route: Route) -> None:
        assert self._gate is not None
        await self._gate.answer(route)

    def _note_origin(self, frame: Frame) -> None:
        if frame.url.startswith(("http://", "https://")):
            parts = urlsplit(frame.url)
            self._origins.add(f"{parts.scheme}://{parts.netloc}")
