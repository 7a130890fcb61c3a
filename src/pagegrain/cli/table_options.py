"""The options that shape a table and say where it goes, shared by the commands that give one."""

import functools
import os
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, islice
from pathlib import Path
from typing import Any

import click

from pagegrain.api.table import Table
from pagegrain.errors import InputError, OutputError
from pagegrain.output.cells import Row
from pagegrain.output.formats import DEFAULT_TABLE, FORMATS, TEXT_FORMATS, Format, format_named_by
from pagegrain.output.terminal import counted, say

SPOOLED_IN_MEMORY = 8 << 20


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

    def write(self, tables: Iterable[Table], *, live: bool = True) -> None:
        """Write the tables, one a page, as one table. Their own notes are the caller's to show.

        If `tables` raises, the rows so far are written first. With `live`, a pipe gets each page as it
        comes; without, it waits for the last, and so has room for a column that a later page brings.
        """
        failures: list[BaseException] = []
        shaped = self._shaped(_until_failure(tables, failures), failures)
        if live and self.path is None and self.format and self.format.name != "json" and _reader_waits():
            _stream(self.format, shaped)
        else:
            self._write_whole(shaped, failures)
        if failures:
            raise failures[0]

    def _shaped(self, tables: Iterator[Table], failures: list[BaseException]) -> Iterator[Table]:
        if self.typed:
            tables = self._typed(list(tables))
        if named := [*self.explode, *(own for own, _ in self.picks)]:
            tables = _with_columns(tables, named, failures)
        for table in tables:
            for name in self.explode:
                table = table.explode(name)
            if self.picks:
                table = table.select(*(own for own, _ in self.picks)).rename(dict(self.picks))
            yield table

    def _typed(self, pages: list[Table]) -> Iterator[Table]:
        """The whole column decides how its values are read, so no page can go ahead of the others."""
        if not pages:
            return
        table = _joined(pages)
        for name in self.explode:  # first, so that each price in a list keeps its own currency
            table = table.explode(name) if name in table.columns else table
        table = table.typed(decimal=self.decimal, date_order=self.date_order)
        written = tuple(f"Column {own!r}:" for own, _ in self.picks)
        for note in table.notes:
            if note.startswith(written or ""):
                say(note)
        yield table

    def _write_whole(self, tables: Iterable[Table], failures: list[BaseException]) -> None:
        from tempfile import SpooledTemporaryFile

        from pagegrain.output.spool import Spool

        with SpooledTemporaryFile(SPOOLED_IN_MEMORY) as scratch:
            spool = Spool(scratch)
            try:
                for table in tables:
                    spool.add(table.columns, table.rows)
            except KeyboardInterrupt as interruption:
                failures.append(interruption)
            if not spool.count and (failures or not spool.columns):
                return
            if self.format is None:
                from shutil import get_terminal_size

                from pagegrain.output.drawing import terminal_lines

                lines = terminal_lines(spool.columns, spool, spool.count, width=get_terminal_size().columns)
                sys.stdout.writelines(f"{line}\n" for line in lines)
            elif self.path is None:
                sys.stdout.writelines(self.format.text(spool.columns, spool))
            elif not spool.count and self.path.is_file():
                say(f"There are no rows, so {self.path} stays as it was.")
            else:
                for note in self.format.save(self.path, spool.columns, spool):
                    say(note)
                verb = "Kept the first" if failures else "Wrote"
                say(f"{verb} {counted(spool.count, 'row')} in {self.path}.")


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


def _check_writable(path: Path) -> None:
    """Fail now, and not after an hour of fetching."""
    folder = path.resolve().parent
    if path.is_dir():
        raise OutputError(f"Cannot write {path}: it is a folder. Give the name of a file.")
    if not path.exists() and not (folder.is_dir() and os.access(folder, os.W_OK)):
        raise OutputError(f"Cannot write {path}: the folder {folder} is missing or read-only.")


_OPTIONS = (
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
    click.option("--columns", metavar="A,B=NEW", help="Pick and order columns; OLD=NEW renames one."),
    click.option("--explode", metavar="COLUMN", multiple=True, help="A row for each item of a list cell."),
    click.option("--typed", is_flag=True, help="Turn prices, numbers and dates into values."),
    click.option(
        "--decimal", type=click.Choice(".,"), help="With --typed: the decimal mark, where in doubt."
    ),
    click.option(
        "--date-order",
        type=click.Choice(["dmy", "mdy", "ymd"]),
        help="With --typed: how to read a date such as 03/04/2024.",
    ),
    click.option("--delimiter", metavar="CHAR", help="CSV: the character between cells, such as ';'."),
    click.option("--bom", is_flag=True, help="CSV: start with a byte-order mark, so that Excel sees UTF-8."),
    click.option("--no-formula-guard", is_flag=True, help="CSV: put no apostrophe before cells like =1+1."),
    click.option("--table", "table_name", metavar="NAME", help=f"SQLite: the table [{DEFAULT_TABLE}]."),
)


def table_options(command: Callable[..., None]) -> Callable[..., None]:
    """Add the table options to a command, which receives them as one argument, `output`."""

    @functools.wraps(command)
    def with_output(
        *arguments: Any,
        path: Path | None,
        format_name: str | None,
        columns: str | None,
        explode: tuple[str, ...],
        typed: bool,
        decimal: str | None,
        date_order: str | None,
        delimiter: str | None,
        bom: bool,
        no_formula_guard: bool,
        table_name: str | None,
        **others: Any,
    ) -> None:
        path = None if path == Path("-") else path
        format = None
        if path or format_name or delimiter or bom or table_name or not sys.stdout.isatty():
            name = format_name or (format_named_by(path) if path else "csv")
            delimiter = "\t" if delimiter in ("\\t", "tab") else delimiter
            format = Format(name, delimiter, bom, not no_formula_guard, table_name)
            if path:
                _check_writable(path)
            elif format.name not in TEXT_FORMATS:
                raise InputError(f"The format {format.name} needs a file: add -o table.{format.name}")
        picks = _parse_picks(columns)
        own_names = {new: own for own, new in picks}
        exploded = [own_names.get(name, name) for name in explode]
        typed = typed or bool(decimal or date_order)
        output = TableOutput(path, format, picks, exploded, typed, decimal, date_order)
        command(*arguments, output=output, **others)

    for option in reversed(_OPTIONS):
        option(with_output)
    return with_output
