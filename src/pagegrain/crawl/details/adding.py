"""Adding the fields of each record's own page to a table."""

from collections.abc import Iterator
from itertools import chain, islice

from pagegrain.api.table import Table, derived
from pagegrain.crawl.details.columns import MOST_COLUMNS, Columns
from pagegrain.crawl.details.template import Template
from pagegrain.crawl.visiting import OffLimitsError, Visitor
from pagegrain.errors import FetchError, InputError
from pagegrain.output.progress import Progress
from pagegrain.output.terminal import counted
from pagegrain.sources.addresses import web_address
from pagegrain.sources.loading import load
from pagegrain.tree.parsed import ParsedPage

SAMPLE = 20  # the pages that the template is learned from
MOST_FAULTS_IN_A_ROW = 3  # Past this the site is down or has had enough, and asking on would be rude.
_NAMED_FAILURES = 3


class Details:
    """Reads the pages behind one list, a table at a time. `column` holds the links."""

    def __init__(
        self, visitor: Visitor, column: str, encoding: str | None, progress: Progress | None = None
    ) -> None:
        self._visitor = visitor
        self._column = column
        self._encoding = encoding
        self._progress = progress
        self._template: Template | None = None
        self._sampled = 0
        self._columns = Columns()

    def added_to(self, table: Table, address: str, home: str) -> Table:
        """The table of the page at `address`, with more columns. A row whose page fails keeps its place."""
        if not table.rows:
            return table
        links = self._links(table, address)
        wanted = {link: row for link, row in zip(links, table.rows, strict=True) if link}
        if not wanted:
            note = f"No details for {address}: its column {self._column!r} holds no links to other web pages."
            return derived(table, table.columns, table.rows, [note])
        failures: list[FetchError | InputError] = []
        pages = self._pages(list(wanted), home, failures)
        sample = []
        if self._sampled < 2 and (sample := list(islice(pages, SAMPLE))):
            self._template, self._sampled = Template([page for _, page in sample]), len(sample)
        template = self._template
        values = {link: template.read(page) for link, page in chain(sample, pages)} if template else {}
        names, found = self._columns.add(
            list(values.values()), [wanted[link] for link in values], table.columns
        )
        cells = dict(zip(values, found, strict=True))

        notes = [str(failure) for failure in failures[:_NAMED_FAILURES]]
        if missing := sum(link not in cells for link in links):
            notes.append(f"No details for {missing:,} of {counted(len(links), 'row')}.")
        if len(names) == MOST_COLUMNS:
            notes.append(f"The detail pages may have more fields than the {MOST_COLUMNS} that are kept.")
        elif cells and not names:
            notes.append("The detail pages hold nothing that varies and that the list lacks. Try --render.")
        empty = dict.fromkeys(names)
        rows = [row | cells.get(link or "", empty) for link, row in zip(links, table.rows, strict=True)]
        return derived(table, [*table.columns, *names], rows, notes)

    def _links(self, table: Table, address: str) -> list[str | None]:
        column = self._column
        if column not in table.columns:
            raise InputError(
                f"There is no column {column!r} with links to detail pages. "
                f"Name one with --details-from. The columns are: {', '.join(table.columns)}."
            )
        cells = (row[column] for row in table.rows)
        firsts = (cell[0] if isinstance(cell, list) and cell else cell for cell in cells)
        links = [web_address(link) if link else None for link in firsts]
        return [None if link == address else link for link in links]

    def _pages(
        self, links: list[str], home: str, failures: list[FetchError | InputError]
    ) -> Iterator[tuple[str, ParsedPage]]:
        faults = 0
        for done, link in enumerate(links):
            if self._progress:
                self._progress("Detail pages", done, len(links))
            try:
                page = ParsedPage(load(self._visitor.follow(link, home), encoding=self._encoding))
            except (OffLimitsError, InputError) as error:
                failures.append(error)
            except FetchError as error:
                failures.append(error)
                faults += error.status is None or error.status >= 500 or error.status == 429
                if faults >= MOST_FAULTS_IN_A_ROW:
                    raise
            else:
                faults = 0
                yield link, page
