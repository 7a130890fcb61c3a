"""Reading a column as numbers, prices or quantities."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from decimal import Decimal

from pagegrain.values import currencies
from pagegrain.values.ages import AGE
from pagegrain.values.months import is_month
from pagegrain.values.numerals import MOST_DIGITS, digits_in, plain
from pagegrain.values.quantities import Quantity, quantity_of
from pagegrain.values.readings import Reading
from pagegrain.values.rows import Value
from pagegrain.values.units import IMPERIAL, kind_of_unit

DIGITS_OF_AN_ID = 8

_WORDS = re.compile(r"[+%]|(?:[+%] ?)?\(?[^\W\d_][^\d\s]*(?: [^\d\s]+){0,4}")
_RATE = re.compile(r"(?:/ ?|(?:per|pro|par|por) )(?:10+ ?)?[^\d\s]+2?(?: [^\d\s]+)?")
_SCALE = re.compile(r"(?:/ ?|(?:out of|of|von|sur|de|su|van|av|z|из) )(?:5|10|20|100)(?: [^\d\s]+)?")
_NOT_COUNTED = re.compile(
    r"(?:[ap]\.?m\.?|uhr|[年月日년월일号])$"
    r"|.*\b(?:street|st|road|rd|avenue|ave|lane|drive|way|boulevard|blvd|rue|via|calle)\b",
    re.IGNORECASE,
)


def read_amounts(texts: Sequence[str], decimal: str | None, *, units: bool, sizes: bool) -> Reading | None:
    """Read distinct texts as numbers or prices, and with `units` as quantities of anything.

    `decimal` settles those that the column leaves open. Among `sizes`, K and M are units.
    """
    letters = _multiplying_letters(texts) if units and not sizes else ""
    amounts = {text: amount for text in texts if (amount := quantity_of(text, letters))}
    if units:
        amounts = _of_one_wording(amounts)
    else:
        amounts = {text: a for text, a in amounts.items() if not (a.label or a.power) and a.unit in ("", "%")}
    if not amounts or _are_codes(amounts):
        return None
    remarks: list[str] = []
    percentages = {text: amount for text, amount in amounts.items() if amount.unit == "%"}
    if 2 * len(percentages) > len(amounts):
        amounts = percentages
        remarks += [] if units else ["its numbers are percentages"]
    else:
        amounts = {text: amount for text, amount in amounts.items() if amount.unit != "%"}
    amounts = _without_brackets(amounts, remarks, units=units)
    values = _values(amounts, decimal, remarks)

    beside = {"currency": {text: amounts[text].currency for text in values if amounts[text].currency}}
    if units:
        beside["unit"] = {text: amounts[text].unit for text in values if amounts[text].unit}
        beside["context"] = {text: amounts[text].label for text in values if amounts[text].label}
        measures = list(dict.fromkeys(filter(kind_of_unit, beside["unit"].values())))
        if len({unit.lower().rstrip("s.") for unit in measures}) > 1:
            remarks.append(f"its numbers are in different units ({', '.join(measures[:5])})")
    kind = "a price" if any(amount.currency for amount in amounts.values()) else "a number"
    remedy = "to convert, name the decimal mark (--decimal)"
    ambiguous = {text: remedy for text in amounts if text not in values}
    # A plain 4.5 may be from an attribute, in no locale. 1,234.5 is written for the page's readers.
    grouped = (a for a in amounts.values() if len(a.numbers) == 1 and len(re.findall("[.,]", a.numeral)) > 1)
    marks = {mark for amount in grouped for mark in amount.numbers}
    return Reading(kind, values, ambiguous, beside, remarks, marks.pop() if len(marks) == 1 else None)


def _multiplying_letters(texts: Sequence[str]) -> str:
    """Beside 3G or 5 MB, 12K is a size. Only beside 12k is 5m not a length."""
    if any(re.search(r"\d ?(?:G|[kKMGT]i?B)\b", text) for text in texts):
        return ""
    return "kKMBm" if any(re.search(r"\d[kK]\b", text) for text in texts) else "kKM"


def _of_one_wording(amounts: dict[str, Quantity]) -> dict[str, Quantity]:
    """Those whose words are a known unit, or are shared by the column as a count's noun is."""
    wordings = {text: _wording(text, amount) for text, amount in amounts.items()}
    shares = Counter(wordings.values())
    priced = 2 * sum(bool(amount.currency) for amount in amounts.values()) > len(amounts)
    shared = {wording for wording, count in shares.items() if wording and count >= max(2, len(amounts) / 4)}

    def is_singular(amount: Quantity) -> bool:  # "1 person" beside "3 people"
        return bool(shared) and amount.numeral == "1" and amount.unit.isalpha() and amount.unit.islower()

    kept = {
        text: amounts[text]
        for text, wording in wordings.items()
        if wording is not None and (not wording or wording in shared or is_singular(amounts[text]))
    }
    return {text: amount for text, amount in kept.items() if amount.currency or not (priced and amount.unit)}


def _wording(text: str, amount: Quantity) -> str | None:
    """The starts of the words around a number that need the column's support, or None if it is no amount."""
    label, unit = amount.label, amount.unit
    if label == "#" and not unit:
        return label
    if (label or unit) and AGE.search(text):
        return None
    # "Room 12" names something, where "Rooms: 12" and "from $12" measure it.
    if label and (len(label.split()) > 3 or not (label.endswith(":") or amount.currency or unit)):
        return None
    if unit in ("", "%", "+") or (_RATE.fullmatch(unit) if amount.currency else kind_of_unit(unit)):
        unit = ""
    elif _SCALE.fullmatch(unit):
        return unit
    elif not _WORDS.fullmatch(unit) or _NOT_COUNTED.match(unit) or _is_day(amount):
        return None
    return " ".join(word[:3] for word in f"{label} {unit.lstrip('+')}".lower().split())


def _is_day(amount: Quantity) -> bool:
    return amount.numeral.isdigit() and int(amount.numeral) <= 31 and is_month(amount.unit.split()[0])


def _are_codes(amounts: dict[str, Quantity]) -> bool:
    """Whether these are digits that name things, which would be harmed by becoming numbers."""
    bare = {plain(text): a.numeral for text, a in amounts.items() if not (a.currency or a.unit or a.power)}
    for text, numeral in bare.items():
        digits = digits_in(numeral)
        telephone = text.startswith(("+", "(")) and digits >= DIGITS_OF_AN_ID and not set(".,") & set(text)
        if re.match(r"0\d", numeral) or digits > MOST_DIGITS or telephone:
            return True
    lengths = {len(numeral) if numeral.isdigit() else 0 for numeral in bare.values()}
    # "40547 Düsseldorf" counts no cities.
    worded = [a.numeral for a in amounts.values() if a.unit and not (a.currency or kind_of_unit(a.unit))]
    are_postcodes = len(worded) > 1 and all(n.isdigit() and len(n) == len(worded[0]) > 4 for n in worded)
    return are_postcodes or (len(lengths) == 1 and lengths.pop() >= DIGITS_OF_AN_ID)


def _without_brackets(
    amounts: dict[str, Quantity], remarks: list[str], *, units: bool
) -> dict[str, Quantity]:
    """Among open numbers, one in brackets is negative, as in accounts. A whole column of them is counts."""
    is_account = any(not amount.bracketed and any(amount.numbers.values()) for amount in amounts.values())
    settled = {}
    example = None
    for text, amount in amounts.items():
        if not amount.bracketed or (units and not is_account):
            settled[text] = amount
        elif is_account and _can_be_a_loss(amount):
            settled[text] = replace(amount, numbers={mark: -n for mark, n in amount.numbers.items()})
            example = example or text
    if example:
        remarks.append(f"read numbers in brackets, such as {example!r}, as negative")
    return settled


def _can_be_a_loss(amount: Quantity) -> bool:
    is_year = not amount.currency and re.fullmatch(r"(?:1[5-9]|20)\d\d", amount.numeral)
    return not is_year and not amount.label and amount.unit in ("", "%") and min(amount.numbers.values()) >= 0


def _values(amounts: dict[str, Quantity], decimal: str | None, remarks: list[str]) -> dict[str, Value]:
    proven = {mark for amount in amounts.values() if len(amount.numbers) == 1 for mark in amount.numbers}
    mark = next(iter(proven)) if len(proven) == 1 else decimal
    open_texts = [text for text, amount in amounts.items() if amount.ambiguous]
    if open_texts and not mark and not proven and (reason := _why_grouped(list(amounts.values()))):
        first = amounts[open_texts[0]]
        mark = "." if first.numeral[-4] == "," else ","
        remarks.append(f"read {open_texts[0]!r} as {first.numbers[mark]}, since {reason}")

    numbers: dict[str, Decimal] = {}
    for text, amount in amounts.items():
        if not amount.ambiguous:
            numbers[text] = next(iter(amount.numbers.values()))
        elif mark:
            numbers[text] = amount.numbers[mark]
        elif "," in amount.numeral and _groups_by_comma(amount):
            numbers[text] = amount.numbers["."]
    kind = float if any("." in f"{number:f}" for number in numbers.values()) else int
    return {text: kind(number) for text, number in numbers.items()}


def _money(amount: Quantity) -> str:
    return amount.currency.replace(" ", "").removesuffix(".")


def _groups_by_comma(amount: Quantity) -> bool:
    words = re.split(r"[ .]+", amount.unit.lower())
    return _money(amount) in currencies.GROUPED_BY_COMMA or not IMPERIAL.isdisjoint(words)


def _why_grouped(amounts: list[Quantity]) -> str | None:
    """A reason to take the one mark before three digits for one that groups thousands."""
    unsure = [amount for amount in amounts if amount.ambiguous]
    if len(marks := {amount.numeral[-4] for amount in unsure}) > 1:
        return None
    # Beside 87 and 953, the mark in 1,204 groups thousands. Beside 1204 it would not have been written.
    if 2 <= max((len(amount.numeral) for amount in amounts if not amount.ambiguous), default=0) <= 3:
        return None if any(amount.power for amount in unsure) else "its other numbers are whole"
    money = {_money(amount) for amount in unsure}
    if any(a.power for a in unsure) or money & currencies.IN_THOUSANDTHS:
        return None
    if marks == {","} and all(map(_groups_by_comma, unsure)):
        return None  # That needs no remark.
    is_large = any(len(amount.numeral) > 5 for amount in unsure)
    if "" not in money:
        is_round = len(unsure) > 1 and all(amount.numeral.endswith("0") for amount in unsure)
        is_continental = marks == {"."} and money <= currencies.GROUPED_BY_STOP and unsure[0].currency_follows
        is_brazilian = marks == {"."} and money == {"R$"}
        if is_round or is_brazilian or money <= currencies.WITHOUT_CENTS or (is_large and is_continental):
            return "such prices have no thousandths"
    elif all(_WORDS.fullmatch(a.unit) and len(a.unit) > 3 and not kind_of_unit(a.unit) for a in unsure):
        return "it is a count"
    elif is_large and all(a.unit for a in unsure) and any(a.numeral.endswith("000") for a in unsure):
        return "no measure is given to three zeros"
    return None
