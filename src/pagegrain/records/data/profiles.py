"""What a field's values are like, judged by a sample."""

import re
from collections import Counter
from dataclasses import dataclass

from pagegrain.records.data.flattening import DataField
from pagegrain.records.data.formats.json_text import Json
from pagegrain.records.data.keys import keys_of, meanings_of
from pagegrain.records.data.texts import is_address

_SAMPLE = 24
_PICTURE = re.compile(r"\.(?:jpe?g|png|webp|gif|avif|svg)\b", re.IGNORECASE).search
_FORM = re.compile(
    r"(?P<flag>(?i:true|false)\Z)|(?P<date>\d{4}-\d\d-\d\d|\d\d?[./]\d\d?[./]\d{4}|1\d{9}(?:\d{3})?\Z)"
    r"|(?P<number>-?[\d.,]{1,18}\Z)|(?P<code>[{\[]\"|#[\da-fA-F]{3,8}\Z|rgba?\()"
    r"|(?P<opaque>(?=\S*\d)[!-~]{16,}\Z)|(?P<symbol>[a-zA-Z][a-zA-Z\d]*?(?:[_.:-]|[a-z][A-Z])[!-~]*\Z)"
    r"|(?P<name>[A-Z][a-z]+\Z)|(?P<word>[!-~]+\Z)"
).match


@dataclass(frozen=True, slots=True)
class FieldProfile:
    form: str  # flag, date, number, code, opaque, symbol, word, name, words, link or image
    filled: float  # the share of records that have a value
    distinct: float  # 0 if all values are the same, 1 if no two are
    length: float  # of a value, on average
    keys: list[str]
    meanings: set[str]  # of the last key
    outer_meanings: set[str]  # of the others


def profile_of(field: DataField, records: int) -> FieldProfile:
    values = [value for _, value in field.found[:: max(len(field.found) // _SAMPLE, 1)]]
    keys = keys_of(field.path)
    meanings = meanings_of(keys[-1]) if keys else set()
    outer = {meaning for key in keys[:-1] for meaning in meanings_of(key)}
    distinct = set(values)
    form = Counter(map(_form_of, list(dict.fromkeys(values))[:8])).most_common(1)[0][0]
    if form == "link" and "image" in meanings | outer:
        form = "image"
    if len(distinct) == 1 and any(value not in distinct for _, value in field.found):
        variety = 0.01
    else:
        variety = (len(distinct) - 1) / (len(values) - 1) if len(values) > 1 else 1.0
    filled = len({row for row, _ in field.found}) if field.is_list else len(field.found)
    length = sum(len(str(value)) for value in values) / len(values)
    return FieldProfile(form, filled / records, variety, length, keys, meanings, outer)


def _form_of(value: Json) -> str:
    text = str(value)[:300]
    if is_address(text):
        return "image" if _PICTURE(text) else "link"
    found = _FORM(text)
    return (found and found.lastgroup) or "words"
