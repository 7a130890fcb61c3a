# cython: infer_types=True, annotation_typing=True
"""What is known of each field of a table, as the features from which its meaning is judged."""

import re
from bisect import bisect_left
from functools import cache, lru_cache
from itertools import product

from pagegrain.columns.field import Field
from pagegrain.columns.naming.classes import holders, markup_name, names_on
from pagegrain.columns.place import Place
from pagegrain.columns.value import Value
from pagegrain.models.model import Features
from pagegrain.tree.styles import CONTROL, EMPHASIS, HEADING, LINK
from pagegrain.values.forms import (
    FORM_NAMES,
    LINE,
    NUMBER,
    PRICE,
    PROSE,
    SHORT,
    SHORT_WITH_DIGITS,
    first_words,
    has_digit,
    pattern_of,
    rough_amount,
)
from pagegrain.values.gazetteer import sort_of
from pagegrain.values.kinds import kind_of
from pagegrain.values.topics import TOPICS, topic_of
from pagegrain.values.vocabulary import meaning_of, words_of

_SAMPLE = 4
_DOCUMENT = re.compile(
    r"\.(?:pdf|docx?|xlsx?|pptx?|odt|rtf|csv|zip|txt|ps|dvi|epub|mp[34])(?:$|[?#])", re.I
).search
_SHARING = """share intent/tweet whatsapp: mailto:? pin/create add-to-cart add_to_cart add-to-wish
    add_to_wish""".split()
_FLAGS = ((HEADING, "in heading"), (LINK, "in link"), (EMPHASIS, "emphasised"), (CONTROL, "in control"))
_KIND_MEANINGS = {"percent": "discount", "size": "other"}
_SOURCES = "text #key #group @href @src @style @alt @title @datetime @content @class @aria-label".split()
_STATES = ("availability", "badge", "category", "status")  # "Full time" is a value, and names none
_LENGTHS = (2, 4, 8, 14, 24, 40, 70, 120, 250)
_FORM_FEATURES = [f"form {name}" for name in FORM_NAMES]
_TOPIC_FEATURES = {f"of {topic}": topic for topic in TOPICS}
_WORDING = {
    (is_phrase, spaces, style): f"{'' if is_phrase else 'fixed '}words {spaces} {style}"
    for is_phrase, spaces, style in product((False, True), range(7), ("capitals", "upper", ""))
}


class Profile:
    def __init__(self, field: Field, records: int) -> None:
        values: list[Value] = field.values
        self.field = field
        self.place: Place = field.place
        self.fill = len(values) / records
        texts = {value.text for value in values}
        is_one_word = len(texts) == 2 and min(texts) + "s" in texts  # "bath" and "baths"
        self.distinct = 1 if is_one_word else len(texts)
        self.is_constant = self.distinct == 1 and len(values) > 1
        lists = [value for value in values if value.items is not None]
        # A rare second link in a text does not make lists of all the others, unless it is a document.
        self.is_list = len(lists) * 10 > len(values) or any([_needs_list(value) for value in lists])
        self.sample: list[Value] = values[:: len(values) // _SAMPLE + 1]
        self.length = sum([len(value.text) for value in self.sample]) / len(self.sample)
        self.form = field.forms.index(max(field.forms))
        self.kind = "" if self.place.is_address else _kind(self.sample)
        holder = holders(self.place)[0]
        self.key = holder.classes[0] if holder.tag == "#key" and holder.classes else ""  # in data
        self.own_name = "" if self.key else field.header or field.label  # the page's own
        self.told = markup_name(self.place) if not self.place.is_address else (0, "")
        self.hint = ""  # a constant text beside it, such as "Posted by"
        self.caption: Profile | None = None  # of a link: its text
        self.link: Profile | None = None  # of a text: its link
        self.features: Features = {}
        self.chances: dict[str, float] = {}  # of each meaning, of "other" and of "junk"
        self.name = ""

    @property
    def is_document(self) -> bool:
        return self.place.tag == "@href" and any([_DOCUMENT(value.text) for value in self.sample])

    @property
    def is_caption(self) -> bool:
        """Whether a few texts stand on many different links, as "More" does and a tag does not."""
        link = self.link
        if link is None or not link.place.is_attribute or self.length > 32:
            return False
        return link.distinct >= (2 if self.distinct < 3 else 3) * self.distinct

    @property
    def is_sharing(self) -> bool:
        return self.place.tag == "@href" and _is_for_sharing(self.sample)


def profiles_of(fields: list[Field], records: int) -> list[Profile]:
    profiles = [Profile(field, records) for field in fields]
    captions = {profile.sample[0].caption for profile in profiles} - {None}
    of_value: dict[Value | None, Profile] = {}
    for profile in profiles if captions else []:
        values: list[Value] = [] if profile.place.is_attribute else profile.field.values
        for value in values:
            if value in captions:
                of_value[value] = profile
    for profile in profiles:
        if profile.place.is_attribute:
            caption: Profile | None = of_value.get(profile.sample[0].caption)
            profile.caption = caption
            if caption is not None and profile.place.tag == "@href":
                caption.link = profile
    texts = [profile for profile in profiles if not profile.place.is_attribute]
    for number in range(len(texts)):
        _leave_hint(texts, number)
    for profile in profiles:
        profile.features = _own_features(profile)
    _add_standing(profiles, texts)
    return profiles


def _is_for_sharing(links: list[Value]) -> bool:
    for link in links:
        address: str = link.text.lower()
        if not any([sign in address for sign in _SHARING]):
            return False
    return True


def _needs_list(value: Value) -> bool:
    return value.place.tag != "@href" or any([_DOCUMENT(one) for one in value.items or ()])


def _kind(sample: list[Value]) -> str:
    kind = kind_of(sample[0].text)
    if len(sample) > 1 and (kind or sample[0].form < SHORT):
        last = kind_of(sample[-1].text)
        if last != kind:
            return kind_of(sample[len(sample) // 2].text) if len(sample) > 2 else ""
    return kind


def _leave_hint(texts: list[Profile], number: int) -> None:
    """A few constant words that always come with a value, and close to it, tell what it is."""
    words: Profile = texts[number]
    if (
        not words.is_constant
        or words.length > 24
        or words.form != SHORT
        or words.place.within & (LINK | CONTROL)
        or any([sort_of(word) in _STATES for word in first_words(words.sample[0].text, 12)])
    ):
        return
    node = words.field.values[0].node
    nearest: Profile | None = None
    least = 7
    for other in texts[number + 1 : number + 2] + texts[max(number - 1, 0) : number]:
        if not other.is_constant and not other.hint and other.field.records == words.field.records:
            distance = abs(other.field.values[0].node - node)
            is_unit = other.field.values[0].node < node and other.form <= SHORT_WITH_DIGITS
            if distance < least and (is_unit or other.field.values[0].node >= node):
                nearest, least = other, distance
    if nearest is not None:
        nearest.hint = words.sample[0].text
        words.link = words.link or nearest  # what it leads to, in another sense


def _own_features(profile: Profile) -> Features:
    place: Place = profile.place
    field: Field = profile.field
    size = len(field.values)
    share = profile.distinct / size
    variety = (
        "constant" if profile.is_constant else "few" if share < 0.4 else "varied" if share < 0.9 else "unique"
    )
    fill = "rare" if profile.fill < 0.15 else "some" if profile.fill < 0.85 else "full"
    variety = variety if size > 1 else "alone"
    source = place.tag if place.is_attribute or place.tag[:1] == "#" else "text"
    source = source if source in _SOURCES else "@id"
    features: Features = _source_features(source, variety, fill, profile.is_list).copy()
    _add_markup(features, place, "address " if place.is_address else "")
    if place.is_address:
        return features
    length = bisect_left(_LENGTHS, profile.length)
    within = place.within & (HEADING | LINK | EMPHASIS | CONTROL)
    features.update(_look_features(variety, profile.form, length, profile.kind, within))
    features["tag " + place.tag] = 1
    features["control says action"] = place.within & CONTROL != 0 and profile.distinct < 3
    if profile.sample[0].is_amid:
        features["shares its element " + variety] = 1
    features["striking says old_price"] = place.is_struck
    features["in cell"] = place.cell is not None
    rating, told = profile.told
    if rating == 2:
        features[f"name says {meaning_of(told)}"] = 1
    if profile.own_name:
        said = meaning_of(profile.own_name)
        features[f"labelled {variety}"] = 1
        features[f"label says {said}"] = said != "action" or profile.distinct < 3  # "Details" can be data.
    if profile.hint:
        features[f"hint says {meaning_of(profile.hint)}"] = 1
    _add_texts(features, profile)
    link: Profile | None = profile.link
    if link is not None and link.place.is_attribute:
        features[f"link {'varies' if link.distinct > profile.distinct else 'follows'} {variety}"] = 1
        features["captioning says action"] = profile.is_caption
        path: str = link.sample[0].text.partition("//")[2].partition("/")[2] or link.sample[0].text
        for word in first_words(path[:40], 2):
            features[f"link word {word}"] = features[f"link says {meaning_of(word)}"] = 1
            features[f"of {topic_of(word)}"] = 1
    elif link is not None:
        features["hinting says action"] = 1
    return features


@cache
def _source_features(source: str, variety: str, fill: str, is_list: bool) -> Features:
    names = [source, f"{source} {variety}", f"{source} {variety} {fill}", *[f"{source} list"] * is_list]
    return dict.fromkeys(names, 1.0)


@cache
def _look_features(variety: str, form: int, length: int, kind: str, within: int) -> Features:
    names = [f"{FORM_NAMES[form]} {variety}", f"length {length}", f"{variety} length {length}"]
    names.append(f"kind says {_KIND_MEANINGS.get(kind, kind)}")
    names += [one for flag, name in _FLAGS if within & flag for one in (name, f"{name} {variety}")]
    return dict.fromkeys(names, 1.0)


def _add_markup(features: Features, place: Place, prefix: str) -> None:
    found: list[Place] = holders(place)
    weight = 1.0
    for holder in found:
        said = _class_features(tuple(names_on(holder)), prefix) if holder.classes or holder.terms else ()
        for name in said:
            features.setdefault(name, weight)
        if said:
            weight = 0.6
    outer: Place | None = found[-1].parent
    while outer is not None and outer.depth > 1 and not prefix:
        for name in outer.classes[:3]:
            if meaning := meaning_of(name):
                features[f"class above says {meaning}"] = 1
                return
        outer = outer.parent


@lru_cache(maxsize=4096)
def _class_features(names: tuple[str, ...], prefix: str) -> tuple[str, ...]:
    found = []
    for name in names[:8]:
        if ":" not in name and not name.startswith(("text-", "font-")):
            if meaning := meaning_of(name.rpartition("__")[2]) or meaning_of(name):
                found.append(f"{prefix}class says {meaning}")
            found += [f"{prefix}class word {word}" for word in words_of(name)[-3:] if len(word) > 2]
            found += [f"of {topic}" for word in words_of(name) if (topic := topic_of(word))]
    return tuple(found)


def _add_texts(features: Features, profile: Profile) -> None:
    sample: list[Value] = profile.sample[:1] if profile.is_constant else profile.sample
    weight = 1.0 / len(sample)
    is_fixed = profile.is_constant or profile.is_caption
    for value in sample:
        for name in _text_features(value, is_fixed):
            known = features.get(name)
            share: float = weight if known is None else weight + known
            features[name] = min(share, 1.0)
    if profile.form == NUMBER and not profile.kind:
        amounts = [rough_amount(value.text) for value in profile.field.values[:6]]
        features["counting up says rank"] = len(amounts) > 2 and amounts == [
            amounts[0] + n for n in range(len(amounts))
        ]
        is_whole = all([amount == int(amount) for amount in amounts])
        features[f"{'whole' if is_whole else 'fraction'} to {_magnitude(max(amounts))}"] = 1


def _text_features(value: Value, is_fixed: bool) -> set[str]:
    text: str = value.text
    names = {_FORM_FEATURES[value.form], "pattern " + pattern_of(text)}
    if not text[len(text) - 1].isalnum():
        names.add("ends in " + text[-1])
    if value.form == PROSE:
        return names
    is_phrase = value.form >= SHORT and not is_fixed
    if value.form >= SHORT:
        is_upper = text.isupper()
        style = "capitals" if text.istitle() else "upper" if is_upper else ""
        names.add(_WORDING[is_phrase, min(text.count(" "), 6), style])
        if is_upper:
            names.add("upper case")
        if text[0].islower():
            names.add("lower case")
    if "," in text:
        names.add("has a comma")
    is_line = value.form == LINE and not is_fixed
    for word in first_words(text, 7):
        names.update(_word_features(word, is_fixed, is_phrase, is_line))
    return names


@lru_cache(maxsize=8192)
def _word_features(word: str, is_fixed: bool, is_phrase: bool, is_line: bool) -> tuple[str, ...]:
    """`is_fixed`: the records share the text. `is_line`: it is long, so that one word tells less."""
    found = []
    sort, meaning = sort_of(word), meaning_of(word)
    is_counted = bool(meaning) and not (is_fixed or is_phrase)  # "2 rooms" is no venue
    if sort and (is_fixed or sort != "action") and not (is_counted and sort == "location"):
        found.append(f"{'fixed ' if is_fixed else 'long ' if is_line else ''}gazetteer says {sort}")
    if not is_line:
        found += [f"{'constant ' if is_fixed else ''}word {word}", f"of {topic_of(word)}"]
        if meaning and is_fixed and not sort:
            found.append("naming says action")  # It names a value, and is none.
        if meaning:
            found.append(f"{'phrase' if is_phrase else 'text'} says {meaning}")
    return tuple(found)


def _magnitude(amount: float) -> int:
    return 5 if amount <= 5 else 10 if amount <= 10 else 10 ** min(len(str(int(amount))), 6)


def _add_standing(profiles: list[Profile], texts: list[Profile]) -> None:
    """How each field stands among the others, and what kind of list they make."""
    varied = [profile for profile in texts if not profile.is_constant]
    worded = [
        one for one in varied if one.fill > 0.5 and one.form > PRICE and not one.kind and not one.is_list
    ]
    prices = [one for one in texts if one.form == PRICE]
    kinds = {
        f"list has {profile.kind}": 0.5 for profile in texts if profile.kind in ("price", "date", "area")
    }
    topic = _topic(profiles)
    kinds[f"list of {topic}"] = 0.5
    for number in range(len(texts)):
        profile = texts[number]
        profile.features.update(kinds)
        if number and texts[number - 1].kind:
            profile.features[f"after {texts[number - 1].kind}"] = 1
    if worded:
        title: Profile = max(worded, key=_prominence)
        title.features["prominence says title"] = worded[0].features["first words"] = 1
        longest: Profile = max(worded, key=_length)
        longest.features["longest" if longest is title else "longest but not prominent"] = 1
        steps = texts.index(title)
        for number in range(len(texts)):
            profile = texts[number]
            distance = max(-2, min(number - steps, 3))
            is_plain = not profile.is_constant and profile.kind in ("", "price")
            form = FORM_NAMES[profile.form] if is_plain else ""
            profile.features.update(_position_features(distance, form, profile.link is not None, topic))
            if "class word name" in profile.features:
                profile.features[f"called name in list of {topic}"] = 1
    for profile in prices[:6]:
        _compare_prices(profile, prices[:6])


@cache
def _position_features(distance: int, form: str, is_linked: bool, topic: str) -> Features:
    """`distance` is from the most prominent field. A field that has no `form` is known by its look."""
    names = [f"{distance} from prominent"]
    for what in (
        (form, f"{form} at {distance}", f"{form} {'linked' if is_linked else 'plain'}") if form else ()
    ):
        names.append(f"{what} in list of {topic}")
    return dict.fromkeys(names, 1.0)


def _topic(profiles: list[Profile]) -> str:
    """What the list is of. Each field has a vote, which it gives up here."""
    votes = dict.fromkeys(TOPICS, 0.0)
    for profile in profiles:
        profile.features.pop("of ", 0)
        if profile.kind == "price":
            votes["goods"] += 1.5
        for name, topic in _TOPIC_FEATURES.items():
            if name in profile.features:
                votes[topic] += profile.features.pop(name) * profile.fill
    votes["goods"] = (
        min(votes["goods"], 0.5 * max(votes["homes"], votes["jobs"]))
        if max(votes["homes"], votes["jobs"]) >= 2
        else votes["goods"]
    )
    best = max(votes, key=votes.__getitem__)
    return best if votes[best] >= 0.9 else "things"


def _length(profile: Profile) -> float:
    return profile.length


def _prominence(profile: Profile) -> float:
    within = profile.place.within
    set_off = 2.0 * bool(within & HEADING) + bool(within & LINK) + 0.4 * bool(within & EMPHASIS)
    length = profile.length if not has_digit(profile.sample[0].text[:1]) else profile.length / 2
    return (0.5 + set_off) * profile.distinct * (min(length, 20) if length < 150 else 4)


def _compare_prices(profile: Profile, prices: list[Profile]) -> None:
    features: Features = profile.features
    features[
        "only price" if len(prices) == 1 else "first price" if profile is prices[0] else "later price"
    ] = 1
    features["fullest price"] = profile.fill >= max([other.fill for other in prices])
    record = profile.field.records[len(profile.field.records) // 2]
    amount = rough_amount(profile.field.values[len(profile.field.records) // 2].text)
    for other in prices:
        if other is not profile and record in other.field.records:
            rival = rough_amount(other.field.values[other.field.records.index(record)].text)
            if rival and amount != rival:
                size = "a little" if 0.4 < amount / rival < 2.5 else "much"
                features[f"{size} {'dearer' if amount > rival else 'cheaper'}"] = 1
                if size == "a little":
                    features[f"comparing says {'old_price' if amount > rival else 'price'}"] = 1
                features["beside struck price"] = other.place.is_struck
