"""Following a list to its last page, in one call."""

from collections.abc import Iterator, Mapping, Sequence

from pagegrain.api.table import Table
from pagegrain.api.wrapper import Wrapper
from pagegrain.crawl.client import Client
from pagegrain.sources.settings import DELAY, RETRIES, TIMEOUT


def follow(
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
    delay: float = DELAY,
    robots: bool = True,
    other_sites: bool = False,
    render: bool = False,
    headers: Mapping[str, str] | None = None,
    cookies: Mapping[str, str] | None = None,
    proxy: str | None = None,
    timeout: float = TIMEOUT,
    retries: int = RETRIES,
) -> Iterator[Table]:
    """A table for each page of a list, from `url` on, with the page's address in the column `_source`.

    The options are those of `Client` and of `Client.follow`.
    """
    with Client(
        headers=headers,
        cookies=cookies,
        proxy=proxy,
        timeout=timeout,
        retries=retries,
        delay=delay,
        robots=robots,
        other_sites=other_sites,
        render=render,
    ) as client:
        yield from client.follow(
            url,
            wrapper=wrapper,
            region=region,
            like=like,
            records=records,
            fields=fields,
            example=example,
            next_link=next_link,
            max_pages=max_pages,
            pages=pages,
            details=details,
            encoding=encoding,
        )
