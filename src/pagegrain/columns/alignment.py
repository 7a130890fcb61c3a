# cython: infer_types=True, annotation_typing=True
"""Learning which values are one field, so that a missing field leaves a hole and shifts nothing.

Values with the same key are surely one field. Each such track then joins the field that the model
"alignment" finds it most like, of those that no record has beside it.
"""

from collections.abc import Callable
from typing import TypeAlias

from pagegrain.columns.field import Field, Key, cue_in, key_of, number_values
from pagegrain.columns.place import Place
from pagegrain.columns.track import Layout, Track, likeness_features
from pagegrain.columns.value import Value
from pagegrain.models.model import Features, model

Judge: TypeAlias = Callable[[Track, Track, Features], float]

LIKELY = 0.38  # the chance from which two are one; a field in two columns is the commoner mistake
MOST_RIVALS = 8  # fields that one track is compared with


def by_model(track: Track, other: Track, features: Features) -> float:
    return model("alignment").chance(features)


def align(records: list[list[Value]], judge: Judge = by_model) -> list[Field]:
    """The fields of some records, in reading order."""
    for values in records:
        number_values(values)
    cues = _cues(records)
    by_key: dict[Key, Track] = {}
    rows: list[list[Track]] = []
    for number in range(len(records)):
        row: list[Track] = []
        for value in records[number]:
            key = key_of(value, cues)
            track = by_key.get(key)
            if track is None:
                track = by_key[key] = Track(key)
            track.add(value, number)
            row.append(track)
        rows.append(row)
    layout = Layout(rows, list(by_key.values()))
    aligner = _Aligner(layout, judge, _simple(list(by_key.values())))
    # The fullest records come first, so that most fields exist before a doubtful case.
    for row in sorted(rows, key=len, reverse=True):
        aligner.place_new(row)
    aligner.unite()
    return [track.as_field() for track in aligner.in_order()]


def _cues(records: list[list[Value]]) -> dict[Place, set[str]]:
    """For each place where values are told apart by their order, the cues that recur there."""
    crowded: dict[Place, dict[str, int]] = {}
    for values in records:
        for value in values:
            if (value.count > 1 or value.position) and not value.label and value.place not in crowded:
                crowded[value.place] = {}
    for values in records if crowded else []:
        for value in values:
            counts = crowded.get(value.place)
            if counts is not None and not value.label and (cue := cue_in(value)):
                counts[cue] = counts.get(cue, 0) + 1
    least = max(2.0, 0.08 * len(records))
    return {place: {cue for cue in counts if counts[cue] >= least} for place, counts in crowded.items()}


def _simple(tracks: list[Track]) -> set[object]:
    """The spots and table columns that never hold two values in a record. Each is one field."""
    filled: dict[object, int] = {}
    crowded = set()
    for track in tracks:
        for group in (track.kind, track.place) if track.kind[1] is not None else (track.place,):
            if filled.get(group, 0) & track.presence or (track.key[1] and track.place.tag != "#key"):
                crowded.add(group)
            filled[group] = filled.get(group, 0) | track.presence
    return filled.keys() - crowded


class _Aligner:
    def __init__(self, layout: Layout, judge: Judge, simple: set[object]) -> None:
        self.simple = simple  # the kinds of track that need no judgement
        self.layout = layout
        self.judge = judge
        self.by_kind: dict[object, list[Track]] = {}  # the fields, by what a track must share with them
        self.following: dict[Track | None, Track | None] = {None: None}  # the fields' order, from None

    def place_new(self, row: list[Track]) -> None:
        """Give each of a record's tracks a field, the likeliest pairs first."""
        offers: list[tuple[float, int, Track, Track]] = []
        is_new = False
        for track in row:
            if track.field is None:
                is_new = True
                rivals = self._rivals(track)
                homes = [field for field in rivals if self._is_at_home(track, field)]
                for field in homes or rivals:
                    chance = self._chance(track, field)
                    if chance > LIKELY:
                        offers.append((-chance, len(offers), track, field))
        if not is_new:
            return
        offers.sort()
        for _, _, track, field in offers:
            if track.field is None and not track.presence & field.presence:
                field.absorb(track)
        previous: Track | None = None
        for track in row:
            if track.field is None:
                track.field = track
                self.by_kind.setdefault(track.kind, []).append(track)
                self.following[track] = self.following[previous]
                self.following[previous] = track
            previous = track.field

    def unite(self) -> None:
        """Fields that have grown since they were compared may now be seen to be one."""
        for fields in self.by_kind.values():
            for field in sorted(fields, key=len):
                best: Track | None = None
                highest = LIKELY
                for other in self._rivals(field):
                    if len(other) >= len(field) and len(other.keys) + len(field.keys) > 2:
                        chance = self._chance(field, other)
                        if chance > highest:
                            best, highest = other, chance
                if best is not None:
                    best.absorb(field)
                    fields.remove(field)

    def in_order(self) -> list[Track]:
        fields: list[Track] = []
        field = self.following[None]
        while field is not None:
            if field.field is field:
                fields.append(field)
            field = self.following[field]
        return fields

    def _chance(self, track: Track, field: Track) -> float:
        if track.kind in self.simple or self._is_at_home(track, field):
            return 1.0
        if track.place.is_struck != field.place.is_struck:
            return 0.0
        chance: float = self.judge(track, field, likeness_features(track, field, self.layout))
        return chance

    def _is_at_home(self, track: Track, field: Track) -> bool:
        """Whether a field has values that differ from a track's only in their form."""
        own = track.key
        if not own[1] and track.place not in self.simple:
            return False
        return any([key[0] is own[0] and key[1] == own[1] and key[2:4] == own[2:4] for key in field.keys])

    def _rivals(self, track: Track) -> list[Track]:
        fields: list[Track] = self.by_kind.get(track.kind, [])
        free = [field for field in fields if not field.presence & track.presence]
        if len(free) > MOST_RIVALS:
            free.sort(key=track.distance_to)
        return free[:MOST_RIVALS]
