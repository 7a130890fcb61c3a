"""Reading a column as numbers or prices."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

from pagegrain.api.reading import Reading
from pagegrain.output.cells import Value

MOST_DIGITS = 15  # A float, and so a spreadsheet, would change a longer number.
DIGITS_OF_AN_ID = 8

_FORM = re.compile(
    r"(?P<sign>[-+−–]?) ?(?P<before>[^\d\s+−–-]{1,6}?)?? ?(?P<inner_sign>[-−–]?)"
    r"(?P<numeral>(?:\d[\d.,'’ ]*)?\d|(?<![^\W\d_])[.,]\d+)(?:[.,][-–—]{1,2})? ?(?P<after>[^\d\s]{1,8})?"
)
# For each decimal mark: digits, either plain or grouped by threes (or the Indian way), then a fraction.
_NUMERALS = {
    mark: re.compile(
        rf"(\d*|[1-9]\d{{0,2}}([{other}'’ ])\d{{3}}(?:\2\d{{3}})*|[1-9]\d?(?:{other}\d\d)+{other}\d{{3}})"
        rf"(?:[{mark}](\d+))?"
    )
    for mark, other in ((".", ","), (",", r"\."))
}
# Where money is written with these, a comma before three digits never starts a fraction.
_GROUPED_BY_COMMA = frozenset({"$", "US$", "USD", "£", "GBP", "¥", "￥", "円", "元", "₹", "₩", "원", "CHF"})


@dataclass(frozen=True, slots=True)
class _Amount:
    numeral: str
    unit: str  # a currency, "%" or nothing
    readings: dict[str, int | float]  # by the decimal mark under which it reads so

    @property
    def ambiguous(self) -> bool:
        return len(set(self.readings.values())) > 1


def read_amounts(texts: Sequence[str], decimal: str | None) -> Reading | None:
    """Read distinct texts as numbers or prices. `decimal` settles those that the column leaves open."""
    amounts = {text: amount for text in texts if (amount := _amount(text))}
    if not amounts or _are_codes(amounts):
        return None
    remarks = []
    percentages = {text: amount for text, amount in amounts.items() if amount.unit == "%"}
    if 2 * len(percentages) > len(amounts):
        amounts = percentages
        remarks.append("its numbers are percentages")
    else:
        amounts = {text: amount for text, amount in amounts.items() if amount.unit != "%"}

    proven = {mark for amount in amounts.values() if len(amount.readings) == 1 for mark in amount.readings}
    mark = next(iter(proven)) if len(proven) == 1 else decimal
    open_texts = [text for text, amount in amounts.items() if amount.ambiguous]
    if open_texts and not mark and not proven and (mark := _mark_beside_whole_numbers(amounts)):
        example = amounts[open_texts[0]].readings[mark]
        remarks.append(f"read {open_texts[0]!r} as {example}, since its other numbers are whole")

    values: dict[str, Value] = {}
    for text, amount in amounts.items():
        if not amount.ambiguous:
            values[text] = next(iter(amount.readings.values()))
        elif mark:
            values[text] = amount.readings[mark]
        elif amount.unit in _GROUPED_BY_COMMA and "," in amount.numeral:
            values[text] = amount.readings["."]
    if any(isinstance(value, float) for value in values.values()):
        values = {text: float(value) for text, value in values.items() if isinstance(value, int | float)}
    currencies = {text: a.unit for text, a in amounts.items() if a.unit not in ("", "%") and text in values}
    priced = any(amount.unit not in ("", "%") for amount in amounts.values())
    return Reading(
        "a price" if priced else "a number",
        values,
        [text for text in open_texts if text not in values],
        "name the decimal mark (--decimal)",
        currencies,
        remarks,
    )


def _amount(text: str) -> _Amount | None:
    # price-parser finds a price in "Room 12" and drops the sign of "-$5", so the whole form is read here.
    form = _FORM.fullmatch(" ".join(text.split())) if len(text) < 50 else None
    if form is None or (form["sign"] and form["inner_sign"]):
        return None
    units = [unit for unit in (form["before"], form["after"]) if unit]
    if units != ["%"] and (not all(map(_is_currency, units)) or (len(units) > 1 and len(units[1]) != 3)):
        return None
    sign = -1 if (form["sign"] or form["inner_sign"]) not in ("", "+") else 1
    readings: dict[str, int | float] = {}
    for mark, pattern in _NUMERALS.items():
        if parts := pattern.fullmatch(form["numeral"]):
            whole, fraction = re.sub(r"\D", "", parts[1]), parts[3]
            readings[mark] = sign * (float(f"{whole}.{fraction}") if fraction else int(whole))
    if not readings or (units and _digits(form["numeral"]) > MOST_DIGITS):
        return None
    return _Amount(form["numeral"], units[-1] if units else "", readings)


def _digits(numeral: str) -> int:
    return sum(map(str.isdigit, numeral))


@cache
def _is_currency(unit: str) -> bool:
    from price_parser.parser import extract_currency_symbol

    # A lone letter is the sign of some currency, but on a page it is far more often "1.2M" or "5K".
    if len(unit) == 1 and unit.isascii() and unit.isalpha():
        return False
    found = (extract_currency_symbol(spelling, None) for spelling in (unit, unit.rstrip("."), unit.title()))
    return any(symbol and symbol.strip(" .").lower() == unit.strip(".").lower() for symbol in found)


def _are_codes(amounts: dict[str, _Amount]) -> bool:
    """Whether these are digits that name things, which would be harmed by becoming numbers."""
    bare = {text: amount.numeral for text, amount in amounts.items() if not amount.unit}
    for text, numeral in bare.items():
        telephone = text.startswith("+") and _digits(numeral) >= DIGITS_OF_AN_ID and not set(".,") & set(text)
        if re.match(r"0\d", numeral) or _digits(numeral) > MOST_DIGITS or telephone:
            return True
    lengths = {len(numeral) if numeral.isdigit() else 0 for numeral in bare.values()}
    return len(lengths) == 1 and lengths.pop() >= DIGITS_OF_AN_ID


def _mark_beside_whole_numbers(amounts: dict[str, _Amount]) -> str | None:
    """Beside 87 and 953, the mark in 1,204 groups thousands. Beside 1204 it would not have been written."""
    whole = [amount.numeral for amount in amounts.values() if not amount.ambiguous]
    marks = {amount.numeral[-4] for amount in amounts.values() if amount.ambiguous}
    if len(marks) == 1 and whole and 2 <= max(map(len, whole)) <= 3:
        return "." if marks == {","} else ","
    return None
