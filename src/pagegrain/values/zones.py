"""The time zone after a time of day."""

import re
from datetime import datetime, timedelta, timezone

_OFFSETS = {
    0: "UTC GMT Z UT WET",
    1: "CET MEZ WEST WAT BST",
    2: "CEST MESZ EET SAST CAT",
    3: "EEST MSK МСК EAT TRT IDT",
    5: "PKT",
    5.5: "IST",
    5.75: "NPT",
    7: "WIB ICT",
    8: "HKT SGT AWST PHT MYT WITA",
    9: "JST KST WIT",
    9.5: "ACST",
    10: "AEST",
    10.5: "ACDT",
    11: "AEDT",
    12: "NZST",
    13: "NZDT",
    -2.5: "NDT",
    -3: "BRT ART ADT",
    -3.5: "NST",
    -4: "EDT",
    -5: "EST CDT COT PET",
    -6: "CST MDT",
    -7: "MST PDT",
    -8: "PST AKDT",
    -9: "AKST",
    -10: "HST",
}
_HOURS = {name: hours for hours, names in _OFFSETS.items() for name in names.split()}
_REGIONS = {
    name: region
    for region, names in {
        "America/New_York": "ET Eastern",
        "America/Chicago": "CT Central",
        "America/Denver": "MT Mountain",
        "America/Los_Angeles": "PT Pacific",
        "Australia/Sydney": "AET",
    }.items()
    for name in names.split()
}
# Several zones go by each of these. The commonest is taken, unless the column shows a sign of another.
_SHARED = {
    "IST": ("India's", r"\b(?:IDT|GMT)\b|[א-ת]"),
    "BST": ("Britain's", r"[ঀ-৿]"),
    "CST": ("America's", r"[一-鿿]"),
}
_SUMMER: tuple[int, ...] = (4, 5, 6, 7, 8, 9, 10)
# In these months each means another zone (BST is then Bangladesh's), or is written loosely for summer time.
_OUT_OF_SEASON = dict.fromkeys("EST CST MST PST CET MEZ EET".split(), _SUMMER) | {"BST": (12, 1, 2)}

ZONE = (
    r"(?:(?:GMT|UTC) ?)?[+-]\d\d:?\d\d|(?:GMT|UTC) ?[+-]\d\d?(?::\d\d)?|[A-Z][a-z]+(?:/[A-Z][A-Za-z_]+){1,2}"
    r"|(?:Eastern|Central|Mountain|Pacific)(?: Time)?|(?![AP]M\b)[A-Z]{2,4}|Z|МСК"
)
_AFTER_A_TIME = re.compile(
    rf"(?:\d:\d\d(?:\.\d+)?|\d ?(?i:[ap]\.?m\.?)|\d Uhr)( ?\(?({ZONE})\)?)(?=$|,? \d{{4}}$|,? \D|, \d)"
)


def split_zone(text: str) -> tuple[str, str]:
    """The text without its zone, and the zone."""
    found = _AFTER_A_TIME.search(text)
    return (text[: found.start(1)] + text[found.end(1) :], found[2]) if found else (text, "")


def doubted_zones(column: str) -> set[str]:
    """The abbreviations that may not mean their commonest zone in a column with this text."""
    return {name for name, (_, sign) in _SHARED.items() if re.search(sign, column)}


def assumption(zone: str) -> str | None:
    return f"took {zone} for {_SHARED[zone][0]} time" if zone in _SHARED else None


def in_zone(clock: datetime, zone: str) -> datetime | None:
    """The moment when a zone's clocks showed this, or None if that is not one certain moment."""
    if offset := re.search(r"([+-])(\d\d?):?(\d\d)?$", zone):
        hours = int(f"{offset[1]}1") * (int(offset[2]) + int(offset[3] or 0) / 60)
        return clock.replace(tzinfo=timezone(timedelta(hours=hours))) if abs(hours) <= 14 else None
    if zone in _HOURS:
        is_other = clock.month in _OUT_OF_SEASON.get(zone, ())
        return None if is_other else clock.replace(tzinfo=timezone(timedelta(hours=_HOURS[zone])))
    if not (region := zone if "/" in zone else _REGIONS.get(zone.removesuffix(" Time"))):
        return None
    from zoneinfo import ZoneInfo

    try:
        rules = ZoneInfo(region)
    except (KeyError, ValueError, OSError):
        return None
    # The two differ in the hour that the clocks skip or repeat.
    first, second = (rules.utcoffset(clock.replace(fold=fold)) for fold in (0, 1))
    return clock.replace(tzinfo=timezone(first)) if first is not None and first == second else None
