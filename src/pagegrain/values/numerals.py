"""Numerals in any script, and the words that multiply them."""

import re
import unicodedata
from decimal import Decimal

MOST_DIGITS = 15  # A float, and so a spreadsheet, would change a longer number.

_PLAIN = str.maketrans(
    "٫٬，．％٪（）：／＋－−’",
    ".',.%%():/+--'",
    "\u200b\u200e\u200f\u061c\u202a\u202b\u202c\u2066\u2067\u2068\u2069",
)
_FOREIGN_DIGIT = re.compile(r"(?![0-9])\d")
# For each decimal mark: digits, either plain or grouped by threes (or the Indian way), then a fraction.
_NUMERALS = {
    mark: re.compile(
        rf"(\d*|[1-9]\d{{0,2}}([{other}' ])\d{{3}}(?:\2\d{{3}})*|[1-9]\d?(?:{other}\d\d)+{other}\d{{3}})"
        rf"(?:[{mark}](\d+))?"
    )
    for mark, other in ((".", ","), (",", r"\."))
}

_WORDS = {
    3: "thousand tsd tausend mila тыс тис tys tis bin rb ribu nghìn ngàn هزار ألف آلاف हज़ार",
    5: "lakh lakhs lac lacs लाख",
    6: "million millions millionen mio mill mn mln millón millones milhão milhões milione milioni miljoen "
    "miljoner millioner milj milyon млн jt juta triệu ล้าน مليون میلیون",
    7: "crore crores करोड़",
    9: "billion bn mrd mld milliard milliards milliarde milliarden miliardi miljard bilhão bilhões milyar "
    "miliar млрд tỷ tỉ مليار میلیارد",
    12: "trillion trn трлн",
}
POWERS = {word: power for power, words in _WORDS.items() for word in words.split()}

_MYRIADS = {"万": 4, "萬": 4, "만": 4, "億": 8, "亿": 8, "억": 8, "兆": 12, "조": 12}
_BELOW_A_MYRIAD = {"千": 3, "천": 3, "百": 2, "백": 2}
_GROUP = r"\d+(?:,\d{3})*(?:\.\d+)?"
_STEP = f"[{''.join([*_MYRIADS, *_BELOW_A_MYRIAD])}]"
IN_MYRIADS = re.compile(rf"(?:{_GROUP} ?{_STEP}{{1,2}} ?)+(?:{_GROUP})?")


def plain(text: str) -> str:
    """The text with ASCII digits and marks, single spaces, and no marks of direction."""
    if not text.isascii():
        text = _FOREIGN_DIGIT.sub(lambda digit: str(unicodedata.decimal(digit[0])), text.translate(_PLAIN))
    return " ".join(text.split())


def digits_in(text: str) -> int:
    return sum(map(str.isdigit, text))


def numbers_of(numeral: str) -> dict[str, Decimal]:
    """The number under each decimal mark with which the numeral is one."""
    numbers = {}
    for mark, pattern in _NUMERALS.items():
        if parts := pattern.fullmatch(numeral):
            whole = re.sub(r"\D", "", parts[1])
            numbers[mark] = Decimal(f"{whole}.{parts[3]}" if parts[3] else whole)
    return numbers


def number_in_myriads(numeral: str) -> Decimal | None:
    """The number that is written as in China, Japan and Korea: 125,000,000 for "1億2,500万"."""
    total = section = Decimal(0)
    last = 16
    for group, steps in re.findall(rf"({_GROUP}) ?({_STEP}*)", numeral):
        number = Decimal(group.replace(",", ""))
        # In speech the last step is left out: 1万5 is 15,000, and 3억 5,000 is 350 million.
        if not steps and len(group) == 1:
            return None
        if steps[:1] in _BELOW_A_MYRIAD:
            number, steps = number.scaleb(_BELOW_A_MYRIAD[steps[0]]), steps[1:]
        section += number
        if steps:
            power = sum(_MYRIADS.get(step, last) for step in steps)
            if power >= last:
                return None
            total, section, last = total + section.scaleb(power), Decimal(0), power
    return None if section and 4 < last < 16 else total + section
