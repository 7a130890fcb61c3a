"""Reading a column as dates. Only a text that names a year, a month and a day is one."""

import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from datetime import date, datetime, time

from pagegrain.values import zones
from pagegrain.values.calendars import Calendar, calendars_of, gregorian, with_plain_year
from pagegrain.values.months import languages_with_a_month
from pagegrain.values.numerals import plain
from pagegrain.values.readings import Reading
from pagegrain.values.rows import Value

ORDERS = ("dmy", "mdy", "ymd")
LONGEST_DATE = 60
LONGEST_AROUND_A_DATE = 120
LANGUAGE_PROBES = 6  # texts of a column whose language is looked for
YEARS_OF_EITHER_CENTURY = range(50, 69)  # 65 is a birth in 1965, a debt due in 2065, or 2565 in Thailand.

_CLOCK = (
    r"(?:(?P<half_before>午[前後]|[上下]午|오[전후]) ?)?"
    r"(?P<hour>\d\d?)(?::|[時时시] ?)(?P<minute>\d\d)[分분]?(?::(?P<second>\d\d))?"
    r"(?: ?(?P<half>[ap])\.?m\.?| ?(?:Uhr|uur|hs?))?"
)
_BEFORE_A_CLOCK = r",? ?(?:[-–|@] |(?:at|um|om|à|às|a las|alle|ore|kl\.?|o|в|ساعت) )?"
_ISO = re.compile(r"\d{4}-\d\d-\d\d[T ]\d\d:\d\d.*")
_NUMERIC = re.compile(
    r"(\d{1,4}) ?([-./年년]) ?(\d\d?) ?(?:\2|[月월]) ?(\d{4}|\d\d?)(?!\d)(?:[.日일]| ?[гr]\.?)?"
    rf"(?: ?\(\w{{1,3}}\)| ?(?:星期|周)\w| ?\w(?:曜日|요일))?(?:{_BEFORE_A_CLOCK}{_CLOCK})?",
    re.IGNORECASE,
)
_TIME_OF_DAY = re.compile(r"\d\d?:\d\d(?:[:.]\d\d)?|\d\d? ?[ap]\.?m\b", re.IGNORECASE)
_MONTH = r"[^\s\d,:|()–-]{3,12}"
_DATE_IN_A_TEXT = re.compile(
    r"(?<![\d./-])(?:\d{3,4} ?[年년] ?\d\d? ?[月월] ?\d\d?[日일]|\d{4}([-./])\d\d?\1\d\d?"
    r"|\d\d?([-./])\d\d?\2(?:\d{4}|\d\d)|\d\d? tháng \d\d?(?:,| năm) \d{4}"
    rf"|\d\d?(?:st|nd|rd|th|er|[.º°])?[ -](?:de |of )?{_MONTH},?[ -](?:del? )?\d{{4}}"
    rf"|{_MONTH} \d\d?(?:st|nd|rd|th)?,? \d{{4}}|\d{{4}}\. {_MONTH} \d\d?\.?)"
    rf"(?:(?:T|{_BEFORE_A_CLOCK})(?:\d\d?:\d\d(?::\d\d)?(?: ?(?i:[ap]\.?m\b\.?)| Uhr)?|\d\d? ?(?i:[ap]m\b))"
    rf"(?: ?(?:{zones.ZONE})\b)?)?(?![./-]?\d)"
)
_FRENCH_CLOCK = re.compile(r"(?<=\d)h(?=[0-5]\d\b)")
_OTHER_CALENDAR = "its year may be of another calendar"


def read_dates(texts: Sequence[str], order: str | None, *, needed: float, within: bool) -> Reading | None:
    """Read distinct texts as dates, unless fewer than `needed` could be. `order` settles those left open.

    With `within`, a text that holds one date among other words is read too.
    """
    longest = LONGEST_AROUND_A_DATE if within else LONGEST_DATE
    spelled = {text: with_plain_year(plain(text)) for text in texts if len(text) <= longest}
    if not within:
        return _read(spelled, order, needed)
    parts = {text: found for text, spelling in spelled.items() if (found := _date_and_context(spelling))}
    reading = _read(spelled | {text: day for text, (day, _) in parts.items()}, order, needed)
    if reading:
        contexts = {text: words for text, (_, words) in parts.items() if words and text in reading.values}
        # A weekday is part of its date.
        whole = _read({text: spelled[text] for text in contexts}, order, 0)
        reading.beside["context"] = {
            t: words for t, words in contexts.items() if not whole or t not in whole.values
        }
    return reading


def _date_and_context(text: str) -> tuple[str, str] | None:
    found = list(_DATE_IN_A_TEXT.finditer(text))
    is_name = "://" in text or re.fullmatch(r"[\w./-]+", text, re.ASCII)  # of a file, as a rule
    if len(found) != 1 or is_name or _NUMERIC.fullmatch(text):
        return None
    before, after = text[: found[0].start()], text[found[0].end() :]
    # Another number close by makes it a range, or a time that was not understood.
    if re.search(r"\d[^|·•]*$", before) or re.match(r"[^|·•]*\d", after):
        return None
    if ":" in found[0][0] and re.match(r"(?i) ?\(?(?:\w+ ){0,2}time\b", after):  # "10:00 London time"
        return None
    context = f"{before.rstrip()} {after.lstrip()}".strip(" ,:|·•()[]–-")
    return found[0][0], context


def _read(spelled: Mapping[str, str], order: str | None, needed: float) -> Reading | None:
    clocks = {text: zones.split_zone(_FRENCH_CLOCK.sub(":", spelling)) for text, spelling in spelled.items()}
    numeric: dict[str, re.Match[str]] = {}
    worded: dict[str, str] = {}
    days: dict[str, date] = {}
    for text, (clock, _) in clocks.items():
        if form := _NUMERIC.fullmatch(clock):
            numeric[text] = form
        elif _ISO.fullmatch(clock):
            with suppress(ValueError):
                days[text] = datetime.fromisoformat(clock)
        elif len(clock) <= LONGEST_DATE and _day_and_year(clock):
            worded[text] = clock
    if len(days) + len(numeric) + len(worded) < needed:
        return None

    reading = Reading("a date", {}, {})
    for text in [text for text, day in days.items() if 1300 <= day.year < 1500 or 2400 <= day.year < 2700]:
        reading.ambiguous[text] = _OTHER_CALENDAR
        del days[text]
    days |= _numeric_dates(numeric, order, reading) | _worded_dates(worded, reading)
    doubted = zones.doubted_zones("\n".join(days))
    for text, day in days.items():
        value: Value | None = day
        if zone := clocks[text][1]:
            value = zones.in_zone(day, zone) if isinstance(day, datetime) and zone not in doubted else None
        if value is None:
            reading.ambiguous[text] = "its zone does not give one certain moment"
            continue
        reading.values[text] = value
        if (remark := zones.assumption(zone)) and remark not in reading.remarks:
            reading.remarks.append(remark)
    return reading


def _numeric_dates(
    forms: Mapping[str, re.Match[str]], order: str | None, reading: Reading
) -> dict[str, date]:
    """The dates that are certain. The others, and what was assumed, go into `reading`."""
    if any(len(form[1]) == 3 for form in forms.values()):
        order = "ymd"  # Taiwan's years had two digits until 2010.
    years = {text: form[1] if _is_year_first(form, order) else form[4] for text, form in forms.items()}
    calendars = calendars_of(set(map(int, years.values())), forms)
    numeric: dict[str, dict[str, date]] = {}
    for text, form in forms.items():
        calendar = calendars[int(years[text])]
        if calendar == "unknown":
            if len(years[text]) == 4:
                reading.ambiguous[text] = _OTHER_CALENDAR
        elif by_order := _dates_by_order(form, order, calendar):
            if calendar == "Gregorian" and int(years[text]) in YEARS_OF_EITHER_CENTURY:
                reading.ambiguous[text] = "its year may be of either century"
            else:
                numeric[text] = by_order

    proven = {name for by_order in numeric.values() if len(by_order) == 1 for name in by_order} - {"ymd"}
    if len(proven) == 1:
        order = proven.pop()
    elif order is None and not proven:
        # Those who put the month first write no dots, and keep no other calendar.
        unsure = (text for text, by_order in numeric.items() if "mdy" in by_order)
        if all(forms[text][2] == "." or calendars[int(years[text])] != "Gregorian" for text in unsure):
            order = "dmy"
    days = {}
    for text, by_order in numeric.items():
        if len(set(by_order.values())) == 1:
            days[text] = next(iter(by_order.values()))
        elif order in by_order:
            days[text] = by_order[order]
        else:
            reading.ambiguous[text] = "to convert, name the order (--date-order)"
    if other := next((text for text in days if calendars[int(years[text])] != "Gregorian"), None):
        reading.remarks.append(
            f"read {other!r} as {days[other]}, by the {calendars[int(years[other])]} calendar"
        )
    elif short := next((text for text in days if len(years[text]) < 4), None):
        reading.remarks.append(f"read {short!r} as {days[short]}, though its year is short")
    return days


def _is_year_first(form: re.Match[str], order: str | None) -> bool:
    return len(form[1]) > 2 or form[2] in "年년" or (order == "ymd" and len(form[4]) < 4)


def _dates_by_order(form: re.Match[str], order: str | None, calendar: Calendar) -> dict[str, date]:
    """The date under each order in which it is one."""
    parts = form[1], form[3], form[4]
    dates: dict[str, date] = {}
    for name in ("ymd",) if _is_year_first(form, order) else ("dmy", "mdy"):
        digits = len(parts[name.index("y")])
        year, month, day = (int(parts[name.index(letter)]) for letter in "ymd")
        # 1.2.10 is a version number: a date with a short year and dots pads its day and month.
        if digits == 1 or (digits < 4 and form[2] == "." and min(map(len, parts)) < 2):
            continue
        if digits == 2 and calendar == "Gregorian":
            year += 2000 if year < YEARS_OF_EITHER_CENTURY.stop else 1900
        elif year < 1000 and calendar == "Gregorian":
            continue
        with suppress(ValueError):
            found = gregorian(calendar, year, month, day)
            dates[name] = datetime.combine(found, _time_of_day(form)) if form["hour"] else found
    return dates


def _time_of_day(form: re.Match[str]) -> time:
    hour = int(form["hour"])
    if half := form["half"] or form["half_before"]:
        hour = hour % 12 + (12 if half in ("p", "P", "午後", "下午", "오후") else 0)
    return time(hour, int(form["minute"]), int(form["second"] or 0))


def _day_and_year(text: str) -> tuple[int, int] | None:
    """The two numbers of a date whose month is a word. More of them would mean a range, or other matter."""
    numbers = sorted(
        re.findall(r"\d+", re.sub(r"(?i)tháng \d+", "x", _TIME_OF_DAY.sub("", text, 1))), key=len
    )
    if len(numbers) == 2 and len(numbers[0]) <= 2 and len(numbers[1]) == 4 and any(map(str.isalpha, text)):
        return int(numbers[0]), int(numbers[1])
    return None


def _worded_dates(spelled: Mapping[str, str], reading: Reading) -> dict[str, date]:
    """Dates in words, each read in the language that reads most of the column, if that reads it."""
    texts = {}
    buddhist = None
    for text, spelling in spelled.items():
        _, year = _day_and_year(spelling) or (0, 0)
        if 2400 <= year < 2700 and re.search("[ก-๙]", text):
            texts[text] = re.sub(rf"(?:พ\.ศ\. ?)?{year}", str(year - 543), spelling)
            buddhist = buddhist or text
        elif 2400 <= year < 9000 or (year < 1500 and re.search("[؀-ۿ]", text)):
            if not text.isascii():
                reading.ambiguous[text] = _OTHER_CALENDAR
        else:
            texts[text] = re.sub(r"(?<=\d)(?:er|º|°)(?= )", "", spelling)

    by_language: list[dict[str, date]] = []
    unread = distinct = list(dict.fromkeys(texts.values()))
    for _ in range(LANGUAGE_PROBES):
        if not unread:
            break
        probe, *unread = unread
        if language := _language_of(probe):
            by_language.append(_dates_in(language, distinct))
            unread = [text for text in unread if text not in by_language[-1]]
    dates = {text: found for dates in sorted(by_language, key=len) for text, found in dates.items()}
    days = {text: dates[spelling] for text, spelling in texts.items() if spelling in dates}
    if buddhist in days:
        reading.remarks.append(f"read {buddhist!r} as {days[buddhist]}, by the Buddhist calendar")
    return days


_SETTINGS = {"STRICT_PARSING": True, "PARSERS": ["absolute-time"]}


def _language_of(text: str) -> str | None:
    # dateparser would try every language, which takes seconds when the text is no date.
    if _dates_in("en", [text]):
        return "en"
    return next((language for language in languages_with_a_month(text) if _dates_in(language, [text])), None)


def _dates_in(language: str, texts: list[str]) -> dict[str, date]:
    from dateparser.date import DateDataParser

    parser = DateDataParser(locales=[language], settings=_SETTINGS)
    dates: dict[str, date] = {}
    for text in texts:
        with suppress(ValueError, OverflowError):
            found: datetime | None = parser.get_date_data(text).date_obj
            if not found or (found.day, found.year) != _day_and_year(text):
                continue
            if not _TIME_OF_DAY.search(text):
                dates[text] = found.date()
            elif (
                found.tzinfo is None
            ):  # dateparser gives each abbreviation one offset, all year and anywhere.
                dates[text] = found
    return dates
