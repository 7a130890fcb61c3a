"""A page's markup after its scripts have filled it."""

from __future__ import annotations

import os
from collections.abc import Mapping
from dataclasses import replace
from math import inf
from typing import TYPE_CHECKING, Any, Self

from pagegrain.browser.chromium import Chromium
from pagegrain.browser.credentials import Credentials
from pagegrain.browser.filling import Filling
from pagegrain.browser.visits import LOCAL_ORIGIN, Visit
from pagegrain.errors import InputError
from pagegrain.sources.addresses import is_address, without_login
from pagegrain.sources.identity import with_cookies
from pagegrain.sources.loading import load
from pagegrain.sources.page import Page, PageLike
from pagegrain.sources.patience import TIMEOUT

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
    ) -> None:
        if scroll < 0:
            raise InputError(f"Cannot scroll {scroll} times. Give a number from 0 up.")
        if not 0 < timeout < inf:
            raise InputError(f"The timeout is {timeout}. Give a number of seconds above 0.")
        self._scroll = scroll
        self._timeout = timeout
        self._credentials = Credentials(headers or {}, proxy)
        self._cookies: list[Any] = []
        self._chromium = Chromium()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._chromium.close()

    def render(self, page: PageLike, *, trusted: bool = True) -> Page:
        """Render one page. Its origin gets the headers from now on, unless it is not `trusted`."""
        visit, base = _visit(page)
        credentials = self._credentials
        if visit.network:
            if trusted:
                credentials.identity.trust(visit.url)
            visit = replace(visit, url=without_login(visit.url), name=without_login(visit.name))

        async def job(tab: Tab) -> Page:
            if visit.network:
                await tab.context.add_cookies(self._cookies)
            filling = await Filling.start(tab, visit, credentials, self._timeout)
            markup = await filling.markup(self._scroll)
            if not visit.network:
                return Page(markup.replace(f"{LOCAL_ORIGIN}/", "/"), base, name=visit.name, rendered=True)
            self._cookies = list(await tab.context.cookies())
            return Page(markup, without_login(tab.url), name=visit.name, rendered=True)

        return load(
            self._chromium.run(
                visit,
                job,
                # A page may load twice, and each scroll may wait twice: once more after pressing a button.
                timeout=2 * self._timeout * (self._scroll + 1) + _READING_SECONDS,
                viewport=_VIEWPORT,
                proxy=credentials.proxy if visit.network else None,
            )
        )


def _visit(page: PageLike) -> tuple[Visit, str | None]:
    """Where to send the browser, and the base for the links of a page that is not on the web."""
    if isinstance(page, str) and "<" not in page:
        if "://" not in page:
            raise InputError(f"{page!r} is neither markup nor an address. For a file, pass a Path.")
        return Visit.of_address(page), None
    loaded = load(page)
    if isinstance(page, os.PathLike):
        return Visit.of_file(page), loaded.url
    # Only the caller can say where a page is from. A "saved from" comment must not earn credentials.
    url = page.url if isinstance(page, Page) else None
    on_web = url is not None and is_address(url)
    return Visit.of_page(replace(loaded, url=url), network=on_web), loaded.url
