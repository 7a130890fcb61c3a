"""Choosing a table format, and writing rows in it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from importlib.util import find_spec
from pathlib import Path

from pagegrain.errors import InputError, MissingExtraError
from pagegrain.files import replacing
from pagegrain.output import text_formats
from pagegrain.output.cells import Rows

TEXT_FORMATS = ("csv", "tsv", "json", "jsonl", "md")
FORMATS = (*TEXT_FORMATS, "xlsx", "parquet", "sqlite")  # Each is also its usual suffix.
_OTHER_NAMES = {"ndjson": "jsonl", "markdown": "md", "db": "sqlite", "sqlite3": "sqlite"}
_LIBRARIES = {"xlsx": "xlsxwriter", "parquet": "pyarrow"}  # Their extras are named after the formats.

DEFAULT_TABLE = "records"


def require(library: str, *, job: str, extra: str) -> None:
    """Raise the error that names the install command, unless the library is there."""
    if find_spec(library) is None:
        raise MissingExtraError(job, extra)


@dataclass(frozen=True, slots=True)
class Format:
    """A table format with its options."""

    name: str
    delimiter: str | None = None
    bom: bool = False
    guard_formulas: bool = True
    table: str | None = None  # in a SQLite database
    append: bool = False  # whether that table keeps the records of earlier runs
    key: Sequence[str] = ()  # the columns that identify a record there, if they are not to be found

    def __post_init__(self) -> None:
        name = format_called(self.name)
        object.__setattr__(self, "name", name)
        if (self.delimiter is not None or self.bom) and name not in ("csv", "tsv"):
            raise InputError(f"A delimiter and a byte-order mark are for csv and tsv, not for {name}.")
        if self.delimiter is not None and (len(self.delimiter) != 1 or self.delimiter in '"\r\n'):
            raise InputError(f"The delimiter must be one character, such as ';', not {self.delimiter!r}.")
        if self.table is not None and name != "sqlite":
            raise InputError(f"A table name is for sqlite, not for {name}.")
        if self.append and name != "sqlite":
            raise InputError(f"Only sqlite can be appended to, not {name}. Write to a file such as watch.db.")
        if self.key and not self.append:
            raise InputError("A key says which records are the same when appending. Add --append.")
        if name in _LIBRARIES:
            require(_LIBRARIES[name], job=f"Writing {name}", extra=name)

    def text(self, columns: Sequence[str], rows: Rows) -> Iterator[str]:
        """The rows in one of TEXT_FORMATS, a piece for each row as it arrives."""
        if self.bom:
            yield "\ufeff"
        if self.name == "json":
            yield from text_formats.json_array(columns, rows)
        elif self.name == "jsonl":
            yield from text_formats.json_lines(columns, rows)
        elif self.name == "md":
            yield from text_formats.markdown(columns, rows)
        else:
            delimiter = self.delimiter or ("\t" if self.name == "tsv" else ",")
            yield from text_formats.delimited(columns, rows, delimiter=delimiter, guard=self.guard_formulas)

    def save(self, path: Path, columns: Sequence[str], rows: Rows) -> list[str]:
        """Write a file, whole or not at all. Returns notes on what the format could not hold."""
        if self.append:
            from pagegrain.output.watching.history import append_records

            return append_records(path, self.table or DEFAULT_TABLE, columns, rows, self.key).notes
        if self.name == "sqlite":
            from pagegrain.output.database import write_database

            write_database(path, self.table or DEFAULT_TABLE, columns, rows)
            return []
        with replacing(path) as draft:
            if self.name == "xlsx":
                from pagegrain.output.workbook import write_workbook

                return write_workbook(draft, columns, rows)
            if self.name == "parquet":
                from pagegrain.output.columnar import write_parquet

                write_parquet(draft, columns, rows)
            else:
                with draft.open("w", encoding="utf-8", newline="") as file:
                    file.writelines(self.text(columns, rows))
        return []


def format_called(name: str) -> str:
    """The one of FORMATS that goes by a name."""
    name = _OTHER_NAMES.get(name.lower(), name.lower())
    if name not in FORMATS:
        raise InputError(f"There is no table format {name!r}. Choose from {', '.join(FORMATS)}.")
    return name


def format_named_by(path: Path) -> str:
    """The format that a file's suffix asks for."""
    suffix = path.suffix.lower().removeprefix(".")
    if suffix not in (*FORMATS, *_OTHER_NAMES):
        raise InputError(
            f"Cannot tell a table format from the name {path}. "
            f"End it in one of .{', .'.join(FORMATS)}, or name the format (--format)."
        )
    return _OTHER_NAMES.get(suffix, suffix)
