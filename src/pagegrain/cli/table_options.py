"""The options that shape a table and say where it goes, shared by the commands that give one."""

import functools
import os
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import chain, islice
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

import click

from pagegrain.api.table import Table
from pagegrain.crawl.losses import IncompleteError
from pagegrain.errors import InputError, OutputError
from pagegrain.output.cells import Row, Rows
from pagegrain.output.formats import DEFAULT_TABLE, FORMATS, TEXT_FORMATS, Format, format_named_by
from pagegrain.output.terminal import counted, say

if TYPE_CHECKING:
    from pagegrain.output.spool import Spool

_Result = TypeVar("_Result")

BYTES_COUNTED = 5 << 20  # After a whole run, a bigger file is not read only to see whether it shrinks.


@dataclass(frozen=True, slots=True)
class TableOutput:
    """How the user wants the rows, and where."""

    path: Path | None = None  # None for standard output
    format: Format | None = None  # None for a drawn table
    picks: Sequence[tuple[str, str]] = ()  # each chosen column's own name, and the name to give it
    explode: Sequence[str] = ()
    typed: bool = False
    decimal: str | None = None
    date_order: str | None = None
    units: bool = False

    def write(self, tables: Iterable[Table], *, live: bool = True) -> None:
        """Write the tables, one a page, as one table. Their own notes are the caller's to show.

        If `tables` raises, the rows so far are written first: beside the file, if that has more. With
        `live`, a pipe gets each page as it comes; without, it waits for the last, and so has room for a
        column that a later page brings.
        """
        failures: list[BaseException] = []
        shaped = self._shaped(_until_failure(tables, failures), failures)
        if live and self.path is None and self.format and self.format.name != "json" and _reader_waits():
            _stream(self.format, shaped)
        else:
            self._write_whole(shaped, failures)
        if failures:
            raise failures[0]

    def replace_with(self, table: Table) -> None:
        """Write a table for which no rows are an answer too, so that it always takes the file's place."""
        if self.path and self.format:
            for note in self.format.save(self.path, table.columns, table.rows):
                say(note)
            say(f"Wrote {counted(len(table), 'row')} in {self.path}.")
        elif table.rows or self.format:
            self._print(table.columns, table.rows, len(table))

    def _shaped(self, tables: Iterator[Table], failures: list[BaseException]) -> Iterator[Table]:
        if self.typed:
            tables = self._typed(tables, failures)
        if named := [*self.explode, *(own for own, _ in self.picks)]:
            tables = _with_columns(tables, named, failures)
        for table in tables:
            for name in self.explode:
                table = table.explode(name)
            if self.picks:
                table = table.select(*(own for own, _ in self.picks)).rename(dict(self.picks))
            yield table

    def _typed(self, pages: Iterator[Table], failures: list[BaseException]) -> Iterator[Table]:
        """The whole column decides how its values are read, so no page can go ahead of the others."""
        from pagegrain.output.spool import ROWS_A_BATCH, spooling
        from pagegrain.values.conversion import plan_conversion

        with spooling() as spool:
            with _noting_interruption(failures):
                for page in pages:
                    for name in self.explode:  # first, so that each price in a list keeps its own currency
                        page = page.explode(name) if name in page.columns else page
                    spool.add(page.columns, page.rows)
            if not spool.columns:
                return
            plan = _despite_one_interruption(
                lambda: plan_conversion(
                    spool.columns, spool, decimal=self.decimal, date_order=self.date_order, units=self.units
                ),
                failures,
            )
            for name, notes in plan.notes.items():
                if not self.picks or name in dict(self.picks):
                    for note in notes:
                        say(note)
            columns = list(plan.sources)
            if not failures:  # Every page is in, so a column that is missing now is an error.
                Table(columns, []).select(*dict.fromkeys([*self.explode, *dict(self.picks)]))
            rows = map(plan.apply, spool)
            yield Table(columns, list(islice(rows, ROWS_A_BATCH)))
            while batch := list(islice(rows, ROWS_A_BATCH)):
                yield Table(columns, batch)

    def _write_whole(self, tables: Iterable[Table], failures: list[BaseException]) -> None:
        from pagegrain.output.spool import spooling

        with spooling() as spool:
            with _noting_interruption(failures):
                for table in tables:
                    spool.add(table.columns, table.rows)
            path, format = self.path, self.format
            if path and not spool.count and path.is_file():
                say(f"There are no rows, so {path} stays as it was.")
            elif not spool.count and (failures or not spool.columns):
                return
            elif path and format:
                earlier = list(failures)
                _despite_one_interruption(lambda: _keep(spool, format, path, earlier), failures)
            else:
                self._print(spool.columns, spool, spool.count)

    def _print(self, columns: Sequence[str], rows: Rows, count: int) -> None:
        if self.format:
            sys.stdout.writelines(self.format.text(columns, rows))
            return
        from shutil import get_terminal_size

        from pagegrain.output.drawing import terminal_lines

        lines = terminal_lines(columns, rows, count, width=get_terminal_size().columns, ranked=not self.picks)
        sys.stdout.writelines(f"{line}\n" for line in lines)


def _keep(spool: "Spool", format: Format, path: Path, failures: list[BaseException]) -> None:
    """Save a run's rows, and never in silence in the place of many more."""
    is_whole = not failures
    # A wall before the detail pages leaves as many rows as ever, with their cells emptied.
    is_walled = any(isinstance(failure, IncompleteError) for failure in failures)
    size = counted(spool.count, "row")
    if format.append:
        from pagegrain.output.watching.differences import summary
        from pagegrain.output.watching.history import append_records

        pairing = append_records(path, format.table or DEFAULT_TABLE, spool.columns, spool, format.key)
        for note in pairing.notes:
            say(note)
        say(f"Merged {'' if is_whole else 'the first '}{size} into {path}: {summary(pairing, None)}")
        return
    earlier = _rows_in(path, format) if not is_whole or _bytes_in(path) <= BYTES_COUNTED else 0
    target = path
    if not is_whole and (earlier is None or earlier > (0 if is_walled else spool.count)):
        target = path.with_stem(f"{path.stem}.partial")
    for note in format.save(target, spool.columns, spool):
        say(note)
    say(f"{'Wrote' if is_whole else 'Kept the first'} {size} in {target}.")
    if target != path:
        say(f"The run is not whole, so {path} stays as it was.")
    elif earlier and (not is_whole or earlier >= 2 * spool.count):
        say(f"It had {counted(earlier, 'row')} before.")


def _bytes_in(path: Path) -> int:
    return path.stat().st_size if path.is_file() else 0


def _rows_in(path: Path, format: Format) -> int | None:
    """How many rows writing to a file would replace, or None if that cannot be told."""
    if not _bytes_in(path):
        return 0
    from pagegrain.output.readers import count_rows

    return count_rows(path, format)


@contextmanager
def _noting_interruption(failures: list[BaseException]) -> Iterator[None]:
    try:
        yield
    except KeyboardInterrupt as interruption:
        failures.append(interruption)


def _despite_one_interruption(step: Callable[[], _Result], failures: list[BaseException]) -> _Result:
    """A first Ctrl-C or SIGTERM means "keep what you have", so the step is done again, once."""
    if not any(isinstance(failure, KeyboardInterrupt) for failure in failures):
        with _noting_interruption(failures):
            return step()
    return step()


def _until_failure(tables: Iterable[Table], failures: list[BaseException]) -> Iterator[Table]:
    try:
        yield from tables
    except (Exception, KeyboardInterrupt) as failure:
        failures.append(failure)


def _joined(tables: Sequence[Table]) -> Table:
    columns = list(dict.fromkeys(name for table in tables for name in table.columns))
    return Table(columns, [{name: row.get(name) for name in columns} for table in tables for row in table])


def _with_columns(
    tables: Iterator[Table], names: list[str], failures: list[BaseException]
) -> Iterator[Table]:
    """Give every page the named columns. Only where there is one page is a missing one an error."""
    head = list(islice(tables, 1))
    if not head:
        return
    if missing := [name for name in names if name not in head[0].columns]:
        head += islice(tables, 1)
        if len(head) == 1 and not failures:
            yield head[0]
            return
        say(
            f"The first page has no column {', '.join(map(repr, missing))}: it stays empty unless a later "
            f"page has it. The columns so far are: {', '.join(head[0].columns)}."
        )
    for table in chain(head, tables):
        yield _joined([table, Table(list(names), [])])


def _reader_waits() -> bool:
    """Whether standard output is a pipe or a terminal, rather than a file that is read when it is done."""
    return not sys.stdout.seekable()


def _stream(format: Format, tables: Iterator[Table]) -> None:
    first = next(tables, None)
    if first is None:
        return
    columns = list(first.columns)
    left_out: set[str] = set()

    def rows() -> Iterator[Row]:
        for table in chain([first], tables):
            new = [name for name in table.columns if name not in columns and name not in left_out]
            if format.name == "jsonl":
                columns.extend(new)
            elif lost := [name for name in new if any(row[name] is not None for row in table)]:
                left_out.update(lost)
                say(
                    f"Left out {', '.join(map(repr, lost))}: new on a later page, after the header was "
                    "written. To keep every column, use -o FILE or --format jsonl."
                )
            yield from table
            sys.stdout.flush()

    sys.stdout.writelines(format.text(columns, rows()))


def _parse_picks(text: str | None) -> list[tuple[str, str]]:
    if text is None:
        return []
    import csv

    picks = []
    for item in next(csv.reader([text.replace("\n", " ")], skipinitialspace=True)) or [""]:
        own, renamed, new = (part.strip() for part in item.partition("="))
        if not own or (renamed and not new):
            raise InputError(f"Cannot read --columns {text!r}. Write it like this: title,price=cost")
        picks.append((own, new or own))
    return picks


def names_in(options: Iterable[str]) -> list[str]:
    """The columns that an option names, whether it is repeated or has commas."""
    import csv

    lines = csv.reader(
        (text.replace("\n", " ").replace("\r", " ") for text in options), skipinitialspace=True
    )
    return [name.strip() for line in lines for name in line if name.strip()]


def _check_writable(path: Path, format: Format) -> None:
    """Fail now, and not after an hour of fetching."""
    folder = path.resolve().parent
    if path.is_dir():
        raise OutputError(f"Cannot write {path}: it is a folder. Give the name of a file.")
    if not path.exists() and not (folder.is_dir() and os.access(folder, os.W_OK)):
        raise OutputError(f"Cannot write {path}: the folder {folder} is missing or read-only.")
    if format.name == "sqlite" and path.is_file():
        from pagegrain.output.database import check_target, transaction

        table = format.table or DEFAULT_TABLE
        with transaction(path, table) as database:
            check_target(database, path, table, append=format.append)


_FILE_OPTIONS = (
    click.option(
        "-o",
        "--output",
        "path",
        metavar="FILE",
        type=click.Path(path_type=Path, readable=False),
        help="Write to this file, in the format of its suffix.",
    ),
    click.option(
        "--format",
        "format_name",
        metavar="NAME",
        help=f"One of {', '.join(FORMATS)}. By default a terminal gets a drawn table, and a pipe CSV.",
    ),
    click.option("--delimiter", metavar="CHAR", help="CSV: the character between cells, such as ';'."),
    click.option("--bom", is_flag=True, help="CSV: start with a byte-order mark, so that Excel sees UTF-8."),
    click.option("--no-formula-guard", is_flag=True, help="CSV: put no apostrophe before cells like =1+1."),
)
_RECORD_OPTIONS = (
    click.option("--table", "table_name", metavar="NAME", help=f"SQLite: the table [{DEFAULT_TABLE}]."),
    click.option(
        "--append", is_flag=True, help="SQLite: keep earlier runs' records, and what changed in them."
    ),
    click.option(
        "--key", metavar="A,B", multiple=True, help="With --append: what identifies a record [found]."
    ),
    click.option("--columns", metavar="A,B=NEW", help="Pick and order columns; OLD=NEW renames one."),
    click.option("--explode", metavar="COLUMN", multiple=True, help="A row for each item of a list cell."),
    click.option("--typed", is_flag=True, help="Turn prices, numbers and dates into values."),
    click.option("--units", is_flag=True, help="As --typed, and also 89 m², $1.2M and dates within a text."),
    click.option(
        "--decimal", type=click.Choice(".,"), help="With --typed: the decimal mark, where in doubt."
    ),
    click.option(
        "--date-order",
        type=click.Choice(["dmy", "mdy", "ymd"]),
        help="With --typed: how to read a date such as 03/04/2024.",
    ),
)


def _destination(
    options: dict[str, Any], table: str | None = None, append: bool = False, key: Sequence[str] = ()
) -> tuple[Path | None, Format | None]:
    """Take the file's options out of a command's, and check them."""
    path, name, delimiter, bom, no_guard = map(
        options.pop, ("path", "format_name", "delimiter", "bom", "no_formula_guard")
    )
    path = None if path == Path("-") else path
    if not (path or name or delimiter or bom or table or append or key) and sys.stdout.isatty():
        return None, None
    name = name or (format_named_by(path) if path else "csv")
    delimiter = "\t" if delimiter in ("\\t", "tab") else delimiter
    format = Format(name, delimiter, bom, not no_guard, table, append, key)
    if path:
        _check_writable(path, format)
    elif format.name not in TEXT_FORMATS:
        raise InputError(f"The format {format.name} needs a file: add -o table.{format.name}")
    return path, format


def file_options(command: Callable[..., None]) -> Callable[..., None]:
    """Add the options that say where a table goes. The command receives them as one argument, `output`."""

    @functools.wraps(command)
    def with_output(*arguments: Any, **options: Any) -> None:
        output = TableOutput(*_destination(options))
        command(*arguments, output=output, **options)

    for option in reversed(_FILE_OPTIONS):
        option(with_output)
    return with_output


def table_options(command: Callable[..., None]) -> Callable[..., None]:
    """As `file_options`, with those that shape the table too."""

    @functools.wraps(command)
    def with_output(
        *arguments: Any,
        table_name: str | None,
        append: bool,
        key: tuple[str, ...],
        columns: str | None,
        explode: tuple[str, ...],
        typed: bool,
        units: bool,
        decimal: str | None,
        date_order: str | None,
        **others: Any,
    ) -> None:
        path, format = _destination(others, table_name, append, names_in(key))
        picks = _parse_picks(columns)
        own_names = {new: own for own, new in picks}
        exploded = [own_names.get(name, name) for name in explode]
        typed = typed or units or bool(decimal or date_order)
        output = TableOutput(path, format, picks, exploded, typed, decimal, date_order, units)
        command(*arguments, output=output, **others)

    for option in reversed((*_FILE_OPTIONS, *_RECORD_OPTIONS)):
        option(with_output)
    return with_output
