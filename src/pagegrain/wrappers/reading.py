"""The rows that a model's own selector gives, and how far they can be trusted."""

from dataclasses import dataclass

from pagegrain.records.cuts import Record
from pagegrain.records.fields.forms import form_of
from pagegrain.records.fields.places import Place
from pagegrain.records.fields.schema import Sheet
from pagegrain.tree.grid import Grid
from pagegrain.tree.parsed import ParsedPage
from pagegrain.tree.styles import CONTROL
from pagegrain.tree.walk import Tree
from pagegrain.wrappers.checking import Check, new_fields_note
from pagegrain.wrappers.model import Model
from pagegrain.wrappers.setting import stray_texts

WELL_COVERED = 0.6


@dataclass(frozen=True, slots=True)
class Reading:
    sheet: Sheet
    check: Check
    headers: dict[int, str]
    is_sound: bool  # whether each column seems to hold what it did
    notes: list[str]

    def has_moved(self) -> bool:
        """Whether a field was read from other markup than it was learned in."""
        return any(count * 2 > len(self.sheet.rows) for count in self.check.moved.values())


def read(
    model: Model,
    page: ParsedPage,
    tree: Tree,
    grid: Grid,
    boxes: list[int],
    records: list[Record],
    least: float = WELL_COVERED,
) -> Reading | None:
    """None if there are no records, or they hold too little of what the learned ones did."""
    sheet = model.schema.read(tree, grid, page.resolver, records, columns_only=True)
    check = Check(model, sheet)
    if not sheet.rows or check.coverage() < least:
        return None
    headers = model.schema.headers_above(tree, grid, sheet.records)
    is_sound = headers == model.schema.headers and not check.has_shifted()
    notes = check.notes(page.name)
    if len(sheet.rows) == 1:
        is_sound = is_sound and not _is_misfit(sheet)
    if not all(map(all, sheet.slots)):
        is_sound = is_sound and not _may_be_displaced(check)
        notes += _new_addresses(page.name, sheet) + _odd_rows(model, page.name, sheet)
    if boxes and not model.schema.heading:
        notes += _left_out(model, page.name, tree, boxes, sheet.records)
    return Reading(sheet, check, headers, is_sound and not _has_run_on(model, check), notes)


def _is_misfit(sheet: Sheet) -> bool:
    """Whether two values of a lone record are of forms that their fields never had. One may be chance."""
    misfits = sum(
        slot is not None
        and not (piece.label or piece.place.is_attribute)
        and not slot.form_fit(form_of(piece.text))
        for piece, slot in zip(sheet.pieces[0], sheet.slots[0], strict=True)
    )
    return misfits > 1


def _is_by_order(place: Place) -> bool:
    return place.is_counted or place.cell is not None


def _may_be_displaced(check: Check) -> bool:
    """Whether most records have one more of some elements that are told apart by their order."""
    return any(
        len(pieces) * 2 > check.rows and not pieces[0].label and _is_by_order(pieces[0].place)
        for pieces in check.unknown.values()
    )


def _has_run_on(model: Model, check: Check) -> bool:
    """Whether a field that had one value in a record now mostly has two: the last of some like elements."""
    return check.rows > 1 and any(
        count > 1.5 * check.rows and not slot.label and slot.count <= model.record_count
        for slot, count in check.counts.items()
    )


def _new_addresses(source: str, sheet: Sheet) -> list[str]:
    """A note on links and pictures that most records have gained."""
    found: dict[str, set[str]] = {}
    for pieces, slots in zip(sheet.pieces, sheet.slots, strict=True):
        for piece, slot in zip(pieces, slots, strict=True):
            if slot is None and piece.place.is_attribute and not piece.place.within & CONTROL:
                found.setdefault(piece.place.path(), set()).add(piece.text)
    known = {piece.text for pieces, slots in zip(sheet.pieces, sheet.slots, strict=True)
             for piece, slot in zip(pieces, slots, strict=True) if slot}  # fmt: skip
    new = [min(values - known) for values in found.values() if len(values - known) * 2 > len(sheet.rows)]
    return [new_fields_note(source, new)] if new else []


def _odd_rows(model: Model, source: str, sheet: Sheet) -> list[str]:
    """A note on rows that have something unknown, and lack most of what the learned records had."""
    usual = {slot for slot in model.schema.profile.slots if slot.count >= 0.9 * model.record_count}
    odd = [
        str(number)
        for number, slots in enumerate(sheet.slots, 1)
        if None in slots and 2 * len(usual.intersection(slots)) < len(usual)
    ]
    return (
        [f"These rows of {source} lack most fields, and may be no records: {', '.join(odd[:10])}."]
        if odd
        else []
    )


def _left_out(model: Model, source: str, tree: Tree, boxes: list[int], records: list[Record]) -> list[str]:
    """A note, if more stands among the records than adverts would explain."""
    size = sum(tree.texts[node] for node in records[0])
    if stray_texts(tree, boxes, records) <= 1.5 * (model.setting.strays + size):
        return []
    taken = {node for record in records for node in record}
    others = [
        child
        for box in boxes
        for child in tree.children(box)
        if child not in taken and size <= 2 * tree.texts[child] <= 4 * size
    ]
    if len(others) < 2:
        return []
    return [
        f"Left out of the list of {source}, as unlike the learned records: {len(others)} items, "
        f"such as {tree.text(others[0])[:60]!r}. If they are records, learn a wrapper from that page."
    ]
