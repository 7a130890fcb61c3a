"""What is rare in a page, and so marks it as someone's: its logo, its name, its colours and its wording."""

import re
from collections import Counter
from dataclasses import dataclass

import numpy as np

from pagegrain.browser.boxes import Colour, Rect
from pagegrain.browser.snapshot import Snapshot
from pagegrain.layout.marks import Mark, marks_in_view
from pagegrain.similarity.arrays import lab
from pagegrain.similarity.stock import STOCK_COLOURS, STOCK_WORDS
from pagegrain.similarity.wording import words_of

SAME_COLOUR = 6  # in CIELAB

_TINTED = 15  # the least chroma of a colour that is no grey
_LEAST_LOGO = 1000  # square pixels: more than an icon's
_LONGEST_NAME = 40
_AROUND_FIELDS = 40, 130  # pixels above the first field and below the last, where labels and buttons lie
_TITLE_BREAK = re.compile(r"\s+[-–—/]\s+|\s*[|:·•»]\s*")


@dataclass(frozen=True, slots=True)
class Hallmarks:
    pictures: list[Mark]  # of the first screen: the highest, which is mostly the logo, and the largest
    names: list[str]  # the likeliest first
    colours: list[Colour]  # the most used first
    passages: list[Mark]  # its texts that have rare words, the form's own aside
    wording: frozenset[str]  # the rare words of those, the names' aside
    words: frozenset[str]  # all that it says


def hallmarks_of(snapshot: Snapshot) -> Hallmarks:
    return snapshot._once(_hallmarks)


def rare_words(text: str) -> set[str]:
    return {word for word in words_of(text) if word not in STOCK_WORDS and not word.isdigit()}


def _hallmarks(snapshot: Snapshot) -> Hallmarks:
    marks = snapshot._once(marks_in_view)
    screen = Rect(0, 0, *snapshot.viewport)
    seen = [mark for mark in marks if mark.rect.within(screen).area]
    controls = _controls(marks)
    # In any language, a heading that repeats a button says only what the form is for.
    said_by_form = {mark.text.casefold() for mark in controls}
    texts = [mark for mark in marks if mark.kind == "text" and mark.text.casefold() not in said_by_form]
    passages = [mark for mark in texts if rare_words(mark.text)]
    pictures = _pictures(seen)
    headings = sorted(
        (mark for mark in passages if mark.rect.within(screen).area), key=lambda mark: mark.rect.top
    )
    candidates = [
        *_TITLE_BREAK.split(snapshot.title),
        *(mark.text for mark in headings[:1]),
        *(mark.text for mark in pictures[:1] if not headings or mark.rect.top < headings[0].rect.bottom),
    ]
    names = [
        name
        for text in candidates
        if text.casefold() not in said_by_form and 1 < len(name := _trimmed(text)) <= _LONGEST_NAME
    ]
    return Hallmarks(
        pictures,
        list(dict.fromkeys(names)),
        _colours(seen, screen),
        passages,
        frozenset(rare_words(" ".join(mark.text for mark in passages)) - rare_words(" ".join(names))),
        frozenset(words_of(" ".join([snapshot.title, *(mark.text for mark in marks)]))),
    )


def _controls(marks: list[Mark]) -> list[Mark]:
    """The fields, and the short texts around them: labels, buttons, and the link for a lost password."""
    fields = [mark for mark in marks if mark.kind == "field"]
    if len(fields) not in range(2, 7):  # One is a search box, and many may lie all over the page.
        return fields
    left, top, right, bottom = Rect.around(mark.rect for mark in fields)
    zone = Rect(left, top - _AROUND_FIELDS[0], right, bottom + _AROUND_FIELDS[1])
    size = 1.4 * max(16, *(mark.style.size for mark in fields))
    near = [mark for mark in marks if mark.kind == "text" and mark.rect.within(zone).area]
    return fields + [mark for mark in near if len(mark.text) <= _LONGEST_NAME and mark.style.size < size]


def _trimmed(text: str) -> str:
    """A text from its first rare word to its last: the name in "Sign in to your Alder Bank account"."""
    words = text.split()
    rare = [place for place, word in enumerate(words) if rare_words(word)]
    return " ".join(words[rare[0] : rare[-1] + 1]).strip(".,!") if rare else ""


def _pictures(marks: list[Mark]) -> list[Mark]:
    shown = [mark for mark in marks if mark.kind == "image" and mark.rect.area >= _LEAST_LOGO]
    if not shown:
        return []
    highest = min(shown, key=lambda mark: (mark.rect.top, mark.rect.left))
    largest = max(shown, key=lambda mark: mark.rect.area)
    return [highest] if largest.rect.area <= highest.rect.area else [highest, largest]


def _colours(marks: list[Mark], screen: Rect) -> list[Colour]:
    areas: Counter[Colour] = Counter()
    for mark in marks:
        area = mark.rect.within(screen).area
        areas[mark.style.ground] += area
        if mark.kind == "text":
            areas[mark.style.colour] += area // 4
    stock = lab(STOCK_COLOURS)
    return [
        colour
        for colour, _ in areas.most_common(20)
        if np.hypot(*(own := lab(colour))[1:]) >= _TINTED and np.linalg.norm(stock - own, axis=1).min() > 2
    ][:3]
