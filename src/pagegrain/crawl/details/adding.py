"""Adding the fields of each record's own page to a table."""

from itertools import chain, islice

from pagegrain.api.table import Table, derived
from pagegrain.crawl.details.columns import MOST_COLUMNS, Columns
from pagegrain.crawl.details.template import Template
from pagegrain.crawl.linked import LinkedPages
from pagegrain.output.terminal import counted
from pagegrain.tree.parsed import ParsedPage

SAMPLE = 20  # the pages that the template is learned from


class Details:
    """Reads the pages behind one list, a table at a time."""

    def __init__(self, linked: LinkedPages) -> None:
        self._linked = linked
        self._template: Template | None = None
        self._sampled = 0
        self._columns = Columns()

    def added_to(self, table: Table, address: str, home: str) -> Table:
        """The table of the page at `address`, with more columns. A row whose page fails keeps its place."""
        if not table.rows:
            return table
        links = self._linked.links(table, address)
        wanted = {link: row for link, row in zip(links, table.rows, strict=True) if link}
        if not wanted:
            column = self._linked.column
            note = f"No details for {address}: its column {column!r} holds no links to other web pages."
            return derived(table, table.columns, table.rows, [note])
        notes: list[str] = []
        pages = ((link, ParsedPage(page)) for link, page in self._linked.pages(list(wanted), home, notes))
        sample = []
        if self._sampled < 2 and (sample := list(islice(pages, SAMPLE))):
            self._template, self._sampled = Template([page for _, page in sample]), len(sample)
        template = self._template
        values = {link: template.read(page) for link, page in chain(sample, pages)} if template else {}
        names, found = self._columns.add(
            list(values.values()), [wanted[link] for link in values], table.columns
        )
        cells = dict(zip(values, found, strict=True))

        if missing := sum(link not in cells for link in links):
            notes.append(f"No details for {missing:,} of {counted(len(links), 'row')}.")
        if len(names) == MOST_COLUMNS:
            notes.append(f"The detail pages may have more fields than the {MOST_COLUMNS} that are kept.")
        elif cells and not names:
            notes.append("The detail pages hold nothing that varies and that the list lacks. Try --render.")
        empty = dict.fromkeys(names)
        rows = [row | cells.get(link or "", empty) for link, row in zip(links, table.rows, strict=True)]
        return derived(table, [*table.columns, *names], rows, notes)
