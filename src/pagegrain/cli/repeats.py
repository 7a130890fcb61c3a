"""`pagegrain repeats`"""

import json
import re
import shutil
import sys
from dataclasses import asdict
from pathlib import Path

import click

from pagegrain.errors import InputError
from pagegrain.output.alignment import region_lines
from pagegrain.output.terminal import counted, say
from pagegrain.repeats.sequences import MAX_UNIT, find_repeats
from pagegrain.sources.loading import MAX_BYTES, TOO_LARGE, load, read_stream
from pagegrain.sources.markup import decode, encoding_of, parse
from pagegrain.sources.page import Page
from pagegrain.sources.tokens import tokenize

_JOINERS = {"characters": "", "words": " ", "lines": " | ", "html": " "}
_PAGE_SUFFIXES = {".html", ".htm", ".xhtml", ".mhtml", ".mht"}
_WIDTH = 100  # in a pipe


@click.command("repeats")
@click.argument("file", required=False)
@click.option("-t", "--text", help="Search this text, not a file.")
@click.option(
    "--by",
    type=click.Choice(list(_JOINERS)),
    help="What a token is. By default html for an HTML file, else characters.",
)
@click.option("--ignore-digits", is_flag=True, help="Take tokens that differ only in their digits as equal.")
@click.option(
    "--max-unit",
    type=click.IntRange(1),
    default=MAX_UNIT,
    metavar="N",
    show_default=True,
    help="The longest unit, in tokens.",
)
@click.option("--outer", is_flag=True, help="Leave out the regions inside other regions.")
@click.option("--encoding", metavar="NAME", help="The file's encoding, if it is guessed wrongly.")
@click.option("--json", "as_json", is_flag=True, help="Give every unit's bounds as JSON.")
def command(
    file: str | None,
    text: str | None,
    by: str | None,
    ignore_digits: bool,
    max_unit: int,
    outer: bool,
    encoding: str | None,
    as_json: bool,
) -> None:
    """Find where a pattern repeats, exactly or nearly, in FILE or standard input.

    Positions count tokens from 0, as Python's slices do. The exit status is 1 if nothing repeats.

    \b
    Examples:
      pagegrain repeats --text XYABCDEABDEAPCDEXYET
      pagegrain repeats server.log --by lines --ignore-digits
      pagegrain repeats page.html --outer
    """
    if text is not None and file is not None:
        raise click.UsageError("Give a FILE or --text, not both.")
    if text is None and file is None and sys.stdin.isatty():
        raise click.UsageError("Give a FILE or --text, or pipe something in.")
    source = _read(file) if text is None else Page(text, name="the text")
    by = by or ("html" if _PAGE_SUFFIXES & set(Path((file or "").lower()).suffixes) else "characters")
    if by == "html":
        tokens = tokenize(parse(load(source, encoding=encoding)))
        kinds, texts = [token.kind for token in tokens], [token.text for token in tokens]
    else:
        kinds = texts = _split(_decoded(source, encoding), by)
    if ignore_digits:
        kinds = [re.sub(r"\d+", "0", kind) for kind in kinds]

    regions = find_repeats(kinds, max_unit=max_unit, nested=not outer)
    if as_json:
        print(json.dumps([asdict(region) | {"score": round(region.score, 3)} for region in regions]))
    else:
        width = shutil.get_terminal_size().columns if sys.stdout.isatty() else _WIDTH
        for number, region in enumerate(regions, 1):
            lines = region_lines(number, region, kinds, texts, joiner=_JOINERS[by], width=width)
            print("\n" * (number > 1) + "\n".join(lines))
    if not regions:
        say(f"Nothing repeats in {source.name} ({counted(len(kinds), 'token')}, by {by}).")
        sys.exit(1)


def _read(file: str | None) -> Page:
    if file is None or file == "-":
        return read_stream(sys.stdin.buffer, "standard input")
    try:
        with Path(file).open("rb") as stream:
            return read_stream(stream, file)
    except OSError as error:
        raise InputError(
            f"Could not read {file}: {error.strerror}. Name a file, or search a text with --text."
        ) from None


def _decoded(source: Page, encoding: str | None) -> str:
    if isinstance(source.content, str):
        return source.content
    if len(source.content) > MAX_BYTES:
        raise InputError(f"Could not read {source.name}: {TOO_LARGE}. Split it.")
    text = decode(source.content, encoding or encoding_of(source))
    if "\0" in text:
        raise InputError(f"Could not read {source.name}: it is not text. Unpack it, or name its --encoding.")
    return text


def _split(text: str, by: str) -> list[str]:
    text = re.sub(r"\r\n?", "\n", text).rstrip("\n")
    return list(text) if by == "characters" or not text else text.split("\n" if by == "lines" else None)
