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
_FIGURE = re.compile(r"\d[\d.,' ]*").search
PRICE_PATTERN = rf"[-−]?(?:{_CURRENCY} ?{_AMOUNT}|{_AMOUNT} ?{_CURRENCY})\*?"


def form_of(text: str) -> int:
    length = len(text)
    if length > 120:
        return PROSE
    if not has_digit(text):
        return LINE if length > 32 else SHORT
    if length > 32:
        return LINE_WITH_DIGITS
    letters = signs = 0
    for character in text:
        if "a" <= character <= "z":
            letters += 1
        elif character == " " or "," <= character <= "9" or character.isdigit():
            pass
        elif character == "$" or (character > "z" and character in _SIGNS):
            signs += 1
        elif character.isalpha():
            letters += 1
    if signs or (2 <= letters <= 4 and _has_code(text)):
        return PRICE
    return SHORT_WITH_DIGITS if letters else NUMBER


def _has_code(text: str) -> bool:
    """Whether one of its words is the code of a currency."""
    start = 0
    for position in range(len(text) + 1):
        if position == len(text) or not (_is_letter(text[position]) or text[position] == "_"):
            if start < position and text[start:position] in _CODES:
                return True
            start = position + 1
    return False


def _is_letter(character: str) -> bool:
    """In the wide sense of a regular expression, which takes in the two of "m²"."""
    return "a" <= character <= "z" or (character >= "A" and character.isalnum() and not character.isdecimal())


def first_words(text: str, most: int) -> list[str]:
    """In lower case, and without figures, but for the last of "m2"."""
    text = text.lower()
    words: list[str] = []
    start = position = 0
    while position <= len(text) and len(words) < most:
        if position == len(text) or not _is_letter(text[position]):
            if start < position:
                words.append(text[start : position + (position < len(text) and text[position] == "2")])
            start = position + 1
        position += 1
    return words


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


def single_spaced(text: str) -> str:
    """A text with one space between its words, as most have already."""
    is_after_space = True
    for character in text:
        if "!" <= character <= "~" or not character.isspace():
            is_after_space = False
        elif is_after_space or character != " ":
            return " ".join(text.split())
        else:
            is_after_space = True
    return text.rstrip() if is_after_space else text


def position_of(character: str, text: str, start: int, stop: int) -> int:
    """As `str.find`, and several times as quick on a few characters."""
    for position in range(start, min(stop, len(text))):
        if text[position] == character:
            return position
    return -1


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
        if "a" <= character <= "z":
            character = "a"
        elif character.isdigit():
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
