"""CSV, TSV, JSON, JSON Lines and Markdown, each as a stream of pieces of text."""

import csv
import json
import re
from collections.abc import Iterable, Iterator, Sequence

from pagegrain.output.cells import Cell, Rows, as_text
from pagegrain.output.terminal import safe

_FORMULA_SIGN = r"[=+\-@＝＋－＠]"
_FORMULA_START = re.compile(rf"\s*{_FORMULA_SIGN}")
_FORMULA_IN_LINES = re.compile(rf"\n[^\S\n]*+{_FORMULA_SIGN}").search
# Dashes alone, or a signed number with its unit. With no operator and no bracket, it computes nothing.
_HARMLESS = re.compile(r"-+|[+-] ?[$€£¥₹]?[.,]?\d[\d.,'’\s]*(?:[eE][+-]?\d+)?[%‰°$€£¥₹]? ?[^\W\d_]*")
_UNSAFE_IN_JSON = re.compile(r"[\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")
_MARKDOWN_SYNTAX = re.compile(r"[\\`*\[\]<>|~]|&(?=#?\w+;)|(?<![^\W_])_|_(?![^\W_])")


class _Echo:
    """Makes `writerow` return its line, since it returns whatever `write` does."""

    def write(self, line: str) -> str:
        return line


def delimited(columns: Sequence[str], rows: Rows, *, delimiter: str, guard: bool) -> Iterator[str]:
    """CSV lines. With `guard`, an apostrophe goes before any text that a spreadsheet would run."""
    writer = csv.writer(_Echo(), delimiter=delimiter, lineterminator="\n")

    def line(cells: Iterable[Cell]) -> str:
        texts = [cell if isinstance(cell, str) else as_text(cell) for cell in cells]
        # Few rows need either step, and to ask a whole row is quicker than to ask each cell.
        if not "".join(texts).isprintable():
            texts = list(map(safe, texts))
        if guard and _FORMULA_IN_LINES("\n" + "\n".join(texts)):
            texts = list(map(_guarded, texts))
        return str(writer.writerow(texts))

    if columns:
        yield line(columns)
    for row in rows:
        yield line(map(row.get, columns))


def _guarded(text: str) -> str:
    return f"'{text}" if _FORMULA_START.match(text) and not _HARMLESS.fullmatch(text) else text


def unguarded(text: str) -> str:
    """A CSV cell without the apostrophe that the guard put before it."""
    return text[1:] if text.startswith("'") and _guarded(text[1:]) == text else text


def to_json(value: object) -> str:
    """JSON on one line, with letters as they are and every control code escaped."""
    text = json.dumps(value, ensure_ascii=False, default=as_text)
    return _UNSAFE_IN_JSON.sub(lambda match: f"\\u{ord(match[0]):04x}", text)


def json_lines(columns: Sequence[str], rows: Rows) -> Iterator[str]:
    for row in rows:
        yield to_json({name: row.get(name) for name in columns}) + "\n"


def json_array(columns: Sequence[str], rows: Rows) -> Iterator[str]:
    yield "["
    for number, line in enumerate(json_lines(columns, rows)):
        yield f"{',' if number else ''}\n  {line[:-1]}"
    yield "\n]\n"


def markdown(columns: Sequence[str], rows: Rows) -> Iterator[str]:
    def line(cells: Iterable[Cell]) -> str:
        texts = (_MARKDOWN_SYNTAX.sub(r"\\\g<0>", safe(as_text(cell))) for cell in cells)
        return "| " + " | ".join(text.replace("\n", " ") for text in texts) + " |\n"

    if columns:
        yield line(columns)
        yield line("---" for _ in columns)
    for row in rows:
        yield line(map(row.get, columns))
