"""Taking one text apart into its number and what stands around it."""

import re
from dataclasses import dataclass
from decimal import Decimal

from pagegrain.values.currencies import SIGNS, is_currency
from pagegrain.values.numerals import (
    IN_MYRIADS,
    MOST_DIGITS,
    POWERS,
    digits_in,
    number_in_myriads,
    numbers_of,
    plain,
)
from pagegrain.values.units import kind_of_unit

LONGEST = 60

_NUMERAL = re.compile(r"(?:\d[\d.,' ]*)?\d|(?<![^\W\d_])[.,]\d+")
_NO_CENTS = re.compile(r"^(?:[.,][-–—]{1,2}|:-)")
_IN_BRACKETS = re.compile(r"([^\d()]{0,5})\(([^()]+)\)([^\d()]{0,5})")
_FIRST_WORD = re.compile(rf"([^\s\d{SIGNS}+/.()]+)\.? ?")
_POWERS_OF_MONEY = {"k": 3, "m": 6, "mm": 6, "mi": 6, "b": 9, "bi": 9, "md": 9, "mds": 9, "t": 12, "tn": 12}
_LOCAL_POWERS = {
    (currency, letters): power
    for currencies, letters, power in (
        ("₹ Rs INR PKR", "l", 5),  # lakh
        ("₹ Rs INR PKR", "cr", 7),  # crore
        ("Rp IDR", "m", 9),  # miliar
        ("₺ TL TRY", "b", 3),  # bin
    )
    for currency in currencies.split()
}
_HOURS_AND_MINUTES = re.compile(
    r"(\d{1,3}) ?(?:h|hrs?|hours?|std|ч|時間|小时|시간)\.?,? ?"
    r"([0-5]?\d) ?(?:m|mins?|minutes?|мин|分钟?|분)\.?",
    re.I,
)


@dataclass(frozen=True, slots=True)
class Quantity:
    numeral: str
    numbers: dict[str, Decimal]  # by the decimal mark under which it reads so
    label: str = ""  # the words before it: "from"
    currency: str = ""
    unit: str = ""  # all that follows: "m²", "reviews", "/month"
    power: int = 0  # of ten, which a word or a letter gave: it is already in `numbers`
    bracketed: bool = False
    currency_follows: bool = False

    @property
    def ambiguous(self) -> bool:
        return len(set(self.numbers.values())) > 1


def quantity_of(text: str, letters: str) -> Quantity | None:
    """The text's first number. `letters` are those that multiply it even if it is not money: "kM"."""
    # price-parser finds a price in "Room 12" and drops the sign of "-$5", so the whole form is read here.
    if len(text) > LONGEST:
        return None
    text = plain(text)
    if time := _HOURS_AND_MINUTES.fullmatch(text):
        minutes = str(60 * int(time[1]) + int(time[2]))
        return Quantity(minutes, numbers_of(minutes), unit="min")
    brackets = _IN_BRACKETS.fullmatch(text)
    text = "".join(brackets.groups()) if brackets else text
    if not (found := _NUMERAL.search(text)):
        return None
    if myriads := IN_MYRIADS.match(text, found.start()):
        found, number = myriads, number_in_myriads(myriads[0])
        numbers = {} if number is None else dict.fromkeys(".,", number)
    else:
        numbers = numbers_of(found[0])
    head, tail = text[: found.start()].strip(), _NO_CENTS.sub("", text[found.end() :])
    if head in ("%", "-%", "+%"):  # as in Turkish
        head, tail = head[:-1], f"%{tail}"
    if not numbers or not (before := _head(head)):
        return None
    label, sign, currency = before

    power, rest = _magnitude(tail, currency, "" if len(found[0]) > 3 and found[0].isdigit() else letters)
    following, unit = _leading_currency(rest)
    if currency and following and len(following) != 3 and following not in SIGNS:
        return None
    currency = following or currency
    # "2nd", "4x4" and "12B" are not counts of anything.
    is_glued = unit == tail and unit[:1].isascii() and unit[:1].isalpha()
    if (is_glued and not kind_of_unit(unit)) or ((currency or unit) and digits_in(found[0]) > MOST_DIGITS):
        return None
    if power or myriads:
        numbers = {mark: _trimmed(number.scaleb(power)) for mark, number in numbers.items()}
    return Quantity(
        found[0],
        {mark: sign * number for mark, number in numbers.items()},
        label,
        currency,
        "" if currency and unit == "*" else unit,
        4 if myriads and not currency else power,  # Prices have no other spelling, but counts are rounded so.
        bool(brackets),
        bool(following),
    )


def _trimmed(number: Decimal) -> Decimal:
    return Decimal(int(number)) if number == int(number) else number


def _head(head: str) -> tuple[str, int, str] | None:
    """The label, the sign and the currency that stand before a number."""
    signs = currency = ""
    if head.endswith(("-", "–", "+")):
        head, signs = head[:-1].rstrip(), head[-1]
    starts = [match.start() for match in re.finditer(rf"(?<![^\s:+–-])[^\s+–-]|[{SIGNS}]", head)]
    if (start := next((start for start in starts[-3:] if is_currency(head[start:])), None)) is not None:
        head, currency = head[:start].rstrip(), head[start:]
    if head.endswith(("-", "–", "+")):
        head, signs = head[:-1].rstrip(), signs + head[-1]
    # After a word, a dash may as well be a hyphen.
    if len(signs) > 1 or (signs and head and not head.endswith(":")):
        return None
    return head, -1 if signs in ("-", "–") else 1, currency


def _magnitude(tail: str, currency: str, letters: str) -> tuple[int, str]:
    """The power of ten that the text after a number starts with, and the rest of that text."""
    is_spaced, tail = tail.startswith(" "), tail.strip()
    if not (first := _FIRST_WORD.match(tail)) or tail[first.end(1) :][:1].isdigit():
        return 0, tail
    word, rest = first[1], re.sub(r"^(?:d[ei] |d')", "", tail[first.end() :])  # "2 millions d'euros"
    small = word.lower()
    currency = currency or _leading_currency(rest)[0]
    # A thousand in Spanish and Portuguese, but a million in Czech and in English slang.
    if small == "mil" and currency not in ("$", "£", "Kč", "CZK") and "." not in first[0]:
        return 3, rest
    power = POWERS.get(small) or _LOCAL_POWERS.get((currency.rstrip("."), small), 0)
    if currency or (word in tuple(letters) and not (is_spaced and word in "mB") and not rest.startswith("/")):
        power = power or _POWERS_OF_MONEY.get(small, 0)
    return (power, rest) if power else (0, tail)


def _leading_currency(text: str) -> tuple[str, str]:
    """The currency that a text starts with, if any, and the rest."""
    ends = [match.end() for match in re.finditer(rf"[^\s/(*+{SIGNS}]*[{SIGNS}]|[^\s/(*+]+", text)]
    end = next((end for end in reversed(ends[:2]) if is_currency(text[:end])), 0)
    return text[:end], text[end:].strip()
