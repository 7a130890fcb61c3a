# cython: infer_types=True
"""What speaks for and against two tracks being one field."""

from typing import Any

from pagegrain.columns.place import Place, meeting_of
from pagegrain.columns.track import Layout, Sample, Track
from pagegrain.models.scorecard import Scorecard
from pagegrain.tree.styles import CONTROL, EMPHASIS, HEADING, LINK
from pagegrain.values.forms import PRICE, form_likeness

_bit_count = int.bit_count


def describe_likeness(track: Track, field: Track, layout: Layout, card: Scorecard) -> None:
    """No record has both."""
    card.rewind(0)
    near = _compare_keys(track, field, card)
    _compare_places(track.place, near, layout, card)
    _compare_values(track, field, card)
    _compare_neighbours(track, field, card)
    card.put("share", len(track.values) / layout.records)
    card.put("field_share", len(field.values) / layout.records)
    card.put("cover", (len(track.values) + len(field.values)) / layout.records)
    card.put("size", len(track.values))


def _compare_keys(track: Track, field: Track, card: Scorecard) -> Place:
    """Also gives the place of the field's that is nearest the track's."""
    own = track.main
    near = field.place
    same_place = same_position = same_order = same_end = same_count = same_cue = same_label = 0.0
    for other in field.signatures:
        share = other.size / len(field.values)
        if other.place is own.place:
            near = own.place
            same_place += share
        same_label += share * (other.label == own.label)
        same_position += share * (other.position == own.position)
        same_order += share * (other.order == own.order)
        same_end += share * (other.count - other.order == own.count - own.order)
        same_count += share * (other.count == own.count)
        same_cue += share * (other.cue == own.cue)
    card.put("same_place", same_place)
    card.put("same_position", same_position)
    card.put("same_order", same_order)
    card.put("same_order_from_end", same_end)
    card.put("same_count", same_count)
    card.put("count", own.count)
    card.put("field_count", field.main.count)
    card.put("is_counted", own.position > 0)
    card.put("same_cue", same_cue if own.cue else -1.0)
    card.put("field_has_cue", field.main.cue != "")
    card.put("same_label", same_label if own.label else -1.0)
    card.put("labels", (own.label != "") + (field.main.label != ""))
    card.put("form", own.form)
    card.put("field_form", field.main.form)
    card.put("both_prices", own.form == PRICE == field.main.form)
    card.put("same_standing", track.standing * field.standing)
    return near


def _compare_places(own: Place, near: Place, layout: Layout, card: Scorecard) -> None:
    meeting = meeting_of(own, near)
    differences = own.within ^ near.within
    meaning, near_meaning = own.anchor.meaning(), near.anchor.meaning()
    presence, near_presence = layout.presence[own], layout.presence[near]
    card.put("steps_apart", own.depth + near.depth - 2 * meeting.depth)
    card.put("meeting_depth", meeting.depth)
    card.put("one_holds_other", meeting is own or meeting is near)
    card.put("same_tag", own.tag == near.tag)
    card.put("same_anchor", own.anchor is near.anchor)
    card.put("anchor_holds_other", own.anchor.depth <= meeting.depth or near.anchor.depth <= meeting.depth)
    card.put("shared_classes", _overlap(own.anchor.stems, near.anchor.stems))
    card.put("same_classes", len(own.anchor.classes) > 0 and own.anchor.classes == near.anchor.classes)
    card.put("same_steps", _same_steps(own, near, meeting))
    card.put("one_old_price", (meaning == "old_price") != (near_meaning == "old_price"))
    card.put("classed", (len(own.classes) > 0) + (len(near.classes) > 0))
    card.put("same_class_meaning", (meaning == near_meaning) * 2 - 1 if meaning and near_meaning else 0)
    side_by_side = -1.0 if own is near else _count(presence & near_presence) / layout.records
    card.put("places_side_by_side", side_by_side)
    card.put("places_cover", _count(presence if own is near else presence | near_presence) / layout.records)
    card.put("one_heading", differences & HEADING != 0)
    card.put("both_headings", own.within & near.within & HEADING != 0)
    card.put("one_link", differences & LINK != 0)
    card.put("one_emphasis", differences & EMPHASIS != 0)
    card.put("one_control", differences & CONTROL != 0)
    card.put("in_cell", own.cell is not None)
    card.put("is_attribute", own.is_attribute)
    card.put("is_address", own.is_address)


def _compare_values(track: Track, field: Track, card: Scorecard) -> None:
    own, other = track.sample(), field.sample()
    card.put("form_fit", _form_fit(own, other))
    card.put("shared_patterns", _containment(own.patterns, other.patterns))
    card.put("shared_texts", _containment(own.texts, other.texts))
    card.put("shared_words", _containment(own.words, other.words))
    card.put("shared_cues", _containment(own.cues, other.cues))
    card.put("length_ratio", min(own.length, other.length) / max(own.length, other.length, 1.0))
    card.put("length", min(own.length, other.length))
    card.put("variety", own.variety if len(track.values) > 1 else -1.0)
    card.put("field_variety", other.variety if len(field.values) > 1 else -1.0)


def _compare_neighbours(track: Track, field: Track, card: Scorecard) -> None:
    # The spots that are only before the one and only after the other
    crossed = (track.before ^ track.after) & (field.before ^ field.after) & (track.before ^ field.before)
    card.put("crossings", _count(crossed))
    card.put("same_previous", _shared(track.previous, field.previous) > 0)
    card.put("same_next", _shared(track.next, field.next) > 0)
    card.put("shared_before", _bit_overlap(track.before, field.before))
    card.put("shared_after", _bit_overlap(track.after, field.after))


def _form_fit(own: Sample, other: Sample) -> float:
    fit = 0.0
    for first in range(7):
        for second in range(7 if own.forms[first] else 0):
            if other.forms[second]:
                fit += own.forms[first] * other.forms[second] * form_likeness(first, second)
    return fit / (own.count * other.count)


def _same_steps(place: Place, other: Place, meeting: Place) -> float:
    """The share of the way up to where two places meet for which they have the same tags and classes."""
    steps = max(place.depth, other.depth) - meeting.depth
    same = 0
    while (
        place is not meeting
        and other is not meeting
        and place.tag == other.tag
        and place.stems == other.stems
    ):
        same += 1
        place, other = place.parent or meeting, other.parent or meeting
    return same / steps if steps else 1.0


def _overlap(first: frozenset[str], second: frozenset[str]) -> float:
    if not first or not second:
        return -1.0
    return 1.0 if first is second else len(first & second) / len(first | second)


def _shared(first: set[Any], second: set[Any]) -> int:
    if len(first) > len(second):
        first, second = second, first
    shared = 0
    for one in first:
        shared += one in second
    return shared


def _containment(first: set[str], second: set[str]) -> float:
    return _shared(first, second) / min(len(first), len(second)) if first and second else -1.0


def _bit_overlap(first: int, second: int) -> float:
    return _count(first & second) / _count(first | second) if first or second else 1.0


def _count(bits: int) -> int:
    return _bit_count(bits) if bits else 0
