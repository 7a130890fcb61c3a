"""Adding the fields of each record's own page to a table."""

from itertools import tee

from pagegrain.api.items import ItemReader
from pagegrain.api.table import Table, derived
from pagegrain.api.wrapper import Wrapper
from pagegrain.columns.naming.names import unique
from pagegrain.columns.requests.request import Request
from pagegrain.columns.schema import Row
from pagegrain.crawl.linked import LinkedPages
from pagegrain.errors import InputError, PagegrainError
from pagegrain.output.terminal import counted


class Details:
    """Reads the pages behind one list, a table at a time. A `wrapper` of an earlier run fixes the columns."""

    def __init__(self, linked: LinkedPages, wrapper: Wrapper | None = None) -> None:
        self._linked = linked
        self._reader = ItemReader(Request(), wrapper, adds_facts=wrapper is None)
        self._is_given = wrapper is not None
        self._read = 0  # pages
        self._names = {name: name for name in self._reader.columns}  # in the table, of the reader's columns
        self._copies: set[str] = set()  # the reader's columns that the list has already

    @property
    def wrapper(self) -> Wrapper | None:
        """One that gives these details again, under the same names."""
        wrapper = self._reader.wrapper
        own = {old: new for old, new in self._names.items() if old in self._reader.columns}
        return wrapper.select(*own).rename(own) if wrapper and own else None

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
        found = self._rows(list(wanted), home, notes)
        self._name_columns([(wanted[link], row) for link, row in found.items()], table.columns)
        if missing := sum(link not in found for link in links):
            notes.append(f"No details for {missing:,} of {counted(len(links), 'row')}.")
        if found and not self._names:
            notes.append("The detail pages hold nothing that varies and that the list lacks. Try --render.")
        names = unique([*table.columns, *self._names.values()])[len(table.columns) :]
        rows = [
            row | dict(zip(names, map(found.get(link or "", {}).get, self._names), strict=True))
            for link, row in zip(links, table.rows, strict=True)
        ]
        return derived(table, [*table.columns, *names], rows, list(dict.fromkeys(notes)))

    def _rows(self, links: list[str], home: str, notes: list[str]) -> dict[str, Row]:
        if self._read < 2 and not self._is_given:  # One page alone cannot show what is the template's.
            self._reader = ItemReader(Request(), adds_facts=True)
        fetched, again = tee(self._linked.pages(links, home, notes))
        found = {}
        for (_, result), (link, _) in zip(self._reader.read(page for _, page in fetched), again, strict=True):
            if isinstance(result, Table):
                found[link] = result.rows[0]
                notes += result.notes[: len(notes) < 5]
            elif isinstance(result, InputError) and self._reader.wrapper is None:
                found[link] = {}
            elif not isinstance(result, PagegrainError):
                raise result
        self._read += len(found)
        return found

    def _name_columns(self, pairs: list[tuple[Row, Row]], taken: list[str]) -> None:
        """`pairs` are a record of the list and the row of its page."""
        for name in dict.fromkeys(name for _, row in pairs for name in row):
            if name in self._names or name in self._copies:
                continue
            cells = [(record, row[name]) for record, row in pairs if row.get(name)]
            if sum(cell in record.values() for record, cell in cells) > 0.8 * len(cells):
                self._copies.add(name)
            else:
                is_taken = name.casefold() in map(str.casefold, taken)
                self._names[name] = f"detail_{name}" if is_taken else name
