"""Which of a list's fields are worth a column."""

from collections import Counter
from collections.abc import Sequence
from math import log

from pagegrain.models.model import Features, model
from pagegrain.records.data.candidates import GROUP
from pagegrain.records.data.flattening import DataField
from pagegrain.records.data.profiles import FieldProfile, profile_of

_MOST_COLUMNS = 40
_MOST_PICTURES = 3
_LEAST = 0.02  # chance that a field is one of the handful that a labeller would name
_FEW_COLUMNS = 12  # With no more than these, there is room for flags and constants.
_LARGE = {"large", "full", "original", "main", "big", "high"}
_OF_A_THING = {"title", "text", "link", "image", "price", "date", "maker", "place", "kind", "figure"}


def worth_keeping(fields: Sequence[DataField], records: int) -> list[DataField]:
    """The fields that a reader would want, in their order: no copies, and nothing that is for programs."""
    profiles = {one: profile_of(one, records) for one in fields if not one.is_spare}
    usable = [one for one, profile in profiles.items() if not _is_for_programs(profile)]
    is_flat = all(len(one.path) == 1 and "." not in str(one.path[0]) for one in fields)
    if is_flat and len(usable) <= _FEW_COLUMNS:
        return usable or list(fields)  # It is a table already.
    chances = map(model("data_fields").chance, field_features(usable, profiles))
    chance_of = dict(zip(usable, chances, strict=True))
    best_first = sorted(usable, key=lambda one: -chance_of[one])
    kept = _without_copies([one for one in best_first if _tells_something(profiles[one], records)])
    if not is_flat:
        pictures = set([one for one in kept if profiles[one].form == "image"][_MOST_PICTURES:])
        kept = [one for one in kept if one not in pictures]
        kept = kept[:_FEW_COLUMNS] + [
            one for one in kept[_FEW_COLUMNS:_MOST_COLUMNS] if chance_of[one] > _LEAST
        ]
    kept += [one for one in usable if profiles[one].keys == ["id"] and one.path[0] != GROUP][:1]
    firsts = {one.path: profiles[one].form in ("name", "words") for one in kept}
    kept = [one for one in kept if (*one.path, 0) not in firsts] + [
        one for one in usable if firsts.get((*one.path, 0))
    ]
    flags = [one for one in best_first if profiles[one].form == "flag" and profiles[one].distinct]
    chosen = {*kept, *flags[: max(_FEW_COLUMNS - len(kept), 0)]}
    return [one for one in fields if one in chosen] or usable or list(fields)


def left_out(fields: Sequence[DataField], kept: Sequence[DataField]) -> int:
    """How many fields have no column, in whole or in part."""
    shown = {path for one in kept for path in (one.path, one.path[:-1])}
    return sum(one.path not in shown for one in fields)


def _without_copies(fields: list[DataField]) -> list[DataField]:
    first_with: dict[object, DataField] = {}
    for one in fields:
        first_with.setdefault(tuple((row, str(value)) for row, value in one.found), one)
    return list(first_with.values())


def _is_for_programs(profile: FieldProfile) -> bool:
    if "technical" in profile.meanings | profile.outer_meanings or profile.form == "code":
        return True
    is_of_picture = "image" in profile.outer_meanings and profile.form not in ("image", "words", "name")
    return is_of_picture and "price" not in profile.meanings


def _tells_something(profile: FieldProfile, records: int) -> bool:
    if profile.form == "flag":
        return False
    if profile.distinct or records < 3 or profile.form in ("words", "name"):
        return True
    meanings = profile.meanings if profile.form == "symbol" else profile.meanings | profile.outer_meanings
    return bool(meanings & _OF_A_THING)


def field_features(fields: Sequence[DataField], profiles: dict[DataField, FieldProfile]) -> list[Features]:
    shallowest = min((len(profiles[one].keys) for one in fields), default=0)
    earlier: Counter[str] = Counter()
    found = []
    for one in fields:
        profile = profiles[one]
        words = profile.keys[-1].split("_") if profile.keys else []
        holder = f"{profile.form} {one.path[:-1]}"
        found.append(
            {
                f"form {profile.form}": 1.0,
                f"distinct {profile.form}": profile.distinct,
                "filled": profile.filled,
                "rare": profile.filled < 0.3,
                "constant": not profile.distinct,
                "length": log(1 + min(profile.length, 200)) / 2,
                "list": one.is_list,
                "of the group": one.path[0] == GROUP,
                "depth": log(1 + len(profile.keys) - shallowest),
                "words in key": log(len(words) or 1),
                "earlier of its form": log(1 + earlier[profile.form]) / 2,
                "earlier beside it": log(1 + earlier[holder]) / 2,
                "large": profile.form == "image" and not _LARGE.isdisjoint("_".join(profile.keys).split("_")),
                "known": bool(profile.meanings & _OF_A_THING),
                "in known": bool(profile.outer_meanings & _OF_A_THING),
                **{f"means {meaning}": 1.0 for meaning in profile.meanings},
                **{f"within {meaning}": 1.0 for meaning in profile.outer_meanings},
                **{f"ends in {word}": 1.0 for word in words[-1:]},
            }
        )
        earlier.update([profile.form, holder])
    return found
