"""Turning a table's prices, numbers and dates into values, a whole column at a time."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

from pagegrain.api.amounts import read_amounts
from pagegrain.api.dates import ORDERS, read_dates
from pagegrain.api.reading import Reading
from pagegrain.errors import InputError
from pagegrain.output.cells import Cell, Row, unused_name, values_of
from pagegrain.output.terminal import counted

EXAMPLES = 3

# The digits under such a name identify something. Nobody adds them up.
_NAME_OF_A_CODE = re.compile(
    r"(?:^|_)(?:id|sku|isbn|issn|ean|upc|gtin|mpn|asin|doi|zip|zipcode|postcode|code|phone|telephone|tel|fax"
    r"|ref|reference|version|number|no)(?:_?\d+)?$"
)
_NAME_OF_A_VALUE = re.compile(r"(?:^|_)(?:price|date)(?:_\d+)?$")


def convert_table(
    columns: Sequence[str], rows: Sequence[Row], *, decimal: str | None, date_order: str | None
) -> tuple[list[str], list[Row], list[str]]:
    """The new columns and rows, and notes on what stayed text. A price gets a column for its currency."""
    if decimal not in (None, ".", ","):
        raise InputError(f"The decimal mark must be '.' or ',', not {decimal!r}.")
    if date_order not in (None, *ORDERS):
        raise InputError(f"The date order must be one of {', '.join(ORDERS)}, not {date_order!r}.")
    converted: dict[str, list[Cell]] = {}
    notes = []
    for name in columns:
        converted[name] = cells = [row[name] for row in rows]
        values = [value for cell in cells for value in values_of(cell)]
        texts = [value for value in values if isinstance(value, str) and value]
        if len(texts) < len(values) - values.count("") or _NAME_OF_A_CODE.search(_words(name)):
            continue
        promised = _NAME_OF_A_VALUE.search(_words(name)) is not None
        reading = _best_reading(texts, promised, decimal, date_order)
        if reading is None:
            if promised and texts:
                notes.append(f"Column {name!r}: {_kept(texts)} that did not convert.")
            continue
        converted[name] = [_replaced(cell, reading.values, keep=True) for cell in cells]
        if reading.currencies:
            beside = unused_name(f"{name}_currency", [*columns, *converted])
            converted[beside] = [_replaced(cell, reading.currencies, keep=False) for cell in cells]
        notes += [f"Column {name!r}: {remark}." for remark in _remarks(reading, texts)]
    names = list(converted)
    return names, [{name: converted[name][place] for name in names} for place in range(len(rows))], notes


def _words(name: str) -> str:
    return re.sub(r"(?<=[a-z])(?=[A-Z])|\W+", "_", name).strip("_").lower()


def _best_reading(texts: list[str], promised: bool, decimal: str | None, order: str | None) -> Reading | None:
    """The reading that fits half of the distinct texts, or any of them if the column's name promised one."""
    texts = [text for text in dict.fromkeys(texts) if any(map(str.isalnum, text))]
    needed = 1 if promised else max(len(texts) / 2, 1)
    amounts = read_amounts(texts, decimal)
    dates = read_dates(texts, order, needed=max(needed, amounts.recognised if amounts else 0))
    fitting = [reading for reading in (amounts, dates) if reading and reading.recognised >= needed]
    return max(fitting, key=lambda reading: reading.recognised, default=None)


def _replaced(cell: Cell, replacements: Mapping[Any, Any], *, keep: bool) -> Cell:
    if isinstance(cell, list):
        return [replacements.get(item, item if keep else "") for item in cell]
    replaced: Cell = replacements.get(cell, cell if keep else None)
    return replaced


def _remarks(reading: Reading, texts: list[str]) -> list[str]:
    open_texts = set(reading.ambiguous)
    ambiguous = [text for text in texts if text in open_texts]
    strays = [text for text in texts if text not in reading.values and text not in open_texts]
    remarks = list(reading.remarks)
    if ambiguous:
        remarks.append(f"{_kept(ambiguous)} that can be read in two ways; to convert, {reading.remedy}")
    if strays:
        remarks.append(f"{_kept(strays)} that did not read as {reading.kind}")
    return remarks


def _kept(texts: list[str]) -> str:
    distinct = list(dict.fromkeys(texts))
    examples = ", ".join(repr(text[:40]) for text in distinct[:EXAMPLES])
    return f"kept as text {counted(len(texts), 'value')} ({examples}{', ...' * (len(distinct) > EXAMPLES)})"
