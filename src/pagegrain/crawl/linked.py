"""Fetching the pages that a table's rows link to."""

import re
from collections.abc import Iterable, Iterator
from functools import partial
from urllib.parse import urlsplit

from pagegrain.api.table import Table
from pagegrain.browser.locating import NoBrowserError
from pagegrain.crawl.fetched import Fetched
from pagegrain.crawl.losses import Losses, OwnFaultError, own_faults_named
from pagegrain.crawl.pacing import overlapped
from pagegrain.crawl.reader import Reader
from pagegrain.crawl.walls import WallError, plain_wall
from pagegrain.errors import BrowserError, FetchError, InputError
from pagegrain.output.progress import Progress
from pagegrain.sources.addresses import web_address, without_login
from pagegrain.sources.messages import RefusedError, Request
from pagegrain.sources.page import Page

_DOCUMENT = re.compile(
    r"\.(pdf|docx?|xlsx?|pptx?|od[tsp]|rtf|epub|zip|rar|7z|tgz|jpe?g|png|gif|webp|tiff?|mp[34]|mov)$", re.I
)
_NAMED_FAILURES = 3


class LinkedPages:
    """The pages behind the links in one `column`."""

    def __init__(self, reader: Reader, column: str, losses: Losses, progress: Progress | None = None) -> None:
        self.column = column
        self._reader = reader
        self._losses = losses
        self._progress = progress

    def links(self, table: Table, address: str) -> list[str | None]:
        """Each row's link, where it leads to another page than the table's own at `address`."""
        if self.column not in table.columns:
            raise InputError(
                f"There is no column {self.column!r} with links to detail pages. "
                f"Name one with --details-from. The columns are: {', '.join(table.columns)}."
            )
        links = (next(iter(links_in(row[self.column])), None) for row in table.rows)
        return [None if link == address else link for link in links]

    def pages(self, links: list[str], home: str, notes: list[str]) -> Iterator[tuple[str, Page]]:
        """The links that give a page, in order. The first few that do not are told of in `notes`."""
        failures, get = 0, partial(linked_page, self._reader, home=home)
        for done, (link, page) in enumerate(overlapped(get, links, self._reader.visitor.parallel)):
            if self._progress:
                self._progress("Detail pages", done, len(links))
            if isinstance(page, Page):
                yield link, page
                continue
            if isinstance(page, WallError):
                self._losses.cut_short()
            if isinstance(page, OwnFaultError):
                self._losses.add(page)
            elif (failures := failures + 1) <= _NAMED_FAILURES:
                notes.append(str(page))


def links_in(cell: object, base: str = "") -> list[str]:
    texts: Iterable[object] = cell if isinstance(cell, list) else [cell]
    return [link for text in texts if text and isinstance(text, str) and (link := web_address(text, base))]


def linked_page(reader: Reader, link: str, home: str | None, fetched: Fetched | None = None) -> Page:
    """The loaded page of one thing. With no `home`, the link is one that the user gave."""
    path = urlsplit(link).path
    # A wiki's "File:Map.png" is a page about the picture.
    if home and (suffix := _DOCUMENT.search(path)) and ":" not in path.rpartition("/")[2]:
        raise RefusedError(
            link, f"it is a {suffix[1].upper()} file, not a web page. To save it, use --download."
        )
    visitor = reader.visitor
    get = partial(visitor.follow, Request(link), home) if home else partial(visitor.open, link)
    try:
        with own_faults_named(without_login(link)):
            fetched = reader.loaded(fetched or get())
            wall = plain_wall(fetched.page)
            if wall and fetched.is_stored:
                fetched = reader.loaded(get(anew=True))
                wall = plain_wall(fetched.page)
    except NoBrowserError:
        raise
    except BrowserError as error:  # Chromium starts again for the next page.
        raise FetchError(without_login(link), str(error)) from None
    if wall:
        raise wall.error(without_login(link))
    return fetched.page
