# cython: infer_types=True, annotation_typing=True
"""Values that are known to be one field, and what can be said of two such tracks."""

from pagegrain.columns.field import Field, Key, cue_in
from pagegrain.columns.place import Place, meeting_of
from pagegrain.columns.value import Value
from pagegrain.models.model import Features
from pagegrain.tree.styles import CONTROL, EMPHASIS, HEADING, LINK
from pagegrain.values.forms import PRICE, form_likeness, pattern_of, rough_amount
from pagegrain.values.vocabulary import meaning_of

_SAMPLE = 8
_ONE = 1  # A name, since the compiler would shift a literal within a machine word.


class Track:
    def __init__(self, key: Key) -> None:
        place: Place = key[0]
        self.key = key
        self.keys = {key: 0}
        self.place = place
        # Only tracks of one kind can be one field. In data, each key is a field.
        is_keyed = place.tag == "#key" or (place.parent is not None and place.parent.tag == "#key")
        source = place.tag if place.is_attribute or place.tag[:1] == "#" else ""
        self.kind = (source, place if is_keyed else place.cell)
        self.values: list[Value] = []
        self.records: list[int] = []
        self.presence = 0  # a bit for each record that has it
        self.field: Track | None = None  # the track that it is part of; itself, if it stands for a field
        self.spot = 0  # one bit, which the tracks of one place, label and order share
        self.before = 0  # the spots that come before it in a record
        self.after = 0
        self.previous: set[object] = set()  # the places of the values next to it
        self.next: set[object] = set()
        self.standing = 0  # of a price: 1 if a much like one in its record is lower, else -1
        self._sample: Sample | None = None

    def __len__(self) -> int:
        return len(self.values)

    def add(self, value: Value, record: int) -> None:
        self.values.append(value)
        self.records.append(record)

    def absorb(self, other: "Track") -> None:
        if len(other.values) > len(self.values):
            self.key, self.place = other.key, other.place
        other.field = self
        self.keys.update(other.keys)
        self.values += other.values
        self.records += other.records
        self.presence |= other.presence
        self.before |= other.before
        self.after |= other.after
        self.previous |= other.previous
        self.next |= other.next
        if self._sample is not None and len(self.values) > 1.5 * self._sample.size:
            self._sample = None

    def sample(self) -> "Sample":
        if self._sample is None:
            self._sample = Sample(self.values)
        return self._sample

    def distance_to(self, other: "Track") -> int:
        """A rough guess at how unlike another track is, for when there are too many to compare."""
        steps = self.place.depth + other.place.depth - 2 * meeting_of(self.place, other.place).depth
        if self.place.anchor.stems == other.place.anchor.stems:
            steps = min(steps, 2)
        return steps + 4 * (self.key[1] != other.key[1]) + (self.key[6] != other.key[6])

    def as_field(self) -> Field:
        field = Field()
        labels: dict[str, int] = {}
        for key, count in self.keys.items():
            field.note(key, count)
            labels[key[1]] = labels.get(key[1], 0) + count
        field.label = max(labels, key=labels.__getitem__)
        order = sorted(range(len(self.records)), key=self.records.__getitem__)
        field.values = [self.values[number] for number in order]
        field.records = sorted(self.records)
        for value in self.values:
            field.forms[value.form] += 1
        return field


class Sample:
    """What some of a track's values are like."""

    def __init__(self, values: list[Value]) -> None:
        self.size = len(values)
        self.forms: list[int] = []
        self.texts: set[str] = set()
        self.patterns: set[str] = set()
        self.cues: set[str] = set()
        self.words: set[str] = set()
        length = 0
        chosen: list[Value] = values[:: len(values) // _SAMPLE + 1]
        for value in chosen:
            text: str = value.text
            length += len(text)
            self.forms.append(value.form)
            self.texts.add(text)
            self.cues.add(cue_in(value))
            if value.place.is_address:
                self.patterns.add(text[text.rfind(".") :][:5])
                self.words.update(text.partition("?")[0].split("/")[:-1])
            else:
                self.patterns.add(pattern_of(text))
                self.words.update(text[:60].split())
        self.cues.discard("")
        self.length = length / len(chosen)
        self.variety = len(self.texts) / len(chosen)


class Layout:
    """Where in the records the tracks stand. Making it tells each track its neighbours."""

    def __init__(self, rows: list[list[Track]], tracks: list[Track]) -> None:
        self.records = len(rows)
        self.presence: dict[Place, int] = {}  # for each place, a bit for each record that has a value there
        bits = [_ONE << number for number in range(len(rows))]
        spots: dict[object, int] = {}
        for track in tracks:
            track.keys[track.key] = len(track.values)
            presence: int = 0
            for record in track.records:
                presence |= bits[record]
            track.presence = presence
            self.presence[track.place] = self.presence.get(track.place, 0) | presence
            spot = (track.place, track.key[1], track.key[5] or track.key[3])
            track.spot = spots.get(spot) or spots.setdefault(spot, _ONE << len(spots))
        for record in sorted({track.records[0] for track in tracks}):
            _meet_neighbours(rows[record])
            _compare_prices([track for track in rows[record] if track.key[6] == PRICE], record)


def _compare_prices(prices: list[Track], record: int) -> None:
    """A reduced price is the lower of two, wherever it stands, and a lone price is in the same column."""
    amounts = [rough_amount(track.values[track.records.index(record)].text) for track in prices[:6]]
    for number in range(len(amounts)):
        is_dearer = any([0.3 * amounts[number] < other < amounts[number] for other in amounts])
        prices[number].standing = 1 if is_dearer else -1


def _meet_neighbours(row: list[Track]) -> None:
    before: int = 0
    after: int = 0
    last = len(row) - 1
    for number in range(len(row)):
        track = row[number]
        track.before |= before
        track.previous.add(row[number - 1].place if number else None)
        track.next.add(row[number + 1].place if number < last else None)
        before |= track.spot
        track = row[last - number]
        track.after |= after
        after |= track.spot


def likeness_features(track: Track, field: Track, layout: Layout) -> Features:
    """What speaks for and against two tracks being one field. No record has both."""
    place, label, position, order, count, cue, form = track.key
    own: Place = place
    near: Place = field.place
    same_place = same_position = same_order = same_end = same_count = same_cue = same_label = 0.0
    size = float(len(field.values))
    for key, times in field.keys.items():
        share: float = times / size
        if key[0] is own:
            near = own
            same_place += share
        same_label += share * (key[1] == label)
        same_position += share * (key[2] == position)
        same_order += share * (key[3] == order)
        same_end += share * (key[4] - key[3] == count - order)
        same_count += share * (key[4] == count)
        same_cue += share * (key[5] == cue)
    meeting = meeting_of(own, near)
    sample, other = track.sample(), field.sample()
    fit = 0.0
    for first in sample.forms:
        for second in other.forms:
            fit += form_likeness(first, second)
    crossed = track.before & ~track.after & field.after & ~field.before
    crossed |= track.after & ~track.before & field.before & ~field.after
    differences = own.within ^ near.within
    own_meaning, near_meaning = _meaning(own), _meaning(near)
    own_presence, near_presence = layout.presence[own], layout.presence[near]
    return {
        "same_place": same_place,
        "same_position": same_position,
        "same_order": same_order,
        "same_order_from_end": same_end,
        "same_count": same_count,
        "count": count,
        "field_count": field.key[4],
        "is_counted": position > 0,
        "same_cue": same_cue if cue else -1.0,
        "field_has_cue": bool(field.key[5]),
        "same_label": same_label if label else -1.0,
        "labels": bool(label) + bool(field.key[1]),
        "steps_apart": own.depth + near.depth - 2 * meeting.depth,
        "meeting_depth": meeting.depth,
        "one_holds_other": meeting is own or meeting is near,
        "same_tag": own.tag == near.tag,
        "same_anchor": own.anchor is near.anchor,
        "anchor_holds_other": own.anchor.depth <= meeting.depth or near.anchor.depth <= meeting.depth,
        "shared_classes": _overlap(own.anchor.stems, near.anchor.stems),
        "same_classes": bool(own.anchor.classes) and own.anchor.classes == near.anchor.classes,
        "same_steps": _same_steps(own, near, meeting),
        "one_old_price": (own_meaning == "old_price") != (near_meaning == "old_price"),
        "same_standing": track.standing * field.standing,
        "classed": bool(own.classes) + bool(near.classes),
        "same_class_meaning": (own_meaning == near_meaning) * 2 - 1 if own_meaning and near_meaning else 0,
        "places_side_by_side": (own_presence & near_presence).bit_count() / layout.records
        if own is not near
        else -1.0,
        "places_cover": (own_presence | near_presence).bit_count() / layout.records,
        "one_heading": differences & HEADING != 0,
        "both_headings": own.within & near.within & HEADING != 0,
        "one_link": differences & LINK != 0,
        "one_emphasis": differences & EMPHASIS != 0,
        "one_control": differences & CONTROL != 0,
        "in_cell": own.cell is not None,
        "is_attribute": own.is_attribute,
        "is_address": own.is_address,
        "form": form,
        "field_form": field.key[6],
        "both_prices": form == PRICE == field.key[6],
        "form_fit": fit / (len(sample.forms) * len(other.forms)),
        "shared_patterns": _containment(sample.patterns, other.patterns),
        "shared_texts": _containment(sample.texts, other.texts),
        "shared_words": _containment(sample.words, other.words),
        "shared_cues": _containment(sample.cues, other.cues),
        "length_ratio": min(sample.length, other.length) / max(sample.length, other.length, 1.0),
        "length": min(sample.length, other.length),
        "variety": sample.variety if len(track.values) > 1 else -1.0,
        "field_variety": other.variety if size > 1 else -1.0,
        "crossings": crossed.bit_count(),
        "same_previous": not track.previous.isdisjoint(field.previous),
        "same_next": not track.next.isdisjoint(field.next),
        "shared_before": _bit_overlap(track.before, field.before),
        "shared_after": _bit_overlap(track.after, field.after),
        "share": len(track.values) / layout.records,
        "field_share": size / layout.records,
        "cover": (len(track.values) + size) / layout.records,
        "size": len(track.values),
    }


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


def _meaning(place: Place) -> str:
    for name in place.anchor.classes[:4]:
        if meaning := meaning_of(name):
            return meaning
    return ""


def _overlap(first: frozenset[str], second: frozenset[str]) -> float:
    return len(first & second) / len(first | second) if first and second else -1.0


def _containment(first: set[str], second: set[str]) -> float:
    return len(first & second) / min(len(first), len(second)) if first and second else -1.0


def _bit_overlap(first: int, second: int) -> float:
    return (first & second).bit_count() / (first | second).bit_count() if first or second else 1.0
