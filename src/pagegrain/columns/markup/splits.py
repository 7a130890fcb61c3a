# cython: infer_types=True, annotation_typing=True
"""One text that holds several values, as in "89 m² · 2 rooms". The model "splits" says where to cut."""

import re
from collections.abc import Iterator
from typing import TypeAlias

from pagegrain.columns.markup.fragments import PUNCTUATION
from pagegrain.columns.place import Place
from pagegrain.columns.value import Value
from pagegrain.models.model import Features, model
from pagegrain.tree.styles import HEADING, LINK
from pagegrain.values.forms import PRICE, PROSE, form_of, has_digit, has_words, pattern_of
from pagegrain.values.vocabulary import meaning_of

Spot: TypeAlias = tuple[Place, int, int]  # a value's place, position and order
Split: TypeAlias = tuple[str, str]  # a separator, and which of its occurrences cut

WHICH = ("all", "first", "last")  # in the order in which they are tried

_MARKS = (" / ", " – ", " — ", " - ", " -- ", "|", "•", "·", ", ", "; ", ": ", " (")
_LONE_DOT = re.compile(r"·(?![^\W\d])|[\W\d]·").search  # and none within a word, as in Korean or Catalan
_MARK_KINDS = {
    "|": "bar",
    "·": "bar",
    "•": "bar",
    ",": "comma",
    ";": "semicolon",
    ":": "colon",
    "(": "bracket",
}
_MARK_KINDS |= {"/": "slash", "-": "dash", "--": "dash", "–": "dash", "—": "dash"}
# A value cut in two is worse than two left together, but a bar seldom stands inside one.
LIKELY = 0.75
_LIKELY = dict.fromkeys("|·•", 0.1)
_SAMPLE = 10
_LONGEST = 200  # characters, on average


def spots_of(records: list[list[Value]]) -> dict[Spot, list[Value]]:
    spots: dict[Spot, list[Value]] = {}
    for values in records:
        for value in values:
            if not value.place.is_attribute and value.items is None:
                spots.setdefault((value.place, value.position, value.order), []).append(value)
    return spots


def learn_splits(records: list[list[Value]]) -> dict[Spot, list[Split]]:
    splits: dict[Spot, list[Split]] = {}
    spots = spots_of(records)
    for spot, values in spots.items():
        chosen: dict[str, str] = {}
        for (separator, which), features in split_features(values, len(records), len(spots)):
            if separator not in chosen and model("splits").chance(features) > _LIKELY.get(separator, LIKELY):
                chosen[separator] = which
        if chosen:
            splits[spot] = list(chosen.items())
    return splits


def cuts_in(text: str, splits: list[Split]) -> list[tuple[int, int]]:
    """The stretches of a text that the separators take up, in order."""
    cuts = []
    for separator, which in splits:
        start = text.rfind(separator) if which == "last" else text.find(separator)
        while start >= 0:
            cuts.append((start, start + len(separator)))
            start = text.find(separator, start + len(separator)) if which == "all" else -1
    return sorted(cuts)


def parts_of(value: Value, splits: list[Split]) -> list[Value]:
    """A separator that is a word stays, as a value of its own: it may tell what the next one is."""
    text: str = value.text
    texts: list[str] = []
    done = 0
    for start, stop in cuts_in(text, splits):
        if start >= done - 1:
            texts += [text[done:start], text[start:stop]]
            done = stop
    if not texts:
        return [value]
    parts: list[Value] = []
    for part in [*texts, text[done:]]:
        if has_words(part):
            parts.append(Value(value.place, trimmed(part.strip()), value.node, value.position))
            parts[-1].last, parts[-1].is_amid = value.last, True
    return parts or [value]


def trimmed(text: str) -> str:
    """A text without the punctuation that only ties it to its neighbours."""
    if not text or (text[0].isalnum() and text[-1].isalnum()) or not has_words(text):
        return text
    kept: str = text.strip(" ,;|·•–—/\\»«›‹>-~")
    if kept.startswith((". ", ")", "]", ":", "：")):
        kept = kept.lstrip(PUNCTUATION.replace("(", "").replace("[", ""))
    if kept.endswith(("(", "[")):
        kept = kept.rstrip(" ,;|·•–—/-([")
    if kept.endswith((")", ").")) and "(" not in kept:
        kept = kept.rstrip(").")
    is_negative = text.startswith(("-", "–")) and text[1:].startswith(kept) and not kept[0].isalpha()
    is_path = text.startswith("/") and text[1:].startswith(kept) and "/" in kept
    return text[0] + kept if is_negative or is_path else kept


def split_features(values: list[Value], records: int, spots: int) -> Iterator[tuple[Split, Features]]:
    """Each way in which the values at one spot could be cut, with what speaks for it."""
    sample: list[Value] = values[:: len(values) // _SAMPLE + 1]
    texts = [value.text for value in sample]
    length = sum(map(len, texts)) / len(texts)
    if length > _LONGEST or length < 5:
        return
    whole = "\n".join(texts)
    separators = [mark for mark in _MARKS if mark in whole and (mark != "·" or _LONE_DOT(whole))]
    if "||" in whole and "|" in separators:  # the steps of a path
        separators.remove("|")
    separators += _recurring_words(texts)
    if not separators:
        return
    place: Place = sample[0].place
    meanings = [meaning_of(name) for name in place.anchor.classes[:4]]
    shared = {
        "share": len(values) / records,
        "spots": spots,
        "length": length,
        "variety": len(set(texts)) / len(texts),
        "separators": len(separators),
        "in_heading": place.within & HEADING != 0,
        "in_link": place.within & LINK != 0,
        "in_cell": place.cell is not None,
        "classed": bool(place.classes),
        "depth": place.depth,
        "has_siblings": sample[0].count > 1,
        "class_says_title": "title" in meanings,
        "class_says_location": "location" in meanings,
        "class_says_date": "date" in meanings or "time" in meanings or place.tag == "time",
        "class_says_something": any(meanings),
    }
    for separator in separators:
        counts = [text.count(separator) for text in texts]
        having = len(counts) - counts.count(0)
        mark = _MARK_KINDS.get(separator.strip(), "word")
        if having < (0.2 if mark == "bar" else 0.5) * len(texts):
            continue
        general = {
            f"is_{mark}": 1,
            "having": having / len(texts),
            "steadiness": max([counts.count(count) for count in counts if count]) / having,
            "most": max(counts),
        }
        for which in WHICH if max(counts) > 1 else WHICH[:1]:
            yield (separator, which), shared | general | _part_features(texts, (separator, which))


def _recurring_words(texts: list[str]) -> list[str]:
    """The words inside nearly all the texts, between parts that differ: "4 May by Ann"."""
    if len(set(texts)) < 3 or texts[0].count(" ") < 2:
        return []
    found = []
    words = texts[0].split(" ")
    for word in words[1 : min(len(words) - 1, 12)]:
        if len(word) < 6 and word.isalpha() and word.islower():
            spaced = f" {word} "
            if len([text for text in texts if spaced in text]) >= 0.9 * len(texts):
                found.append(spaced)
    return found if len(found) == 1 else []  # With more, it is a sentence.


def _part_features(texts: list[str], split: Split) -> Features:
    lefts: list[str] = []
    rights: list[str] = []
    for text in texts:
        cuts = cuts_in(text, [split])
        if cuts:
            lefts.append(text[: cuts[0][0]].strip())
            rights.append(text[cuts[0][1] : cuts[1][0] if len(cuts) > 1 else len(text)].strip())
    left_forms, right_forms = [form_of(one) for one in lefts], [form_of(one) for one in rights]
    size = float(len(lefts))
    return {
        f"cuts_{split[1]}": 1,
        "left_length": sum(map(len, lefts)) / size,
        "right_length": sum(map(len, rights)) / size,
        "left_variety": len(set(lefts)) / size,
        "right_variety": len(set(rights)) / size,
        "left_patterns": len(set(map(pattern_of, lefts))) / size,
        "right_patterns": len(set(map(pattern_of, rights))) / size,
        "left_digits": sum(map(has_digit, lefts)) / size,
        "right_digits": sum(map(has_digit, rights)) / size,
        "left_numbers": left_forms.count(0) / size,
        "right_numbers": right_forms.count(0) / size,
        "prices": (left_forms.count(PRICE) + right_forms.count(PRICE)) / size,
        "prose": (left_forms.count(PROSE) + right_forms.count(PROSE)) / size,
        "same_pattern": sum([pattern_of(lefts[n]) == pattern_of(rights[n]) for n in range(len(lefts))])
        / size,
        "parts_recur_across": not set(lefts).isdisjoint(rights),
        "right_lower_case": sum([one[:1].islower() for one in rights]) / size,
        "right_labelled": sum([":" in one[:26] and not has_digit(one[: one.find(":")]) for one in rights])
        / size,
        "right_is_year": sum([one[:2] in ("19", "20") and one[:4].isdigit() for one in rights]) / size,
    }
