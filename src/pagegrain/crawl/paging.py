"""From the first page of a list to its last."""

import shlex
from collections.abc import Iterator
from dataclasses import dataclass

from pagegrain.api.table import Table, derived
from pagegrain.crawl.cursors import linked_next, next_of_feed, next_of_json
from pagegrain.crawl.pagers import Onward, check_selector, find_next, next_at
from pagegrain.crawl.series import with_source
from pagegrain.crawl.steps import FAILURES, Crawl, Step, Stop, digest_of, interruption
from pagegrain.crawl.visiting import OffLimitsError
from pagegrain.crawl.walls import WallError
from pagegrain.errors import (
    FetchError,
    WrapperMismatchError,
)
from pagegrain.output.terminal import counted
from pagegrain.sources.addresses import is_address, web_address, without_login
from pagegrain.sources.kinds import data_kind
from pagegrain.sources.markup import parse
from pagegrain.sources.page import Page
from pagegrain.sources.statuses import GONE

_WITHOUT_SESSION = (*range(400, 408), 409, 410, 419, 422, 440, 500)  # what frameworks answer then
_BY_NUMBER = "If its pages have numbered addresses, give one with {page} for the number."


@dataclass
class PagerCrawl(Crawl):
    """`next_link` is a selector for the way on, or the parameter that an API takes."""

    next_link: str | None = None

    def tables(self, source: str) -> Iterator[tuple[Table, Page]]:
        """Each page's table, by the way on that the page before it shows."""
        if self.next_link:
            check_selector(self.next_link)
        step = first = Step(source, is_given=True)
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
        except FAILURES as error:
            if not self._seen:
                raise
            raise interruption(error, step.url, self._how_to_go_on(_command_for(step))) from None
        except KeyboardInterrupt:
            self.reader.tell(self._how_to_go_on(_command_for(step)))
            raise

    def _next_stop(self, first: Step, last: Stop, step: Step) -> Stop:
        """The first request after stored pages lacks the session that the site opened with them."""
        if not last.fetched.is_stored or step.controls:
            return self._stop(step)
        needs_session = step.form is not None or self.reader.visitor.session.has_lost_cookies
        try:
            stop = self._stop(step)
            if stop.fetched.is_stored or self._is_new(stop) or not needs_session:
                return stop
        except WrapperMismatchError:
            if not needs_session:
                raise
        except FetchError as error:
            is_turned_away = isinstance(error, WallError) or error.status in _WITHOUT_SESSION
            if not (needs_session and is_turned_away) and error.status not in GONE:
                raise
        if needs_session:
            step = self._in_new_session(first, step)
        return self._stop(step, self._get(step, anew=True))

    def _in_new_session(self, first: Step, wanted: Step) -> Step:
        """Open the first page again. Each form holds its session's tokens, so all are sent again."""
        step, onward, fetched = first, Onward(), self._get(first, anew=True)
        if wanted.form is None:
            return wanted
        for turn in range(1, wanted.turn + 1):
            fetched = fetched if turn == 1 else self._get(step, anew=True)
            address = web_address(fetched.page.url or "") or self._home
            onward = self._onward(Stop(step, fetched, None, b""), address, onward, 0)
            if (following := self._step(step, address, onward, turn)) is None:
                raise FetchError(wanted.url, "the list is shorter than the cache has it. Add --refresh.")
            step = following
        return step

    def _onward(self, stop: Stop, address: str, last: Onward, rows: int) -> Onward:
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

    def _step(self, last: Step, address: str, onward: Onward, turn: int) -> Step | None:
        if onward.control and self.reader.settings.renders:
            if last.is_given and not is_address(last.url):
                return None
            return Step(last.url, controls=(*last.controls, onward.control))
        if onward.address is None:
            return None
        return Step(onward.address, onward.form, 0 if onward.form is None else turn)

    def _ending(self, onward: Onward, goes_on: bool, address: str, visited: set[str]) -> str | None:
        """What there is to say, if the crawl ends at this page for another reason than its being the last."""
        count, is_link = len(self._seen), onward.control is None
        if is_link and onward.address in visited:
            return f"Stopped at {address}, whose next page is an earlier one."
        if count == self.max_pages and (goes_on or onward.scripted):
            return self._as_asked(onward.address if is_link else None)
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

    def _end_at(self, stop: Stop, onward: Onward, address: str) -> None:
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
            self.reader.tell(f"Stopped at {place}, which {stop.why_not_new}.")


def _command_for(step: Step) -> str | None:
    return f"pagegrain extract {shlex.quote(without_login(step.url))} --follow" if step.is_link else None


def _without_earlier_rows(table: Table | None, earlier: Table | None) -> Table | None:
    """A "load more" gives the whole list again, with the new rows at its end."""
    count = len(earlier or ())
    if (
        table
        and earlier
        and count < len(table)
        and digest_of(Table([], table.rows[:count])) == digest_of(earlier)
    ):
        return derived(table, table.columns, table.rows[count:])
    return table
