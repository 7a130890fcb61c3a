"""The options that say how to get a page, shared by several commands."""

from __future__ import annotations

import functools
import sys
from collections.abc import Callable
from contextlib import closing
from pathlib import Path
from typing import Any

import click

from pagegrain.crawl.reader import Reader
from pagegrain.errors import InputError
from pagegrain.output.terminal import say
from pagegrain.sources.addresses import is_address, without_login
from pagegrain.sources.loading import read_stream
from pagegrain.sources.page import Page
from pagegrain.sources.settings import RETRIES, TIMEOUT, Settings

STANDARD_INPUT = "-"


class PageReader(Reader):
    """Turns a command's arguments into pages: a file's name, a web address or "-"."""

    def local(self, source: str) -> Page | Path:
        if source != STANDARD_INPUT:
            return Path(source)
        if sys.stdin is None or sys.stdin.isatty():
            raise InputError("There is no page to read. Name a file or an address, or pipe a page in.")
        return read_stream(sys.stdin.buffer, "standard input")


_FILE = click.Path(path_type=Path, readable=False)
_PAGE_OPTIONS = (
    click.option("--encoding", metavar="NAME", help="Read the page in this encoding, whatever it declares."),
    click.option("--base-url", metavar="URL", help="Where a saved page came from, to make its links whole."),
    click.option("--render", is_flag=True, help="Let the page's scripts run first, in Chromium."),
    click.option(
        "--scroll",
        metavar="N",
        type=click.IntRange(min=0),
        default=0,
        help='Render, and scroll to the end or press "load more" up to N times.',
    ),
    click.option(
        "-H", "--header", "headers", metavar="'NAME: VALUE'", multiple=True, help="Send this header."
    ),
    click.option("--cookie", "cookies", metavar="NAME=VALUE", multiple=True, help="Send this cookie."),
    click.option(
        "--cookie-file", metavar="FILE", type=_FILE, help="Send a browser's cookies, from this file."
    ),
    click.option(
        "--cache",
        metavar="FILE.warc.gz",
        type=_FILE,
        help="Keep every answer here, and ask only for what it lacks.",
    ),
    click.option("--refresh", is_flag=True, help="With --cache: ask whether each page has changed."),
    click.option("--proxy", metavar="URL", help="Fetch through this proxy [$https_proxy, $http_proxy]."),
    click.option(
        "--timeout",
        metavar="SECONDS",
        type=float,
        default=TIMEOUT,
        help=f"For one try at a page [{TIMEOUT:g}].",
    ),
    click.option(
        "--retries",
        metavar="N",
        type=click.IntRange(min=0),
        default=RETRIES,
        help=f"More tries after a fault that may pass [{RETRIES}].",
    ),
)


def page_options(command: Callable[..., None]) -> Callable[..., None]:
    """Add the options for getting pages to a command, which receives them as one argument, `reader`."""

    @functools.wraps(command)
    def with_reader(
        *arguments: Any,
        encoding: str | None,
        base_url: str | None,
        render: bool,
        scroll: int,
        headers: tuple[str, ...],
        cookies: tuple[str, ...],
        cookie_file: Path | None,
        cache: Path | None,
        refresh: bool,
        proxy: str | None,
        timeout: float,
        retries: int,
        **others: Any,
    ) -> None:
        if base_url and not is_address(base_url):
            raise InputError(f"--base-url {base_url} is not a web address. Start it with https:// or http://")
        base_url = base_url and without_login(base_url)
        settings = Settings(
            _headers(headers, cookies),
            cookie_file,
            proxy,
            timeout,
            retries,
            render=render,
            scroll=scroll,
            cache=cache,
            refresh=refresh,
        )
        with closing(PageReader(settings, say, encoding, base_url)) as reader:
            command(*arguments, reader=reader, **others)

    for option in reversed(_PAGE_OPTIONS):
        option(with_reader)
    return with_reader


def _headers(lines: tuple[str, ...], cookies: tuple[str, ...]) -> dict[str, str]:
    # Neither message shows the text, which may be a secret.
    if any(":" not in line for line in lines):
        raise InputError("A header has no colon. Write it like this: --header 'Accept-Language: en'")
    if any("=" not in cookie for cookie in cookies):
        raise InputError("A cookie has no equals sign. Write it like this: --cookie session=abc123")
    headers: dict[str, str] = {}
    for line in (*lines, *(f"Cookie: {cookie}" for cookie in cookies)):
        name, value = (part.strip() for part in line.split(":", 1))
        name = name.title()
        headers[name] = f"{headers[name]}; {value}" if name == "Cookie" and name in headers else value
    return headers
