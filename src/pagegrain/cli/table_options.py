"""The options that shape a table and say where it goes, shared by the commands that give one."""

import functools
import sys
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import click

from pagegrain.cli.names import names_in, split_names
from pagegrain.cli.table_file import check_file
from pagegrain.cli.table_output import TableOutput
from pagegrain.cli.table_shape import Shape
from pagegrain.errors import InputError
from pagegrain.output.formats import DEFAULT_TABLE, FORMATS, TEXT_FORMATS, Format, format_named_by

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
        check_file(path, format)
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
        output = TableOutput(path, format, Shape(picks, exploded, typed, decimal, date_order, units))
        command(*arguments, output=output, **others)

    for option in reversed((*_FILE_OPTIONS, *_RECORD_OPTIONS)):
        option(with_output)
    return with_output


def _parse_picks(text: str | None) -> list[tuple[str, str]]:
    if text is None:
        return []
    picks = []
    for item in split_names(text):
        own, renamed, new = (part.strip() for part in item.partition("="))
        if not own or (renamed and not new):
            raise InputError(f"Cannot read --columns {text!r}. Write it like this: title,price=cost")
        picks.append((own, new or own))
    return picks
