# cython: infer_types=True, annotation_typing=True
"""What the markup calls a value: its microdata property, or a class that says more than how it looks."""

import re
from functools import lru_cache

from pagegrain.columns.place import Place

# Words that name a field wherever they stand in a class, and the names for their short forms.
_FIELD_WORDS = frozenset(
    "address age area author availability badge brand category city comments company condition "
    "country date description discount distance duration email employer excerpt genre headline image "
    "level likes location maker model month day year name phone posts price publisher quantity rank "
    "rating reference replies reviews salary score seller site sku snippet source status stock "
    "subtitle summary tag tags time title type url user username venue views votes".split()
)
_SHORT_FORMS = {
    "desc": "description",
    "descr": "description",
    "qty": "quantity",
    "tel": "phone",
    "ref": "reference",
    "cat": "category",
    "addr": "address",
    "stars": "rating",
    "loc": "location",
    "tit": "title",
}
_QUALIFIERS = frozenset(
    "old new unit sale regular last first start end total short original display per".split()
)
# Words of layout and style. A class with nothing else in it tells nothing.
_LOOKS = frozenset(
    "absolute align alt auto bar base before bg black block blue body bold border bottom box break "
    "btn button capitalize card cell center centered clamp clear clearfix col collapse color column "
    "container content core css dark data default desktop details div element ellipsis entry even "
    "field first fixed flex float font footer full gap gray green grey grid group grow head header "
    "heading hidden holder hover icon info inherit inline inner inserted italic item items justify "
    "label large last layout lead leading left light line link links list lowercase main margin max "
    "medium meta middle min mobile muted none normal nowrap odd outer overflow padding panel post "
    "primary product pull red regular relative result right root rounded row secondary section self "
    "semibold shadow shrink size slide small space span star strong style styled styles sub swiper "
    "table test testid text top tracking transition truncate txt typography underline underlined "
    "unstyled uppercase value variant view visible white whitespace wrap wrapper".split()
)
_UTILITY = re.compile(
    r"[:\[/]|^(?:text|font|ant|bg|border|flex|grid|col|fa|css|sc|ng|jsx|svelte|has|is|[a-z]{1,2})-|^Mui"
)
_WORDS = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+|\d+")
_SPEAKABLE = re.compile(r"(?!.*[^aeiouy]{4})(?=.*[aeiouy])[a-z]{3,16}").fullmatch
_HOLDERS = 4


def holders(place: Place) -> list[Place]:
    """The elements that hold a place's value and little else, from the inside out."""
    inner: Place = place.parent if place.is_attribute and place.parent is not None else place
    found = [inner]
    outer: Place | None = None if inner.tag == "#key" else inner.parent
    while (
        outer is not None and outer.depth and outer.chars <= 1.2 * inner.chars + 12 and len(found) < _HOLDERS
    ):
        found.append(outer)
        outer = outer.parent
    return found


def names_on(place: Place) -> list[str]:
    """A place's classes, microdata property and test id."""
    return (
        [*place.classes, *[term.partition("=")[2] for term in place.terms]] if place.terms else place.classes
    )


def markup_name(place: Place) -> tuple[int, str]:
    """The best name on its holders, after how telling it is: 2 for a known word or microdata, else 1."""
    best = (0, "")
    found: list[Place] = holders(place)
    for holder in found:
        for term in holder.terms:
            if term.startswith("itemprop="):
                name = "_".join(_WORDS.findall(term[9:].partition(" ")[0])).lower()
                if name and (name != "url" or not holder.chars):
                    return 2, name
        names = names_on(holder)
        for name in names:
            # Among many classes, an unknown word is more likely a style than a name.
            if (told := _told_by(name))[0] > max(best[0], len(names) > 3):
                best = told
    return best


@lru_cache(maxsize=4096)
def _told_by(class_name: str) -> tuple[int, str]:
    """How telling a class is, from 0 to 2, and the name that it suggests."""
    if class_name.startswith(("fa-", "text-", "icon", "has-")) or ":" in class_name:
        return 0, ""
    for part in reversed(class_name.partition("--")[0].split("__")):
        words = [_SHORT_FORMS.get(word, word) for word in map(str.lower, _WORDS.findall(part))]
        known = [n for n, word in enumerate(words) if word in _FIELD_WORDS]
        if known:
            last = known[-1]
            is_qualified = last > 0 and (words[last - 1] in _QUALIFIERS or last - 1 in known)
            after = [word for word in words[last + 1 : last + 2] if word in _QUALIFIERS and word != "per"]
            return 2, "_".join(after + words[last - is_qualified : last + 1])
    if _UTILITY.search(class_name) or any(map(str.isdigit, class_name)):
        return 0, ""
    words = [word.lower() for word in _WORDS.findall(class_name.partition("--")[0].rpartition("__")[2])]
    telling = [word for word in words if word not in _LOOKS and _SPEAKABLE(word)]
    is_hashed = sum([len(word) < 3 for word in words]) > 1 or (
        class_name[1:] != class_name[1:].lower() and len(class_name) < 8
    )
    return (1, "_".join(telling[-2:])) if telling and not is_hashed else (0, "")
