"""Which field answers to a name that a user asks for, by the model "fields"."""

from collections.abc import Sequence

from pagegrain.columns.naming.classes import holders, names_on
from pagegrain.columns.naming.names import NAMELESS, are_kindred
from pagegrain.columns.naming.profile import Profile
from pagegrain.models.model import Features, model
from pagegrain.values.forms import PRICE, has_digit
from pagegrain.values.vocabulary import meaning_of, words_of

LIKELY = 0.3  # the chance below which a column is left empty
_MOST_PROFILES = 300
# Any code is an `id`, but only the page can say that one is an ISBN.
_ONLY_BY_NAME = ("isbn", "asin", "ean", "gtin", "upc", "mpn")
# People ask by these words, though in a class or a label they would mean too many things.
_ASKED = dict.fromkeys(("details", "note", "notes", "definition", "info", "about"), "description")
_ASKED |= dict.fromkeys(("term", "team", "club", "product", "item", "event", "job", "book"), "title")
_ASKED |= {"affiliation": "company", "posts": "comments", "period": "date", "times": "time", "pdf": "url"}


def answers(names: Sequence[str], profiles: list[Profile]) -> dict[str, Profile]:
    """A field for each name that the page has one for, the surest first. No field answers twice."""
    found: dict[str, Profile] = {}
    for name in names:  # A name that the table itself would have is no matter of judgement.
        for profile in profiles:
            if _is_called(profile, name) and profile not in found.values():
                found.setdefault(name, profile)
    offers = [
        (chance, name, number)
        for name in names
        if name not in found
        for number, chance in enumerate(chances(name, profiles))
        if chance >= LIKELY
    ]
    for _, name, number in sorted(offers, key=lambda offer: -offer[0]):
        if name not in found and profiles[number] not in found.values():
            found[name] = profiles[number]
    return found


def chances(name: str, profiles: list[Profile]) -> list[float]:
    """For each field, the chance that it is what a user means by the name."""
    return [model("fields").chance(features) for features in answer_features(name, profiles)]


def answer_features(name: str, profiles: list[Profile]) -> list[Features]:
    found = [_features(name, profile) for profile in profiles[:_MOST_PROFILES]]
    for feature in ("meaning", "kindred_meaning", "label_likeness", "markup_likeness", "name_likeness"):
        best = max([features[feature] for features in found], default=0.0)
        for features in found:
            features[f"{feature}_behind_best"] = best - features[feature]
    return found


def _is_called(profile: Profile, name: str) -> bool:
    if profile.own_name and profile.name and not profile.place.is_attribute and words_of(name):
        return (
            words_of(profile.own_name.lower()) == words_of(name.lower()) and not has_digit(name)
        ) or profile.name == name
    if profile.name in ("url", "image") and len(words_of(name)) == 1:
        return profile.name == meaning_of(name)
    return profile.name == name and not meaning_of(name)


def _asked_meaning(name: str) -> str:
    words = words_of(name)
    if words and words[-1] in _ONLY_BY_NAME:
        return ""
    return _ASKED.get(words[-1] if words else "") or meaning_of(name)


def _features(name: str, profile: Profile) -> Features:
    words = words_of(name)
    meaning = _asked_meaning(name)
    place = profile.place
    is_link = place.tag in ("@href", "@onclick")
    # A link is known by its text: `company_url` is the link of the company.
    subject = profile.caption if is_link and profile.caption is not None else profile
    stem = tuple([word for word in words if meaning_of(word) != "url"]) or words
    stem_meaning = meaning_of("_".join(stem)) if is_link else meaning
    markup = [word for holder in holders(place) for one in names_on(holder) for word in words_of(one)]
    shown = [word for value in subject.sample for word in words_of(value.text[:40])]
    known = {one: chance for one, chance in subject.chances.items() if one not in NAMELESS}
    return {
        "meaning": subject.chances.get(stem_meaning, 0.0),
        "kindred_meaning": sum([known[one] for one in known if are_kindred(one, stem_meaning)]),
        "other_meaning": max([known[one] for one in known if one != stem_meaning], default=0.0),
        "any_word_meaning": max([subject.chances.get(meaning_of(word), 0.0) for word in words], default=0.0),
        "title": subject.chances.get("title", 0.0),
        "nameless": subject.chances.get("other", 0.0),
        "junk": subject.chances.get("junk", 0.0),
        "has_meaning": bool(meaning),
        "words": len(words),
        "asks_link": meaning == "url" or "pdf" in words,
        "asks_picture": meaning == "image",
        "asks_money": meaning in ("price", "old_price", "unit_price", "salary"),
        "asks_count": meaning in ("reviews", "comments", "views", "votes", "rooms", "bathrooms", "rank"),
        "asks_title": meaning == "title",
        "is_link": is_link,
        "is_picture": place.is_address and not is_link,
        "is_attribute": place.is_attribute,
        "is_document": profile.is_document,
        "is_money": profile.form == PRICE,
        "is_shown": bool(profile.name),
        "is_constant": profile.is_constant,
        "form": profile.form,
        "fill": profile.fill,
        "labelled": bool(subject.own_name),
        "same_name": words == words_of(profile.name),
        "name_means_it": bool(meaning) and meaning_of(profile.name) == meaning,
        "name_is_numbered": profile.name[-1:].isdigit(),
        "label_means_it": bool(stem_meaning) and meaning_of(subject.own_name or subject.hint) == stem_meaning,
        "name_likeness": _likeness(words, words_of(profile.name), True),
        "label_likeness": _likeness(stem, words_of(subject.own_name or subject.hint), True),
        "label_initials": subject.own_name.lower() == "".join([word[0] for word in words]),
        "markup_likeness": _likeness(stem, markup, False),
        "text_likeness": _likeness(stem, shown + list(words_of(profile.sample[0].text[-40:])), False),
    }


def _likeness(wanted: Sequence[str], words: Sequence[str], is_whole: bool) -> float:
    """The share of the wanted words that are there, or start alike. In a whole name, others count against."""
    found = 0.0
    for word in wanted:
        if word in words:
            found += 1.0
        elif any([len(other) > 2 and (word.startswith(other) or other[:4] == word[:4]) for other in words]):
            found += 0.7
    return (
        found / max(len(wanted), 1) * (min(1.0, len(wanted) / max(len(words), 1)) ** 0.3 if is_whole else 1)
    )
