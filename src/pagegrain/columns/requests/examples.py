"""The columns that one record's values point at, as Wien and Stalker are taught."""

from collections.abc import Mapping

from pagegrain.columns.naming.profile import Profile
from pagegrain.columns.requests.fields import chances
from pagegrain.columns.requests.patterns import learn_pattern
from pagegrain.columns.requests.transcript import Transcript, is_same_address, squeezed
from pagegrain.columns.schema import Column
from pagegrain.columns.value import Value
from pagegrain.errors import InputError
from pagegrain.values.forms import has_words
from pagegrain.values.vocabulary import meaning_of


def taught_columns(
    example: Mapping[str, str], profiles: list[Profile], records: list[list[Value]], source: str
) -> dict[str, Column]:
    values = max(records, key=lambda record: _shown(example, record))
    profile_of = {value: profile for profile in profiles for value in profile.field.values}
    values = [value for value in values if value in profile_of]
    own = [profile_of[value] for value in values]
    # Where a value stands twice in its record, the name and the rest of the column tell which is meant.
    bonus = {
        name: [0.4 * chance + 0.3 * one.fill for chance, one in zip(chances(name, own), own, strict=False)]
        + [0.0] * len(own)
        for name in example
    }
    columns = {}
    for name, text in example.items():
        same = [n for n, value in enumerate(values) if _is_attribute_with(value, text)]
        is_link = bool(same) and values[same[0]].place.is_address and meaning_of(name) in ("url", "image")
        if same and (is_link or not _is_shown(text, values)):
            profile = own[max(same, key=lambda n: (own[n].fill, bonus[name][n]))]
            columns[name] = Column(name, [profile.field])
    rest = {name: text for name, text in example.items() if name not in columns}
    for is_attribute in (False, True):
        numbers = [n for n, value in enumerate(values) if value.place.is_attribute == is_attribute]
        transcript = Transcript([_wording(values[n], rest) for n in numbers])
        spans = transcript.spans(rest, {name: [bonus[name][n] for n in numbers] for name in rest})
        for text in set(rest.values()):  # Equal values are taken in the order in which they were given.
            equal = [name for name in rest if rest[name] == text and name in spans]
            spans |= zip(equal, sorted(spans[name] for name in equal), strict=True)
        for name, (start, stop) in spans.items():
            chosen = numbers[transcript.text_at(start) : transcript.text_at(stop - 1) + 1]
            columns[name] = _column(name, rest.pop(name), [(values[n], own[n]) for n in chosen])
    for name, text in rest.items():
        # Punctuation between its parts has gone where they were cut.
        parts = [(value, one) for value, one in zip(values, own, strict=True) if _is_part(value, text)]
        if has_words(text) and 2 * sum(len(value.text) for value, _ in parts) < len(text):
            raise InputError(
                f"The example's {name}, {text!r}, is not in the same record of {source} as the rest. "
                "Copy all the values from one record, as the page shows them."
            )
        columns[name] = Column(name, [profile.field for _, profile in parts])
    return columns


def _shown(example: Mapping[str, str], values: list[Value]) -> int:
    """How much of the example a record has."""
    text = squeezed("".join(value.text for value in values))
    whole = {squeezed(value.text) for value in values}
    shown = 0
    for given in example.values():
        wanted = squeezed(given)
        if wanted in whole or any(_is_attribute_with(value, given) for value in values):
            shown += 2 * min(len(wanted), 40) + 1
        elif wanted[:40] in text:
            shown += 2 * min(len(wanted), 40)
    return shown


def _is_attribute_with(value: Value, text: str) -> bool:
    if value.place.is_address:
        return is_same_address(value.text, text) or any(
            is_same_address(one, text) for one in value.items or ()
        )
    return value.place.is_attribute and squeezed(value.text) == squeezed(text)


def _is_shown(text: str, values: list[Value]) -> bool:
    return squeezed(text) in squeezed("".join(one.text for one in values if not one.place.is_attribute))


def _is_part(value: Value, text: str) -> bool:
    return not value.place.is_attribute and len(value.text) > 1 and squeezed(value.text) in squeezed(text)


def _wording(value: Value, example: Mapping[str, str]) -> str:
    """A value as the user has copied it: perhaps with its label, or with commas between its items."""
    for text in (
        f"{value.label}: {value.text}",
        f"{value.label} {value.text}",
        f"{value.text} {value.label}",
    ):
        if value.label and squeezed(text) in map(squeezed, example.values()):
            return text
    for mark in (", ", "; ", " / ", " | ") if value.items else ():
        listed = mark.join(value.items or ())
        if any(squeezed(listed) in squeezed(one) for one in example.values()):
            return listed
    return value.text


def _column(name: str, text: str, parts: list[tuple[Value, Profile]]) -> Column:
    value = parts[0][0]
    fields = [one.field for _, one in parts]
    if len(parts) > 1 or value.items is not None:
        return Column(name, fields, len(parts) == 1 and not any(mark in text for mark in ",;"))
    return Column(
        name, fields, pattern=learn_pattern(value.text, text, [one.text for one in fields[0].values])
    )
