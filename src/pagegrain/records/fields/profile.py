# cython: infer_types=True
"""One profile that all records are aligned to, so that a missing field leaves a hole and shifts nothing."""

from array import array

from pagegrain.records.fields.forms import PRICE, cue_of, form_likeness, form_of
from pagegrain.records.fields.places import Place, nearness
from pagegrain.records.fields.reading import Piece

LARGEST_ALIGNMENT = 40_000  # pieces times slots
MOST_SLOTS = 10_000
_FIT = 0.95  # the score from which a piece may take a slot
_CERTAIN = 4.0
_ZERO = array("d", [0])


class Slot:
    """A field, and what its values have been like."""

    def __init__(self, label: str = "") -> None:
        self.label = label
        self.count = 0
        self.places: dict[Place, int] = {}
        self.forms = [0] * 7
        self.afters: dict[str, int] = {}
        self.cues: dict[str, int] = {}

    def note(self, piece: Piece, form: int, cue: str) -> None:
        self.count += 1
        count = self.places[piece.place] = self.places.get(piece.place, 0) + 1
        if count == 1:
            piece.place.adopt()
        self.forms[form] += 1
        self.afters[piece.after] = self.afters.get(piece.after, 0) + 1
        if cue:
            self.cues[cue] = self.cues.get(cue, 0) + 1

    def form_fit(self, form: int) -> float:
        fit = 0.0
        for other in range(7):
            count = self.forms[other]
            if count:
                fit += count * form_likeness(form, other)
        return fit / max(self.count, 1)


class Profile:
    """Slots in reading order.

    A label, or a place that holds one value a record, has a home: its slot is known at once. The other
    pieces are aligned in order, by their place, their form and their first word.
    """

    def __init__(self, slots: list[Slot], crowded: set[Place]) -> None:
        self.slots = slots
        self.crowded = crowded  # the places with several values in one record
        self.homes: dict[Place | str, Slot] = {}
        self.cues: set[str] = set()
        self._rivals: set[tuple[str, str]] = set()  # cues that stand side by side, so are of two fields
        self._presence: dict[Place, int] = {}  # a bit for each record that has the place
        self._records = 0
        self._aligned: dict[tuple[object, ...], list[Slot | None]] = {}
        for slot in slots:
            self.cues.update(slot.cues)
            if slot.label:
                self.homes[slot.label] = slot
                continue
            for place in slot.places:
                if place not in crowded:
                    self.homes[place] = slot

    def assign(self, pieces: list[Piece]) -> list[Slot | None]:
        """The slot of each piece, or None where none fits."""
        slots = self._homes_of(pieces)
        if all(slots):
            return slots
        traits: list[object] = []
        for number in range(len(pieces)):
            piece = pieces[number]
            traits.append(
                slots[number] or (piece.place, piece.label, piece.after, _form(piece), self._cue(piece))
            )
        signature = tuple(traits)
        known = self._aligned.get(signature)
        if known is None:
            if len(self._aligned) > 1000:
                self._aligned.clear()
            known = self._aligned[signature] = self._align(pieces, slots)
        return known

    def learn(self, records: list[list[Piece]]) -> None:
        """Add the records one by one, the fullest first, so that most slots exist before a doubtful case."""
        self._survey(records)
        for pieces in sorted(records, key=len, reverse=True):
            slots = self._homes_of(pieces)
            if not all(slots):
                slots = self._align(pieces, slots)
            previous = None
            for number in range(len(pieces)):
                piece = pieces[number]
                if piece.is_adrift and not piece.label and slots[number] is not None:
                    previous = slots[number]
                    continue
                slot = slots[number] or self.homes.get(piece.label or piece.place)
                if slot is None:
                    if len(self.slots) >= MOST_SLOTS:
                        continue
                    slot = Slot(piece.label)
                    self.slots.insert(0 if previous is None else self._place_after(previous), slot)
                if piece.label or piece.place not in self.crowded:
                    self.homes[piece.label or piece.place] = slot
                slot.note(piece, _form(piece), self._cue(piece) if self._is_unsure(piece) else "")
                previous = slot
        self.cues = {cue for slot in self.slots for cue in slot.cues}
        self._rivals = set()
        self._presence = {}

    def _place_after(self, slot: Slot) -> int:
        return len(self.slots) if slot is self.slots[len(self.slots) - 1] else self.slots.index(slot) + 1

    def _survey(self, records: list[list[Piece]]) -> None:
        self._records = len(records)
        bit = 1
        for pieces in records:
            seen = set()
            for piece in pieces:
                if piece.label:
                    continue
                if piece.place in seen:
                    self.crowded.add(piece.place)
                else:
                    seen.add(piece.place)
                    self._presence[piece.place] = self._presence.get(piece.place, 0) | bit
            bit <<= 1
        counts: dict[str, int] = {}
        doubled = set()
        together: list[list[str]] = []
        for pieces in records:
            own: dict[int, list[str]] = {}
            for piece in pieces:
                if self._is_unsure(piece):
                    cue = cue_of(piece.cue if piece.place.is_attribute else piece.text)
                    if cue in own.setdefault(piece.place.kin, []):
                        doubled.add(cue)
                    elif len(own[piece.place.kin]) < 30:
                        own[piece.place.kin].append(cue)
                        counts[cue] = counts.get(cue, 0) + 1
            together += own.values()
        least = max(2, 0.15 * len(records))
        self.cues = {cue for cue, count in counts.items() if cue and count >= least and cue not in doubled}
        for cues in together:
            telling = [cue for cue in cues if cue in self.cues]
            self._rivals.update([(cue, other) for cue in telling for other in telling if cue != other])

    def _is_unsure(self, piece: Piece) -> bool:
        return not piece.label and (piece.place.is_counted or piece.place in self.crowded)

    def _homes_of(self, pieces: list[Piece]) -> list[Slot | None]:
        slots = []
        for piece in pieces:
            slots.append(
                None if piece.is_adrift and not piece.label else self.homes.get(piece.label or piece.place)
            )
        return slots

    def _cue(self, piece: Piece) -> str:
        if not self.cues:
            return ""
        cue = cue_of(piece.cue if piece.place.is_attribute else piece.text)
        return cue if cue in self.cues else ""

    def _align(self, pieces: list[Piece], homes: list[Slot | None]) -> list[Slot | None]:
        """The best assignment that keeps the order, then what is left to any free slot that fits well."""
        rows = len(pieces)
        width = len(self.slots) + 1
        slots = list(homes)
        if rows * width > LARGEST_ALIGNMENT or width == 1:
            return slots
        taken = set(homes)
        free = [number for number in range(width - 1) if self.slots[number] not in taken]
        scores = _ZERO * (rows * width)
        best = _ZERO * ((rows + 1) * width)
        for row in range(rows):
            piece = pieces[row]
            if homes[row] is not None:
                scores[row * width + self.slots.index(homes[row])] = _CERTAIN  # type: ignore[arg-type]
            elif not piece.label:
                form = _form(piece)
                cue = self._cue(piece)
                for column in free:
                    scores[row * width + column] = self._score(piece, form, cue, self.slots[column])
        for row in range(rows - 1, -1, -1):
            for column in range(width - 2, -1, -1):
                cell = row * width + column
                best[cell] = max(best[cell + 1], best[cell + width], scores[cell] + best[cell + width + 1])
        row = column = 0
        while row < rows and column < width - 1:
            cell = row * width + column
            if scores[cell] > 0 and best[cell] == scores[cell] + best[cell + width + 1]:
                slots[row] = self.slots[column]
                row += 1
                column += 1
            elif best[cell] == best[cell + 1]:
                column += 1
            else:
                row += 1
        for row in range(rows):
            if slots[row] is None:
                highest = _FIT + 0.45
                for column in free:
                    if scores[row * width + column] > highest and self.slots[column] not in slots:
                        highest = scores[row * width + column]
                        slots[row] = self.slots[column]
                if slots[row] is None and pieces[row].is_adrift:
                    slots[row] = self.homes.get(pieces[row].place)
        return slots

    def _is_alone_in(self, cell: Place, slot: Slot) -> bool:
        for other in self.slots:
            for place in other.places:
                if other is not slot and place.cell is cell and not place.is_attribute:
                    return False
        return True

    def _score(self, piece: Piece, form: int, cue: str, slot: Slot) -> float:
        if slot.label:
            return 0.0
        place = piece.place
        near = 0.0
        for other in slot.places:
            if (
                other is not place
                and not piece.is_adrift
                and other not in self.crowded
                and place not in self.crowded
            ):
                own_bits = self._presence.get(place, 0)
                other_bits = self._presence.get(other, 0)
                if own_bits & other_bits:
                    return 0.0
                # Where a list has two designs of record, each record has the field in one place or the other.
                if (
                    own_bits.bit_count() > 1
                    and other_bits.bit_count() > 1
                    and (own_bits | other_bits).bit_count() >= 0.9 * self._records
                ):
                    near = max(near, 0.45 if place.tag == other.tag and place.cell is other.cell else 0.0)
            near = max(near, nearness(place, other))
        if near == 0.0:
            return 0.0
        if (
            near < 1.0
            and place.cell is not None
            and not place.is_attribute
            and self._is_alone_in(place.cell, slot)
        ):
            near = _FIT  # A column of a table is one field, however its cells are dressed.
        if piece.is_adrift and near >= 0.9:
            near = 0.95 + 0.05 * (near == 1.0)
        fit = slot.form_fit(form)
        score = near + 0.6 * fit + 0.2 * slot.afters.get(piece.after, 0) / slot.count
        if form == PRICE and fit > 0.75 and near < 1.0:
            # A price moves to another box when it is reduced, and stays the price.
            other = next(iter(slot.places))
            score += 0.35 if place.is_old_price() == other.is_old_price() else -0.2
        if cue in slot.cues:
            score += 0.9 * slot.cues[cue] / slot.count
        else:
            for other_cue, count in slot.cues.items():
                if (cue, other_cue) in self._rivals and count * 2 > slot.count:
                    return 0.0
                score -= 0.2 * count / slot.count * (slot.count > 2)
        return score + 0.1 * slot.count / (slot.count + 4) if score >= _FIT or near == 1.0 else 0.0


def _form(piece: Piece) -> int:
    if piece.form < 0:
        piece.form = 0 if piece.place.is_attribute else form_of(piece.text)
    return piece.form
