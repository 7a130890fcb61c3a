"""Reading back a table from any format that is written, also after a spreadsheet has saved it again."""

import codecs
import csv
import io
import json
import re
import warnings
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from contextlib import closing
from datetime import date, datetime, time
from itertools import islice
from pathlib import Path
from typing import Any, TypeAlias

from pagegrain.errors import InputError, PagegrainError
from pagegrain.output.cells import Cell, Row, Value, as_text, unused_name
from pagegrain.output.formats import DEFAULT_TABLE, FORMATS, Format, format_called, format_named_by, require
from pagegrain.output.text_formats import unguarded

Contents: TypeAlias = tuple[list[str], list[Row]]  # a table's columns and rows

LINES_SAMPLED = 200
_DELIMITERS = ",;\t|"
_MARKDOWN_CELL = re.compile(r"((?:\\.|[^\\|])*)\|")


def read_table(path: Path, format: str | None = None, table: str | None = None) -> Contents:
    """A file's columns and rows. Its format is that of its suffix, or else that of its first bytes."""
    try:
        name = format_called(format) if format else _format_of(path)
        if name == "sqlite":
            return _database(path, table)
        data = path.read_bytes()
        if not data and name in ("csv", "tsv", "json", "md"):  # as a failed `extract > FILE` leaves it
            warnings.warn(f"{path} is empty, and was read as a table with no rows.", stacklevel=3)
        if name == "xlsx":
            return _workbook(data)
        if name == "parquet":
            return _parquet(data)
        text = _decoded(data, path)
        if name in ("json", "jsonl"):
            return _objects(text)
        return _markdown(text) if name == "md" else _delimited(text, "\t" if name == "tsv" else ",")
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror or error}. Check its name.") from error
    except (ValueError, csv.Error, RecursionError, OverflowError) as error:
        raise InputError(
            f"Cannot read {path} as a table: {str(error).rstrip('.')}. "
            f"Give a file as pagegrain writes it: {', '.join(FORMATS)}."
        ) from error


def count_rows(path: Path, format: Format) -> int | None:
    """How many rows a file holds where this format would write, or None if it cannot be read."""
    try:
        with warnings.catch_warnings(action="ignore"):
            return len(read_table(path, format.name, format.table or DEFAULT_TABLE)[1])
    except PagegrainError:
        return 0 if format.name == "sqlite" else None  # There, only the table would be replaced.


def _format_of(path: Path) -> str:
    try:
        return format_named_by(path)
    except InputError:
        if not path.is_file():
            return "csv"  # A pipe cannot be read twice, and is sent CSV.
    with path.open("rb") as file:
        head = file.read(64).removeprefix(codecs.BOM_UTF8).lstrip()
    if head.startswith(b"<"):
        raise ValueError("it is markup, which `pagegrain extract` turns into a table")
    starts = {b"SQLite format 3": "sqlite", b"PAR1": "parquet", b"PK\3\4": "xlsx", b"| ": "md"}
    starts |= dict.fromkeys((b"[", b"{"), "json")
    return next((name for start, name in starts.items() if head.startswith(start)), "csv")


def _decoded(data: bytes, path: Path) -> str:
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):  # as PowerShell's > writes it
        return data.decode("utf-16")
    if b"\0" in data:
        raise ValueError("it is not text")
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError:
        warnings.warn(f"{path} is not UTF-8, and was read as Windows-1252.", stacklevel=4)
        return data.decode("cp1252", "replace")


def _delimited(text: str, usual: str) -> Contents:
    csv.field_size_limit(max(csv.field_size_limit(), min(len(text), 2**31 - 1)))
    if told := re.match(r"sep=(.)(?:\r\n?|\n)", text):  # Excel's own way to name it
        delimiter, text = told[1], text[told.end() :]
    else:
        delimiter = max(usual + _DELIMITERS, key=lambda delimiter: _fit(text[:1_000_000], delimiter))
    lines = csv.reader(io.StringIO(text, newline=""), delimiter=delimiter, strict=True)
    return _under_a_header([unguarded(cell) or None for cell in line] for line in lines)


def _fit(text: str, delimiter: str) -> int:
    """How many lines a delimiter cuts into the same number of cells, if one of the first is among them."""
    lines = csv.reader(io.StringIO(text, newline=""), delimiter=delimiter)
    widths = [len(line) for line in islice(lines, LINES_SAMPLED) if line]
    if not widths:
        return 0
    width, count = Counter(widths).most_common(1)[0]
    # Above a table of three columns there may be a title. Above "a; b" and "c; d" there is a header.
    return count if width > 1 and (widths[0] == width or (width > 2 and " " in text.split("\n")[0])) else 0


def _under_a_header(lines: Iterable[Sequence[Cell]]) -> Contents:
    filled = [line for line in lines if any(as_text(cell).strip() for cell in line)]
    counts = [sum(cell is not None for cell in line) for line in filled[:6]]
    # A title above the header fills one cell.
    start = next((place for place, count in enumerate(counts) if count > 1), 0)
    if not filled:
        return [], []
    header, *body = filled[start:]
    for number, line in enumerate(body, 1):
        if any(cell is not None for cell in line[len(header) :]):
            raise ValueError(f"row {number} has {len(line)} cells, and the header has {len(header)}")
    places: dict[str, int] = {}
    for place, cell in enumerate(header):
        name = as_text(cell).strip()
        if name or any(line[place] is not None for line in body if place < len(line)):
            places[unused_name(name or f"field_{place + 1}", places)] = place
    rows = [{name: line[at] if at < len(line) else None for name, at in places.items()} for line in body]
    return list(places), rows


def _markdown(text: str) -> Contents:
    lines = [line.strip() for line in re.split(r"\r\n?|\n", text) if line.lstrip().startswith("|")]
    if text.strip() and not (len(lines) > 1 and re.fullmatch(r"[-|: ]+", lines.pop(1))):
        raise ValueError("it holds no Markdown table")
    cells = (_MARKDOWN_CELL.findall(f"{line[1:]}|") for line in lines)
    return _under_a_header(
        [re.sub(r"\\([!-/:-@[-`{-~])", r"\1", c.strip()) or None for c in line] for line in cells
    )


def _objects(text: str) -> Contents:
    if text.lstrip().startswith("["):
        objects = json.loads(text)
    else:
        objects = []
        for number, line in enumerate(re.split(r"\r\n?|\n", text), 1):
            try:
                objects += [json.loads(line)] if line.strip() else []
            except json.JSONDecodeError as error:
                raise ValueError(f"line {number} is not a whole JSON object ({error.msg})") from error
    if not all(isinstance(item, dict) for item in objects):
        raise ValueError("it is not a list of objects")
    return _by_name(list(dict.fromkeys(name for item in objects for name in item)), objects)


def _by_name(columns: list[str], objects: Iterable[Mapping[str, object]]) -> Contents:
    return columns, [{name: _cell(item.get(name)) for name in columns} for item in objects]


def _cell(found: object) -> Cell:
    if isinstance(found, list):
        return [_value(item) for item in found if item is not None]
    return None if found is None else _value(found)


def _value(found: object) -> Value:
    if isinstance(found, bool | dict | list):
        return json.dumps(found, ensure_ascii=False, default=str)
    return found if isinstance(found, str | int | float | date) else str(found)


def _database(path: Path, table: str | None) -> Contents:
    import sqlite3

    from pagegrain.output.database import columns_of, connect, is_watch, quoted, rows_of
    from pagegrain.output.watching.history import last_run

    path.open("rb").close()  # SQLite would create a file that is missing.
    try:
        with closing(connect(path)) as database:
            query = "SELECT name FROM sqlite_master WHERE type = 'table' AND name NOT GLOB 'sqlite_*'"
            names = [name for (name,) in database.execute(query)]
            table = table or (names[0] if len(names) == 1 else DEFAULT_TABLE)
            if not columns_of(database, table):
                listed = ", ".join(map(str, names)) or "none"
                raise InputError(f"{path} has no table {table!r}. Name one with --table: it has {listed}.")
            if is_watch(database, path, table):
                return last_run(database, table)
            return rows_of(database.execute(f"SELECT * FROM {quoted(table)}"))
    except sqlite3.Error as error:
        raise ValueError(error) from error


def _parquet(data: bytes) -> Contents:
    require("pyarrow", job="Reading parquet", extra="parquet")
    import pyarrow
    from pyarrow.parquet import ParquetFile

    try:
        table = ParquetFile(io.BytesIO(data)).read()
        table.validate(full=True)
        columns, rows = _by_name(list(dict.fromkeys(table.column_names)), table.to_pylist())
    except (pyarrow.ArrowException, OSError) as error:
        raise ValueError(error) from error
    # Text that stayed among values was moved to a column of its own.
    for field in table.schema:
        rest = f"{field.name}_text"
        if rest not in columns or "string" in str(field.type):
            continue
        if all(row[field.name] is None or row[rest] is None for row in rows):
            columns.remove(rest)
            for row in rows:
                if (text := row.pop(rest)) is not None:
                    row[field.name] = text
    return columns, rows


def _workbook(data: bytes) -> Contents:
    require("openpyxl", job="Reading xlsx", extra="xlsx")
    from openpyxl import load_workbook  # type: ignore[import-untyped,unused-ignore]

    try:
        with closing(load_workbook(io.BytesIO(data), read_only=True, data_only=True)) as book:
            sheets = [
                [list(map(_of_a_sheet, line)) for line in sheet.iter_rows()] for sheet in book.worksheets
            ]
    except Exception as error:  # For a damaged file, openpyxl passes on whatever its parsers raise.
        raise ValueError(f"it is not a sound workbook ({error})") from error
    lines = sheets[0] if sheets else []
    # Rows past Excel's limit went on further sheets, each under the same header.
    return _under_a_header(
        lines + [line for rest in sheets[1:] if rest[:1] == lines[:1] for line in rest[1:]]
    )


def _of_a_sheet(cell: Any) -> Cell:
    value = cell.value
    if isinstance(value, datetime) and value.time() == time() and "h" not in cell.number_format.lower():
        return value.date()
    if isinstance(value, str):  # XML cannot hold control codes, so a workbook spells them so.
        return re.sub(r"_x([0-9A-F]{4})_", lambda code: chr(int(code[1], 16)), value) or None
    return _cell(value)
