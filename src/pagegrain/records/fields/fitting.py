# cython: infer_types=True
"""Learning a schema from records."""

from pagegrain.records.fields.cleaning import RARE, Field, useful_fields
from pagegrain.records.fields.headings import find_headers, learn_heading
from pagegrain.records.fields.labels import attach_labels, learn_labels
from pagegrain.records.fields.naming import name_fields, unique
from pagegrain.records.fields.outlining import learn_outline
from pagegrain.records.fields.profile import Profile, Slot
from pagegrain.records.fields.reading import Piece, Reader
from pagegrain.records.fields.schema import Column, Schema, Sheet, without_header
from pagegrain.tree.grid import Grid
from pagegrain.tree.urls import Resolver
from pagegrain.tree.walk import Tree

SAMPLE = 400  # records to learn from; the rest are only read
_PLAIN_SEPARATORS = (" | ", " · ", " • ", " — ", " – ", " -- ", " - ", " / ", "; ", ": ", ", ")


def fit(
    tree: Tree, grid: Grid, resolver: Resolver, records: list[tuple[int, ...]], heading: str | None = None
) -> tuple[Schema, Sheet]:
    header_row, headers = find_headers(tree, grid, records)
    records = without_header(tree, records, header_row)
    tree = tree.set_apart(records)
    sample = _sample(tree, records)
    outline = learn_outline(tree, grid, sample, bool(headers))
    reader = Reader(tree, grid, resolver, outline)
    pieces = [reader.read(record) for record in sample]
    labels = learn_labels(pieces)
    if not labels and _learn_separator(pieces):
        pieces = [reader.read(record) for record in sample]
    sheet = Sheet(sample, [attach_labels(one, labels) for one in pieces])
    profile = Profile([], set())
    profile.learn(sheet.pieces)
    sheet.slots = [profile.assign(one) for one in sheet.pieces]

    schema = Schema(outline, labels, profile)
    schema.header_row = header_row
    schema.heading = learn_heading(tree, records) if heading is None else heading
    schema.headers = headers
    fields = _fields(tree, sheet, profile, headers)
    schema.columns = _columns(tree, useful_fields(tree, fields), schema.heading)
    if len(sample) < len(records):
        sheet = schema.read(tree, grid, resolver, records)
    else:
        schema.fill(tree, sheet)
    sheet.fields = fields
    sheet.learned_from = len(sample)
    return schema, sheet


def _sample(tree: Tree, records: list[tuple[int, ...]]) -> list[tuple[int, ...]]:
    """Records from all over the list, and one of each shape, so that a rare field is among them."""
    if len(records) <= SAMPLE:
        return records
    by_shape = {tree.shapes[record[0]]: record for record in records}
    return sorted({*records[:: len(records) * 2 // SAMPLE], *list(by_shape.values())[: SAMPLE // 2]})


def _learn_separator(records: list[list[Piece]]) -> bool:
    """Where records are plain text, find the mark that cuts nearly all of them into as many parts."""
    texts = [pieces[0] for pieces in records if len(pieces) == 1 and not pieces[0].place.is_attribute]
    if len(texts) < max(3, 0.8 * len(records)):
        return False
    for separator in _PLAIN_SEPARATORS:
        counts = sorted([piece.text.count(separator) for piece in texts])
        usual = counts[len(counts) // 2]
        if usual and counts.count(usual) >= (0.8 if len(separator) > 2 else 0.95) * len(counts):
            for piece in texts:
                piece.place.separator = separator
            return True
    return False


def _fields(tree: Tree, sheet: Sheet, profile: Profile, headers: dict[int, str]) -> list[Field]:
    by_slot: dict[Slot | None, Field] = {slot: Field(slot, len(sheet.pieces)) for slot in profile.slots}
    for number in range(len(sheet.pieces)):
        pieces = sheet.pieces[number]
        slots = sheet.slots[number]
        for position in range(len(pieces)):
            field = by_slot.get(slots[position])
            piece = pieces[position]
            if field is None or field.values[number]:
                continue
            field.values[number] = piece.text if piece.items is None else " ".join(piece.items)
            field.examples.append((number, piece))
            if field.caption is None and piece.place.is_attribute and len(field.examples) < 3:
                longest = 0
                for earlier in range(position - 1, max(position - 12, -1), -1):
                    other = pieces[earlier]
                    is_inside = piece.node <= other.node < tree.end[piece.node]
                    if is_inside and not other.place.is_attribute and len(other.text) >= longest:
                        longest = len(other.text)
                        field.caption = by_slot.get(slots[earlier])
    fields = [field for field in by_slot.values() if field.examples]
    _give_headers(fields, headers)
    for field in fields:
        field.close()
    return fields


def _give_headers(fields: list[Field], headers: dict[int, str]) -> None:
    """Each header goes to the main value of its column."""
    if not headers:
        return
    by_column: dict[int, list[Field]] = {}
    texts = []
    for field in fields:
        place = field.examples[0][1].place
        if place.cell is not None and place.cell.depth == 2 and place.cell.parent.position < 2:  # type: ignore[union-attr]
            by_column.setdefault(place.cell.position - 1, []).append(field)
        if not place.is_attribute:
            texts.append(field)
    if not by_column and len(texts) == len(headers):
        by_column = {column: [field] for column, field in zip(headers, texts, strict=True)}
    for column, rivals in by_column.items():
        max(rivals, key=_claim).header = headers.get(column, "")


def _claim(field: Field) -> tuple[bool, bool, bool]:
    is_full = len(field.examples) * 2 > len(field.values)
    return (
        is_full,
        not field.examples[0][1].place.is_attribute,
        len(set(field.values)) > 1 and not field.slot.label,
    )


def _columns(tree: Tree, fields: list[Field], heading: str) -> list[Column]:
    columns = [Column("group", [])] if heading else []
    strays = []
    for field, name in zip(fields, name_fields(tree, fields), strict=True):
        is_rare = field.filled < RARE * len(field.values) and not (field.is_named or field.slot.label)
        if is_rare and field.place.is_attribute and (not field.caption or field.caption in strays):
            continue
        if is_rare and (not name or name == "description" or field.filled < 0.05 * len(field.values)):
            strays.append(field)
        else:
            is_list = any([piece.items is not None for _, piece in field.examples])
            columns.append(Column(name, [field.slot], is_list))
    if strays:
        columns.append(Column("other", [field.slot for field in strays], len(strays) > 1))
    for column, name in zip(columns, unique([column.name for column in columns]), strict=True):
        column.name = name
    return columns
