"""The options that say how to get a page and which of its lists is meant, shared by several commands."""

from __future__ import annotations

import functools
import sys
from collections.abc import Callable
from contextlib import ExitStack
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from pagegrain.errors import InputError
from pagegrain.output.terminal import say
from pagegrain.sources.addresses import is_address, without_login
from pagegrain.sources.loading import load, read_stream
from pagegrain.sources.markup import encoding_doubt
from pagegrain.sources.page import Page
from pagegrain.sources.patience import RETRIES, TIMEOUT, Manners

if TYPE_CHECKING:
    from pagegrain.browser.rendering import Renderer
    from pagegrain.crawl.visiting import Visitor
    from pagegrain.sources.fetching import Session

STANDARD_INPUT = "-"


@dataclass
class PageReader:
    """Turns a command's arguments into pages. It opens connections and a browser only when it needs them."""

    encoding: str | None
    base_url: str | None
    render: bool
    scroll: int
    headers: dict[str, str] = field(repr=False)
    proxy: str | None = field(repr=False)
    timeout: float
    retries: int
    opened: ExitStack
    manners: Manners = field(default_factory=Manners)

    def read(self, argument: str) -> Page:
        """The loaded page for a file's name, a web address or "-"."""
        source: Page | Path
        if is_address(argument):
            source = self.visitor.open(argument)
        elif argument == STANDARD_INPUT:
            if sys.stdin is None or sys.stdin.isatty():
                raise click.UsageError("Name a file or an address, or pipe a page in.")
            source = read_stream(sys.stdin.buffer, "standard input")
        else:
            source = Path(argument)
        if self._renderer and not is_address(argument):
            # A Path lets the page read its own folder, but only a Page can be in another encoding.
            source = self._renderer.render(load(source, encoding=self.encoding) if self.encoding else source)
        page = load(source, encoding=self.encoding)
        if doubt := encoding_doubt(page):
            say(doubt)
        return page

    @functools.cached_property
    def session(self) -> Session:
        from pagegrain.sources.fetching import Session
        from pagegrain.sources.identity import Identity

        identity = Identity(self.headers, {})
        if self.base_url:
            identity.trust(self.base_url)
        session = Session(identity, proxy=self.proxy, timeout=self.timeout, retries=self.retries, tell=say)
        return self.opened.enter_context(session)

    @functools.cached_property
    def visitor(self) -> Visitor:
        from pagegrain.crawl.visiting import Visitor

        return Visitor(self.session, self.manners, say, self._renderer)

    @functools.cached_property
    def _renderer(self) -> Renderer | None:
        if not self.render:
            return None
        from pagegrain.browser.rendering import Renderer

        renderer = Renderer(scroll=self.scroll, timeout=self.timeout, headers=self.headers, proxy=self.proxy)
        return self.opened.enter_context(renderer)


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
_LIST_OPTIONS = (
    click.option(
        "--region", metavar="N", type=click.IntRange(min=1), help="Take list N of `pagegrain regions`."
    ),
    click.option("--like", metavar="TEXT", help="Take the list in which a record shows this text."),
    click.option(
        "--records", metavar="CSS", help="Take the elements that this selector finds as the records."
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
        proxy: str | None,
        timeout: float,
        retries: int,
        **others: Any,
    ) -> None:
        if base_url and not is_address(base_url):
            raise InputError(f"--base-url {base_url} is not a web address. Start it with https:// or http://")
        base_url = base_url and without_login(base_url)
        sent = _headers(headers, cookies)
        with ExitStack() as opened:
            reader = PageReader(
                encoding, base_url, render or scroll > 0, scroll, sent, proxy, timeout, retries, opened
            )
            command(*arguments, reader=reader, **others)

    for option in reversed(_PAGE_OPTIONS):
        option(with_reader)
    return with_reader


def list_options(command: Callable[..., None]) -> Callable[..., None]:
    """Add the options that choose a list to a command, which receives `region`, `like` and `records`."""
    for option in reversed(_LIST_OPTIONS):
        option(command)
    return command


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
