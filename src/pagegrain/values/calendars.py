"""Days of other calendars, as Gregorian ones."""

import re
from collections.abc import Iterable
from datetime import date, timedelta
from typing import Literal, TypeAlias

# "unknown" stands for those that cannot be told apart or cannot be computed: the lunar Hijri calendar goes
# by the sighting of the moon, and Nepal's by an almanac.
Calendar: TypeAlias = Literal["Gregorian", "Solar Hijri", "Buddhist", "Minguo", "unknown"]

_YEARS_AHEAD = {"Gregorian": 0, "Buddhist": 543, "Minguo": -1911}
_ERAS = {
    "令和": 2018,
    "平成": 1988,
    "昭和": 1925,
    "大正": 1911,
    "民國": 1911,
    "民国": 1911,
    "R": 2018,
    "H": 1988,
}
_ERA = re.compile(r"(?:中華|中华)?(令和|平成|昭和|大正|民[國国]|^[RH](?=\d\d?\.\d\d?\.\d\d?$)) ?(\d{1,3}|元)")
_SOLAR_MONTHS = "فروردین اردیبهشت خرداد تیر مرداد شهریور مهر آبان آذر دی بهمن اسفند".split()
_SOLAR_DATE = re.compile(
    rf"(?:\S*(?:شنبه|جمعه)،? )?(\d\d?) ({'|'.join(_SOLAR_MONTHS)})(?: ماه)?،? (1[34]\d\d)"
)


def with_plain_year(text: str) -> str:
    """The text with an era's year as a Gregorian one, and a Persian month as its number."""
    if text.isascii() and not text.startswith(("R", "H")):
        return text
    text = _ERA.sub(lambda era: str(_ERAS[era[1]] + (1 if era[2] == "元" else int(era[2]))), text)
    if day := _SOLAR_DATE.search(text.replace("ي", "ی")):
        return f"{text[: day.start()]}{day[3]}/{_SOLAR_MONTHS.index(day[2]) + 1}/{day[1]}{text[day.end() :]}"
    return text


def calendars_of(years: set[int], texts: Iterable[str]) -> dict[int, Calendar]:
    """The calendar of each year in a column, whose `texts` are as the page has them."""
    joined = "\n".join(texts).replace("ي", "ی")
    # Arabic has other digits than Persian, and no other calendar has 31 days in these months.
    is_persian = re.search(rf"[۰-۹]|\b(?:{'|'.join(_SOLAR_MONTHS)})\b|1[34]\d\d[-/.]0?[246][-/.]31", joined)
    first_of_nepal = 2050 if re.search("[०-९]", joined) else 2070
    is_nepali = all(first_of_nepal <= year < 2100 for year in years)
    is_minguo = any(100 <= year < 150 for year in years)

    def calendar(year: int) -> Calendar:
        if 1300 <= year < 1500:
            return "Solar Hijri" if is_persian else "unknown"
        if 2400 <= year < 2700:
            return "Buddhist"
        if year < 150 and is_minguo:
            return "Minguo"
        is_usual = year < 100 or 1000 <= year < 2400 or year > 9000
        return "Gregorian" if is_usual and not is_nepali else "unknown"

    return {year: calendar(year) for year in years}


def gregorian(calendar: Calendar, year: int, month: int, day: int) -> date:
    """Raises ValueError if the calendar has no such day."""
    if calendar != "Solar Hijri":
        return date(year - _YEARS_AHEAD[calendar], month, day)
    days = 31 * min(month - 1, 6) + 30 * max(month - 7, 0) + day - 1
    found = _nowruz(year) + timedelta(days)
    if not (1 <= month <= 12 and 1 <= day <= (31 if month <= 6 else 30) and found < _nowruz(year + 1)):
        raise ValueError("no such day")
    return found


def _nowruz(year: int) -> date:
    # Eight leap years in 33, which agrees with the equinox throughout the two centuries that are read.
    return date.fromordinal(226_895 + 365 * (year - 1) + (8 * year + 21) // 33)
