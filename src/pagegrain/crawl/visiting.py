"""Asking a site for pages politely: at a slow pace, where robots.txt allows, and without straying."""

from __future__ import annotations

from collections.abc import Callable
from time import monotonic, sleep
from typing import TYPE_CHECKING
from urllib.parse import urlsplit

from protego import Protego

from pagegrain.errors import FetchError, InputError
from pagegrain.sources.addresses import origin, same_site, web_address, without_login
from pagegrain.sources.fetching import Session
from pagegrain.sources.page import Page
from pagegrain.sources.patience import LONGEST_DELAY, Manners

if TYPE_CHECKING:
    from pagegrain.browser.rendering import Renderer

_ROBOT_NAME = "pagegrain"
_ROBOTS_BYTES = 512_000  # what RFC 9309 asks a crawler to read at least


class OffLimitsError(FetchError):
    """An address that was not asked for, since robots.txt or the bounds of the site forbid it."""


class Visitor:
    """Fetches what the user names, and the links from there. `tell` hears what the user should know."""

    def __init__(
        self,
        session: Session,
        manners: Manners,
        tell: Callable[[str], None],
        renderer: Renderer | None = None,
    ) -> None:
        self._session = session
        self._manners = manners
        self._tell = tell
        self._renderer = renderer
        self._rules: dict[str, Protego] = {}
        self._last_asked: dict[str, float] = {}
        self._logins: dict[str, str] = {}  # "user:password@" by origin, which is how a browser takes one

    def open(self, url: str) -> Page:
        """The page at an address that the user gave. As for a browser, robots.txt has no say."""
        address = self._session.identity.trust(url)
        if login := urlsplit(url).netloc.rpartition("@")[0]:
            self._logins[origin(address)] = f"{login}@"
        # The browser needs the fragment, by which some sites choose what to show.
        return self._paced(address, lambda: self._draw(url, address) or self._session.get(address))

    def follow(self, address: str, home: str) -> Page:
        """The page behind a link that was found on the site of `home`."""

        def vet(target: str) -> None:
            if not self._manners.other_sites and not same_site(target, home):
                raise OffLimitsError(target, "it is on another site. To go there, add --other-sites.")
            if self._manners.robots and not self._rules_for(target).can_fetch(target, _ROBOT_NAME):
                raise OffLimitsError(
                    target, "robots.txt forbids it. If the site lets you, add --ignore-robots."
                )

        vet(address)
        page = self._paced(address, lambda: self._draw(address, address) or self._session.get(address, vet))
        if page.rendered and (landed := web_address(page.url or "")):
            vet(landed)  # A browser follows redirects without asking.
        return page

    def _draw(self, url: str, address: str) -> Page | None:
        renderer = self._renderer
        if renderer is None:
            return None
        trusted = self._session.identity.trusts(address)
        url = without_login(url).replace("://", f"://{self._logins.get(origin(address), '')}", 1)
        return self._session.persist(lambda: renderer.render(url, trusted=trusted))

    def _paced(self, address: str, ask: Callable[[], Page]) -> Page:
        site = origin(address)
        if site in self._last_asked:
            rules = self._rules.get(site)
            delay = max(self._manners.delay, _crawl_delay(rules) if rules else 0)
            sleep(max(0, self._last_asked[site] + delay - monotonic()))
        try:
            return ask()
        finally:
            self._last_asked[site] = monotonic()

    def _rules_for(self, address: str) -> Protego:
        site = origin(address)
        if site not in self._rules:
            self._rules[site] = rules = Protego.parse(self._robots_text(site, address))
            if _crawl_delay(rules) > self._manners.delay:
                self._tell(f"{site}/robots.txt asks for {_crawl_delay(rules):g} s between requests.")
        return self._rules[site]

    def _robots_text(self, site: str, wanted: str) -> str:
        """By RFC 9309, a file that is not there allows everything, and one that fails allows nothing."""
        try:
            content = self._session.get(f"{site}/robots.txt").content
        except InputError:  # an image or JSON in its place
            return ""
        except FetchError as error:
            if error.status is not None and error.status < 500 and error.status != 429:
                return ""
            reason = f"the site's robots.txt must be read first, but {error.reason}"
            raise FetchError(wanted, reason, error.status) from None
        return (
            content[:_ROBOTS_BYTES].decode("utf-8-sig", "replace") if isinstance(content, bytes) else content
        )


def home_of(page: Page, base_url: str | None) -> str:
    """The address from which a page's links are followed."""
    if address := web_address(base_url or page.url or ""):
        return address
    raise InputError(f"Cannot follow the links of {page.name}: say where it is on the web, with --base-url.")


def _crawl_delay(rules: Protego) -> float:
    return min(rules.crawl_delay(_ROBOT_NAME) or 0, LONGEST_DELAY)
