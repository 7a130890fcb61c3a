# cython: infer_types=True, boundscheck=False, wraparound=False
"""The features of each segment: of its text, the elements around it, its neighbours and its page."""

from pagegrain.content.nesting import LANDMARKS
from pagegrain.content.survey import Survey
from pagegrain.content.totals import share
from pagegrain.content.words import heading_level
from pagegrain.models.batches import Batch

_LANDMARKS = list(LANDMARKS)


def describe(survey: Survey) -> Batch:
    segments, nesting = survey.segments, survey.nesting
    batch = Batch(segments.count)
    for segment in range(segments.count):
        holder = segments.holder[segment]
        _put_text(batch, survey, segment)
        _put_markup(batch, survey, segment)
        _put_place(batch, survey, segment)
        _put_likes(batch, survey, segment)
        _put_stretch(batch, survey, "previous.", segment - 1, segment)
        _put_stretch(batch, survey, "next.", segment + 1, segment + 2)
        _put_stretch(batch, survey, "earlier.", segment - 6, segment)
        _put_stretch(batch, survey, "later.", segment + 1, segment + 7)
        box = nesting.box[holder]
        _put_element(batch, survey, "box.", box)
        _put_element(batch, survey, "outer_box.", nesting.box[box])
        _put_element(batch, survey, "third_box.", nesting.box[nesting.box[box]])
        _put_element(batch, survey, "region.", survey.region[holder])
        _put_element(
            batch,
            survey,
            "list.",
            segments.tree.parent[nesting.record[holder]] if nesting.record[holder] else 0,
        )
        _put_page(batch, survey)
        batch.end_row()
    return batch


def _put_text(batch: Batch, survey: Survey, segment: int) -> None:
    text = survey.segments.texts[segment]
    chars = len(text)
    last = text[chars - 1] if chars else " "
    batch.put("chars", chars)
    batch.put("pieces", survey.segments.pieces[segment])
    batch.put("linked", share(survey.linked.at(segment), chars))
    batch.put("digits", share(survey.digits.at(segment), chars))
    batch.put("capitals", share(survey.capitals.at(segment), chars))
    batch.put("stops", survey.stops.at(segment))
    batch.put("is_price", survey.prices.at(segment))
    batch.put("is_dated", survey.dated.at(segment))
    batch.put("ends_sentence", last in '.!?。"”')
    batch.put("ends_in_colon", last == ":")
    batch.put("is_cut_short", last in "…]" or text.endswith("..."))
    batch.put("wording", survey.text_score[segment])
    batch.put("like_title", survey.like_title[segment])
    batch.put("like_description", survey.like_description[segment])
    batch.put("copies", survey.copies[survey.original[segment]])
    batch.put("since_original", segment - survey.original[segment])


def _put_markup(batch: Batch, survey: Survey, segment: int) -> None:
    holder = survey.segments.holder[segment]
    inside = survey.nesting.inside[holder]
    for number in range(len(_LANDMARKS)):
        batch.put_of("in_", _LANDMARKS[number], inside >> number & 1)
    batch.put("level", heading_level(survey.segments, segment) if survey.headings.at(segment) else 0)
    batch.put("depth", survey.nesting.depth[holder])
    batch.put("name", survey.name_score[survey.words.name[holder]])
    batch.put("worst_name", survey.worst_name[holder])
    batch.put("best_name", survey.best_name[holder])
    batch.put("near_names", survey.near_names[holder])
    batch.put("all_names", survey.all_names[holder])


def _put_place(batch: Batch, survey: Survey, segment: int) -> None:
    """Where it stands: on the page, under its heading, and from the title and the densest prose."""
    segments = survey.segments
    holder = segments.holder[segment]
    heading = survey.words.heading[segment]
    batch.put("chars_before", share(survey.chars.between(0, segment), survey.chars.whole))
    batch.put("prose_before", share(survey.prose.between(0, segment), survey.prose.whole))
    batch.put("prose_after", survey.prose.between(segment + 1, segments.count))
    batch.put("heading.wording", survey.heading_score[heading] if heading >= 0 else 0)
    batch.put("heading.level", heading_level(segments, heading) if heading >= 0 else 0)
    batch.put("heading.like_title", survey.like_title[heading] if heading >= 0 else -1)
    batch.put("heading.distance", segment - heading if heading >= 0 else -1)
    batch.put("title.distance", segment - survey.title if survey.title >= 0 else -9999)
    batch.put("title.prose_between", survey.prose.between(survey.title, segment))
    batch.put("title.links_between", survey.linked.between(survey.title, segment))
    with_title, with_densest = survey.with_title[holder], survey.with_densest[holder]
    batch.put("with_title.part", share(survey.chars.within(with_title), survey.chars.whole))
    batch.put("with_title.prose_part", share(survey.prose.within(with_title), survey.prose.whole))
    batch.put("with_title.steps", survey.nesting.depth[holder] - survey.nesting.depth[with_title])
    batch.put("with_densest.part", share(survey.chars.within(with_densest), survey.chars.whole))
    batch.put("with_densest.steps", survey.nesting.depth[survey.densest] - survey.nesting.depth[with_densest])
    batch.put("densest.side", (holder >= segments.tree.end[survey.densest]) - (holder < survey.densest))


def _put_likes(batch: Batch, survey: Survey, segment: int) -> None:
    """The segments at the same path, and the record that it is a part of."""
    group = survey.group[segment]
    chars = survey.group_chars[group]
    batch.put("group.size", survey.group_size[group])
    batch.put("group.part", share(chars, survey.chars.whole))
    batch.put("group.length", share(chars, survey.group_size[group]))
    batch.put("group.linked", share(survey.group_linked[group], chars))
    batch.put("group.repeated", share(survey.group_repeated[group], chars))
    batch.put("group.wording", share(survey.group_wording[group], chars))
    record = survey.nesting.record[survey.segments.holder[segment]]
    batch.put("record.peers", survey.nesting.peers[record])
    batch.put("record.rank", survey.nesting.rank[record] if record else -1)
    batch.put("record.segments", survey.segments.within(record) if record else 0)
    batch.put("record.before", segment - survey.segments.before[record] if record else -1)
    batch.put("record.part", share(survey.chars.at(segment), survey.chars.within(record)) if record else 0)


def _put_stretch(batch: Batch, survey: Survey, subject: str, start: int, stop: int) -> None:
    chars = survey.chars.between(start, stop)
    batch.put_of(subject, "chars", chars)
    batch.put_of(subject, "linked", share(survey.linked.between(start, stop), chars))
    batch.put_of(subject, "wording", share(survey.wording.between(start, stop), chars))
    batch.put_of(subject, "headings", survey.headings.between(start, stop))


def _put_element(batch: Batch, survey: Survey, subject: str, node: int) -> None:
    chars = survey.chars.within(node)
    count = survey.segments.within(node)
    end = survey.segments.tree.end[node]
    batch.put_of(subject, "segments", count)
    batch.put_of(subject, "part", share(chars, survey.chars.whole))
    batch.put_of(subject, "prose_part", share(survey.prose.within(node), survey.prose.whole))
    batch.put_of(subject, "length", share(chars, count))
    batch.put_of(subject, "linked", share(survey.linked.within(node), chars))
    batch.put_of(subject, "wording", share(survey.wording.within(node), chars))
    batch.put_of(subject, "repeated", share(survey.repeated.within(node), chars))
    batch.put_of(subject, "topical", share(survey.topical.within(node), count))
    batch.put_of(subject, "prices", share(survey.prices.within(node), count))
    batch.put_of(subject, "dates", share(survey.dated.within(node), count))
    batch.put_of(subject, "images", share(survey.images[end] - survey.images[node], count))
    batch.put_of(subject, "controls", share(survey.controls[end] - survey.controls[node], count))
    batch.put_of(subject, "nodes", share(end - node, chars))
    batch.put_of(subject, "name", survey.near_names[node])


def _put_page(batch: Batch, survey: Survey) -> None:
    chars = survey.chars.whole
    for kind, chance in survey.kinds.items():
        batch.put_of("page.is_", kind, chance)
    batch.put("page.in_main", share(survey.in_main.whole, chars))
    batch.put("page.in_article", share(survey.in_article.whole, chars))
    batch.put("page.prose", survey.prose.whole)
    batch.put("page.prose_share", share(survey.prose.whole, chars))
    batch.put("page.shown", share(survey.shown.whole, chars))
    batch.put("page.prices", share(survey.prices.whole, survey.segments.count))
    batch.put("page.densest", share(survey.prose.within(survey.densest), chars))
