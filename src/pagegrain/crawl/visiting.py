"""Asking a site for pages politely: at a slow pace, where robots.txt allows, and without straying."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from contextlib import ExitStack
from functools import cached_property, partial
from typing import TYPE_CHECKING
from urllib.parse import urlsplit

from pagegrain.crawl.fetched import Fetched
from pagegrain.crawl.pacing import Pace
from pagegrain.errors import FetchError
from pagegrain.sources.addresses import origin, same_site, web_address, without_login
from pagegrain.sources.cookies import CookieFile, read_cookie_file
from pagegrain.sources.fetching import Session, Vet, page_of
from pagegrain.sources.identity import Identity
from pagegrain.sources.messages import RefusedError, Reply, Request
from pagegrain.sources.page import Page
from pagegrain.sources.settings import Settings
from pagegrain.sources.transport import Transport

if TYPE_CHECKING:
    from pagegrain.browser.controls import Control
    from pagegrain.browser.rendering import Renderer
    from pagegrain.crawl.robots import Robots


class OffLimitsError(RefusedError):
    """An address that was not asked for, since robots.txt or the bounds of the site forbid it."""


class Visitor:
    """Fetches what the user names, and the links from there. `tell` hears what the user should know.

    A method that takes `anew` passes over the cache if it is true.
    """

    def __init__(self, settings: Settings, tell: Callable[[str], None]) -> None:
        self.settings = settings
        self.tell = tell
        self.pace = Pace(settings.delay)
        self._cookies = read_cookie_file(settings.cookie_file) if settings.cookie_file else CookieFile()
        self._logins: dict[str, str] = {}  # "user:password@" by origin, which is how a browser takes one
        self._opened = ExitStack()
        identity, cache = Identity(settings.headers, self._cookies.cookies), None
        if settings.cache:
            from pagegrain.sources.cache import Cache

            cache = Cache(settings.cache, refresh=settings.refresh, tell=tell)
        transport = Transport(settings.proxy, settings.timeout)
        self.session = Session(identity, transport, settings.retries, cache, self._waits)
        self._opened.callback(self.session.close)

    def close(self) -> None:
        self._opened.close()

    @property
    def parallel(self) -> int:
        return 1 if self.settings.renders else self.settings.parallel

    def open(self, url: str, *, anew: bool = False) -> Fetched:
        """The page at an address that the user gave. As for a browser, robots.txt has no say."""
        request = Request(self.trust(url))
        if self.settings.renders:
            # The browser needs the fragment, by which some sites choose what to show.
            return self._drawn(url, (), anew, None)
        return fetched_of(self.reply(request, None, anew=anew))

    def trust(self, url: str) -> str:
        """Take an address as the user's own, whose origin gets the credentials. Gives its plain form."""
        address = self.session.identity.trust(url)
        if login := urlsplit(url.strip()).netloc.rpartition("@")[0]:
            self._logins[origin(address)] = f"{login}@"
        return address

    def follow(self, request: Request, home: str, *, anew: bool = False) -> Fetched:
        """The page behind a link or form that was found on the site of `home`."""
        if self.settings.renders:
            return self._drawn(request.address, (), anew, home)
        return fetched_of(self.reply(request, home, anew=anew))

    def press(self, url: str, controls: Sequence[Control], home: str, *, anew: bool = False) -> Fetched:
        """The page that a browser shows once it has opened `url` and pressed the controls in turn."""
        return self._drawn(url, controls, anew, home)

    def reply(self, request: Request, home: str | None, *, anew: bool = False) -> Reply:
        """The server's own answer. With a `home`, the request is held to the rules for links."""
        vet = self._vetted(request, home, robots=False)
        try:
            if not anew and (stored := self.session.stored(request, vet)):
                return stored
        except FetchError:
            if home:  # What the user names may be there by now.
                raise
        vet = self._vetted(request, home)
        with self.pace.turn_at(origin(request.address)):
            return self.session.get(request, vet)

    def vet(self, target: str, home: str, *, robots: bool = True) -> None:
        if not self.settings.other_sites and not same_site(target, home):
            raise OffLimitsError(target, "it is on another site. To go there, add --other-sites.")
        if robots and self.settings.robots and not self._robots.allow(target):
            raise OffLimitsError(target, "robots.txt forbids it. If the site lets you, add --ignore-robots.")

    @cached_property
    def renderer(self) -> Renderer:
        from pagegrain.browser.rendering import Renderer

        settings = self.settings
        renderer = Renderer(
            scroll=settings.scroll,
            timeout=settings.timeout,
            headers=settings.headers,
            proxy=settings.proxy,
            cookies=self._cookies,
        )
        return self._opened.enter_context(renderer)

    @cached_property
    def _robots(self) -> Robots:
        from pagegrain.crawl.robots import Robots

        return Robots(self.session, self._hears_delay)

    def _vetted(self, request: Request, home: str | None, *, robots: bool = True) -> Vet | None:
        """Vet a request, and give the same check for its redirects."""
        if home is None:
            return None
        self.vet(request.address, home, robots=robots)
        return partial(self.vet, home=home, robots=robots)

    def _drawn(self, url: str, controls: Sequence[Control], anew: bool, home: str | None) -> Fetched:
        request, cache = Request(web_address(url) or url), self.session.cache
        variant = (
            f"rendered {urlsplit(url).fragment} {self.settings.scroll} {len(controls)} {controls[-1:]!a}"
        )
        name = without_login(url)
        self.session.require_open(request)
        self._vetted(request, home, robots=False)
        if cache and not anew and (entry := cache.find(request, variant)) and entry.is_current:
            page = Page(entry.reply.body.decode(errors="replace"), entry.reply.address, None, name, True)
            return Fetched(page, is_stored=True)
        vet, site = self._vetted(request, home), origin(request.address)
        url = name.replace("://", f"://{self._logins.get(site, '')}", 1)
        trusted = self.session.identity.trusts(request.address)
        with self.pace.turn_at(site):
            if controls:
                pause = partial(self.pace.pause, site)
                page = self.session.persist(
                    lambda: self.renderer.press(url, controls, pause, trusted=trusted)
                )
            else:
                page = self.session.persist(lambda: self.renderer.render(url, trusted=trusted))
        if vet and (landed := web_address(page.url or "")):
            vet(landed)  # A browser follows redirects without asking.
        if cache and isinstance(page.content, str):
            cache.add_rendering(request, variant, page.url or request.address, page.content)
        return Fetched(page)

    def _waits(self, fault: FetchError, seconds: float) -> None:
        self.pace.hold(origin(fault.url), seconds)
        self.tell(f"{fault.url}: {fault.reason.partition('. ')[0]}. Trying again in {seconds:.3g} s.")

    def _hears_delay(self, site: str, seconds: float) -> None:
        self.pace.slow_down(site, seconds)
        if seconds > self.settings.delay:
            self.tell(f"{site}/robots.txt asks for {seconds:g} s between requests.")


def fetched_of(reply: Reply) -> Fetched:
    return Fetched(page_of(reply), ", ".join(reply.headers.get_all("Link", [])), reply.is_stored)
