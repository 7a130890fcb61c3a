"""The rows that the rules' own selector gives, and how far they can be trusted."""

from dataclasses import dataclass

from pagegrain.columns.schema import Sheet
from pagegrain.columns.value import Value
from pagegrain.records.cuts import Record
from pagegrain.tree.grid import Grid
from pagegrain.tree.parsed import ParsedPage
from pagegrain.tree.styles import CONTROL
from pagegrain.tree.walk import Tree
from pagegrain.wrappers.checking import Check, new_fields_note
from pagegrain.wrappers.rules import ListRules
from pagegrain.wrappers.setting import stray_texts

WELL_COVERED = 0.6


@dataclass(frozen=True, slots=True)
class Reading:
    sheet: Sheet
    check: Check
    headers: dict[int, str]
    is_sound: bool  # whether each column seems to hold what it did
    notes: list[str]


def read(
    rules: ListRules,
    page: ParsedPage,
    tree: Tree,
    grid: Grid,
    boxes: list[int],
    records: list[Record],
    least: float = WELL_COVERED,
) -> Reading | None:
    """None if there are no records, or they hold too little of what the learned ones did."""
    records = rules.cutter.without_header(tree, records)
    sheet = rules.schema.read(rules.cutter.read(tree, grid, page.resolver, records, rules.schema.unread))
    check = Check(rules.schema, sheet)
    if not sheet.rows or check.coverage() < least:
        return None
    headers = rules.cutter.headers_above(tree, grid, records)
    is_sound = headers == rules.cutter.headers and not check.has_shifted()
    notes = check.notes(page.name)
    if len(sheet.rows) == 1:
        is_sound = is_sound and not _is_misfit(sheet)
    if not all(map(all, sheet.fields)):
        is_sound = is_sound and not _may_be_displaced(check)
        notes += _new_addresses(page.name, sheet) + _odd_rows(rules, page.name, sheet)
    if boxes and not rules.cutter.heading:
        notes += _left_out(rules, page.name, tree, boxes, records)
    return Reading(sheet, check, headers, is_sound and not _has_run_on(rules, check), notes)


def _is_misfit(sheet: Sheet) -> bool:
    """Whether two values of a lone record are of forms that their fields never had. One may be chance."""
    misfits = sum(
        field is not None and not (value.label or value.place.is_attribute) and not field.form_fit(value.form)
        for value, field in zip(sheet.values[0], sheet.fields[0], strict=True)
    )
    return misfits > 1


def _is_by_order(value: Value) -> bool:
    return value.position > 0 or value.count > 1 or value.place.cell is not None


def _may_be_displaced(check: Check) -> bool:
    """Whether most records have one more of some elements that are told apart by their order."""
    return any(
        len(values) * 2 > check.rows and not values[0].label and _is_by_order(values[0])
        for values in check.unknown.values()
    )


def _has_run_on(rules: ListRules, check: Check) -> bool:
    """Whether a field that had one value in a record now mostly has two, as it can in version 1."""
    return check.rows > 1 and any(
        seen.count > 1.5 * check.rows and not field.label and field.count <= rules.schema.record_count
        for field, seen in check.seen.items()
    )


def _new_addresses(source: str, sheet: Sheet) -> list[str]:
    """A note on links and pictures that most records have gained."""
    found: dict[str, set[str]] = {}
    for values, fields in zip(sheet.values, sheet.fields, strict=True):
        for value, field in zip(values, fields, strict=True):
            if field is None and value.place.is_attribute and not value.place.within & CONTROL:
                found.setdefault(value.place.path(), set()).add(value.text)
    known = {value.text for values, fields in zip(sheet.values, sheet.fields, strict=True)
             for value, field in zip(values, fields, strict=True) if field}  # fmt: skip
    new = [min(values - known) for values in found.values() if len(values - known) * 2 > len(sheet.rows)]
    return [new_fields_note(source, new)] if new else []


def _odd_rows(rules: ListRules, source: str, sheet: Sheet) -> list[str]:
    """A note on rows that have something unknown, and lack most of what the learned records had."""
    usual = {field for field in rules.schema.fields if field.count >= 0.9 * rules.schema.record_count}
    usual = {field for field in usual if rules.schema.unread.isdisjoint(field.places)}
    odd = [
        str(number)
        for number, fields in enumerate(sheet.fields, 1)
        if None in fields and 2 * len(usual.intersection(fields)) < len(usual)
    ]
    return (
        [f"These rows of {source} lack most fields, and may be no records: {', '.join(odd[:10])}."]
        if odd
        else []
    )


def _left_out(
    rules: ListRules, source: str, tree: Tree, boxes: list[int], records: list[Record]
) -> list[str]:
    """A note, if more stands among the records than adverts would explain."""
    size = sum(tree.texts[node] for node in records[0])
    if stray_texts(tree, boxes, records) <= 1.5 * (rules.setting.strays + size):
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
