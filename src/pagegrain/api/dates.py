"""Reading a column as dates. Only a text that names a year, a month and a day is one."""

import re
from collections.abc import Sequence
from contextlib import suppress
from datetime import date, datetime, time, timezone

from pagegrain.api.reading import Reading
from pagegrain.output.cells import Value

ORDERS = ("dmy", "mdy", "ymd")
LONGEST_DATE = 60
LANGUAGE_PROBES = 4  # Trying every language on a text is slow, above all when none fits.
LAST_YEAR_OF_THIS_CENTURY = 68  # as in POSIX

_CLOCK = r"(?P<hour>\d\d?):(?P<minute>\d\d)(?::(?P<second>\d\d))?(?: ?(?P<half>[ap])\.?m\.?)?"
_ISO = re.compile(r"\d{4}-\d\d-\d\d(?:[T ]\d\d:\d\d.*)?")
_NUMERIC = re.compile(
    rf"(\d{{4}}|\d\d?) ?([-./年년]) ?(\d\d?) ?(?:\2|[月월]) ?(\d{{4}}|\d\d?)[.日일]?(?:,? {_CLOCK})?", re.I
)
_TIME_OF_DAY = re.compile(r"\d\d?:\d\d(?:[:.]\d\d)?(?: ?(?:GMT|UTC)?[+-]\d\d:?\d\d)?|\d\d? ?[ap]\.?m\b", re.I)


def read_dates(texts: Sequence[str], order: str | None, *, needed: float) -> Reading | None:
    """Read distinct texts as dates, unless fewer than `needed` could be. `order` settles those left open."""
    values: dict[str, Value] = {}
    numeric: dict[str, dict[str, date]] = {}
    worded = []
    for text in texts:
        if len(text) > LONGEST_DATE:
            continue
        if iso := _iso_date(text):
            values[text] = iso
        elif form := _NUMERIC.fullmatch(text):
            if readings := _numeric_dates(form, order):
                numeric[text] = readings
        elif _day_and_year(text):
            worded.append(text)
    if len(values) + len(numeric) + len(worded) < needed:
        return None

    proven = {name for readings in numeric.values() if len(readings) == 1 for name in readings} - {"ymd"}
    if len(proven) == 1:
        order = proven.pop()
    elif order is None and not proven and not any(re.match(r"\d\d? ?[-/]", text) for text in numeric):
        order = "dmy"  # Those who put the month first do not write dots.
    ambiguous = []
    for text, readings in numeric.items():
        if len(set(readings.values())) == 1:
            values[text] = next(iter(readings.values()))
        elif order in readings:
            values[text] = readings[order]
        else:
            ambiguous.append(text)
    short = next((text for text in numeric if text in values and not re.search(r"\d{4}", text)), None)
    remarks = [f"read {short!r} as {values[short]}, though its year is short"] if short else []
    values.update(_worded_dates(worded))
    return Reading("a date", values, ambiguous, "name the order (--date-order)", remarks=remarks)


def _iso_date(text: str) -> date | None:
    if _ISO.fullmatch(text):
        with suppress(ValueError):
            return date.fromisoformat(text) if len(text) == 10 else datetime.fromisoformat(text)
    return None


def _numeric_dates(form: re.Match[str], order: str | None) -> dict[str, date]:
    """The date under each order in which it is one."""
    parts = form[1], form[3], form[4]
    year_first = len(parts[0]) == 4 or form[2] in "年년" or (order == "ymd" and len(parts[2]) < 4)
    readings: dict[str, date] = {}
    for name in ("ymd",) if year_first else ("dmy", "mdy"):
        digits = parts[name.index("y")]
        year, month, day = (int(parts[name.index(letter)]) for letter in "ymd")
        if len(digits) == 2:
            # 1.2.10 is a version number: a date with a short year and dots pads its day and month.
            if form[2] == "." and min(map(len, parts)) < 2:
                continue
            year += 2000 if year <= LAST_YEAR_OF_THIS_CENTURY else 1900
        if year >= 1000:
            with suppress(ValueError):
                found = date(year, month, day)
                readings[name] = datetime.combine(found, _time_of_day(form)) if form["hour"] else found
    return readings


def _time_of_day(form: re.Match[str]) -> time:
    hour = int(form["hour"])
    if form["half"]:
        hour = hour % 12 + (12 if form["half"] in "pP" else 0)
    return time(hour, int(form["minute"]), int(form["second"] or 0))


def _day_and_year(text: str) -> tuple[int, int] | None:
    """The two numbers of a date whose month is a word. More of them would mean a range, or other matter."""
    numbers = sorted(re.findall(r"\d+", _TIME_OF_DAY.sub("", text, count=1)), key=len)
    if len(numbers) == 2 and len(numbers[0]) <= 2 and len(numbers[1]) == 4 and any(map(str.isalpha, text)):
        return int(numbers[0]), int(numbers[1])
    return None


def _worded_dates(texts: list[str]) -> dict[str, date]:
    """Dates in words, each read in the language that reads most of the column, if that reads it."""
    by_language: list[dict[str, date]] = []
    unread = texts
    for _ in range(LANGUAGE_PROBES):
        if not unread:
            break
        probe, *unread = unread
        if language := _language_of(probe):
            by_language.append(_dates_in(language, texts))
            unread = [text for text in unread if text not in by_language[-1]]
    return {text: found for dates in sorted(by_language, key=len) for text, found in dates.items()}


_SETTINGS = {"STRICT_PARSING": True, "PARSERS": ["absolute-time"]}


def _language_of(text: str) -> str | None:
    from dateparser.date import DateDataParser

    with suppress(ValueError, OverflowError):
        found = DateDataParser(settings=_SETTINGS).get_date_data(text)
        return str(found.locale) if found.date_obj else None
    return None


def _dates_in(language: str, texts: list[str]) -> dict[str, date]:
    from dateparser.date import DateDataParser

    parser = DateDataParser(locales=[language], settings=_SETTINGS)
    dates: dict[str, date] = {}
    for text in texts:
        with suppress(ValueError, OverflowError):
            found: datetime | None = parser.get_date_data(text).date_obj
            if found and (found.day, found.year) == _day_and_year(text):
                if (offset := found.utcoffset()) is not None:
                    found = found.replace(tzinfo=timezone(offset))
                dates[text] = found if _TIME_OF_DAY.search(text) else found.date()
    return dates
