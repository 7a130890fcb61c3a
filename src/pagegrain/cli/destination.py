"""Where a command's result goes."""

import sys
from pathlib import Path

import click

from pagegrain.files import replacing
from pagegrain.output.terminal import say


def deliver(data: bytes, output: str | Path | None, message: str) -> None:
    """Write to standard output, which - names too; or to a file, and then say the message."""
    if output is None or str(output) == "-":
        sys.stdout.buffer.write(data)
        return
    with replacing(output) as draft:
        draft.write_bytes(data)
    say(message)


def file_only(_context: click.Context, _option: click.Parameter, path: str | None) -> str | None:
    """The check for a second result, beside the one that standard output carries."""
    if path == "-":
        raise click.BadParameter("give the name of a file, since standard output is taken.")
    return path
