# cython: infer_types=True
"""What a text looks like, whatever it says."""

import re

NUMBER = 0
PRICE = 1
SHORT_WITH_DIGITS = 2
LINE_WITH_DIGITS = 3
SHORT = 4
LINE = 5
PROSE = 6
FORM_NAMES = ("number", "price", "short with digits", "line with digits", "short", "line", "prose")

_SIGNS = "$€£¥₹₩₽₺₪₫₱฿₴₦¢円元원"
_CODES = (
    "USD EUR GBP JPY CNY RMB CHF CAD AUD NZD INR BRL MXN ARS COP CLP SEK NOK DKK PLN CZK HUF RON RUB "
    "UAH TRY ZAR AED SAR EGP MAD TND KES NGN PKR IDR MYR SGD HKD THB VND KRW Rs Rp KSh DT Bs RM kr "
    "Kr zł Kč Ft lei руб грн TL Fr"
)
_CURRENCY = rf"(?:[A-Z]{{0,3}}[{_SIGNS}]|(?:{'|'.join(_CODES.split())})\.?)"
_AMOUNT = r"\d[\d.,'’ ]*(?:[-–]{1,2})?"
_IS_CURRENCY = re.compile(_CURRENCY).fullmatch
_HAS_PRICE = re.compile(rf"(?<!\w){_CURRENCY} ?\d|\d(?:[.,][-–])? ?{_CURRENCY}(?!\w)").search
is_price = re.compile(rf"[-−]?(?:{_CURRENCY} ?{_AMOUNT}|{_AMOUNT} ?{_CURRENCY})\*?").fullmatch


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
        elif character == " ":
            pass
        elif character.isdigit():
            digits += 1
        elif character in "$€£¥₹₩₽₺₪₫₱฿₴₦¢円元원":  # _SIGNS, as a literal so that it compiles to C
            signs += 1
        elif character.isalpha():
            letters += 1
    if not digits:
        return SHORT
    if signs or (2 <= letters <= 3 and _HAS_PRICE(text)):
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
    return len(text) <= 4 and _IS_CURRENCY(text) is not None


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
