"""Getting and reading one page of a list after another, however the next is found."""

from dataclasses import dataclass, field
from functools import partial
from hashlib import blake2b

from pagegrain.api.table import Table
from pagegrain.browser.controls import Control
from pagegrain.crawl.details.adding import Details
from pagegrain.crawl.fetched import Fetched
from pagegrain.crawl.losses import Losses, own_fault
from pagegrain.crawl.reader import Reader
from pagegrain.crawl.tabling import Tabler
from pagegrain.crawl.walls import WallError
from pagegrain.errors import (
    BrowserError,
    FetchError,
    InputError,
    PagegrainError,
    WrapperMismatchError,
)
from pagegrain.output.terminal import counted
from pagegrain.sources.addresses import without_login
from pagegrain.sources.messages import Request
from pagegrain.sources.page import Page

FAILURES = (FetchError, InputError, BrowserError, WrapperMismatchError)


@dataclass(frozen=True, slots=True)
class Step:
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
class Stop:
    """A page that was read."""

    step: Step
    fetched: Fetched
    table: Table | None  # None after a fault of our own
    digest: bytes

    @property
    def page(self) -> Page:
        return self.fetched.page

    @property
    def why_not_new(self) -> str:
        return "repeats an earlier page" if self.table is None or self.table.rows else "has no records"


@dataclass
class Crawl:
    """One list's pages. With `outlives_faults`, an error of our own costs only the page on which it arose."""

    reader: Reader
    tabler: Tabler
    details: Details | None
    losses: Losses
    max_pages: int | None = None
    outlives_faults: bool = False
    _home: str = ""
    _seen: set[bytes] = field(default_factory=set)  # the digests of the pages that were given

    def __post_init__(self) -> None:
        if self.max_pages is not None and self.max_pages < 1:
            raise InputError(f"Cannot read {self.max_pages} pages. Give a number from 1 up.")

    def _get(self, step: Step, *, anew: bool = False) -> Fetched:
        reader = self.reader
        if step.controls:
            return reader.loaded(reader.visitor.press(step.url, step.controls, self._home, anew=anew))
        if step.is_given:
            return reader.open(step.url, anew=anew)
        return reader.loaded(
            reader.visitor.follow(Request(step.url, step.form, step.turn), self._home, anew=anew)
        )

    def _stop(self, step: Step, fetched: Fetched | None = None) -> Stop:
        fetched = fetched or self._get(step)
        base_url = self.reader.base_url if step.is_given else None
        try:
            fetched, table = self.tabler.read(fetched, partial(self._get, step, anew=True), base_url)
        except Exception as error:
            if isinstance(error, PagegrainError) or not self.outlives_faults:
                raise
            self.losses.add(own_fault(fetched.page.name, error))
            return Stop(step, fetched, None, _hashed(fetched.page.content))
        return Stop(step, fetched, table, digest_of(table))

    def _finished(self, table: Table | None, address: str) -> Table | None:
        return self.details.added_to(table, address, self._home) if self.details and table else table

    def _is_new(self, stop: Stop) -> bool:
        return stop.digest not in self._seen and (stop.table is None or bool(stop.table.rows))

    def _how_to_go_on(self, words: str | None) -> str:
        """`words` are those of a command that reads the rest, if there are any."""
        read = f"Read {counted(len(self._seen), 'page')}."
        if self.reader.settings.cache:
            change = ", without --refresh" if self.reader.settings.refresh else ""
            return f"{read} To go on, run the same command again{change}."
        if words is None:
            return f"{read} With --cache FILE.warc.gz, a run can go on where it stopped."
        return f"{read} To go on, use the same options and another output file with: {words}"

    def _as_asked(self, address: str | None) -> str:
        stopped = f"Stopped after {counted(len(self._seen), 'page')}, as asked."
        return f"{stopped} The next is {address}" if address else stopped


def digest_of(table: Table) -> bytes:
    """Equal for pages with the same records. Links may hold tokens, so count only where no text varies."""
    cells = [[str(cell) for cell in row.values() if cell] for row in table.rows]
    texts = [[cell for cell in row if "://" not in cell] for row in cells]
    is_telling = len(set(map(tuple, texts))) > 1
    return _hashed(texts if is_telling else cells)


def _hashed(value: object) -> bytes:
    return blake2b(ascii(value).encode(), digest_size=16).digest()


def interruption(error: Exception, address: str, advice: str) -> FetchError:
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
