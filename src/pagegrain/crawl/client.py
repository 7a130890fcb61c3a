"""Getting pages from the web."""

from __future__ import annotations

import logging
import os
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Self

from pagegrain.crawl.losses import Losses
from pagegrain.crawl.numbering import numbering_for
from pagegrain.crawl.reader import Reader
from pagegrain.crawl.visiting import Visitor
from pagegrain.errors import InputError
from pagegrain.sources.identity import with_cookies
from pagegrain.sources.page import Page
from pagegrain.sources.settings import DELAY, DOWNLOAD_LIMIT, PARALLEL, RETRIES, TIMEOUT, Settings

if TYPE_CHECKING:
    from pagegrain.api.table import Table
    from pagegrain.api.wrapper import Wrapper

_tell = logging.getLogger("pagegrain").warning


class Client:
    """One way of asking for pages: its headers, cookies, pace, browser and cache last over all its calls.

    `headers` and `cookies` go to the origins of the addresses that you give, and to no other. `timeout` is
    in seconds, for each try. `cache` is a WARC file, from which answers are taken unless `refresh` is true.
    Retries, and pages that are left out, are logged as warnings. Close it, or use it in a `with` block.
    """

    def __init__(
        self,
        *,
        headers: Mapping[str, str] | None = None,
        cookies: Mapping[str, str] | None = None,
        cookie_file: str | os.PathLike[str] | None = None,
        proxy: str | None = None,
        timeout: float = TIMEOUT,
        retries: int = RETRIES,
        delay: float = DELAY,
        parallel: int = PARALLEL,
        robots: bool = True,
        other_sites: bool = False,
        render: bool = False,
        scroll: int = 0,
        cache: str | os.PathLike[str] | None = None,
        refresh: bool = False,
    ) -> None:
        settings = Settings(
            headers=with_cookies(headers or {}, cookies or {}),
            cookie_file=None if cookie_file is None else Path(cookie_file),
            proxy=proxy,
            timeout=timeout,
            retries=retries,
            delay=delay,
            parallel=parallel,
            robots=robots,
            other_sites=other_sites,
            render=render,
            scroll=scroll,
            cache=None if cache is None else Path(cache),
            refresh=refresh,
        )
        self._visitor = Visitor(settings, _tell)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        """End the connections and the browser, and let go of the cache."""
        self._visitor.close()

    def fetch(self, url: str) -> Page:
        """The page at an address, through redirects and faults that may pass."""
        return self._visitor.open(url).page

    def follow(
        self,
        url: str,
        *,
        wrapper: Wrapper | None = None,
        region: int | None = None,
        like: str | None = None,
        records: str | None = None,
        fields: Sequence[str] | None = None,
        example: Mapping[str, str | Sequence[str]] | None = None,
        next_link: str | None = None,
        max_pages: int | None = None,
        pages: str | None = None,
        details: bool | str = False,
        encoding: str | None = None,
    ) -> Iterator[Table]:
        """A table for each page of a list, from `url` on, with the page's address in the column `_source`.

        The list is that of `wrapper`, or is chosen on the first page as in `extract`. `next_link` is a CSS
        selector for the link to the next page. `pages`, such as "1..20", fills `{page}` in the address.
        `details` adds the fields of each record's own page: True follows the column `url`, and a name
        follows that column. If a later page fails, the FetchError's `url` is the address to go on from.
        """
        from pagegrain.api.choice import Choice, request_of
        from pagegrain.crawl.batch import Batch, Plan

        choice = Choice(region, like, records, request_of(fields, example))
        if wrapper and choice != Choice():
            raise InputError("A wrapper knows its list. Leave out region, like, records, fields and example.")
        self._visitor.trust(url)
        plan = Plan(
            choice,
            wrapper,
            follow=True,
            next_link=next_link,
            max_pages=max_pages,
            numbering=numbering_for((url,), pages),
            details_from=(details if isinstance(details, str) else "url") if details else None,
        )
        return (table for table, _ in Batch(self._reader(encoding), plan).tables_of(url))

    def pages(
        self,
        *sources: str | os.PathLike[str],
        match: str | None = None,
        pages: str | None = None,
        encoding: str | None = None,
    ) -> Iterator[Page]:
        """The pages of files, folders, archives, addresses, files of addresses and sitemaps, as they come.

        Of those that a source holds or lists, `match`, a regular expression, keeps the ones in whose address
        or name it is found. A page that fails is logged and left out.
        """
        from pagegrain.crawl.gathering import Gatherer

        return Gatherer(self._reader(encoding), Losses(_tell), match, numbering_for(sources, pages)).pages(
            sources
        )

    def download(
        self, table: Table, column: str, folder: str | os.PathLike[str], *, limit: float = DOWNLOAD_LIMIT
    ) -> Table:
        """Save the files that a column links to, and give the table with their paths in `COLUMN_file`.

        A file that the folder has is not asked for again. One that fails, or has more than `limit`
        megabytes, is logged and leaves an empty cell.
        """
        from pagegrain.crawl.downloads import Downloads

        return Downloads(self._visitor, column, Path(folder), limit, Losses(_tell)).added_to(table, None)

    def _reader(self, encoding: str | None) -> Reader:
        return Reader(self._visitor.settings, _tell, encoding, opened=self._visitor)


def fetch(
    url: str,
    *,
    headers: Mapping[str, str] | None = None,
    cookies: Mapping[str, str] | None = None,
    proxy: str | None = None,
    timeout: float = TIMEOUT,
    retries: int = RETRIES,
) -> Page:
    """Fetch a page, following redirects and retrying faults that may pass.

    `headers` and `cookies` go to the origin of `url` and to no other. `timeout` is in seconds, for each
    try. Without `proxy`, the variables http_proxy, https_proxy and no_proxy apply.
    """
    with Client(headers=headers, cookies=cookies, proxy=proxy, timeout=timeout, retries=retries) as client:
        return client.fetch(url)
