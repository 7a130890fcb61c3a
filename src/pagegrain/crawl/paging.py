"""From the first page of a list to its last."""

import re
import shlex
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import partial
from hashlib import blake2b

from pagegrain.api.table import Table, derived
from pagegrain.browser.controls import Control
from pagegrain.crawl.cursors import linked_next, next_of_feed, next_of_json
from pagegrain.crawl.details.adding import Details
from pagegrain.crawl.fetched import Fetched
from pagegrain.crawl.losses import Losses
from pagegrain.crawl.numbering import MOST_GAPS, Numbering
from pagegrain.crawl.pagers import Onward, check_selector, find_next, next_at
from pagegrain.crawl.reader import Reader
from pagegrain.crawl.series import with_source
from pagegrain.crawl.tabling import Tabler
from pagegrain.crawl.visiting import OffLimitsError
from pagegrain.crawl.walls import WallError
from pagegrain.errors import (
    BrowserError,
    FetchError,
    InputError,
    NoRecordsError,
    PagegrainError,
    WrapperMismatchError,
)
from pagegrain.output.terminal import counted
from pagegrain.sources.addresses import is_address, web_address, without_login
from pagegrain.sources.kinds import data_kind
from pagegrain.sources.markup import parse
from pagegrain.sources.messages import Request
from pagegrain.sources.page import Page
from pagegrain.sources.statuses import GONE

_BY_NUMBER = "If its pages have numbered addresses, give one with {page} for the number."
_FAILURES = (FetchError, InputError, BrowserError, WrapperMismatchError)
_SAYS_NOTHING_IS_THERE = re.compile(
    r"not found|nothing (?:was )?found|no (?:more |matching )?(?:results|records|items|entries|posts)"
    r"|no products|(?:does not|doesn.t) exist|out of range|invalid page",
    re.IGNORECASE,
)


@dataclass(frozen=True, slots=True)
class _Step:
    """How a page is got: by a request, or by the controls that a browser presses once it has opened `url`."""

    url: str
    form: bytes | None = None
    turn: int = 0
    controls: tuple[Control, ...] = ()
    is_given: bool = False  # by the user, so that it may be a file, and robots.txt has no say

    @property
    def is_link(self) -> bool:
        return self.form is None and not self.controls


@dataclass(frozen=True, slots=True)
class _Stop:
    """A page that was read."""

    step: _Step
    fetched: Fetched
    table: Table | None  # None after a fault of our own
    digest: bytes

    @property
    def page(self) -> Page:
        return self.fetched.page


@dataclass
class Crawl:
    """One list's pages. With `outlives_faults`, an error of our own costs only the page on which it arose."""

    reader: Reader
    tabler: Tabler
    details: Details | None
    losses: Losses
    next_link: str | None = None
    max_pages: int | None = None
    outlives_faults: bool = False
    _home: str = ""
    _seen: set[bytes] = field(default_factory=set)  # the digests of the pages that were given

    def __post_init__(self) -> None:
        if self.next_link:
            check_selector(self.next_link)
        if self.max_pages is not None and self.max_pages < 1:
            raise InputError(f"Cannot read {self.max_pages} pages. Give a number from 1 up.")

    def followed(self, source: str) -> Iterator[tuple[Table, Page]]:
        """Each page's table, by the way on that the page before it shows."""
        step = first = _Step(source, is_given=True)
        stop = self._stop(first)
        self._home = address = self.reader.home_of(stop.page)
        visited, onward, table, rows = {address}, Onward(), stop.table, 0
        try:
            while True:
                rows += len(table or ())
                finished = self._finished(table, address)
                self._seen.add(stop.digest)
                onward = self._onward(stop, address, onward, rows)
                step = self._step(stop.step, address, onward, len(self._seen)) or step
                ending = self._ending(onward, step is not stop.step, address, visited)
                if finished is not None:
                    yield with_source(finished, address, [ending] if ending else []), stop.page
                if ending or step is stop.step:
                    return
                last, stop = stop, self._next_stop(first, stop, step)
                step, landed = stop.step, web_address(stop.page.url or "") or step.url
                if not self._is_new(stop) or (step.is_link and landed in visited):
                    return self._end_at(stop, onward, address)
                table = _without_earlier_rows(stop.table, last.table)
                visited |= {step.url, landed}
                address = landed
        except OffLimitsError as error:
            pages = counted(len(self._seen), "page")
            self.reader.tell(f"Stopped after {pages}. The next is {error.url}, but {error.reason}")
        except _FAILURES as error:
            if not self._seen:
                raise
            raise _interruption(error, step.url, self._how_to_go_on(step)) from None
        except KeyboardInterrupt:
            self.reader.tell(self._how_to_go_on(step))
            raise

    def numbered(self, template: str, numbering: Numbering) -> Iterator[tuple[Table, Page]]:
        """The table of each address in a range. One with no last number ends where nothing new comes."""
        gaps, rest = 0, numbering
        try:
            for url in numbering.addresses(template):
                address = web_address(url) or without_login(url)
                if len(self._seen) == self.max_pages:
                    return self.reader.tell(_as_asked(len(self._seen), address))
                step = _Step(address) if self._home else _Step(url, is_given=True)
                stop = self._numbered_stop(step, may_lack=bool(self._seen) or numbering.last is not None)
                if isinstance(stop, _Stop):
                    self._home, gaps = self._home or address, 0
                    finished = self._finished(stop.table, address)
                    self._seen.add(stop.digest)
                    if finished is not None:
                        yield with_source(finished, address), stop.page
                elif numbering.last is None or (gaps := gaps + 1) == MOST_GAPS:
                    self.reader.tell(f"Stopped at {address}, which {stop}.")
                    break
                else:
                    self.reader.tell(f"Passed over {address}, which {stop}.")
                rest = rest.rest()
            if not self._seen:
                raise NoRecordsError(without_login(template), "None of its pages has records. Check --pages.")
        except OffLimitsError as error:
            self.reader.tell(f"Stopped at {error.url}: {error.reason}")
        except _FAILURES as error:
            if not self._seen:
                raise
            raise _interruption(error, address, self._how_to_go_on(None, f"--pages {rest}")) from None
        except KeyboardInterrupt:
            self.reader.tell(self._how_to_go_on(None, f"--pages {rest}"))
            raise

    def _numbered_stop(self, step: _Step, *, may_lack: bool) -> _Stop | str:
        """The page, or why there is none."""
        try:
            fetched = self._get(step)
        except FetchError as error:
            if error.status in GONE and may_lack:
                return "does not exist"
            raise
        try:
            stop = self._stop(step, fetched)
        except (WrapperMismatchError, NoRecordsError):
            is_moved = web_address(fetched.page.url or "") != web_address(step.url)
            if may_lack and (is_moved or _SAYS_NOTHING_IS_THERE.search(parse(fetched.page).text)):
                return "has no records"
            raise
        return stop if self._is_new(stop) else _why_not_new(stop)

    def _get(self, step: _Step, *, anew: bool = False) -> Fetched:
        reader = self.reader
        if step.controls:
            return reader.loaded(reader.visitor.press(step.url, step.controls, self._home, anew=anew))
        if step.is_given:
            return reader.open(step.url, anew=anew)
        return reader.loaded(
            reader.visitor.follow(Request(step.url, step.form, step.turn), self._home, anew=anew)
        )

    def _stop(self, step: _Step, fetched: Fetched | None = None) -> _Stop:
        fetched = fetched or self._get(step)
        base_url = self.reader.base_url if step.is_given else None
        try:
            fetched, table = self.tabler.read(fetched, partial(self._get, step, anew=True), base_url)
        except Exception as error:
            if isinstance(error, PagegrainError) or not self.outlives_faults:
                raise
            self.losses.add_own_fault(fetched.page.name, error)
            return _Stop(step, fetched, None, _hashed(fetched.page.content))
        return _Stop(step, fetched, table, _digest(table))

    def _next_stop(self, first: _Step, last: _Stop, step: _Step) -> _Stop:
        """The first request after stored pages lacks the session that the site opened with them."""
        if not last.fetched.is_stored or step.controls:
            return self._stop(step)
        try:
            stop = self._stop(step)
            if stop.fetched.is_stored or self._is_new(stop):
                return stop
        except (FetchError, WrapperMismatchError) as error:
            if isinstance(error, OffLimitsError):
                raise
        stop = replace(last, step=first, fetched=self._get(first, anew=True))
        if step.form is not None:  # Each form holds tokens of its session, so the whole way is gone again.
            onward = Onward()
            for turn in range(1, len(self._seen) + 1):
                address = web_address(stop.page.url or "") or self._home
                onward = self._onward(stop, address, onward, 0)
                if (again := self._step(stop.step, address, onward, turn)) is None:
                    raise FetchError(step.url, "the list is shorter than the cache has it. Add --refresh.")
                step = again
                if turn < len(self._seen):
                    stop = replace(stop, step=step, fetched=self._get(step, anew=True))
        return self._stop(step, self._get(step, anew=True))

    def _onward(self, stop: _Stop, address: str, last: Onward, rows: int) -> Onward:
        page = stop.page
        kind = data_kind(page.content)
        linked = linked_next(stop.fetched.link_header, address)
        if kind is None:
            if self.next_link:
                return next_at(parse(page), address, self.next_link)
            onward = find_next(parse(page), address, last.signs)
            return Onward(linked) if linked and not onward.address else onward
        if linked or "link header" in last.signs:
            return Onward(linked, frozenset({"link header"}))
        if kind == "JSON":
            return next_of_json(page.content, address, len(stop.table or ()), rows, self.next_link)
        return next_of_feed(page, address)

    def _step(self, last: _Step, address: str, onward: Onward, turn: int) -> _Step | None:
        if onward.control and self.reader.settings.renders:
            if last.is_given and not is_address(last.url):
                return None
            return _Step(last.url, controls=(*last.controls, onward.control))
        if onward.address is None:
            return None
        return _Step(onward.address, onward.form, 0 if onward.form is None else turn)

    def _finished(self, table: Table | None, address: str) -> Table | None:
        return self.details.added_to(table, address, self._home) if self.details and table else table

    def _is_new(self, stop: _Stop) -> bool:
        return stop.digest not in self._seen and (stop.table is None or bool(stop.table.rows))

    def _ending(self, onward: Onward, goes_on: bool, address: str, visited: set[str]) -> str | None:
        """What there is to say, if the crawl ends at this page for another reason than its being the last."""
        count, is_link = len(self._seen), onward.control is None
        if is_link and onward.address in visited:
            return f"Stopped at {address}, whose next page is an earlier one."
        if count == self.max_pages and (goes_on or onward.scripted):
            return _as_asked(count, onward.address if is_link else None)
        if goes_on:
            return None
        if onward.scripted or onward.control:
            self.losses.cut_short()
            if onward.control and not self.reader.settings.renders:
                return f"{address} seems to go on, but by a script and not by a link. Add --render."
            return f"{address} seems to go on, but not in a way that pagegrain can take. {_BY_NUMBER}"
        if count == 1:
            advice = f"Nothing there is a link and matches {self.next_link!r}."
            return f"Found no next page on {address}. " + (
                advice if self.next_link else "If there is one, name its link with --next CSS."
            )
        return None

    def _end_at(self, stop: _Stop, onward: Onward, address: str) -> None:
        is_repeat = stop.digest in self._seen
        if is_repeat and len(self._seen) == 1 and (onward.control or onward.is_promised):
            self.losses.cut_short()
            advice = _BY_NUMBER if self.reader.settings.renders else "Try --render."
            advice = advice if onward.control else "Name the parameter for the next page, with --next NAME."
            self.reader.tell(
                f"{address} seems to go on, but asking for its next page gave the same. {advice}"
            )
        else:
            place = stop.step.url if stop.step.is_link else f"page {len(self._seen) + 1} of {address}"
            self.reader.tell(f"Stopped at {place}, which {_why_not_new(stop)}.")

    def _how_to_go_on(self, step: _Step | None, options: str = "") -> str:
        read = f"Read {counted(len(self._seen), 'page')}."
        if self.reader.settings.cache:
            change = ", without --refresh" if self.reader.settings.refresh else ""
            return f"{read} To go on, run the same command again{change}."
        if step and not step.is_link:
            return f"{read} With --cache FILE.warc.gz, a run can go on where it stopped."
        if step:
            options = f"pagegrain extract {shlex.quote(without_login(step.url))} --follow"
        return f"{read} To go on, use the same options and another output file with: {options}"


def _as_asked(count: int, address: str | None) -> str:
    return f"Stopped after {counted(count, 'page')}, as asked." + f" The next is {address}" * bool(address)


def _why_not_new(stop: _Stop) -> str:
    return "repeats an earlier page" if stop.table is None or stop.table.rows else "has no records"


def _without_earlier_rows(table: Table | None, earlier: Table | None) -> Table | None:
    """A "load more" gives the whole list again, with the new rows at its end."""
    count = len(earlier or ())
    if (
        table
        and earlier
        and count < len(table)
        and _digest(Table([], table.rows[:count])) == _digest(earlier)
    ):
        return derived(table, table.columns, table.rows[count:])
    return table


def _digest(table: Table) -> bytes:
    """Equal for pages with the same records. Links may hold tokens, so count only where no text varies."""
    cells = [[str(cell) for cell in row.values() if cell] for row in table.rows]
    texts = [[cell for cell in row if "://" not in cell] for row in cells]
    is_telling = len(set(map(tuple, texts))) > 1
    return _hashed(texts if is_telling else cells)


def _hashed(value: object) -> bytes:
    return blake2b(ascii(value).encode(), digest_size=16).digest()


def _interruption(error: Exception, address: str, advice: str) -> FetchError:
    address = without_login(address)
    if isinstance(error, FetchError) and error.url == address:
        reason = error.reason
    elif isinstance(error, WrapperMismatchError):
        reason = (
            "it is not like the pages before it. The site may be turning you away: look at it in a browser."
        )
    else:
        reason = str(error)
    kind = WallError if isinstance(error, WallError) else FetchError
    return kind(address, f"{reason}\n{advice}", error.status if isinstance(error, FetchError) else None)
