"""pagegrain diff"""

import sys
from pathlib import Path

import click

from pagegrain.api.table import Table
from pagegrain.cli.main import PLAIN_NO
from pagegrain.cli.names import names_in
from pagegrain.cli.table_options import file_options
from pagegrain.cli.table_output import TableOutput
from pagegrain.files import spare
from pagegrain.output.terminal import say


@click.command("diff")
@click.argument("old", type=click.Path(path_type=Path, readable=False))
@click.argument("new", type=click.Path(path_type=Path, readable=False))
@click.option("--key", metavar="A,B", multiple=True, help="The columns that identify a record [found].")
@click.option("--ignore", metavar="A,B", multiple=True, help="Columns in which a change does not count.")
@click.option("--table", "source", metavar="NAME", help="SQLite: the table to read in OLD and NEW.")
@file_options
def command(
    *,
    old: Path,
    new: Path,
    key: tuple[str, ...],
    ignore: tuple[str, ...],
    source: str | None,
    output: TableOutput,
) -> None:
    """Give the rows that are new, gone or changed between two tables.

    OLD and NEW are files in any format that `extract` writes. The column _change says what became of each
    row, and NAME_old holds what a changed cell was. The status is 1 if there is any such row.

    \b
    Example:
      pagegrain diff monday.csv tuesday.csv
      pagegrain diff monday.csv tuesday.xlsx --key sku --ignore views -o changes.csv
    """
    spare([old, new], output.path)
    before, after = (Table.load(path, table=source) for path in (old, new))
    changes = before.diff(after, key=names_in(key), ignore=names_in(ignore))
    output.replace_with(changes)
    for note in changes.notes:
        say(note)
    if changes.rows:
        sys.exit(PLAIN_NO)
