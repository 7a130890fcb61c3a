# cython: infer_types=True
"""One text that holds several values, as in "89 m² · 2 rooms". The model "splits" says where to cut."""

import re
from collections.abc import Callable
from typing import TypeAlias

from pagegrain.columns.field import number_values
from pagegrain.columns.markup.fragments import PUNCTUATION
from pagegrain.columns.place import Place
from pagegrain.columns.value import Value, new_value
from pagegrain.models.model import model
from pagegrain.models.scorecard import Scorecard, Verdict
from pagegrain.tree.styles import HEADING, LINK
from pagegrain.values.forms import (
    NUMBER,
    PRICE,
    PROSE,
    form_of,
    has_digit,
    has_words,
    pattern_of,
    position_of,
)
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
                spot = (value.place, value.position, value.order)
                found = spots.get(spot)
                if found is None:
                    found = spots[spot] = []
                found.append(value)
    return spots


def learn_splits(records: list[list[Value]]) -> dict[Spot, list[Split]]:
    splits: dict[Spot, list[Split]] = {}
    spots = spots_of(records)
    card = Scorecard(model("splits"))
    for spot, values in spots.items():
        chosen: dict[str, str] = {}
        judged = judged_splits(values, len(records), len(spots), card, lambda one: one.chance())
        for (separator, which), chance in judged:
            if separator not in chosen and chance > _LIKELY.get(separator, LIKELY):
                chosen[separator] = which
        if chosen:
            splits[spot] = list(chosen.items())
    return splits


def split_values(values: list[Value], splits: dict[Spot, list[Split]]) -> list[Value]:
    if not splits:
        return values
    number_values(values)
    parts: list[Value] = []
    for value in values:
        own = None if value.place.is_attribute else splits.get((value.place, value.position, value.order))
        if own is None or value.items is not None:
            parts.append(value)
        else:
            parts += parts_of(value, own)
    return parts


def cuts_in(text: str, splits: list[Split]) -> list[tuple[int, int]]:
    """The stretches of a text that the separators take up, in order."""
    cuts = []
    for separator, which in splits:
        start = text.rfind(separator) if which == "last" else text.find(separator)
        while start >= 0:
            cuts.append((start, start + len(separator)))
            start = text.find(separator, start + len(separator)) if which == "all" else -1
    return sorted(cuts) if len(splits) > 1 else cuts


def parts_of(value: Value, splits: list[Split]) -> list[Value]:
    """A separator that is a word stays, as a value of its own: it may tell what the next one is."""
    text = value.text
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
            own = new_value(value.place, trimmed(part.strip()), value.node, value.position)
            own.last, own.is_amid = value.last, True
            parts.append(own)
    return parts or [value]


def trimmed(text: str) -> str:
    """A text without the punctuation that only ties it to its neighbours."""
    if not text or (text[0].isalnum() and text[-1].isalnum()) or not has_words(text):
        return text
    kept = text.strip(" ,;|·•–—/\\»«›‹>-~")
    if kept.startswith((". ", ")", "]", ":", "：")):
        kept = kept.lstrip(PUNCTUATION.replace("(", "").replace("[", ""))
    if kept.endswith(("(", "[")):
        kept = kept.rstrip(" ,;|·•–—/-([")
    if kept.endswith((")", ").")) and "(" not in kept:
        kept = kept.rstrip(").")
    is_negative = text.startswith(("-", "–")) and text[1:].startswith(kept) and not kept[0].isalpha()
    is_path = text.startswith("/") and text[1:].startswith(kept) and "/" in kept
    return text[0] + kept if is_negative or is_path else kept


def judged_splits(
    values: list[Value], records: int, spots: int, card: Scorecard, judge: Callable[[Scorecard], Verdict]
) -> list[tuple[Split, Verdict]]:
    """Each way in which the values at one spot could be cut, with what a judge makes of its features."""
    texts = _sample(values)
    whole = "\n".join(texts)
    length = (len(whole) + 1 - len(texts)) / len(texts)
    if length > _LONGEST or length < 5:
        return []
    separators = _marks_in(whole) + _recurring_words(texts)
    if not separators:
        return []
    first = values[0]
    place = first.place
    meanings = [meaning_of(name) for name in place.anchor.classes[:4]]
    card.rewind(0)
    card.put("share", len(values) / records)
    card.put("spots", spots)
    card.put("length", length)
    card.put("variety", len(set(texts)) / len(texts))
    card.put("separators", len(separators))
    card.put("in_heading", place.within & HEADING != 0)
    card.put("in_link", place.within & LINK != 0)
    card.put("in_cell", place.cell is not None)
    card.put("classed", bool(place.classes))
    card.put("depth", place.depth)
    card.put("has_siblings", first.count > 1)
    card.put("class_says_title", "title" in meanings)
    card.put("class_says_location", "location" in meanings)
    card.put("class_says_date", "date" in meanings or "time" in meanings or place.tag == "time")
    card.put("class_says_something", any(meanings))
    shared = card.size
    judged = []
    for separator in separators:
        counts = [text.count(separator) for text in texts]
        having = len(counts) - counts.count(0)
        mark = _MARK_KINDS.get(separator.strip(), "word")
        if having < (0.2 if mark == "bar" else 0.5) * len(texts):
            continue
        card.rewind(shared)
        card.put(f"is_{mark}", 1)
        card.put("having", having / len(texts))
        card.put("steadiness", max([counts.count(count) for count in counts if count]) / having)
        card.put("most", max(counts))
        general = card.size
        for which in WHICH if max(counts) > 1 else WHICH[:1]:
            card.rewind(general)
            _describe_parts(texts, (separator, which), card)
            judged.append(((separator, which), judge(card)))
    return judged


def _sample(values: list[Value]) -> list[str]:
    texts = []
    for value in values[:: len(values) // _SAMPLE + 1]:
        texts.append(value.text)
    return texts


def _marks_in(text: str) -> list[str]:
    found = [mark for mark in _MARKS if mark in text and (mark != "·" or _LONE_DOT(text))]
    if "|" in found and "||" in text:  # the steps of a path
        found.remove("|")
    return found


def _recurring_words(texts: list[str]) -> list[str]:
    """The words inside nearly all the texts, between parts that differ: "4 May by Ann"."""
    if len(texts) < 3 or texts[0].count(" ") < 2 or len(set(texts)) < 3:
        return []
    found = []
    words = texts[0].split(" ")
    for word in words[1 : min(len(words) - 1, 12)]:
        if len(word) < 6 and word.isalpha() and word.islower():
            spaced = f" {word} "
            if len([text for text in texts if spaced in text]) >= 0.9 * len(texts):
                found.append(spaced)
    return found if len(found) == 1 else []  # With more, it is a sentence.


def _describe_parts(texts: list[str], split: Split, card: Scorecard) -> None:
    lefts, rights = Parts(), Parts()
    same_pattern = lower_case = labelled = years = 0
    for text in texts:
        cuts = cuts_in(text, [split])
        if cuts:
            right = text[cuts[0][1] : cuts[1][0] if len(cuts) > 1 else len(text)].strip()
            same_pattern += lefts.add(text[: cuts[0][0]].strip()) == rights.add(right)
            colon = position_of(":", right, 0, 26)
            lower_case += len(right) > 0 and right[0].islower()
            labelled += colon >= 0 and not has_digit(right[:colon])
            years += right.startswith(("19", "20")) and right[:4].isdigit()
    size = float(lefts.count)
    card.put("left_length", lefts.chars / size)
    card.put("right_length", rights.chars / size)
    card.put("left_variety", len(lefts.texts) / size)
    card.put("right_variety", len(rights.texts) / size)
    card.put("left_patterns", len(lefts.patterns) / size)
    card.put("right_patterns", len(rights.patterns) / size)
    card.put("left_digits", lefts.with_digits / size)
    card.put("right_digits", rights.with_digits / size)
    card.put("left_numbers", lefts.numbers / size)
    card.put("right_numbers", rights.numbers / size)
    card.put("prices", (lefts.prices + rights.prices) / size)
    card.put("prose", (lefts.prose + rights.prose) / size)
    card.put("same_pattern", same_pattern / size)
    card.put("parts_recur_across", not lefts.texts.isdisjoint(rights.texts))
    card.put("right_lower_case", lower_case / size)
    card.put("right_labelled", labelled / size)
    card.put("right_is_year", years / size)
    card.put("cuts_" + split[1], 1)


class Parts:
    """What stands on one side of a separator in some texts."""

    def __init__(self) -> None:
        self.count = self.chars = self.with_digits = self.numbers = self.prices = self.prose = 0
        self.texts: set[str] = set()
        self.patterns: set[str] = set()

    def add(self, text: str) -> str:
        """Count a part, and give its pattern."""
        form, pattern = form_of(text), pattern_of(text)
        self.count += 1
        self.chars += len(text)
        self.with_digits += has_digit(text)
        self.numbers += form == NUMBER
        self.prices += form == PRICE
        self.prose += form == PROSE
        self.texts.add(text)
        self.patterns.add(pattern)
        return pattern
