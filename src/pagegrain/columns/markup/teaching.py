"""Holding the cutting of markup to a user's example: each of its values is one value, and no more."""

from collections.abc import Iterator, Mapping

from pagegrain.columns.markup.fragments import Fragment
from pagegrain.columns.markup.joining import judge_seams
from pagegrain.columns.markup.learning import Draft
from pagegrain.columns.markup.seams import Seam, detail_of
from pagegrain.columns.markup.splits import Split, Spot, cuts_in, learn_splits
from pagegrain.columns.requests.transcript import Transcript, squeezed
from pagegrain.columns.value import Value

Span = tuple[int, int]


def taught_values(draft: Draft, example: Mapping[str, str]) -> list[list[Value]]:
    """As `Draft.values`, given the values of the draft's example."""
    number = draft.sample.index(draft.example or draft.sample[0])
    texts = [fragment for fragment in draft.fragments[number] if not fragment.place.is_attribute]
    transcript = Transcript([one.text for one in texts], [one.between for one in texts])
    verdicts = dict(known_seams(texts, transcript, list(transcript.spans(example).values())))
    judged = judge_seams(draft.census)
    for (pair, own), joins in verdicts.items():
        # Other records have other punctuation at the same seam, and a correction must speak for them too.
        is_alone = all(other == joins for seam, other in verdicts.items() if seam[0] == pair)
        if is_alone and judged[pair, own] != joins:
            draft.taught |= {(pair, detail): joins for detail in draft.census.pairs[pair].details}
    draft.taught |= verdicts
    joined = draft.joined()
    draft.cutter.splits = _without_cuts_within(learn_splits(joined), joined[number], example)
    return draft.finished(joined, no_labels=example.values())


def known_seams(
    texts: list[Fragment], transcript: Transcript, spans: list[Span]
) -> Iterator[tuple[Seam, bool]]:
    """The seams within a known value join, and those at its ends do not. Of the others nothing is known."""
    owners: list[set[Span]] = [set() for _ in texts]
    for start, stop in spans:
        for number in range(transcript.text_at(start), transcript.text_at(stop - 1) + 1):
            owners[number].add((start, stop))
    for number in range(1, len(texts)):
        left, right = texts[number - 1], texts[number]
        if (owners[number - 1] or owners[number]) and not right.box.by_column:
            seam = (left.place, right.place, right.box), detail_of(left, right)
            yield seam, not owners[number - 1].isdisjoint(owners[number])


def cuts_within(value: Value, split: Split, span: Span) -> bool:
    """Whether a split cuts a stretch of a value's squeezed text."""
    return any(
        span[0] < len(squeezed(value.text[:start])) and len(squeezed(value.text[:stop])) < span[1]
        for start, stop in cuts_in(value.text, [split])
    )


def _without_cuts_within(
    splits: dict[Spot, list[Split]], values: list[Value], example: Mapping[str, str]
) -> dict[Spot, list[Split]]:
    texts = [value for value in values if not value.place.is_attribute]
    transcript = Transcript([value.text for value in texts])
    for start, stop in transcript.spans(example).values():
        number = transcript.text_at(start)
        value, offset = texts[number], transcript.starts[number]
        for spot, own in splits.items():
            if spot[0] is value.place:
                own[:] = [one for one in own if not cuts_within(value, one, (start - offset, stop - offset))]
    return {spot: own for spot, own in splits.items() if own}
