# cython: infer_types=True, annotation_typing=True
"""One field that records of two designs have in two places: the markup differs, but the meaning does not."""

from math import sqrt

from pagegrain.columns.field import Field
from pagegrain.columns.naming.names import NAMELESS
from pagegrain.columns.naming.profile import Profile

ALIKE = 0.7  # the overlap of two fields' chances of each meaning
_MOST_COMPARED = 60


def reunited(profiles: list[Profile], records: int) -> list[Field]:
    """The fields, where some have taken in others that mean the same. Empty if none has."""
    # A label, a key or an attribute says for itself what a value is.
    partial = [
        one for one in profiles if one.fill < 1 and one.place.tag[:1] not in "@#" and not one.field.label
    ]
    partial = sorted(partial, key=_size, reverse=True)[:_MOST_COMPARED]
    gone: set[Field] = set()
    for number in range(len(partial)):
        profile: Profile = partial[number]
        for other in partial[number + 1 :] if profile.field not in gone else []:
            if other.field not in gone and _stands_in(other, profile, records):
                profile.field.absorb(other.field)
                gone.add(other.field)
    return [one.field for one in profiles if one.field not in gone] if gone else []


def _size(profile: Profile) -> int:
    return profile.field.count


def _stands_in(other: Profile, profile: Profile, records: int) -> bool:
    if other.place.cell is not profile.place.cell or other.place.is_struck != profile.place.is_struck:
        return False
    count, other_count = profile.field.count, other.field.count
    if count * other_count < 3 * records and count + other_count < records:
        return False  # They would miss each other by chance once in twenty lists, or more.
    if not set(profile.field.records).isdisjoint(other.field.records):
        return False
    named = [meaning for meaning in profile.chances if meaning not in NAMELESS]
    return sum([sqrt(profile.chances[meaning] * other.chances[meaning]) for meaning in named]) > ALIKE
