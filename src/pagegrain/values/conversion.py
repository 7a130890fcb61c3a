"""Turning a table's prices, numbers and dates into values, a whole column at a time."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from pagegrain.errors import InputError
from pagegrain.values.amounts import read_amounts
from pagegrain.values.dates import ORDERS, read_dates
from pagegrain.values.headers import role_of, words_of
from pagegrain.values.readings import Reading
from pagegrain.values.rows import Cell, Row, Rows, Value, unused_name, values_of

EXAMPLES = 3
SAMPLE = 250


@dataclass(frozen=True, slots=True)
class Conversion:
    """What each text of a table becomes. It holds no row, so rows can pass through it one by one."""

    # For each new column: the old one that it is read from, and what that one's texts become.
    sources: dict[str, tuple[str, Mapping[str, Value]]] = field(default_factory=dict)
    notes: dict[str, list[str]] = field(default_factory=dict)  # by old column

    def apply(self, row: Mapping[str, Cell]) -> Row:
        return {
            name: _replaced(row.get(source), values, keep=name == source)
            for name, (source, values) in self.sources.items()
        }


def plan_conversion(
    columns: Sequence[str], rows: Rows, *, decimal: str | None, date_order: str | None, units: bool
) -> Conversion:
    """Decide how to read each column. A currency or a unit gets a column of its own."""
    if decimal not in (None, ".", ","):
        raise InputError(f"The decimal mark must be '.' or ',', not {decimal!r}.")
    if date_order not in (None, *ORDERS):
        raise InputError(f"The date order must be one of {', '.join(ORDERS)}, not {date_order!r}.")
    results = {name: _read_column(name, rows, decimal, date_order, units) for name in columns}
    marks = {reading.decimal for reading, _ in results.values() if reading and reading.decimal}
    if decimal is None and len(marks) == 1:
        for name, (reading, _) in results.items():
            if reading and reading.ambiguous:
                results[name] = _read_column(name, rows, min(marks), date_order, units)

    conversion = Conversion()
    for name, (reading, remarks) in results.items():
        conversion.sources[name] = name, reading.values if reading else {}
        for suffix, words in reading.beside.items() if reading else ():
            is_constant = len(words) == len(conversion.sources[name][1]) and len(set(words.values())) == 1
            if suffix == "context" and is_constant:
                remarks.insert(0, f"left out {next(iter(words.values()))!r}, which every value has")
            elif words:
                conversion.sources[unused_name(f"{name}_{suffix}", [*columns, *conversion.sources])] = (
                    name,
                    words,
                )
        conversion.notes[name] = [f"Column {name!r}: {remark}." for remark in remarks]
    return conversion


def _read_column(
    name: str, rows: Rows, decimal: str | None, order: str | None, units: bool
) -> tuple[Reading | None, list[str]]:
    """How a column reads, if it does, and the remarks on it."""
    if role_of(name) in ("code", "contact"):  # Such digits identify something. Nobody adds them up.
        return None, []
    values = Counter(value for row in rows for value in values_of(row.get(name)) if value != "")
    texts = {value: count for value, count in values.items() if isinstance(value, str)}
    if not texts or len(texts) < len(values):
        return None, []
    if reading := _best_reading(list(texts), name, decimal, order, units):
        return reading, _remarks(reading, texts)
    return None, [f"{_kept(texts)} that did not convert"] if _is_promised(name) else []


def _is_promised(name: str) -> bool:
    return re.search(r"(?:^|_)(?:price|date)$", words_of(name)) is not None


def _best_reading(
    texts: list[str], name: str, decimal: str | None, order: str | None, units: bool
) -> Reading | None:
    """The reading that fits half of the distinct texts, or any of them if the column's name promised one."""
    texts = [text for text in texts if any(map(str.isalnum, text))]
    needed = 1 if _is_promised(name) else max(len(texts) / 2, 1)
    texts = [text for text in texts if any(map(str.isdecimal, text))]
    if len(texts) < needed:
        return None
    # A long column of titles shows what it is long before its end.
    if len(texts) > 4 * SAMPLE and needed > 1:
        sample = texts[:: len(texts) // SAMPLE]
        if not _reading_of(sample, len(sample) / 4, role_of(name), decimal, order, units):
            return None
    return _reading_of(texts, needed, role_of(name), decimal, order, units)


def _reading_of(
    texts: list[str], needed: float, role: str | None, decimal: str | None, order: str | None, units: bool
) -> Reading | None:
    # "12 Angry Men" and "Minutes of 3 May 2026" are wanted as they are.
    units = units and role not in ("title", "place", "address", "picture")
    amounts = read_amounts(texts, decimal, units=units, sizes=role == "size")
    dates = read_dates(texts, order, needed=max(needed, amounts.recognised if amounts else 0), within=units)
    fitting = [reading for reading in (amounts, dates) if reading and reading.recognised >= needed]
    return max(fitting, key=lambda reading: reading.recognised, default=None)


def _replaced(cell: Cell, replacements: Mapping[Any, Any], *, keep: bool) -> Cell:
    if isinstance(cell, list):
        return [replacements.get(item, item if keep else "") for item in cell]
    replaced: Cell = replacements.get(cell, cell if keep else None)
    return replaced


def _remarks(reading: Reading, texts: dict[str, int]) -> list[str]:
    remarks = list(reading.remarks)
    for reason in dict.fromkeys(reading.ambiguous.values()):
        ambiguous = {text: count for text, count in texts.items() if reading.ambiguous.get(text) == reason}
        remarks.append(f"{_kept(ambiguous)} that can be read in two ways; {reason}")
    if strays := {t: n for t, n in texts.items() if t not in reading.values and t not in reading.ambiguous}:
        remarks.append(f"{_kept(strays)} that did not read as {reading.kind}")
    return remarks


def _kept(texts: dict[str, int]) -> str:
    examples = ", ".join(repr(text[:40]) for text in list(texts)[:EXAMPLES])
    count = sum(texts.values())
    return f"kept as text {count:,} value{'s' * (count != 1)} ({examples}{', ...' * (len(texts) > EXAMPLES)})"
