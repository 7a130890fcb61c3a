# cython: infer_types=True, boundscheck=False, wraparound=False
"""What the words of a page's texts, headings and class names say about what is content."""

from array import array

from pagegrain.content.segments import Segments
from pagegrain.models.batches import score_words
from pagegrain.models.model import model
from pagegrain.tree.styles import HEADING, TEXT
from pagegrain.tree.walk import Tree, zeros

_ZERO = array("d", [0.0])
_MOST_WORDS = 24  # that are read of one text
_NAMING = ("id", "role", "itemprop", "data-testid")


class Vocabulary:
    """Log-odds of being content, by words alone."""

    def __init__(self, segments: Segments) -> None:
        self.heading = headings_of(segments)  # by segment: the one that it stands under, or -1
        self.words = [text_words(text) for text in segments.texts]
        self.of_text = _ZERO * segments.count
        self.of_heading = _ZERO * segments.count  # of the text under it, if the segment is a heading
        self.of_name = _ZERO * segments.tree.size  # by node
        self._score_texts(segments)
        self._score_names(segments)

    def _score_texts(self, segments: Segments) -> None:
        texts, headings = model("content-texts"), model("content-headings")
        for segment in range(segments.count):
            words = self.words[segment]
            self.of_text[segment] = score_words(texts, words)
            if self.heading[segment] == segment:
                self.of_heading[segment] = score_words(headings, words)

    def _score_names(self, segments: Segments) -> None:
        tree, names = segments.tree, model("content-names")
        known: dict[object, float] = {}
        for node in range(tree.size):
            if not tree.flags[node] & TEXT and segments.within(node):
                key = (tree.styles[node], _given_names(tree, node))
                score = known.get(key)
                if score is None:
                    score = known[key] = score_words(names, name_words(tree, node))
                self.of_name[node] = score


def headings_of(segments: Segments) -> "array[int]":
    """For each segment, the last heading so far whose part of the page it lies in."""
    tree = segments.tree
    found = zeros(segments.count)
    open_headings: list[tuple[int, int]] = []  # each with the node at which its part ends
    for segment in range(segments.count):
        while open_headings and open_headings[len(open_headings) - 1][1] <= segments.start[segment]:
            open_headings.pop()
        if heading_level(segments, segment):
            part = segments.holder[segment]
            while part > 0 and segments.before[tree.end[part]] <= segment + 2:
                part = tree.parent[part]
            open_headings.append((segment, tree.end[part]))
        found[segment] = open_headings[len(open_headings) - 1][0] if open_headings else -1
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


def name_words(tree: Tree, node: int) -> set[str]:
    """The words of an element's tag, classes, id and role."""
    style = tree.styles[node]
    words = {f"<{style.tag}>"}
    for name in style.classes:
        _add_words(words, name, True)
    _add_words(words, _given_names(tree, node), True)
    return words


def _given_names(tree: Tree, node: int) -> str:
    attribute = tree.element(node).attr
    names = ""
    for name in _NAMING:
        value = attribute(name)
        if value:
            names = f"{names} {value}"
    return names


def _add_words(words: set[str], text: str, is_name: bool) -> None:
    """A name is also cut where a capital follows a small letter. In a text, numbers and signs count too."""
    start = -1
    length = len(text)
    after_small = False
    for place in range(length + 1):
        character = text[place] if place < length else " "
        is_letter = character.isalpha()
        if start >= 0 and (not is_letter or (is_name and after_small and character.isupper())):
            words.add(text[start:place].lower())
            start = -1
            if len(words) >= _MOST_WORDS:
                return
        if is_letter:
            start = place if start < 0 else start
            after_small = character.islower()
        elif not is_name and character != " ":
            words.add("0" if character.isdigit() else character)
