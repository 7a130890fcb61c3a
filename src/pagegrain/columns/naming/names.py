# cython: infer_types=True, annotation_typing=True
"""Names that a person would give the columns. The page's own words come first, then the model's."""

import re

from pagegrain.columns.naming.classes import markup_name
from pagegrain.columns.naming.profile import Profile
from pagegrain.tree.styles import HEADING, LINK
from pagegrain.values.forms import SHORT, has_digit, has_words
from pagegrain.values.vocabulary import is_english, meaning_of, words_of

NAMELESS = ("other", "junk")  # what the model says of a field that has none of the known meanings
LIKELY = 0.15  # the chance from which a meaning names a field that nothing else names
OVERRULING = 0.55  # the chance from which it overrules a class that says otherwise

_UNIT = re.compile(r"\W*\d[\d.,]*[kKmM+]? ?([^\W\d]{3,20})\W*|([^\W\d]{3,20})\W+\d[\d.,]*\W*").fullmatch
_CONNECTIVES = {"by": "author", "posted_by": "author"} | dict.fromkeys(
    ("on", "at", "in", "of", "and", "to"), ""
)
# Meanings so close that the page's word for one is as good as the model's for the other.
_PRICES = ("price", "old_price", "unit_price")
_COUNTS = ("views", "votes", "area", "duration")
_KINDRED = [
    {"date", "time"},
    {"description", "text"},
    {"company", "brand"},
    {"availability", "status"},
    {"price", "unit_price"},
]


def give_names(profiles: list[Profile]) -> None:
    """Name the fields together, so that one is the title and one the price. A name may be left empty."""
    texts = [profile for profile in profiles if not profile.place.is_address]
    meanings = _meanings(texts)
    title = next((profile for profile, meaning in meanings.items() if meaning == "title"), None)
    own = _own_link(profiles, title)
    taken = {profile.own_name.casefold() for profile in texts if not profile.place.is_attribute}
    if own is not None:
        own.name = _numbered("url", taken)
        taken.add(own.name)
    # Where two fields want one name, it goes to the one that is surer to mean it.
    others = [profile for profile in texts if profile not in meanings]
    for profile in [*meanings, *sorted(others, key=_standing)]:
        name = _text_name(profile, meanings.get(profile, ""))
        if name and name.casefold() in taken and name != profile.own_name:
            name = _another_name(profile, name, meanings.get(profile, ""), taken)
        taken.add(name.casefold())
        profile.name = name
    for profile in sorted(profiles, key=_standing):
        if profile.place.is_address and profile is not own:
            profile.name = _numbered(_address_name(profile), taken)
            taken.add(profile.name.casefold())


def _is_labelled(profile: Profile) -> bool:
    """A field that goes by its label has less need of a meaning than one that does not."""
    return bool(profile.field.label) and not profile.key


def _standing(profile: Profile) -> tuple[float, int]:
    return -profile.fill, -profile.distinct if profile.place.is_address else 0


def _own_link(profiles: list[Profile], title: Profile | None) -> Profile | None:
    """The link to the record's own page: that of its title, or else the one that differs most."""
    if title is None or title.own_name:
        title = next((one for one in profiles if "prominence says title" in one.features), title)
    links = [one for one in profiles if one.place.tag in ("@href", "@onclick") and not one.is_sharing]
    links = [one for one in links if not one.key and (not one.is_list or one.caption in (None, title))]
    return max(
        (one for one in links if one.fill > 0.5 or len(links) == 1 or (title and one.caption is title)),
        key=lambda link: (title is not None and link.caption is title, not link.is_list, link.distinct),
        default=None,
    )


def unique(names: list[str]) -> list[str]:
    """Names that differ even where case does not count, as in SQL."""
    taken: set[str] = set()
    counts: dict[str, int] = {}
    result = []
    for position, name in enumerate(names, 1):
        chosen = name = name or f"field_{position}"
        while chosen.casefold() in taken:
            counts[name] = counts.get(name, 1) + 1
            chosen = f"{name}_{counts[name]}"
        taken.add(chosen.casefold())
        result.append(chosen)
    return result


def are_kindred(meaning: str, other: str) -> bool:
    return meaning == other or any(meaning in group and other in group for group in _KINDRED)


def _meanings(profiles: list[Profile]) -> dict[Profile, str]:
    """Each meaning goes to one field at most, the likeliest pairs first."""
    least: float = LIKELY
    offers: list[tuple[float, int, int, str]] = []
    for number, profile in enumerate(profiles):
        has_less_need = profile.place.is_attribute or _is_labelled(profile)
        weight: float = (0.5 + 0.5 * profile.fill) * (0.5 if has_less_need else 1)
        for meaning, found in profile.chances.items():
            chance: float = found
            if chance >= least and meaning not in NAMELESS and (meaning != "title" or profile.fill > 0.3):
                # Rounded, so that a tie goes to the earlier field in whatever order the features were summed.
                offers.append((round(-chance * weight, 9), len(offers), number, meaning))
    given: dict[Profile, str] = {}
    for _, _, number, meaning in sorted(offers):
        if profiles[number] not in given and meaning not in given.values():
            given[profiles[number]] = meaning
    prominent = [one for one in profiles if "prominence says title" in one.features and not one.field.label]
    if (
        not prominent
        or "list of posts" in prominent[0].features  # They have an author and a text, and seldom a title.
        or "title" in given.values()
        or prominent[0].chances.get(given.get(prominent[0], ""), 0) >= 0.5
    ):
        return given
    return {prominent[0]: "title"} | {one: given[one] for one in given if one is not prominent[0]}


def _text_name(profile: Profile, meaning: str) -> str:
    place = profile.place
    if place.tag == "#group":
        return "group"
    if profile.key:
        is_clear = not meaning_of(profile.key) and profile.chances.get(meaning, 0) >= 0.6
        return meaning if is_clear else profile.key
    if place.is_attribute:
        return _attribute_name(profile, meaning)
    if profile.own_name and (has_words(profile.own_name) or not meaning):
        return profile.own_name
    rating, told = profile.told
    guess, told = (told, "") if rating < 2 else ("", {"url": "site", "image": ""}.get(told, told))
    if meaning == "title":
        is_plain = not place.within & (HEADING | LINK) and meaning_of(told) == "title"
        return told if told == "name" or is_plain else "title"
    if profile.kind == "price" and "price" not in told:
        told = "price"
    if meaning_of(told) in _COUNTS and profile.form >= SHORT and not has_digit(profile.sample[-1].text):
        told = ""  # `views-field` is no number of views.
    name = told or _hinted(profile.hint) or profile.kind or guess or _unit(profile)
    name = name or ("description" if profile.length > 32 else "")
    said, chance = meaning_of(name), profile.chances.get(meaning, 0.0)
    if said and said != "action" and name not in (profile.kind, "site") and not _is_plain(name, said):
        name = said  # "Kaufpreis" and "blogsummary" say it in a word that few would choose.
    if not name or not meaning:
        return name or meaning or _likeliest(profile)
    if said == meaning or (are_kindred(said, meaning) and said != "price"):
        return name
    is_firm = profile.kind or (told and said not in ("title", "image", "id", ""))
    if chance >= (OVERRULING if is_firm else 0.3) or said in _PRICES:
        return meaning
    return name


def _is_plain(name: str, meaning: str) -> bool:
    last = words_of(name)[-1]
    is_known = is_english(last) and meaning in (meaning_of(last), "old_price", "unit_price")
    return is_known or name.startswith(meaning)


def _likeliest(profile: Profile) -> str:
    """The meaning that a field surely has, though another field is named by it already."""
    return next((one for one, chance in profile.chances.items() if chance > 0.5 and one not in NAMELESS), "")


def _another_name(profile: Profile, name: str, meaning: str, taken: set[str]) -> str:
    """For a second field that wants a name: its meaning, or a word that the page has for it."""
    names = [meaning]
    for word in (_hinted(profile.hint), _unit(profile), profile.told[1]):
        if word not in ("", name, "image", "url"):
            names.append(word if meaning_of(word) else f"{word}_{name}")
    return next((one for one in names if one and one.casefold() not in taken), "") or _numbered(name, taken)


def _numbered(name: str, taken: set[str]) -> str:
    chosen, number = name, 1
    while chosen.casefold() in taken:
        number += 1
        chosen = f"{name}_{number}"
    return chosen


def _unit(profile: Profile) -> str:
    """The word that goes with a number, as in "24 pages"."""
    if profile.distinct < 2 or profile.length > 32:
        return ""
    matches = [_UNIT(value.text) for value in profile.sample]
    words = [(match[1] or match[2]).lower() for match in matches if match]
    is_shared = len(words) == len(matches) and len({word[:3] for word in words}) == 1
    return max(words, key=len) if is_shared else ""


def _hinted(hint: str) -> str:
    name = "_".join(words_of(hint.lower())[:3])
    return _CONNECTIVES.get(name, name)


def _attribute_name(profile: Profile, meaning: str) -> str:
    attribute = profile.place.tag
    if profile.field.header:
        return profile.field.header
    if attribute == "@alt":
        return "title" if meaning == "title" else "image_text"
    if attribute == "@datetime":
        return "datetime"
    if attribute == "@class":
        return "rating"
    if attribute in ("@content", "@title", "@aria-label"):
        if profile.caption is not None and attribute == "@title":
            return f"full_{profile.caption.name or 'text'}"
        rating, told = profile.told
        told = f"{told}_text" if told in ("image", "url") else told
        return (told if rating == 2 else "") or meaning or told or profile.kind
    return attribute.removeprefix("@").removeprefix("data-").replace("-", "_")


def _address_name(profile: Profile) -> str:
    if profile.key:
        return profile.key
    if profile.place.tag in ("@src", "@style"):
        return "images" if profile.is_list else "image"
    if profile.sample[0].text.startswith(("mailto:", "tel:")):
        return "email_url" if profile.sample[0].text[0] == "m" else "phone_url"
    caption = profile.caption
    stem = ""
    if caption is not None:
        stem = _hinted(caption.sample[0].text) if caption.is_constant and not caption.name else caption.name
    stem = stem or profile.own_name or markup_name(profile.place)[1]
    return f"{stem.removesuffix('_url')}_url" if stem and stem != "url" else "link_url"
