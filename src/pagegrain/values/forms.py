# cython: infer_types=True
"""What a text looks like, whatever it says."""

import re

from pagegrain.values.currencies import CODES, SIGNS

# Wrappers store a value's form and its cue, so what `form_of` and `cue_of` give is part of their format.
NUMBER = 0
PRICE = 1
SHORT_WITH_DIGITS = 2
LINE_WITH_DIGITS = 3
SHORT = 4
LINE = 5
PROSE = 6
FORM_NAMES = ("number", "price", "short with digits", "line with digits", "short", "line", "prose")

_CURRENCY = rf"(?:[A-Z]{{0,3}}[{SIGNS}]|(?:{'|'.join(map(re.escape, CODES))})\.?)"
_AMOUNT = r"\d[\d.,'’ ]*(?:[-–]{1,2})?"
_CODES = frozenset(CODES)
_SIGNS = frozenset(SIGNS)
_LETTERS = re.compile(r"[^\W\d]+").findall
_FIGURE = re.compile(r"\d[\d.,' ]*").search
PRICE_PATTERN = rf"[-−]?(?:{_CURRENCY} ?{_AMOUNT}|{_AMOUNT} ?{_CURRENCY})\*?"


def form_of(text: str) -> int:
    length = len(text)
    if length > 120:
        return PROSE
    if length > 32:
        return LINE_WITH_DIGITS if has_digit(text) else LINE
    digits = letters = signs = 0
    for character in text:
        if "a" <= character <= "z":
            letters += 1
        elif character == " " or character == "," or character == ".":
            pass
        elif character.isdigit():
            digits += 1
        elif character == "$" or (character > "z" and character in _SIGNS):
            signs += 1
        elif character.isalpha():
            letters += 1
    if not digits:
        return SHORT
    if signs or (2 <= letters <= 4 and not _CODES.isdisjoint(_LETTERS(text))):
        return PRICE
    return SHORT_WITH_DIGITS if letters else NUMBER


def form_likeness(form: int, other: int) -> float:
    if form == other:
        return 1.0
    low, high = min(form, other), max(form, other)
    if high - low == 1 and low != LINE_WITH_DIGITS:
        return 0.5
    if low == LINE_WITH_DIGITS and high >= LINE:
        return 0.6
    return 0.3 if high - low == 2 else 0.0


def is_currency(text: str) -> bool:
    if len(text) > 4 or not text:
        return False
    if text[len(text) - 1] in _SIGNS:
        return len(text) == 1 or (text.isupper() and not has_digit(text))
    return text.rstrip(".") in _CODES


def has_digit(text: str) -> bool:
    for character in text:  # noqa: SIM110 (a plain loop compiles to C)
        if "0" <= character <= "9" or (character > "z" and character.isdigit()):
            return True
    return False


def has_words(text: str) -> bool:
    for character in text:  # noqa: SIM110
        if character.isalnum():
            return True
    return False


def cue_of(text: str) -> str:
    """The start of a text's first word, which often says what it is: "2 bedrooms", "Published 1996"."""
    start = -1
    for position in range(min(len(text), 24)):
        character = text[position]
        if not character.isalpha():
            if start >= 0:
                return text[start:position].lower()
        elif start < 0:
            start = position
        elif position - start == 4:
            return text[start:position].lower()
    return text[start : start + 4].lower() if start >= 0 else ""


def pattern_of(text: str) -> str:
    """A text's start, with "9" for each run of digits and "a" for each run of words: "$9.9", "9 a 9"."""
    symbols = []
    last = " "
    for character in text:
        if character.isdigit():
            character = "9"
        elif character.isalpha():
            character = "a"
        elif character == " ":
            continue
        if character != last:
            symbols.append(character)
            last = character
            if len(symbols) == 7:
                break
    return "".join(symbols)


def rough_amount(text: str) -> float:
    """Roughly, for comparing: a mark before one or two last digits is taken for a decimal point."""
    match = _FIGURE(text)
    if match is None:
        return 0.0
    written: str = match[0].rstrip(".,' ")[:15]
    digits = "".join([character for character in written if character.isdecimal()])
    decimals = 1 if written[-2:-1] in (".", ",") else 2 if written[-3:-2] in (".", ",") else 0
    return float(digits) / 10.0**decimals
