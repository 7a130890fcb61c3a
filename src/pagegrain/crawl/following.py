"""From the first page of a list to its last."""

import logging
import shlex
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from hashlib import blake2b

from pagegrain.api.table import Table
from pagegrain.api.wrapper import Wrapper
from pagegrain.crawl.details.adding import Details
from pagegrain.crawl.pagers import Onward, check_selector, find_next, next_at
from pagegrain.crawl.series import Choice, Series, with_source
from pagegrain.crawl.visiting import OffLimitsError, Visitor, home_of
from pagegrain.errors import BrowserError, FetchError, InputError, WrapperMismatchError
from pagegrain.output.terminal import counted
from pagegrain.sources.fetching import Session
from pagegrain.sources.identity import Identity
from pagegrain.sources.loading import load
from pagegrain.sources.markup import parse
from pagegrain.sources.page import Page
from pagegrain.sources.patience import DELAY, RETRIES, TIMEOUT, Manners


def follow(
    url: str,
    *,
    wrapper: Wrapper | None = None,
    region: int | None = None,
    like: str | None = None,
    records: str | None = None,
    next_link: str | None = None,
    max_pages: int | None = None,
    details: bool | str = False,
    encoding: str | None = None,
    delay: float = DELAY,
    robots: bool = True,
    other_sites: bool = False,
    headers: Mapping[str, str] | None = None,
    cookies: Mapping[str, str] | None = None,
    proxy: str | None = None,
    timeout: float = TIMEOUT,
    retries: int = RETRIES,
) -> Iterator[Table]:
    """A table for each page of a list, from `url` on, with the page's address in the column `_source`.

    The list is that of `wrapper`, or is chosen on the first page as in `extract`.
    `next_link` is a CSS selector for the link to the next page. `details` adds the fields of each record's
    own page: True follows the column `url`, and a name follows that column. If a later page fails, the
    FetchError's `url` is the address to go on from. The last five options are those of `fetch`.
    """
    choice = Choice(region, like, records)
    if wrapper and choice != Choice():
        raise InputError("A wrapper knows its list. Leave out region, like and records.")
    tell = logging.getLogger("pagegrain").warning
    identity = Identity(headers or {}, cookies or {})
    with Session(identity, proxy=proxy, timeout=timeout, retries=retries, tell=tell) as session:
        visitor = Visitor(session, Manners(delay, robots, other_sites), tell)
        column = details if isinstance(details, str) else "url"
        adding = Details(visitor, column, encoding) if details else None
        crawl = Crawl(visitor, Series(wrapper, choice), adding, tell, next_link, max_pages, encoding)
        yield from crawl.tables(load(visitor.open(url), encoding=encoding))


@dataclass(frozen=True, slots=True)
class Crawl:
    """`tell` hears why a crawl ends, where that is found out only after its last table."""

    visitor: Visitor
    series: Series
    details: Details | None
    tell: Callable[[str], None]
    next_link: str | None = None
    max_pages: int | None = None
    encoding: str | None = None

    def __post_init__(self) -> None:
        if self.next_link:
            check_selector(self.next_link)
        if self.max_pages is not None and self.max_pages < 1:
            raise InputError(f"Cannot read {self.max_pages} pages. Give a number from 1 up.")

    def tables(self, page: Page, base_url: str | None = None) -> Iterator[Table]:
        home = address = home_of(page, base_url)
        visited, seen = {address}, set()
        onward = Onward()
        try:
            table = self.series.read(page, base_url)
            while True:
                digest = _digest(table)
                if self.details:
                    table = self.details.added_to(table, address, home)
                seen.add(digest)
                onward = self._onward(page, address, onward)
                ending = self._ending(onward, address, visited, len(seen))
                yield with_source(table, address, [ending] if ending else [])
                if ending or not onward.address:
                    return
                address = onward.address
                page = load(self.visitor.follow(address, home), encoding=self.encoding)
                landed = home_of(page, None)
                table = self.series.read(page)
                if landed in visited or _digest(table) in seen or not table.rows:
                    what = "repeats an earlier page" if table.rows else "has no records"
                    self.tell(f"Stopped at {address}, which {what}.")
                    return
                visited |= {address, landed}
                address = landed
        except OffLimitsError as error:
            self.tell(
                f"Stopped after {counted(len(seen), 'page')}. The next is {error.url}, but {error.reason}"
            )
        except (FetchError, InputError, BrowserError, WrapperMismatchError) as error:
            if not seen:
                raise
            raise _interruption(error, address, len(seen)) from None
        except KeyboardInterrupt:
            self.tell(_how_to_go_on(address, len(seen)))
            raise

    def _onward(self, page: Page, address: str, last: Onward) -> Onward:
        if self.next_link:
            return next_at(parse(page), address, self.next_link)
        return find_next(parse(page), address, last.signs)

    def _ending(self, onward: Onward, address: str, visited: set[str], count: int) -> str | None:
        """What there is to say, if the crawl ends at this page for another reason than its being the last."""
        if onward.address in visited:
            return f"Stopped at {address}, whose next page is an earlier one."
        if onward.address:
            is_last = count == self.max_pages
            return (
                f"Stopped after {counted(count, 'page')}, as asked. The next is {onward.address}"
                if is_last
                else None
            )
        if onward.scripted:
            return (
                f"{address} seems to go on, but by a script and not by a link. "
                'For a "load more" button, try --render --scroll 10.'
            )
        if count == 1:
            advice = f"Nothing there is a link and matches {self.next_link!r}."
            return f"Found no next page on {address}. " + (
                advice if self.next_link else "If there is one, name its link with --next CSS."
            )
        return None


def _digest(table: Table) -> bytes:
    """Equal for pages with the same records. Links may hold tokens, so count only where no text varies."""
    cells = [[str(cell) for cell in row.values() if cell] for row in table.rows]
    texts = [[cell for cell in row if "://" not in cell] for row in cells]
    is_telling = len(set(map(tuple, texts))) > 1
    return blake2b(ascii(texts if is_telling else cells).encode(), digest_size=16).digest()


def _interruption(error: Exception, address: str, count: int) -> FetchError:
    if isinstance(error, FetchError) and error.url == address:
        reason = error.reason
    elif isinstance(error, WrapperMismatchError):
        reason = (
            "it is not like the pages before it. The site may be turning you away: look at it in a browser."
        )
    else:
        reason = str(error)
    status = error.status if isinstance(error, FetchError) else None
    return FetchError(address, f"{reason}\n{_how_to_go_on(address, count)}", status)


def _how_to_go_on(address: str, count: int) -> str:
    return (
        f"Read {counted(count, 'page')}. To go on, use the same options and another output file with: "
        f"pagegrain extract {shlex.quote(address)} --follow"
    )
