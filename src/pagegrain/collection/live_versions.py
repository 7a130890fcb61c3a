"""The pages of live sites, found by their links."""

from __future__ import annotations

import mimetypes
import warnings
from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass, replace
from urllib.parse import quote, unquote, urlsplit

from pagegrain.collection.versions import Version, stem_of
from pagegrain.crawl.visiting import OffLimitsError, Visitor
from pagegrain.errors import FetchError, InputError
from pagegrain.output.progress import Progress
from pagegrain.sources.addresses import origin, web_address
from pagegrain.sources.kinds import data_kind
from pagegrain.sources.markup import parse
from pagegrain.sources.messages import Request
from pagegrain.sources.page import Page
from pagegrain.sources.settings import DELAY, Settings
from pagegrain.sources.statuses import GONE

_FILES = ("image/", "audio/", "video/", "font/", "application/pdf", "application/zip", "application/vnd.")


@dataclass(frozen=True, slots=True)
class Crawling:
    always: bool  # whether two addresses stand for sites too, and not for two pages
    max_pages: int
    delay: float | None
    robots: bool
    timeout: float


def fetch_sites(live: list[Version], stored: list[Version], crawling: Crawling, progress: Progress) -> None:
    """Give each live version its pages. A path that any version has is asked of all, so that none is
    called new or gone merely because no link leads to it."""
    delay = DELAY if crawling.delay is None else crawling.delay
    settings = Settings(timeout=crawling.timeout, delay=delay, robots=crawling.robots)
    visitor = Visitor(settings, lambda message: warnings.warn(message, stacklevel=1))
    try:
        sites = [_Site(version, visitor) for version in live]
        known = dict.fromkeys(path for version in stored for path in sites[0].take_paths(version))
        waiting = deque(dict.fromkeys(site.start for site in sites) | known)
        seen, room, done = set(waiting), crawling.max_pages - 1, 0
        while waiting:
            path = waiting.popleft()
            for link in [link for site in sites for link in site.visit(path, is_stored=path in known)]:
                if link not in seen:
                    seen.add(link)
                    room -= 1
                    waiting += [link] * (room >= 0)
            done += 1
            progress("Fetching", done, None)
    finally:
        visitor.close()
    if room < 0:
        warnings.warn(
            f"Left out {-room:,} or more linked pages. To compare them, raise --max-pages.", stacklevel=1
        )
    if forbidden := [address for site in sites for address in site.forbidden]:
        warnings.warn(
            f"robots.txt forbids {len(forbidden):,} of the pages, such as {forbidden[0]}. "
            "If the site lets you, add --ignore-robots.",
            stacklevel=1,
        )


class _Site:
    """The pages below the folder of an address."""

    def __init__(self, version: Version, visitor: Visitor) -> None:
        self._version, self._visitor = version, visitor
        self._task = version.pages.pop("")
        self._first = visitor.open(version.name).page
        self._home = web_address(self._first.url or version.name) or version.name
        self._folder = origin(self._home) + urlsplit(self._home).path.rpartition("/")[0] + "/"
        self.start = self._path_of(self._home) or ""
        self._stems: set[str] = set()  # "shop/" and "shop/index.html" are one page
        self.forbidden: list[str] = []
        version.is_page = False

    def take_paths(self, stored: Version) -> list[str]:
        """An archive's paths start at its host, so those of this site are cut to start at its folder."""
        if any(task.archived for task in stored.pages.values()):
            top = unquote(urlsplit(self._folder).path).removeprefix("/")
            below = {
                path.removeprefix(top): task for path, task in stored.pages.items() if path.startswith(top)
            }
            stored.pages = {path: task for path, task in (below or stored.pages).items() if path[:2] != "//"}
        return [path.removesuffix(".snapshot") for path in stored.pages]

    def visit(self, path: str, *, is_stored: bool) -> Iterator[str]:
        """Fetch a page, and give the paths that it links to."""
        if (stem_of(path) in self._stems and not is_stored) or (page := self._fetched(path)) is None:
            return
        self._stems.add(stem_of(path))
        self._version.pages[path] = replace(self._task, page=page.url or page.name, fetched=page)
        document = parse(page)
        bases = [base.attr("href") or "" for base in document.select("base[href]")]
        base = (bases and web_address(bases[0], page.url or "")) or page.url or ""
        for link in document.select("a[href], area[href]"):
            found = self._path_of(web_address(link.attr("href") or "", base) or "")
            if found is not None and not (mimetypes.guess_type(found)[0] or "").startswith(_FILES):
                yield found

    def _fetched(self, path: str) -> Page | None:
        if path == self.start:
            return self._first
        place, mark, query = path.partition("?")
        address = self._folder + quote(place, "!$&'()*+,/:;=@~", errors="surrogateescape") + mark + query
        try:
            page = self._visitor.follow(Request(address), self._home).page
        except OffLimitsError as error:
            self._version.failed[path] = ""
            self.forbidden += [address] * ("robots.txt" in error.reason)
        except FetchError as error:
            if error.status not in GONE:
                self._version.failed[path] = str(error)
        except InputError:
            pass  # The link leads to a file of another kind.
        else:
            return None if data_kind(page.content) else page
        return None

    def _path_of(self, address: str) -> str | None:
        if not address.startswith(self._folder):
            return None
        place, mark, query = address.removeprefix(self._folder).partition("?")
        return unquote(place, errors="surrogateescape") + mark + query
