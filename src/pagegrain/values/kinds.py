"""Which kind of value a text is by its look alone: a price, a date, a phone number."""

import re
from functools import cache

from pagegrain.values.forms import PRICE, PRICE_PATTERN, form_of, has_digit

_MONTHS = "jan|feb|f[eé]v|m[aä]r|a[bpv]r|ma[iy]|ju[nil]|aug|ago|ao[uû]|se[pt]|o[cku]t|nov|d[eéi][cz]|ene"
_DATE = (
    rf"(?i).*?(?:\b\d{{1,4}}([-./]) ?\d\d?\1 ?\d{{2,4}}(?!\d)|\b(?:{_MONTHS})[a-zé]*\.? \d"
    rf"|\d(?:\.|st|nd|rd|th)?[ -](?:de )?(?:{_MONTHS})|\bago$|^(?:vor|hace|il y a|há) \d|назад$"
    r"|\d ?[年月년월] ?\d|\d.{1,3}[前전]$).*"
)
_DATE_SIGN = rf"{_MONTHS}|vor|hace|il y|há|назад|[年月년월前전]|[-./] ?\d\d?[-./]"  # far quicker to look for
_PATTERNS = {
    "time": r"(?i:\d\d?:\d\d(?::\d\d)?(?: ?[ap]\.?m\.?)?(?: ?[-–].*)?)",
    "year": r"\(?(?:19|20)\d\d\)?",
    "percent": r"[-+−]? ?\d[\d.,]* ?%",
    "phone": r"(?:\+|\(?0|\(\d)[\d ().-]{7,18}|\d{3}[-. ]\d{3}[-. ]\d{4}",
    "size": r"(?i:[\d.,]+ ?[kMGT]i?(?:B|bytes))",
    "area": r"(?i:\D{0,12}+\d[\d., –-]*+(?:m[²2]|м[²2]|㎡|sq\.? ?(?:ft|m)|ft²).{0,14})",
}
_FIGURES = "|".join(f"(?P<{kind}>{pattern})" for kind, pattern in _PATTERNS.items())
_SITE = r"(?:https?://)?(?:[\w-]+\.)+[a-z]{2,}(?:[/ ].*)?"
_EMAIL = r"[\w.+-]+@[\w.-]+"


def kind_of(text: str) -> str:
    """One of price, date, time, year, percent, phone, size, area, email and site, or ""."""
    if len(text) >= 50 and not text.startswith(("http", "www.")):
        return ""
    if has_digit(text):
        if form_of(text) == PRICE and _compiled(PRICE_PATTERN).fullmatch(text):
            return "price"
        if _compiled(_DATE_SIGN).search(text.lower()) and _compiled(_DATE).fullmatch(text):
            return "date"
        if found := _compiled(_FIGURES).fullmatch(text):
            return found.lastgroup or ""
    if "@" in text and _compiled(_EMAIL).fullmatch(text):
        return "email"
    return "site" if "." in text and _compiled(_SITE).fullmatch(text) else ""


_compiled = cache(re.compile)  # on first use, so that the command starts sooner
