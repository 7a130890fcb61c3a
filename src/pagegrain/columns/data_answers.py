"""Which field of some data answers to a name, by the model "data_answers". Its keys say more than markup."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import exp

from pagegrain.columns.naming.names import are_kindred
from pagegrain.models.model import Features, model
from pagegrain.records.data.flattening import DataField
from pagegrain.records.data.profiles import FieldProfile
from pagegrain.values.vocabulary import meaning_of, words_of

LIKELY = 0.5  # the chance below which a column is left empty

_NUMBERS = ("rating", "reviews", "comments", "views", "votes", "rooms", "bathrooms", "rank", "year")
_FORMS_OF = {
    **dict.fromkeys(_NUMBERS, ("number",)),
    **dict.fromkeys(("price", "old_price", "salary", "area", "duration"), ("number", "words")),
    **dict.fromkeys(("author", "company", "brand", "location", "category"), ("words", "name")),
    **dict.fromkeys(("title", "description", "text"), ("words",)),
    **dict.fromkeys(("date", "time"), ("date",)),
    "url": ("link",),
    "image": ("image",),
}


@dataclass(frozen=True, slots=True, eq=False)
class Described:
    """A field, and all that is known of it."""

    field: DataField
    name: str  # from its keys
    profile: FieldProfile
    worth: float  # the log-odds that a reader wants it
    chances: dict[str, float]  # of each meaning, as the learner of columns sees it


def answers(names: Sequence[str], fields: Sequence[Described], least: float = LIKELY) -> dict[str, Described]:
    """A field for each name that has one with a chance of `least`, the surest first. None answers twice."""
    offers = []
    for name in names:
        odds = [exp(model("data_answers").score(one)) for one in answer_features(name, fields)]
        offers += [(own / (1 + own), name, one) for own, one in zip(odds, fields, strict=True)]
    found: dict[str, Described] = {}
    for chance, name, one in sorted(offers, key=lambda offer: -offer[0]):
        if chance >= least and name not in found and one not in found.values():
            found[name] = one
    return found


def answer_features(name: str, fields: Sequence[Described]) -> list[Features]:
    words, meaning = words_of(name), meaning_of(name)
    if meaning == "id" and "id" not in words:
        meaning = ""  # Most records have some id, which is no ISBN.
    found = [_features(words, meaning, one) for one in fields]
    fitting = [one for one in found if one["form fits"] and not one["name means another"]]
    if fitting:
        max(fitting, key=lambda one: one["worth"])["best of its form"] = 1
    return found


def _features(words: Sequence[str], meaning: str, one: Described) -> Features:
    profile = one.profile
    own = words_of(one.name)
    last = words_of(profile.keys[-1]) if profile.keys else ()
    said = meaning_of(one.name)
    on_the_way = {meaning_of(word) for key in profile.keys for word in (key, *words_of(key))}
    is_address = profile.form in ("link", "image")
    fits = profile.form in _FORMS_OF.get(meaning, ())
    return {
        "same name": words in (own, last),
        "words in name": _share(words, own),
        "words in path": _share(words, [word for key in profile.keys for word in words_of(key)]),
        "other words": min(len(set(own) - set(words)), 4) / 2,
        "depth": min(len(profile.keys), 5) / 3,
        "identifier": profile.form in ("opaque", "symbol")
        and meaning not in ("id", "availability", "status"),
        "ends alike": own[-1:] == words[-1:],
        "name means it": bool(meaning) and said == meaning,
        "name means its like": bool(meaning) and said != meaning and are_kindred(said, meaning),
        "path means it": bool(meaning) and meaning in on_the_way,
        "name means another": bool(said) and not are_kindred(said, meaning),
        "values mean it": one.chances.get(meaning, 0.0),
        "form fits": fits,
        "form tells": fits and profile.form in ("link", "image", "date"),
        "form misfits": meaning in _FORMS_OF and not fits,
        "address misfits": is_address != (meaning in ("url", "image")),
        "flag": profile.form == "flag",
        "worth": max(min(one.worth, 3), -5) / 2,
        "title by worth": meaning == "title"
        and fits
        and profile.distinct > 0.5
        and max(one.worth + 2, 0) / 2,
        "distinct": profile.distinct * (meaning in ("title", "url", "image", "description")),
        "long": meaning in ("description", "text") and min(profile.length / 100, 1),
        "filled": profile.filled,
        "spare": one.field.is_spare,
    }


def _share(wanted: Sequence[str], words: Sequence[str]) -> float:
    """Of the wanted words, those that are there, if only inside another or in another number."""
    found = [
        1.0
        if word in words
        else 0.7 * any(len(word) > 3 and word.removesuffix("s") in other for other in words)
        for word in wanted
    ]
    return sum(found) / max(len(found), 1)
