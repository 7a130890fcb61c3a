"""The passages that a reader takes in, whether they were read from markup or from a drawn page."""

from dataclasses import dataclass, field
from typing import NamedTuple

_HEADINGS = {f"h{level}": level for level in range(1, 7)}


class Run(NamedTuple):
    """A stretch of text in one manner, or an image with its alternative text."""

    text: str
    link: str = ""
    image: str = ""  # its address
    monospace: bool = False
    bold: bool = False
    italic: bool = False


class Setting(NamedTuple):
    """Where a run stands in its document. Elements are known by their numbers."""

    block: int = -1
    heading: int = 0
    items: tuple[int, ...] = ()  # the list items around it, outermost first
    quoted: int = 0
    code: int = -1
    table: int = -1
    row: int = -1
    cell: int = -1


@dataclass(slots=True)
class Passage:
    """A heading, a paragraph, a line of code or a part of a cell."""

    setting: Setting
    runs: list[Run] = field(default_factory=list)
    number: str = ""  # of the list item that it begins, such as "3."


def within_block(tag: str, number: int, outer: Setting) -> Setting:
    """The setting inside an element that begins a new line."""
    _, heading, items, quoted, code, table, row, cell = outer
    match tag if code < 0 else "":
        case "li":
            items = (*items, number)
        case "blockquote":
            quoted += 1
        case "table":
            table, row, cell = number, -1, -1
        case "tr":
            row = number
        case "td" | "th":
            cell = number
        case other:
            heading = _HEADINGS.get(other, heading)
    return tuple.__new__(Setting, (number, heading, items, quoted, code, table, row, cell))
