# cython: infer_types=True
"""Learning which values are one field, so that a missing field leaves a hole and shifts nothing.

Values with the same key are surely one field. Each such track then joins the field that the model
"alignment" finds it most like, of those that no record has beside it.
"""

from collections.abc import Callable
from typing import TypeAlias

from pagegrain.columns.field import Field, Key, cue_in, has_key_of, key_of, number_values
from pagegrain.columns.likeness import describe_likeness
from pagegrain.columns.place import Place
from pagegrain.columns.track import Layout, Track
from pagegrain.columns.value import Value
from pagegrain.models.model import model
from pagegrain.models.scorecard import Scorecard

Judge: TypeAlias = Callable[[Track, Track, Scorecard], float]

LIKELY = 0.38  # the chance from which two are one; a field in two columns is the commoner mistake
MOST_RIVALS = 8  # fields that one track is compared with


def align(records: list[list[Value]], judge: Judge | None = None) -> list[Field]:
    """The fields of some records, in reading order. `judge` stands in for the model."""
    for values in records:
        number_values(values)
    tracks: dict[Key, Track] = {}
    rows = _rows(records, tracks)
    aligner = _Aligner(Layout(rows, list(tracks.values())), judge, _simple(list(tracks.values())))
    # The fullest records come first, so that most fields exist before a doubtful case.
    for row in sorted(rows, key=len, reverse=True):
        aligner.place_new(row)
    aligner.unite()
    return aligner.fields()


def _rows(records: list[list[Value]], tracks: dict[Key, Track]) -> list[list[Track]]:
    """The track of each value."""
    cues = _cues(records)
    rows: list[list[Track]] = []
    previous: list[Value] = []
    known: list[Track] = []  # of the previous record
    for record, values in enumerate(records):
        row = []
        for number, value in enumerate(values):
            if number < len(previous) and has_key_of(value, previous[number], cues):
                track = known[number]
            else:
                key = key_of(value, cues)
                if key not in tracks:
                    tracks[key] = Track(key)
                track = tracks[key]
            track.values.append(value)
            track.records.append(record)
            row.append(track)
        rows.append(row)
        previous, known = values, row
    return rows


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
    cues = {place: {cue for cue in counts if counts[cue] >= least} for place, counts in crowded.items()}
    return {place: own for place, own in cues.items() if own}


def _simple(tracks: list[Track]) -> set[object]:
    """The spots and table columns that never hold two values in a record. Each is one field."""
    filled: dict[object, int] = {}
    crowded = set()
    for track in tracks:
        for group in (track.kind, track.place) if track.kind[1] is not None else (track.place,):
            if filled.get(group, 0) & track.presence or (track.main.label and track.place.tag != "#key"):
                crowded.add(group)
            filled[group] = filled.get(group, 0) | track.presence
    return filled.keys() - crowded


class _Aligner:
    def __init__(self, layout: Layout, judge: Judge | None, simple: set[object]) -> None:
        self.simple = simple  # the kinds of track that need no judgement
        self.layout = layout
        self.judge = judge
        self.card: Scorecard | None = None  # Many lists need no judgement.
        self.by_kind: dict[object, list[Track]] = {}  # the fields, by what a track must share with them
        self.following: dict[Track | None, Track | None] = {None: None}  # the fields' order, from None

    def place_new(self, row: list[Track]) -> None:
        """Give each of a record's tracks a field, the likeliest pairs first."""
        offers: list[tuple[float, int, Track, Track]] = []
        is_new = False
        for track in row:
            if not track.is_placed:
                is_new = True
                rivals = self._rivals(track)
                homes = [one for one in rivals if self._is_at_home(track, one)]
                for field in homes or rivals:
                    chance = self._chance(track, field)
                    if chance > LIKELY:
                        offers.append((-chance, len(offers), track, field))
        if not is_new:
            return
        offers.sort()
        for _, _, track, field in offers:
            if not track.is_placed and not track.presence & field.presence:
                field.absorb(track)
        previous: Track | None = None
        for track in row:
            if not track.is_placed:
                track.is_placed = True
                self.by_kind.setdefault(track.kind, []).append(track)
                self.following[track] = self.following[previous]
                self.following[previous] = track
            previous = track if track.whole is None else track.whole

    def unite(self) -> None:
        """Fields that have grown since they were compared may now be seen to be one."""
        for fields in self.by_kind.values():
            for field in sorted(fields, key=len):
                best: Track | None = None
                highest = LIKELY
                for other in self._rivals(field):
                    has_grown = len(other.signatures) + len(field.signatures) > 2
                    if has_grown and len(other.values) >= len(field.values):
                        chance = self._chance(field, other)
                        if chance > highest:
                            best, highest = other, chance
                if best is not None:
                    best.absorb(field)
                    fields.remove(field)

    def fields(self) -> list[Field]:
        fields = []
        field = self.following[None]
        while field is not None:
            if field.whole is None:
                fields.append(field.as_field())
            field = self.following[field]
        return fields

    def _chance(self, track: Track, field: Track) -> float:
        if track.kind in self.simple or self._is_at_home(track, field):
            return 1.0
        if track.place.is_struck != field.place.is_struck:
            return 0.0
        if self.card is None:
            self.card = Scorecard(model("alignment"))
        describe_likeness(track, field, self.layout, self.card)
        return self.card.chance() if self.judge is None else self.judge(track, field, self.card)

    def _is_at_home(self, track: Track, field: Track) -> bool:
        """Whether a field has values that differ from a track's only in their form."""
        own = track.main
        if not own.label and track.place not in self.simple:
            return False
        for other in field.signatures:
            is_there = other.place is own.place and other.position == own.position
            if is_there and other.order == own.order and other.label == own.label:
                return True
        return False

    def _rivals(self, track: Track) -> list[Track]:
        free = []
        for field in self.by_kind.get(track.kind, ()):
            if not field.presence & track.presence:
                free.append(field)
        if len(free) <= MOST_RIVALS:
            return free
        # One number sorts by distance and then by place, and so more quickly than a key would.
        ranks = sorted([track.distance_to(free[number]) * len(free) + number for number in range(len(free))])
        return [free[rank % len(free)] for rank in ranks[:MOST_RIVALS]]
