# cython: infer_types=True
"""Whether rows look as they did when the wrapper was learned, and what is new or gone."""

from pagegrain.records.fields.forms import form_of
from pagegrain.records.fields.places import Place
from pagegrain.records.fields.profile import Slot
from pagegrain.records.fields.reading import Piece
from pagegrain.records.fields.schema import Sheet
from pagegrain.tree.styles import CONTROL
from pagegrain.wrappers.model import Model

_LOOKED_AT = 4  # values of each field whose form is checked


class Check:
    """How a sheet's pieces fell into the slots of a model."""

    def __init__(self, model: Model, sheet: Sheet) -> None:
        self.model = model
        self.rows = len(sheet.rows)
        self.counts: dict[Slot, int] = {}
        self.moved: dict[Slot, int] = {}  # values from a place that the slot never had
        self.form_fits: dict[Slot, float] = {}
        self.unknown: dict[Place | str, list[Piece]] = {}
        self._count(sheet)

    def _count(self, sheet: Sheet) -> None:
        for number in range(len(sheet.pieces)):
            pieces = sheet.pieces[number]
            slots = sheet.slots[number]
            for position in range(len(pieces)):
                self._note(pieces[position], slots[position])

    def _note(self, piece: Piece, slot: Slot | None) -> None:
        if slot is None:
            if not piece.place.is_attribute and not piece.place.within & CONTROL:
                self.unknown.setdefault(piece.label or piece.place.path(), []).append(piece)
            return
        count = self.counts[slot] = self.counts.get(slot, 0) + 1
        if piece.label or piece.place.is_attribute:
            return
        if piece.place not in slot.places:
            self.moved[slot] = self.moved.get(slot, 0) + 1
        if count <= _LOOKED_AT:
            self.form_fits[slot] = self.form_fits.get(slot, 0.0) + slot.form_fit(form_of(piece.text))

    def coverage(self) -> float:
        """How much of what the records used to hold they still hold, from 0 to 1."""
        expected = found = 0.0
        for slot in self.model.schema.profile.slots:
            share = min(slot.count / self.model.record_count, 1.0)
            expected += share * share
            found += share * min(self.counts.get(slot, 0) / self.rows, share)
        return found / expected if expected else 1.0

    def marks(self) -> int:
        """How many of the site's own classes and labels were met where they were expected."""
        anchors = set()
        for slot in self.counts:
            if slot not in self.moved:
                anchors.add(slot.label or tuple(next(iter(slot.places)).anchor.classes))
        return len(anchors - {()})

    def has_newcomer(self) -> bool:
        """Whether most records have a value that fits no field."""
        return any([len(pieces) * 2 > self.rows for pieces in self.unknown.values()])

    def has_shifted(self) -> bool:
        """Whether a column that nearly every record had is now elsewhere, or holds another kind of value."""
        has_newcomer = self.has_newcomer()
        for column in self.model.schema.columns:
            if len(column.slots) != 1 or column.slots[0].count < 0.8 * self.model.record_count:
                continue
            slot = column.slots[0]
            count = self.counts.get(slot, 0)
            if (has_newcomer and not count) or self.moved.get(slot, 0) * 2 > self.rows:
                return True
            if count > 1 and self.form_fits.get(slot, 1e9) < 0.35 * min(count, _LOOKED_AT) * _purity(slot):
                return True
        return False

    def notes(self, source: str) -> list[str]:
        notes = []
        gone = [
            column.name
            for column in self.model.schema.columns
            if len(column.slots) == 1
            and column.slots[0] not in self.counts
            and (1 - min(column.slots[0].count / self.model.record_count, 1.0)) ** self.rows < 0.01
        ]
        if gone:
            notes.append(gone_fields_note(source, gone))
        new = [_example(pieces) for pieces in sorted(self.unknown.values(), key=len, reverse=True)]
        if new:
            notes.append(new_fields_note(source, new))
        return notes


def gone_fields_note(source: str, names: list[str]) -> str:
    return f"Gone from the records of {source}, and so left empty: {', '.join(names)}."


def new_fields_note(source: str, examples: list[str]) -> str:
    shown = ", ".join([repr(text if len(text) <= 40 else text[:39] + "…") for text in examples[:3]])
    more = f" and {len(examples) - 3} more" if len(examples) > 3 else ""
    return (
        f"New in the records of {source}, and in no column: {shown}{more}. "
        "To keep such fields, learn a wrapper from that page too."
    )


def _example(pieces: list[Piece]) -> str:
    piece = pieces[0]
    return f"{piece.label}: {piece.text}" if piece.label else piece.text


def _purity(slot: Slot) -> float:
    return slot.form_fit(slot.forms.index(max(slot.forms)))
