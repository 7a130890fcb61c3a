"""Sending a table that comes a page at a time to a file, a pipe or a terminal."""

import sys
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import chain
from pathlib import Path

from pagegrain.api.table import Table
from pagegrain.cli.stopping import Failures
from pagegrain.cli.table_file import keep
from pagegrain.cli.table_shape import Shape
from pagegrain.output.cells import Row, Rows
from pagegrain.output.formats import Format
from pagegrain.output.terminal import counted, say


@dataclass(frozen=True, slots=True)
class TableOutput:
    """How the user wants the rows, and where."""

    path: Path | None = None  # None for standard output
    format: Format | None = None  # None for a drawn table
    shape: Shape = field(default_factory=Shape)

    def write(self, tables: Iterable[Table], *, live: bool = True) -> None:
        """Write the tables, one a page, as one table. Their own notes are the caller's to show.

        If `tables` raises, the rows so far are written first: beside the file, if that has more. With
        `live`, a pipe gets each page as it comes; without, it waits for the last, and so has room for a
        column that a later page brings.
        """
        failures = Failures()
        shaped = self.shape.apply(failures.until_first(tables), failures)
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

    def _write_whole(self, tables: Iterable[Table], failures: Failures) -> None:
        from pagegrain.output.spool import spooling

        with spooling() as spool:
            with failures.noting_interruption():
                for table in tables:
                    spool.add(table.columns, table.rows)
            path, format = self.path, self.format
            if path and not spool.count and path.is_file():
                say(f"There are no rows, so {path} stays as it was.")
            elif not spool.count and (failures or not spool.columns):
                return
            elif path and format:
                earlier = list(failures)
                failures.despite_one_interruption(lambda: keep(spool, format, path, earlier))
            else:
                self._print(spool.columns, spool, spool.count)

    def _print(self, columns: Sequence[str], rows: Rows, count: int) -> None:
        if self.format:
            sys.stdout.writelines(self.format.text(columns, rows))
            return
        from shutil import get_terminal_size

        from pagegrain.output.drawing import terminal_lines

        width = get_terminal_size().columns
        lines = terminal_lines(columns, rows, count, width=width, ranked=not self.shape.picks)
        sys.stdout.writelines(f"{line}\n" for line in lines)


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
