"""How a cell reads as text."""

from datetime import date

from pagegrain.values.rows import Cell, Row, Rows, Value, unused_name, values_of

__all__ = ["Cell", "Row", "Rows", "Value", "as_text", "encodable", "unused_name", "values_of"]

LIST_SEPARATOR = "; "


def as_text(cell: Cell) -> str:
    """A cell for a format that has only text."""
    if isinstance(cell, str):
        return cell
    if cell is None:
        return ""
    if isinstance(cell, list):
        return LIST_SEPARATOR.join(map(as_text, cell))
    return cell.isoformat() if isinstance(cell, date) else str(cell)


def encodable(text: str) -> str:
    """The text without lone surrogates, which undecodable file names bring and UTF-8 cannot hold."""
    return text if text.isascii() else text.encode("utf-8", "replace").decode()
