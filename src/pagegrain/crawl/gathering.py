"""Every page of files, folders, archives, addresses, lists of addresses and sitemaps, a few at a time."""

import json
import os
import re
from collections.abc import Iterable, Iterator
from hashlib import blake2b
from io import BytesIO
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

from pagegrain.crawl.linked import linked_page
from pagegrain.crawl.losses import Losses, own_faults_named
from pagegrain.crawl.numbering import MOST_GAPS, Numbering, is_template
from pagegrain.crawl.pacing import overlapped
from pagegrain.crawl.reader import Reader
from pagegrain.crawl.visiting import fetched_of
from pagegrain.crawl.walls import WallError, plain_wall
from pagegrain.errors import FetchError, InputError
from pagegrain.sources import crawls
from pagegrain.sources.addresses import is_address, web_address, without_login
from pagegrain.sources.archives import has_archive_name, is_archive
from pagegrain.sources.captures import Capture
from pagegrain.sources.loading import load, read_stream
from pagegrain.sources.messages import RefusedError, Request
from pagegrain.sources.page import Page
from pagegrain.sources.scratch import ScratchMap
from pagegrain.sources.sitemaps import Listed, listed_in
from pagegrain.sources.statuses import GONE

_DEEPEST_INDEX = 5
_SITEMAP_NAME = re.compile(r"sitemap|\.(?:xml|txt)(?:\.gz)?(?:$|\?)", re.IGNORECASE)


class _Link(NamedTuple):
    address: str
    home: str | None  # the sitemap that lists it, or None if the user does
    is_sitemap: bool = False


class _Sitemap(NamedTuple):
    listed: Iterator[Listed]
    address: str


class Gatherer:
    """Gives each page once, in the order of the sources. What fails is in `losses`, and stops nothing else.

    `match` is a regular expression. Of the pages that a source holds or lists, it keeps those in whose
    address or file name it is found.
    """

    def __init__(self, reader: Reader, losses: Losses, match: str | None, numbering: Numbering) -> None:
        try:
            self._match = re.compile(match or "").search
        except (re.error, OverflowError, RecursionError) as error:
            raise InputError(
                f"{match!r} is not a regular expression ({error}). Give one such as /item/"
            ) from None
        self._reader = reader
        self._losses = losses
        self._numbering = numbering
        self._seen = ScratchMap()
        self.passed_over = 0  # by `match`

    def pages(self, sources: Iterable[str | os.PathLike[str]]) -> Iterator[Page]:
        with self._seen:
            for is_plain, run in groupby(
                map(os.fsdecode, sources), lambda s: is_address(s) and not is_template(s)
            ):
                if is_plain:
                    yield from self._fetched((_Link(address, None) for address in run), 0)
                    continue
                for source in run:
                    try:
                        yield from self._numbered(source) if is_template(source) else self._local(source)
                    except InputError as error:
                        self._losses.add(error)

    def _local(self, source: str) -> Iterator[Page]:
        if "://" in source or os.path.isdir(source) or has_archive_name(source):  # noqa: PTH112
            yield from self._stored(source)
            return
        local = self._reader.local(source)
        if isinstance(local, Path) and not os.path.isfile(local):  # noqa: PTH113 (a pipe, or nothing)
            local = _streamed(local)
        try:
            file = local.open("rb") if isinstance(local, Path) else BytesIO(_bytes_of(local))
        except OSError as error:
            raise InputError(
                f"Could not read {source}: {error.strerror}. Check that you may read it."
            ) from None
        with file:
            is_stored = isinstance(local, Path) and is_archive(file)
            file.seek(0)
            if is_stored:
                yield from self._stored(source)
            elif (listed := listed_in(file, source)) is not None:
                yield from self._listed(listed, None, 0)
            else:
                yield self._reader.read(source) if isinstance(local, Path) else self._loaded(local)

    def _stored(self, source: str) -> Iterator[Page]:
        with ScratchMap() as files:
            for part in crawls.files_of(source, leave_out=lambda _: False):
                files.put(_in_natural_order(part.name), json.dumps(part).encode())
            for _, capture in crawls.read(crawls.Part(*json.loads(part)) for part in files.values()):
                if (capture.page or capture.failed) and not self._is_wanted(capture.source):
                    continue
                try:
                    with own_faults_named(capture.source):
                        page = self._page_in(capture)
                except InputError as error:
                    self._losses.add(error)
                    continue
                if page and self._is_first(page.name):
                    yield page

    def _page_in(self, capture: Capture) -> Page | None:
        if capture.failed:
            raise InputError(f"Could not read {capture.source}. {capture.remark}")
        if capture.page is None:
            return None
        page = self._loaded(capture.page)
        if wall := plain_wall(page):
            raise InputError(f"Left out {page.name}, which looks like a {wall.kind}.")
        if capture.remark:
            self._reader.tell(f"{capture.source}: {capture.remark}")
        return page

    def _numbered(self, template: str) -> Iterator[Page]:
        visitor, gaps = self._reader.visitor, 0
        home = visitor.trust(next(self._numbering.addresses(template)))
        links = (_Link(web_address(url) or url, home) for url in self._numbering.addresses(template))
        for link, page in overlapped(self._get, links, visitor.parallel):
            is_gap = isinstance(page, FetchError) and page.status in GONE
            if isinstance(page, Page) and self._is_first(_bytes_of(page)):
                gaps = 0
                yield page
                continue
            if isinstance(page, FetchError | InputError) and not is_gap:
                self._lose(page)
            if (gaps := gaps + 1) == MOST_GAPS and self._numbering.last is None:
                self._reader.tell(f"Stopped at {link.address}, after {gaps} numbers with no new page.")
                return

    def _listed(self, listed: Iterator[Listed], home: str | None, depth: int) -> Iterator[Page]:
        """`home` is None for a file of the user's, whose addresses are then the user's too."""

        def links() -> Iterator[_Link]:
            try:
                for entry in listed:
                    if (address := web_address(entry.address, home or "")) is None:
                        shown = without_login(entry.address)[:200]
                        self._losses.add(InputError(f"Left out {shown!r}, which is not a web address."))
                    elif entry.is_sitemap or self._is_wanted(address):
                        if home is None and entry.is_given:
                            self._reader.visitor.trust(entry.address)
                        yield _Link(address, home or address, entry.is_sitemap)
            except InputError as error:
                self._losses.add(error, cuts_short=True)

        return self._fetched(links(), depth + 1)

    def _fetched(self, links: Iterable[_Link], depth: int) -> Iterator[Page]:
        new = (link for link in links if self._is_first(web_address(link.address) or link.address))
        for link, found in overlapped(self._get, new, self._reader.visitor.parallel):
            if isinstance(found, Page):
                yield found
            elif not isinstance(found, _Sitemap):
                self._lose(found, is_sitemap=link.is_sitemap)
            elif depth > _DEEPEST_INDEX:
                self._losses.add(InputError(f"Left out {found.address}: its sitemaps are nested too deeply."))
            else:
                yield from self._listed(found.listed, link.home or found.address, depth)

    def _get(self, link: _Link) -> Page | _Sitemap:
        """Only its content tells a sitemap from a page, and no browser would show that."""
        visitor, fetched = self._reader.visitor, None
        is_rendered = visitor.settings.renders
        if link.is_sitemap or _SITEMAP_NAME.search(link.address) or (link.home is None and not is_rendered):
            address = link.address if link.home else visitor.trust(link.address)
            reply = visitor.reply(Request(address), link.home)
            if not reply.is_cut and (listed := listed_in(BytesIO(reply.body), reply.address)) is not None:
                return _Sitemap(listed, reply.address)
            if link.is_sitemap:
                raise InputError(f"{address} is listed as a sitemap, but is none. Look at it in a browser.")
            fetched = None if is_rendered else fetched_of(reply)
        return linked_page(self._reader, link.address, link.home, fetched)

    def _lose(self, error: FetchError | InputError, *, is_sitemap: bool = False) -> None:
        if isinstance(error, RefusedError):
            self._reader.tell(str(error))
        else:
            self._losses.add(error, cuts_short=is_sitemap or isinstance(error, WallError))

    def _loaded(self, page: Page) -> Page:
        return load(page, encoding=self._reader.encoding)

    def _is_wanted(self, name: str) -> bool:
        is_wanted = self._match(name) is not None
        self.passed_over += not is_wanted
        return is_wanted

    def _is_first(self, mark: str | bytes) -> bool:
        key = blake2b(mark if isinstance(mark, bytes) else os.fsencode(mark), digest_size=12).digest()
        if self._seen.get(key) is not None:
            return False
        self._seen.put(key)
        return True


def _streamed(path: Path) -> Page:
    try:
        with path.open("rb") as stream:
            return read_stream(stream, str(path))
    except (OSError, ValueError):
        return load(path)  # which says why not


def _bytes_of(page: Page) -> bytes:
    return page.content if isinstance(page.content, bytes) else page.content.encode()


def _in_natural_order(name: str) -> bytes:
    """item-2 before item-10."""
    return os.fsencode(re.sub("[0-9]+", lambda digits: digits[0].zfill(20), name) + f"\0{name}")
