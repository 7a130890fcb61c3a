# cython: infer_types=True
"""Counting the seams of some records, and how the texts at each place come and go."""

from pagegrain.columns.markup.fragments import Fragment
from pagegrain.columns.markup.seams import Detail, Pair, detail_of
from pagegrain.columns.place import Place

_SAMPLE = 6


class Tally:
    """How often something occurs in each record."""

    def __init__(self) -> None:
        self.count = 0
        self.records = 0
        self.most = 0  # in one record
        self._record = -1
        self._run = 0  # in that record
        self._singles = 0  # earlier records that have it once
        self._runs: dict[int, int] = {}  # and those that have it more often, by how often

    def add(self, record: int) -> None:
        if record != self._record:
            self._close()
            self._record = record
            self.records += 1
        self.count += 1
        self._run += 1
        self.most = max(self.most, self._run)

    def _close(self) -> None:
        if self._run == 1:
            self._singles += 1
        elif self._run:
            self._runs[self._run] = self._runs.get(self._run, 0) + 1
        self._run = 0

    def steadiness(self) -> float:
        """Of the records that have it, the share that have it the usual number of times."""
        self._close()
        usual = self._singles
        for records in self._runs.values():
            usual = max(usual, records)
        return usual / self.records


class Texts:
    """Those at one place."""

    def __init__(self) -> None:
        self.tally = Tally()
        self.first: list[str] = []
        self._variety = -2.0

    def variety(self) -> float:
        if self._variety < -1:
            self._variety = variety_of(self.first)
        return self._variety


class Occurrences:
    """Of one seam, with the first few texts on either side."""

    def __init__(self) -> None:
        self.count = 0
        self.records = 0
        self.lefts: list[str] = []
        self.rights: list[str] = []
        self._record = -1

    def add(self, record: int, left: str, right: str) -> None:
        self.count += 1
        self.records += record != self._record
        self._record = record
        if self.count <= _SAMPLE:
            self.lefts.append(left)
            self.rights.append(right)


class Neighbours:
    """The seams between one pair of places."""

    def __init__(self, box: Tally) -> None:
        self.tally = Tally()
        self.box = box
        self.details: dict[Detail, Occurrences] = {}


class Census:
    def __init__(self, records: list[list[Fragment]]) -> None:
        self.size = len(records)
        self.pairs: dict[Pair, Neighbours] = {}
        self.boxes: dict[Place, Tally] = {}
        self.pairs_in: dict[Place, int] = {}  # each box
        self.places: dict[Place, Texts] = {}
        for record in range(len(records)):
            self._count(record, records[record])

    def _count(self, record: int, fragments: list[Fragment]) -> None:
        left = None
        for right in fragments:
            if right.place.is_attribute:
                continue
            texts = self.places.get(right.place)
            if texts is None:
                texts = self.places[right.place] = Texts()
            texts.tally.add(record)
            if texts.tally.count <= 3 * _SAMPLE:
                texts.first.append(right.text)
            if left is not None and not right.box.by_column:
                self._count_seam(record, left, right)
            left = right

    def _count_seam(self, record: int, left: Fragment, right: Fragment) -> None:
        pair = (left.place, right.place, right.box)
        neighbours = self.pairs.get(pair)
        if neighbours is None:
            if right.box not in self.boxes:
                self.boxes[right.box] = Tally()
            self.pairs_in[right.box] = self.pairs_in.get(right.box, 0) + 1
            neighbours = self.pairs[pair] = Neighbours(self.boxes[right.box])
        detail = detail_of(left, right)
        seen = neighbours.details.get(detail)
        if seen is None:
            seen = neighbours.details[detail] = Occurrences()
        seen.add(record, left.text, right.text)
        neighbours.tally.add(record)
        neighbours.box.add(record)


def variety_of(texts: list[str]) -> float:
    return (len(set(texts)) - 1) / (len(texts) - 1) if len(texts) > 1 else -1.0
