"""The fields of version 1, to which each record's pieces are aligned in order."""

from array import array
from typing import cast

from pagegrain.columns.field import Field
from pagegrain.columns.place import Place
from pagegrain.columns.schema import AGREEMENTS, Schema
from pagegrain.columns.value import Value
from pagegrain.values.forms import PRICE, cue_of
from pagegrain.wrappers.version1.grains import GrainedPlace, nearness
from pagegrain.wrappers.version1.pieces import Piece

LARGEST_ALIGNMENT = 40_000  # pieces times slots
_FIT = 0.95  # the score from which a piece may take a slot
_CERTAIN = 4.0
_ZERO = array("d", [0])


class Slot(Field):
    def __init__(self) -> None:
        super().__init__()
        self.afters: dict[str, int] = {}
        self.cues: dict[str, int] = {}


class SlotSchema(Schema):
    """Slots in reading order.

    A label, or a place that holds one value a record, has a home: its slot is known at once. The other
    pieces are aligned in order, by their place, their form and their first word.
    """

    def __init__(self, slots: list[Slot], crowded: set[Place], record_count: int) -> None:
        super().__init__(list(slots), record_count, AGREEMENTS)
        self.slots = slots
        self.crowded = crowded  # the places with several values in one record
        self.homes: dict[Place | str, Slot] = {}
        self.cues: set[str] = set()
        self._aligned: dict[tuple[object, ...], list[Slot | None]] = {}
        for slot in slots:
            self.cues.update(slot.cues)
            if slot.label:
                self.homes[slot.label] = slot
                continue
            for place in slot.places:
                if place not in crowded:
                    self.homes[place] = slot

    def assign(self, records: list[list[Value]]) -> list[list[Field | None]]:
        return [self._assigned(values) for values in records]

    def _assigned(self, values: list[Value]) -> list[Field | None]:
        if values and not isinstance(values[0], Piece):  # the heading of the record's group
            return [self.homes.get(values[0].place), *self._assigned(values[1:])]
        return list(self._slots_of(cast("list[Piece]", values)))

    def _slots_of(self, pieces: list[Piece]) -> list[Slot | None]:
        slots = self._homes_of(pieces)
        if all(slots):
            return slots
        traits: list[object] = []
        for number in range(len(pieces)):
            piece = pieces[number]
            traits.append(
                slots[number] or (piece.place, piece.label, piece.after, piece.form, self._cue(piece))
            )
        signature = tuple(traits)
        known = self._aligned.get(signature)
        if known is None:
            if len(self._aligned) > 1000:
                self._aligned.clear()
            known = self._aligned[signature] = self._align(pieces, slots)
        return known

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
                form = piece.form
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
        places = cast("dict[GrainedPlace, int]", slot.places)
        for other in places:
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
            other = next(iter(places))
            score += 0.35 if place.is_old_price() == other.is_old_price() else -0.2
        if cue in slot.cues:
            score += 0.9 * slot.cues[cue] / slot.count
        else:
            for count in slot.cues.values():
                score -= 0.2 * count / slot.count * (slot.count > 2)
        return score + 0.1 * slot.count / (slot.count + 4) if score >= _FIT or near == 1.0 else 0.0
