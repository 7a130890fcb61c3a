"""Excel workbooks."""

from collections.abc import Sequence
from datetime import date, datetime
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING

from pagegrain.errors import OutputError
from pagegrain.output.cells import Cell, Rows, as_text, encodable
from pagegrain.output.terminal import counted

if TYPE_CHECKING:
    from xlsxwriter import Workbook
    from xlsxwriter.worksheet import Worksheet

ROWS_A_SHEET = 1_048_575  # below the header
MOST_COLUMNS = 16_384
LONGEST_CELL = 32_767
FIRST_SOUND_YEAR = 1901  # Excel has no earlier days than 1900's, and gets that year wrong.
COLUMN_WIDTH = 22


def write_workbook(path: Path, columns: Sequence[str], rows: Rows) -> list[str]:
    """Write the rows, on as many sheets as they need. Returns notes on what a workbook could not hold."""
    from xlsxwriter import Workbook
    from xlsxwriter.exceptions import FileCreateError

    if len(columns) > MOST_COLUMNS:
        raise OutputError(f"A workbook holds {MOST_COLUMNS:,} columns, not {len(columns):,}. Write CSV.")
    with TemporaryDirectory(prefix="pagegrain-") as scratch:
        book = Workbook(path, {"constant_memory": True, "tmpdir": scratch, "use_zip64": True})
        sheets = _Sheets(book, columns)
        for row in rows:
            sheets.append([row.get(name) for name in columns])
        try:
            book.close()
        except FileCreateError as error:
            raise error.args[0] from None  # the OSError inside
    if not sheets.cut_cells:
        return []
    return [
        f"Cut {counted(sheets.cut_cells, 'cell')} to the {LONGEST_CELL:,} characters that Excel allows. "
        "Every other format keeps them whole."
    ]


class _Sheets:
    def __init__(self, book: "Workbook", columns: Sequence[str]) -> None:
        self.book = book
        self.columns = columns
        self.bold = book.add_format({"bold": True})
        self.day = book.add_format({"num_format": "yyyy-mm-dd"})
        self.clock = book.add_format({"num_format": "yyyy-mm-dd hh:mm:ss"})
        self.cut_cells = 0
        self._start_sheet()

    def _start_sheet(self) -> None:
        self.sheet: Worksheet = self.book.add_worksheet()
        self.sheet.freeze_panes(1, 0)
        self.sheet.set_column(0, max(len(self.columns) - 1, 0), COLUMN_WIDTH)
        self.sheet.set_row(0, None, self.bold)
        self.line = 0
        for place, name in enumerate(self.columns):
            self._write_text(place, name)

    def append(self, cells: list[Cell]) -> None:
        if self.line == ROWS_A_SHEET:
            self._start_sheet()
        self.line += 1
        for place, cell in enumerate(cells):
            if isinstance(cell, int | float):
                self.sheet.write_number(self.line, place, cell)
            elif isinstance(cell, date) and cell.year >= FIRST_SOUND_YEAR and not getattr(cell, "tzinfo", 0):
                style = self.clock if isinstance(cell, datetime) else self.day
                self.sheet.write_datetime(self.line, place, cell, style)
            elif cell is not None:
                self._write_text(place, as_text(cell))

    def _write_text(self, place: int, text: str) -> None:
        self.cut_cells += len(text) > LONGEST_CELL
        text = encodable(text[:LONGEST_CELL])
        if text.startswith("<r>") and text.endswith("</r>"):
            # xlsxwriter takes such a string for its own XML and would copy it in unescaped.
            self.sheet.write_rich_string(self.line, place, text[0], text[1], text[2:])
        else:
            self.sheet.write_string(self.line, place, text)  # write() would make "=1+1" a formula.
