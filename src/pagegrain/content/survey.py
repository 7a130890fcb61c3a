# cython: infer_types=True, boundscheck=False, wraparound=False
"""What is counted once for a page, so that describing a segment takes constant time."""

from array import array

from pagegrain.content.nesting import BIT, Nesting
from pagegrain.content.segments import Segments
from pagegrain.content.totals import Totals, share
from pagegrain.content.words import Words, heading_level
from pagegrain.models.batches import score_words, word_weights
from pagegrain.models.model import model
from pagegrain.tree.styles import CONTROL, DATED, FIELD, IMAGE, TEXT
from pagegrain.tree.walk import zeros

_ZERO = array("d", [0.0])
_SENTENCE = 60  # characters
_WRAPPER = 0.9  # An element with this share of the text is the page, and its name says nothing.


class Survey:
    """A score of words or names is the log-odds of being content, by those alone."""

    def __init__(self, segments: Segments, words: Words) -> None:
        self.segments = segments
        self.nesting = Nesting(segments)
        self.words = words
        self.kinds = model("content_kinds").chances(words.of_page)
        self._score_words()
        self._count_texts()
        self._count_things()
        self._inherit_names()
        self._group()
        self._find_title()
        self.densest = self._densest()
        self.with_title = self._meetings(self.segments.holder[self.title] if self.title >= 0 else 0)
        self.with_densest = self._meetings(self.densest)

    def _score_words(self) -> None:
        count = self.segments.count
        texts, headings = word_weights(model("content_texts")), word_weights(model("content_headings"))
        names = word_weights(model("content_names"))
        self.text_score, self.heading_score = _ZERO * count, _ZERO * count
        for segment in range(count):
            self.text_score[segment] = score_words(texts, self.words.of_text[segment])
            if self.words.heading[segment] == segment:
                self.heading_score[segment] = score_words(headings, self.words.of_text[segment])
        self.name_score = array("d", [score_words(names, words) for words in self.words.names])

    def _count_texts(self) -> None:
        segments = self.segments
        self.chars, self.linked, self.prose = Totals(segments), Totals(segments), Totals(segments)
        self.digits, self.capitals, self.stops = Totals(segments), Totals(segments), Totals(segments)
        self.prices, self.headings, self.wording = Totals(segments), Totals(segments), Totals(segments)
        self.repeated, self.shown, self.dated = Totals(segments), Totals(segments), Totals(segments)
        self.in_main, self.in_article = Totals(segments), Totals(segments)
        self.original = zeros(segments.count)  # the first segment with the same text
        self.copies = zeros(segments.count)  # by that first one
        firsts: dict[str, int] = {}
        hidden, main, article = BIT["hidden"], BIT["main"], BIT["article"]
        for segment in range(segments.count):
            text = segments.texts[segment]
            digits = capitals = stops = currencies = 0
            for character in text:
                if "a" <= character <= "z" or character == " ":  # by far the commonest case
                    pass
                elif character.isdigit():
                    digits += 1
                elif character.isupper():
                    capitals += 1
                elif character in ".,;?!。，、":
                    stops += 1
                elif character in "$£€¥₹":
                    currencies += 1
            chars, holder = len(text), segments.holder[segment]
            unlinked = chars - segments.linked[segment]
            self.original[segment] = firsts.setdefault(text, segment)
            self.copies[self.original[segment]] += 1
            self.chars.add(chars)
            self.linked.add(segments.linked[segment])
            self.prose.add(unlinked if unlinked >= _SENTENCE and stops else 0)
            self.digits.add(digits)
            self.capitals.add(capitals)
            self.stops.add(stops)
            self.prices.add(currencies > 0 and digits > 0 and chars < _SENTENCE)
            self.headings.add(self.words.heading[segment] == segment)
            self.wording.add(chars * self.text_score[segment])
            self.repeated.add(chars if self.original[segment] != segment else 0)
            self.dated.add(chars < _SENTENCE and segments.tree.holds[holder] & DATED != 0)
            self.shown.add(0 if self.nesting.inside[holder] & hidden else chars)
            self.in_main.add(chars if self.nesting.inside[holder] & main else 0)
            self.in_article.add(chars if self.nesting.inside[holder] & article else 0)

    def _count_things(self) -> None:
        """How many images and form controls stand before each node."""
        tree = self.segments.tree
        self.images, self.controls = zeros(tree.size + 1), zeros(tree.size + 1)
        for node in range(tree.size):
            self.images[node + 1] = self.images[node] + (tree.flags[node] & IMAGE != 0)
            self.controls[node + 1] = self.controls[node] + (tree.flags[node] & (CONTROL | FIELD) != 0)

    def _inherit_names(self) -> None:
        """The lowest, the highest and a fading sum of the scores for the names around each element."""
        tree = self.segments.tree
        self.worst_name, self.best_name = _ZERO * tree.size, _ZERO * tree.size
        self.near_names, self.all_names = _ZERO * tree.size, _ZERO * tree.size
        self.region = zeros(tree.size)  # the largest element around it with under half of the text
        for node in range(1, tree.size):
            if tree.flags[node] & TEXT or not self.segments.within(node):
                continue
            parent = tree.parent[node]
            part = share(self.chars.within(node), self.chars.whole)
            score = self.name_score[self.words.name[node]] if part < _WRAPPER else 0.0
            self.worst_name[node] = min(self.worst_name[parent], score)
            self.best_name[node] = max(self.best_name[parent], score)
            self.near_names[node] = 0.7 * self.near_names[parent] + score
            self.all_names[node] = self.all_names[parent] + score
            self.region[node] = self.region[parent] or (node if part < 0.5 else 0)

    def _group(self) -> None:
        """Segments at one path are one field of a list, or the paragraphs of one text."""
        segments = self.segments
        self.group = zeros(segments.count)  # the first segment at the same path
        self.group_size = zeros(segments.count)  # by that first one, as are the rest
        self.group_chars, self.group_linked = _ZERO * segments.count, _ZERO * segments.count
        self.group_repeated, self.group_wording = _ZERO * segments.count, _ZERO * segments.count
        firsts: dict[int, int] = {}
        for segment in range(segments.count):
            first = firsts.setdefault(self.nesting.path[segments.holder[segment]], segment)
            self.group[segment] = first
            self.group_size[first] += 1
            self.group_chars[first] += self.chars.at(segment)
            self.group_linked[first] += self.linked.at(segment)
            self.group_repeated[first] += self.repeated.at(segment)
            self.group_wording[first] += self.wording.at(segment)

    def _find_title(self) -> None:
        """Find the segment that is the page's title, and how much of each the head repeats."""
        segments = self.segments
        title, description = self.words.title, self.words.description
        self.like_title, self.like_description = _ZERO * segments.count, _ZERO * segments.count
        self.topical = Totals(segments)
        self.title = -1
        best = 0.5
        for segment in range(segments.count):
            words = self.words.of_text[segment]
            in_title, in_description = _common(words, title), _common(words, description)
            self.like_title[segment] = share(2 * in_title, len(words) + len(title))
            self.like_description[segment] = share(2 * in_description, len(words) + len(description))
            self.topical.add(in_title > 0)
            level = heading_level(segments, segment) if self.headings.at(segment) else 0
            merit = self.like_title[segment] + (0.6 if level == 1 else 0.2 if level else -0.2)
            merit -= 0.2 * (not self.shown.at(segment)) + 0.1 * (segments.linked[segment] > 0)
            if merit > best:
                self.title, best = segment, merit

    def _densest(self) -> int:
        """The element with the most prose right inside it."""
        segments = self.segments
        prose = _ZERO * segments.tree.size
        best = 0
        for segment in range(segments.count):
            box = self.nesting.box[segments.holder[segment]]
            prose[box] += self.prose.at(segment) if self.shown.at(segment) else 0.2 * self.prose.at(segment)
            best = box if prose[box] > prose[best] else best
        return best

    def _meetings(self, target: int) -> "array[int]":
        """For each node, the lowest element that holds both it and the target."""
        tree = self.segments.tree
        found = zeros(tree.size)
        for node in range(1, tree.size):
            found[node] = node if node <= target < tree.end[node] else found[tree.parent[node]]
        return found


def _common(words: set[str], others: set[str]) -> int:
    count = 0
    for word in words:
        count += word in others
    return count
