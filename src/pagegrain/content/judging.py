"""Which of a page's text is its main content."""

from array import array
from collections.abc import Iterable
from itertools import compress

from pagegrain.content.boilerplate import LABEL, unshared
from pagegrain.content.choosing import choose
from pagegrain.content.evidence import describe
from pagegrain.content.marked_up_text import PassageReader
from pagegrain.content.passages import Passage
from pagegrain.content.segments import Segments
from pagegrain.content.survey import Survey
from pagegrain.content.words import Words
from pagegrain.models.batches import chances_of_rows
from pagegrain.models.model import model
from pagegrain.tree.urls import Resolver
from pagegrain.tree.walk import Tree


def content_chances(tree: Tree) -> list[float]:
    """By node, the chance that a text is main content. Elements have 0."""
    segments = Segments(tree)
    chances = judge(Survey(segments, Words(segments)))
    return [chances[segment] if segment >= 0 else 0.0 for segment in segments.of_node]


def main_passages(tree: Tree, beside: Iterable[Tree], resolver: Resolver | None) -> list[Passage]:
    """The main content. What other pages of the template show too is left out."""
    segments = Segments(tree)
    survey = Survey(segments, Words(segments))
    kept = choose(survey, judge(survey))
    if others := [set(Segments(other).texts) for other in beside]:
        chosen = list(compress(range(segments.count), kept))
        texts = [segments.texts[segment] for segment in chosen]
        labels = [len(segments.texts[one]) <= LABEL and not segments.linked[one] for one in chosen]
        for segment, stays in zip(chosen, unshared(texts, labels, set(segments.texts), others), strict=True):
            kept[segment] = stays
    return PassageReader(segments, kept, resolver).read()


def judge(survey: Survey) -> "array[float]":
    """Each segment's chance of being content."""
    return chances_of_rows(model("content"), describe(survey))
