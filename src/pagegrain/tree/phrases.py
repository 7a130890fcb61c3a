"""Markup for a list within a sentence: "Ely (2016), Wells (2018), Ripon (2019) and Truro (2021)"."""

import re
from collections import Counter
from html import escape

from pagegrain.tree.walk import Tree

PHRASE_TAG = "pagegrain-phrase"
FEWEST = 4
_SHORTEST, _LONGEST = 30, 100_000  # characters
_SEPARATORS = [re.compile(rf"{mark} (?:and |or )?(?![^()]*\))|(?<=[)\d]) (?:and|or|&) ") for mark in ";,"]
_FIELD_MARKS = re.compile(r" ?[()] ?|[:,] | [-–—] | (?=[$€£]?\d[\d.,]*%?$)")


def mark_phrases(tree: Tree) -> bool:
    """Rewrite each element whose whole text is such a list, and say whether there was any."""
    found = False
    for node in range(tree.size - 1):
        if tree.end[node] == node + 2 and _SHORTEST < tree.chars[node] < _LONGEST:
            text = tree.text(node)
            if max(text.count(", "), text.count("; ")) >= FEWEST - 2 and (phrases := _phrases(text)):
                tree.element(node).set_inner_html(_markup(phrases))
                found = True
    return found


def _markup(phrases: list[list[str]]) -> str:
    spans = ("".join(f"<span>{escape(field)}</span> " for field in fields) for fields in phrases)
    return "".join(f"<{PHRASE_TAG}>{one}</{PHRASE_TAG}>" for one in spans)


def _phrases(text: str) -> list[list[str]]:
    for separator in _SEPARATORS:
        parts = separator.split(text.rstrip("."))
        if len(parts) < FEWEST:
            continue
        phrases = [[field for field in _FIELD_MARKS.split(part) if field] for part in parts]
        pattern, count = Counter(tuple(field[-1].isdigit() for field in one) for one in phrases).most_common(
            1
        )[0]
        if len(pattern) > 1 and count >= max(FEWEST - 1, 0.75 * len(phrases)) and all(phrases):
            phrases[0] = _without_preamble(phrases[0][-len(pattern) :], phrases[1])
            return phrases
    return []


def _without_preamble(first: list[str], second: list[str]) -> list[str]:
    """The first phrase holds the sentence's start too. Where names have capitals, those tell its end."""
    words = first[0].split()
    lower = [number for number, word in enumerate(words[:-1]) if word.islower()]
    if lower and second[0].istitle() and words[-1].istitle():
        return [" ".join(words[lower[-1] + 1 :]), *first[1:]]
    return first
