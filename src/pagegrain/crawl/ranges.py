"""A list's pages by their numbers."""

import re
from collections.abc import Iterator

from pagegrain.api.table import Table
from pagegrain.crawl.numbering import MOST_GAPS, Numbering
from pagegrain.crawl.series import with_source
from pagegrain.crawl.steps import FAILURES, Crawl, Step, Stop, interruption
from pagegrain.crawl.visiting import OffLimitsError
from pagegrain.errors import (
    FetchError,
    NoRecordsError,
    WrapperMismatchError,
)
from pagegrain.sources.addresses import web_address, without_login
from pagegrain.sources.markup import parse
from pagegrain.sources.page import Page
from pagegrain.sources.statuses import GONE

_SAYS_NOTHING_IS_THERE = re.compile(
    r"not found|nothing (?:was )?found|no (?:more |matching )?(?:results|records|items|entries|posts)"
    r"|no products|(?:does not|doesn.t) exist|out of range|invalid page",
    re.IGNORECASE,
)


class RangeCrawl(Crawl):
    def tables(self, template: str, numbering: Numbering) -> Iterator[tuple[Table, Page]]:
        """The table of each address in a range. One with no last number ends where nothing new comes."""
        gaps, rest = 0, numbering
        try:
            for url in numbering.addresses(template):
                address = web_address(url) or without_login(url)
                if len(self._seen) == self.max_pages:
                    return self.reader.tell(self._as_asked(address))
                # A browser needs the fragment, in which some sites count their pages.
                later = without_login(url) if self.reader.settings.renders else address
                step = Step(later) if self._home else Step(url, is_given=True)
                stop = self._numbered_stop(step, may_lack=bool(self._seen) or numbering.last is not None)
                if isinstance(stop, Stop):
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
        except FAILURES as error:
            if not self._seen:
                raise
            raise interruption(error, address, self._how_to_go_on(f"--pages {rest}")) from None
        except KeyboardInterrupt:
            self.reader.tell(self._how_to_go_on(f"--pages {rest}"))
            raise

    def _numbered_stop(self, step: Step, *, may_lack: bool) -> Stop | str:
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
        return stop if self._is_new(stop) else stop.why_not_new
