"""A page's markup after its scripts have filled it."""

from __future__ import annotations

import os
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from math import inf
from typing import TYPE_CHECKING, Any, Self

from pagegrain.browser.chromium import Chromium
from pagegrain.browser.controls import Control
from pagegrain.browser.credentials import Credentials
from pagegrain.browser.filling import Filling
from pagegrain.browser.held import HeldTab
from pagegrain.browser.visits import LOCAL_ORIGIN, Visit
from pagegrain.errors import FetchError, InputError
from pagegrain.sources.addresses import is_address, without_login
from pagegrain.sources.cookies import Cookie, CookieFile
from pagegrain.sources.identity import with_cookies
from pagegrain.sources.loading import load, load_markup
from pagegrain.sources.page import Page, PageLike
from pagegrain.sources.settings import TIMEOUT

if TYPE_CHECKING:
    from playwright.async_api import Page as Tab

_VIEWPORT = {"width": 1440, "height": 900}
_READING_SECONDS = 60  # beyond all waiting, before Chromium counts as hung


def render(
    page: PageLike,
    *,
    scroll: int = 0,
    timeout: float = TIMEOUT,
    headers: Mapping[str, str] | None = None,
    cookies: Mapping[str, str] | None = None,
    proxy: str | None = None,
) -> Page:
    """Open a web address, a file (a `Path`) or a `Page` in Chromium, and give it as its scripts leave it.

    `scroll` is how many times to ask for more, by scrolling to the end or pressing "load more".
    A page that is still changing after `timeout` seconds is taken as it stands. `headers` and `cookies`
    go only to the origin of the address. A file reads only its own folder, and stays off the network.
    """
    headers = with_cookies(headers or {}, cookies or {})
    with Renderer(scroll=scroll, timeout=timeout, headers=headers, proxy=proxy) as renderer:
        return renderer.render(page)


class Renderer:
    """One Chromium, and one cookie jar, for rendering many pages. See `render` for the options."""

    def __init__(
        self,
        *,
        scroll: int = 0,
        timeout: float = TIMEOUT,
        headers: Mapping[str, str] | None = None,
        proxy: str | None = None,
        cookies: CookieFile | None = None,
    ) -> None:
        if scroll < 0:
            raise InputError(f"Cannot scroll {scroll} times. Give a number from 0 up.")
        if not 0 < timeout < inf:
            raise InputError(f"The timeout is {timeout}. Give a number of seconds above 0.")
        self._scroll = scroll
        self._timeout = timeout
        self._credentials = Credentials(headers or {}, proxy, timeout)
        cookies = cookies or CookieFile()
        self._cookies: list[Any] = [_for_playwright(one) for one in cookies.cookies if not one.has_expired]
        self._origins = list(cookies.origins)
        self._held: HeldTab | None = None
        self._pressed: list[object] = []  # the held tab's address, and then its controls
        self._chromium = Chromium()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._let_go()
        self._chromium.close()

    def render(self, page: PageLike, *, trusted: bool = True) -> Page:
        """Render one page. Its origin gets the headers from now on, unless it is not `trusted`."""
        visit, base = _visit(page)
        visit = self._admitted(visit, trusted)

        async def job(tab: Tab) -> Page:
            filling = await self._filling(tab, visit)
            if visit.network:
                return await self._page(filling, visit, None)
            await filling.open()
            markup = await filling.markup(self._scroll)
            return Page(markup.replace(f"{LOCAL_ORIGIN}/", "/"), base, name=visit.name, rendered=True)

        return load(self._chromium.run(visit, job, timeout=self._patience, **self._options(visit)))

    def press(
        self, url: str, controls: Sequence[Control], pause: Callable[[], None], *, trusted: bool
    ) -> Page:
        """The page after pressing the controls in turn. Its tab stays open for one more.

        If the earlier ones have to be pressed first, `pause` is called before each.
        """
        visit = self._admitted(Visit.of_address(url), trusted)
        try:
            if self._held is None or self._pressed != [url, *controls[:-1]]:
                self._let_go()
                self._held = HeldTab(visit, partial(self._filling, visit=visit), self._options(visit))
                for control in (None, *controls[:-1]):
                    self._held.run(partial(self._page, visit=visit, control=control), self._patience)
                    pause()
            page = self._held.run(partial(self._page, visit=visit, control=controls[-1]), self._patience)
        except BaseException:
            self._let_go()
            raise
        self._pressed = [url, *controls]
        return load(page)

    @property
    def _patience(self) -> float:
        # A page may load twice, and each scroll may wait twice: once more after pressing a button.
        return 2 * self._timeout * (self._scroll + 1) + _READING_SECONDS

    def _admitted(self, visit: Visit, trusted: bool) -> Visit:
        if not visit.network:
            return visit
        if trusted:
            self._credentials.identity.trust(visit.url)
        return replace(visit, url=without_login(visit.url), name=without_login(visit.name))

    def _options(self, visit: Visit) -> dict[str, Any]:
        if not visit.network:
            return {"viewport": _VIEWPORT}
        storage = {"cookies": [], "origins": self._origins} if self._origins else None
        return {"viewport": _VIEWPORT, "proxy": self._credentials.proxy, "storage_state": storage}

    async def _filling(self, tab: Tab, visit: Visit) -> Filling:
        from playwright.async_api import Error

        if visit.network:
            try:
                await tab.context.add_cookies(self._cookies)
            except Error:  # One cookie that Chromium does not take must not cost all the others.
                for cookie in self._cookies:
                    with suppress(Error):
                        await tab.context.add_cookies([cookie])
        return await Filling.start(tab, visit, self._credentials, self._timeout)

    async def _page(self, filling: Filling, visit: Visit, control: Control | None) -> Page:
        """Open the tab's page on the web, or press a control on it."""
        tab = filling.tab
        try:
            await (filling.press(control) if control else filling.open())
        except FetchError:  # A page that turns us away may set the cookie that lets the next try in.
            self._cookies = list(await tab.context.cookies())
            raise
        markup = await filling.markup(self._scroll)
        self._cookies = list(await tab.context.cookies())
        return Page(markup, without_login(tab.url), name=visit.name, rendered=True)

    def _let_go(self) -> None:
        held, self._held = self._held, None
        if held:
            held.close()


def _for_playwright(cookie: Cookie) -> dict[str, object]:
    named = {"name": cookie.name, "value": cookie.value, "domain": cookie.domain, "path": cookie.path}
    return named | {"secure": cookie.secure, "httpOnly": cookie.http_only}


def _visit(page: PageLike) -> tuple[Visit, str | None]:
    """Where to send the browser, and the base for the links of a page that is not on the web."""
    if isinstance(page, str) and "<" not in page:
        if "://" not in page:
            raise InputError(f"{page!r} is neither markup nor an address. For a file, pass a Path.")
        return Visit.of_address(page), None
    loaded = load_markup(page)
    if isinstance(page, os.PathLike):
        return Visit.of_file(page), loaded.url
    # Only the caller can say where a page is from. A "saved from" comment must not earn credentials.
    url = page.url if isinstance(page, Page) else None
    on_web = url is not None and is_address(url)
    return Visit.of_page(replace(loaded, url=url), network=on_web), loaded.url
