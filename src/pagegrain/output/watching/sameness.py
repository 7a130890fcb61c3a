"""When two cells say the same, though a format, a tracker or the clock has spelled them otherwise."""

import re
from collections.abc import Collection
from contextlib import suppress
from datetime import UTC, datetime

from pagegrain.output.cells import LIST_SEPARATOR
from pagegrain.output.terminal import safe
from pagegrain.values.ages import AGE, AGE_IN_SHORT

SOME_TIME = "\0"  # stands for "5 minutes ago"
LONGEST_WITH_AN_AGE = 300

_ADDRESS = re.compile(r"(?:https?://|\.{0,2}/)\S*|[\w./%~-]*\?[\w%.\[\]-]+=\S*")
_TRACKING = re.compile(
    r"(?:utm|mc|pk|mtm|hsa|itm|_ga|_hs|ref)_\w*|\w*clid|[gw]braid|srsltid|igshid|mkt_tok|_ga|_gl|_hsenc|_hsmi|_"
    r"|spm|referr?er|\w*sess(?:ion)?_?id|cfid|cftoken|tracking_?id|x-(?:amz|goog)-[\w-]+",
    re.IGNORECASE,
)
_SESSION_IN_A_PATH = re.compile(r";jsessionid=[^/?#]*|/\((?:[A-Z]\(\w+\))+\)|/ref=[^/]*$", re.IGNORECASE)
_MOMENT = re.compile(r"\d{4}-\d\d-\d\d[T ]\d\d:\d\d:\d\d\S*")
_WHOLE = re.compile(r"-?\d+\.0")
_DAY = re.compile(r"\d.*\d\d|[^\W\d_]{3}.*\d|\d.*[^\W\d_]{3}|\d ?[月월]")


def steady(text: str, *, is_time: bool = False) -> str:
    """A cell's text as it is compared. `is_time` says that its column holds times, so that "3h" is one."""
    text = " ".join(safe(text).split())
    if is_time and AGE_IN_SHORT.fullmatch(text):
        return SOME_TIME
    return LIST_SEPARATOR.join(map(_steady_item, text.split(LIST_SEPARATOR)))


def _steady_item(text: str) -> str:
    if _ADDRESS.fullmatch(text):
        return without_parameters(text, ())
    if _WHOLE.fullmatch(text):  # A column has floats as soon as one of its numbers has a fraction.
        return text[:-2]
    if _MOMENT.fullmatch(text):
        with suppress(ValueError, OverflowError):
            moment = datetime.fromisoformat(text)
            return (moment.astimezone(UTC) if moment.tzinfo else moment).isoformat().removesuffix("T00:00:00")
    return AGE.sub(SOME_TIME, text) if len(text) <= LONGEST_WITH_AN_AGE else text


def are_same(old: str, new: str) -> bool:
    """Whether two steady texts say the same. "Yesterday" turns into a date with no change to the record."""
    if old == new or old.count(SOME_TIME) + new.count(SOME_TIME) != 1:
        return old == new
    relative, other = (old, new) if SOME_TIME in old else (new, old)
    before, after = relative.split(SOME_TIME)
    day = other[len(before) : len(other) - len(after)]
    return other.startswith(before) and other.endswith(after) and len(day) <= 30 and bool(_DAY.search(day))


def is_address(text: str) -> bool:
    return _ADDRESS.fullmatch(text) is not None


def parameters_of(address: str) -> dict[str, str]:
    query = address.partition("#")[0].partition("?")[2]
    return {name: value for name, _, value in (part.partition("=") for part in query.split("&") if part)}


def without_parameters(address: str, names: Collection[str]) -> str:
    """The address without these parameters and those known to track, and with the others in order."""
    rest, hash_mark, fragment = address.partition("#")
    path, _, query = rest.partition("?")
    parts = ((part.partition("=")[0], part) for part in query.split("&") if part)
    kept = sorted(part for name, part in parts if name not in names and not _TRACKING.fullmatch(name))
    return f"{_SESSION_IN_A_PATH.sub('', path)}{'?' * bool(kept)}{'&'.join(kept)}{hash_mark}{fragment}"
