# cython: infer_types=True, annotation_typing=True
"""Which fields are data, and which are buttons, icons or copies."""

from pagegrain.columns.field import Field
from pagegrain.columns.naming.profile import Profile
from pagegrain.columns.value import Value
from pagegrain.models.model import Features
from pagegrain.values.forms import PRICE, has_digit, has_words

# The chances of being junk from which a field is left out. To lose data is worse than to keep a caption.
BUTTON = 0.2  # words that do something, or lead up to a value
SHARED = 0.7  # other words that the records share
NAME = 0.9  # what may be their author or their brand, and what varies
_DOING = ("control says action", "captioning says action", "fixed gazetteer says action")
_STATING = [
    f"fixed gazetteer says {sort}" for sort in ("availability", "badge", "category", "location", "status")
]
RARE = 0.12  # of the records
_TOOLTIPS = ("@alt", "@title", "@aria-label")
_UNSET = ("null", "undefined")  # what a script writes for a value that it lacks
_MOST_COMPARED = 100  # fields, each with each


def worth_having(profiles: list[Profile]) -> list[Profile]:
    kept = without_copies([profile for profile in profiles if not _is_junk(profile)])
    return [profile for profile in kept if not _says_it_again(profile, kept)] or profiles[:1]


def _is_junk(profile: Profile) -> bool:
    """The model judges texts. An attribute has no labels to learn from, and needs none."""
    tag = profile.place.tag
    text: str = profile.sample[0].text
    if profile.place.is_address:
        if tag == "@href" or tag == "@onclick":
            return not profile.is_document and (
                profile.is_constant or profile.is_sharing or _is_in_prose(profile)
            )
        return profile.fill < RARE or (
            profile.distinct <= 2 and len(profile.field.values) > 2 * profile.distinct
        )
    if tag in _TOOLTIPS and profile.is_constant and (profile.fill > 0.5 or not has_digit(text)):
        return True
    if tag in _TOOLTIPS and 2 * len([one for one in profile.sample if one.text in _UNSET]) > len(
        profile.sample
    ):
        return True
    is_stock = (
        profile.distinct <= 3 and len(profile.field.values) > 2 * profile.distinct and not has_digit(text)
    )
    if tag == "@alt" and is_stock and not profile.field.header:
        return True
    if profile.field.header and not (profile.place.is_attribute or profile.is_constant):
        return False
    if profile.is_constant and not has_words(text) and not profile.own_name:
        return profile.fill == 1 or text.isascii()
    if profile.is_constant and text.endswith(":"):
        return True  # a label whose value is no text
    if is_stock and all([one.text.endswith(" by") for one in profile.sample]):
        return True  # It only leads up to a name.
    if profile.distinct == 1 and profile.sample[0].is_amid and text in ("and", "or", "&"):
        return True  # It joins two records in a sentence.
    return profile.chances["junk"] > _bar(profile)


def _bar(profile: Profile) -> float:
    """The chance of being junk from which a text is left out."""
    features: Features = profile.features
    value: Value = profile.sample[0]
    if profile.distinct > 2 and not profile.is_caption:
        return NAME
    if has_digit(value.text):
        return 0.5 if profile.is_constant and value.text[0].isdigit() and value.form > PRICE else NAME
    if (
        "name says title" in features
        and "fixed gazetteer says action" not in features
        and profile.length > 12
    ):
        return 1.0
    if any([features.get(name) for name in _DOING]):
        return BUTTON
    if profile.fill < 0.3 or not features.keys().isdisjoint(_STATING):
        return NAME
    if (
        profile.is_constant
        and profile.fill == 1
        and len(profile.field.values) >= 8
        and profile.link is not None
    ) and not profile.link.place.is_attribute:
        return 0.5  # It stands before a value in every record, as a caption does.
    is_name = (value.text.istitle() or value.text.isupper()) and "naming says action" not in features
    if profile.is_constant and not profile.own_name and (value.is_amid or "hinting says action" in features):
        return SHARED if is_name and not value.is_amid else NAME if is_name else BUTTON
    has_own_link = is_name and profile.link is not None and profile.link.is_constant
    may_be_chance = is_name and len(profile.field.values) < 5
    return NAME if profile.own_name or has_own_link or may_be_chance else SHARED


def _is_in_prose(link: Profile) -> bool:
    """Whether links are a few words of a longer text, here and there."""
    return (
        link.fill < 0.8
        and link.caption is None
        and link.place.parent is not None
        and link.place.parent.chars > 0
    )


def without_copies(profiles: list[Profile]) -> list[Profile]:
    """Two columns of a table can agree by chance, so one with a name of its own stays."""
    kept: set[Profile] = set()
    by_cell: dict[tuple[int, str], list[Profile]] = {}
    probes = {profile.field.records[0] for profile in profiles}
    for profile in sorted(profiles, key=_claim, reverse=True):
        field: Field = profile.field
        original: Profile | None = None
        for other in by_cell.get((field.records[0], _cell(field.values[0], profile)), [])[:8]:
            may_go = profile.place.is_attribute or profile.own_name in ("", other.field.label)
            if may_go and _is_copy(profile, other):
                original = other
        if original is None:
            kept.add(profile)
            for number in range(len(field.records)):
                if field.records[number] in probes:
                    cell = (field.records[number], _cell(field.values[number], profile))
                    by_cell.setdefault(cell, []).append(profile)
        elif original.place.is_attribute and _is_better_caption(profile.caption, original.caption):
            original.caption = profile.caption
    return [profile for profile in profiles if profile in kept]


def _is_better_caption(caption: Profile | None, other: Profile | None) -> bool:
    return caption is not None and (other is None or caption.chances["title"] > other.chances["title"])


def _cell(value: Value, profile: Profile) -> str:
    has_anchor = profile.place.is_address and "#" in value.text
    return value.text.partition("#")[0] or value.text if has_anchor else value.text


def _claim(profile: Profile) -> tuple[bool, float, bool, float]:
    is_text = not profile.place.is_attribute
    return is_text, profile.fill, bool(profile.own_name), profile.chances.get("title", 0.0) > 0.5


def _is_copy(profile: Profile, other: Profile) -> bool:
    own: list[Value] = profile.field.values
    others = dict(zip(other.field.records, other.field.values, strict=True))
    same = 0
    for number in range(len(own)):
        value: Value | None = others.get(profile.field.records[number])
        same += value is not None and _cell(value, other) == _cell(own[number], profile)
    if profile.place.is_attribute:
        return same >= 0.8 * len(own)
    return same == len(own) and (len(own) == len(others) or profile.distinct > 2)


def _says_it_again(profile: Profile, profiles: list[Profile]) -> bool:
    """Whether a field only repeats what others hold: a tooltip of the title, or several of them joined."""
    is_tooltip = profile.place.tag in _TOOLTIPS
    if profile.place.is_address or (profile.own_name and not is_tooltip) or len(profiles) > _MOST_COMPARED:
        return False
    field: Field = profile.field
    size = min(len(field.values), 6)
    length = sum([len(value.text) for value in field.values[:size]])
    covered = parts = 0
    for other in profiles:
        if other is profile or other.place.is_attribute:
            continue
        theirs: Field = other.field
        within = around = chars = 0
        for number in range(size):
            record = field.records[number]
            if record in theirs.records:
                text: str = theirs.values[theirs.records.index(record)].text
                if text in field.values[number].text:
                    within += 1
                    chars += len(text)
                elif is_tooltip and field.values[number].text in text:
                    around += 1
            if within <= number and not is_tooltip:
                break
        if is_tooltip and (within + around) * 2 > size and (around or chars * 4 > length):
            return True
        if within == size and chars < length:
            parts += 1
            covered += chars
    return parts > 1 and covered >= 0.8 * length
