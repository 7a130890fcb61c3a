# cython: infer_types=True
"""Values that are known to be one field, and where in the records they stand."""

from pagegrain.columns.field import Field, Key, commonest, cue_in
from pagegrain.columns.place import Place, meeting_of
from pagegrain.columns.value import Value
from pagegrain.values.forms import PRICE, pattern_of, rough_amount

_SAMPLE = 8
_ONE = 1  # A name, since the compiler would shift a literal within a machine word.


class Signature:
    """A key, part by part, and how many values have it."""

    def __init__(self, key: Key) -> None:
        self.key = key
        self.place, self.label, self.position, self.order, self.count, self.cue, self.form = key
        self.size = 0


class Track:
    def __init__(self, key: Key) -> None:
        self.main = Signature(key)
        self.signatures = [self.main]
        place = self.main.place
        self.place = place
        # Only tracks of one kind can be one field. In data, each key is a field.
        is_keyed = place.tag == "#key" or (place.parent is not None and place.parent.tag == "#key")
        source = place.tag if place.is_attribute or place.tag.startswith("#") else ""
        self.kind = (source, place if is_keyed else place.cell)
        self.values: list[Value] = []
        self.records: list[int] = []
        self.presence = 0  # a bit for each record that has it
        self.is_placed = False  # whether it stands for a field, or is part of one
        self.whole: Track | None = None  # that it is part of
        self.spot = 0  # one bit, which the tracks of one place, label and order share
        self.before = 0  # the spots that come before it in a record
        self.after = 0
        self.previous: set[object] = set()  # the places of the values next to it
        self.next: set[object] = set()
        self.standing = 0  # of a price: 1 if a much like one in its record is lower, else -1
        self._sample: Sample | None = None

    def __len__(self) -> int:
        return len(self.values)

    def absorb(self, other: "Track") -> None:
        if len(other.values) > len(self.values):
            self.main, self.place = other.main, other.place
        other.is_placed, other.whole = True, self
        self.signatures += other.signatures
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
        return steps + 4 * (self.main.label != other.main.label) + (self.main.form != other.main.form)

    def as_field(self) -> Field:
        field = Field()
        labels: dict[str, int] = {}
        for signature in self.signatures:
            field.note(signature.key, signature.size)
            labels[signature.label] = labels.get(signature.label, 0) + signature.size
        field.label = commonest(labels)
        field.values, field.records = self.values, self.records
        if len(self.signatures) > 1:
            order = sorted(range(len(self.records)), key=self.records.__getitem__)
            field.values = [self.values[number] for number in order]
            field.records = sorted(self.records)
        forms = [0] * 7
        for value in self.values:
            forms[value.form] += 1
        field.forms = list(forms)
        return field


class Sample:
    """What some of a track's values are like."""

    def __init__(self, values: list[Value]) -> None:
        self.size = len(values)
        self.forms = [0] * 7  # how many have each
        self.texts: set[str] = set()
        self.patterns: set[str] = set()
        self.cues: set[str] = set()
        self.words: set[str] = set()
        self._take(values[:: len(values) // _SAMPLE + 1])

    def _take(self, chosen: list[Value]) -> None:
        length = 0
        for value in chosen:
            text = value.text
            length += len(text)
            self.forms[value.form] += 1
            self.texts.add(text)
            self.cues.add(cue_in(value))
            if value.place.is_address:
                self.patterns.add(text[text.rfind(".") :][:5])
                self.words.update(text.partition("?")[0].split("/")[:-1])
            else:
                self.patterns.add(pattern_of(text))
                self.words.update(text[:60].split())
        self.cues.discard("")
        self.count = len(chosen)
        self.length = length / len(chosen)
        self.variety = len(self.texts) / len(chosen)


class Layout:
    """Where in the records the tracks stand. Making it tells each track its neighbours."""

    def __init__(self, rows: list[list[Track]], tracks: list[Track]) -> None:
        self.records = len(rows)
        self.presence: dict[Place, int] = {}  # for each place, a bit for each record that has a value there
        self._lay_out(rows, tracks)

    def _lay_out(self, rows: list[list[Track]], tracks: list[Track]) -> None:
        bits = [_ONE << number for number in range(len(rows))]
        firsts = set()  # the records in which a track starts
        spots: dict[object, int] = {}
        for track in tracks:
            main = track.main
            main.size = len(track.values)
            firsts.add(track.records[0])
            if main.size == len(rows):
                presence = (_ONE << len(rows)) - 1
            else:
                presence = 0
                for record in track.records:
                    presence |= bits[record]
            track.presence = presence
            self.presence[track.place] = self.presence.get(track.place, 0) | presence
            spot = (track.place, main.label, main.cue or main.order)
            track.spot = spots.get(spot) or spots.setdefault(spot, _ONE << len(spots))
        for record in sorted(firsts):
            _meet_neighbours(rows[record])
            prices = []
            for track in rows[record]:
                if track.main.form == PRICE:
                    prices.append(track)
            if prices:
                _compare_prices(prices, record)


def _compare_prices(prices: list[Track], record: int) -> None:
    """A reduced price is the lower of two, wherever it stands, and a lone price is in the same column."""
    amounts = []
    for track in prices[:6]:
        amounts.append(rough_amount(track.values[track.records.index(record)].text))
    for number in range(len(amounts)):
        is_dearer = any([0.3 * amounts[number] < other < amounts[number] for other in amounts])
        track = prices[number]
        track.standing = 1 if is_dearer else -1


def _meet_neighbours(row: list[Track]) -> None:
    before = after = 0
    previous = following = None
    for number in range(len(row)):
        track = row[number]
        track.before |= before
        track.previous.add(previous)
        before, previous = before | track.spot, track.place
        track = row[len(row) - 1 - number]
        track.after |= after
        track.next.add(following)
        after, following = after | track.spot, track.place
