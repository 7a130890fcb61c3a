# cython: infer_types=True, boundscheck=False, wraparound=False
"""The words of a page's texts, of its elements' names, and of what its head declares."""

import re
from array import array

from pagegrain.content.segments import Segments
from pagegrain.models.model import Features
from pagegrain.sources.markup import Element
from pagegrain.tree.styles import HEADING, TEXT, Style
from pagegrain.tree.walk import zeros

_MOST_WORDS = 24  # that are read of one text
_CAPTION = 40  # characters; texts this short are mostly the template's own, such as "Add to basket"
_DECLARED = 0.2  # what one declaration weighs beside all the page's captions, or all its names
_NAMING = ("id", "role", "itemprop", "data-testid")
_NAMED = ", ".join([f"[{name}]" for name in _NAMING])
_SCHEMA_TYPE = re.compile(r'"@type"\s*:\s*"(\w+)')


class Words:
    def __init__(self, segments: Segments) -> None:
        by_text = {text: text_words(text) for text in set(segments.texts)}
        self.of_text = [by_text[text] for text in segments.texts]
        self.heading = _headings(segments)  # by segment: the one that it stands under, or -1
        self.names: list[set[str]] = []  # each different set of an element's tag, classes, id and role
        self.name = zeros(segments.tree.size)  # by node in which a segment begins: its place in `names`
        self.title: set[str] = set()
        self.description: set[str] = set()
        self.of_page: Features = {}  # what tells which kind of page it is
        self._read_names(segments)
        self._read_page(segments)
        body = segments.tree.element(0)
        self._read_head(body.closest("html") or body)

    def _read_names(self, segments: Segments) -> None:
        tree = segments.tree
        named = set(tree.element(0).select(_NAMED))
        places: dict[Style, int] = {}
        for node in range(tree.size):
            if tree.flags[node] & TEXT or not segments.within(node):
                continue
            style = tree.styles[node]
            place = places.get(style)
            if place is None:
                place = places[style] = len(self.names)
                words = {f"<{style.tag}>"}
                for name in style.classes:
                    _add_words(words, name, True)
                self.names.append(words)
            if tree.sources[node] in named:
                words = set(self.names[place])
                for name in _NAMING:
                    _add_words(words, tree.element(node).attr(name) or "", True)
                place = len(self.names)
                self.names.append(words)
            self.name[node] = place

    def _read_page(self, segments: Segments) -> None:
        captions: set[str] = set()
        for segment in range(segments.count):
            if len(segments.texts[segment]) < _CAPTION:
                captions |= self.of_text[segment]
        self.of_page.update(unit_vector(captions))
        self.of_page.update(unit_vector({f".{word}" for word in set().union(*self.names)}))

    def _read_head(self, root: Element) -> None:
        declared: list[str] = []
        for element in root.iter_elements(["title", "meta", "link", "script"]):
            tag = element.tag
            if tag == "script":
                if element.attr("type") == "application/ld+json":
                    declared += _SCHEMA_TYPE.findall(element.text)
            elif tag == "link":
                if element.attr("rel") == "canonical":
                    path = (element.attr("href") or "").partition("//")[2].partition("/")[2]
                    declared += [f"/{word}" for word in text_words(path)]
            elif tag == "title":
                self.title = self.title or _long_words(element.text)
            elif (name := element.attr("property") or element.attr("name")) == "og:type":
                declared.append(f"og:{element.attr('content')}")
            elif name in ("description", "og:description"):
                self.description = self.description or _long_words(element.attr("content") or "")
        declared += [(one.attr("itemtype") or "").rpartition("/")[2] for one in root.select("[itemtype]")]
        self.of_page.update({f"@{name}": _DECLARED for name in declared})


def unit_vector(words: set[str]) -> Features:
    return dict.fromkeys(words, max(len(words), 1) ** -0.5)


def _headings(segments: Segments) -> "array[int]":
    """For each segment, the last heading so far whose part of the page it lies in."""
    tree = segments.tree
    found = zeros(segments.count)
    outer, part_end = zeros(segments.count), zeros(segments.count)  # by heading
    current = -1
    for segment in range(segments.count):
        while current >= 0 and part_end[current] <= segments.start[segment]:
            current = outer[current]
        if heading_level(segments, segment):
            part = segments.holder[segment]
            while part > 0 and segments.before[tree.end[part]] <= segment + 2:
                part = tree.parent[part]
            outer[segment], part_end[segment] = current, tree.end[part]
            current = segment
        found[segment] = current
    return found


def heading_level(segments: Segments, segment: int) -> int:
    tree = segments.tree
    node = segments.holder[segment]
    while node > 0 and segments.within(node) <= 2:
        if tree.flags[node] & HEADING:
            return int(tree.tag(node)[1])
        node = tree.parent[node]
    return 0


def text_words(text: str) -> set[str]:
    words: set[str] = set()
    _add_words(words, text, False)
    return words


def _long_words(text: str) -> set[str]:
    return {word for word in text_words(text) if len(word) > 3}


def _add_words(words: set[str], text: str, is_name: bool) -> None:
    """A name is also cut where a capital follows a small letter. In a text, numbers and signs count too."""
    start = -1
    length = len(text)
    after_small = has_capital = False
    for place in range(length + 1):
        character = text[place] if place < length else " "
        is_small = "a" <= character <= "z"
        is_letter = is_small or character.isalpha()
        if start >= 0 and (not is_letter or (is_name and after_small and not is_small)):
            words.add(text[start:place].lower() if has_capital else text[start:place])
            start, has_capital = -1, False
            if len(words) >= _MOST_WORDS:
                return
        if is_letter:
            start = place if start < 0 else start
            after_small = is_small
            has_capital = has_capital or not is_small
        elif not is_name and character != " ":
            words.add("0" if character.isdigit() else character)
