"""The names of the months, in the languages that dateparser knows."""

import re
import unicodedata
from functools import cache
from importlib import import_module

COMMON_LANGUAGES = 40  # dateparser orders them by their share of the web.

_MONTHS = "january february march april may june july august september october november december".split()


def languages_with_a_month(text: str) -> list[str]:
    """The languages in which one of the text's words is a month, the commonest first."""
    from dateparser.data import language_order

    words = _words(text)
    return [language for language in language_order if not _names_in(language).isdisjoint(words)]


def is_month(word: str) -> bool:
    """Whether a word is a month in one of the web's commoner languages."""
    from dateparser.data import language_order

    return any(not _names_in(code).isdisjoint(_words(word)) for code in language_order[:COMMON_LANGUAGES])


@cache
def _names_in(language: str) -> frozenset[str]:
    names = import_module(f"dateparser.data.date_translation_data.{language}").info
    return frozenset(word for month in _MONTHS for name in names[month] for word in _words(name))


def _words(text: str) -> list[str]:
    letters = (c for c in unicodedata.normalize("NFKD", text.lower()) if unicodedata.category(c) != "Mn")
    return re.findall(r"[^\s\d,،:/()'’-]+", "".join(letters).replace(".", ""))
