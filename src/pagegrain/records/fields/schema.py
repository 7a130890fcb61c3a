# cython: infer_types=True
"""All that is known of a list's fields, and reading rows by it."""

from typing import TypeAlias

from pagegrain.records.fields.attributes import ADDRESSES
from pagegrain.records.fields.cleaning import Field
from pagegrain.records.fields.headings import find_headers, group_headings
from pagegrain.records.fields.labels import attach_labels
from pagegrain.records.fields.places import Place
from pagegrain.records.fields.profile import Profile, Slot
from pagegrain.records.fields.reading import Piece, Reader
from pagegrain.tree.grid import Grid
from pagegrain.tree.urls import Resolver
from pagegrain.tree.walk import Tree

Row: TypeAlias = dict[str, str | list[str] | None]


class Column:
    def __init__(self, name: str, slots: list[Slot], is_list: bool = False) -> None:
        self.name = name
        self.slots = slots  # none for the heading of the record's group
        self.is_list = is_list


class Sheet:
    """Rows, and what they were made from."""

    def __init__(self, records: list[tuple[int, ...]], pieces: list[list[Piece]]) -> None:
        self.records = records
        self.pieces = pieces
        self.slots: list[list[Slot | None]] = []
        self.rows: list[Row] = []
        self.fields: list[Field] = []  # where the schema was learned from these records
        self.unplaced = 0  # texts that fit no field
        self.learned_from = 0  # records


class Schema:
    def __init__(self, outline: Place, labels: frozenset[str], profile: Profile) -> None:
        self.outline = outline
        self.labels = labels
        self.profile = profile
        self.columns: list[Column] = []
        self.heading = ""  # the tag and class of the element that heads a group of records
        self.header_row = ""  # the text of a row that looks like a record, and names the columns
        self.headers: dict[int, str] = {}  # by column, from 0

    def read(
        self,
        tree: Tree,
        grid: Grid,
        resolver: Resolver,
        records: list[tuple[int, ...]],
        columns_only: bool = False,
    ) -> Sheet:
        records = without_header(tree, records, self.header_row)
        reader = Reader(tree.set_apart(records), grid, resolver, self.outline)
        if columns_only:
            reader.unwanted = self._unwanted()
        sheet = Sheet(records, [attach_labels(reader.read(record), self.labels) for record in records])
        sheet.slots = [self.profile.assign(pieces) for pieces in sheet.pieces]
        self.fill(tree, sheet)
        return sheet

    def _unwanted(self) -> set[Place]:
        """The attributes that every record had and no column takes: mostly second links and alt texts."""
        taken = set()
        most = 0
        for column in self.columns:
            for slot in column.slots:
                taken.add(slot)
                most = max(most, slot.count)
        unwanted = set()
        for slot in self.profile.slots:
            if slot.count == most and slot not in taken:
                for place in slot.places:
                    if place.is_attribute and self.profile.homes.get(place) is slot and not place.is_counted:
                        unwanted.add(place)
        return unwanted

    def headers_above(self, tree: Tree, grid: Grid, records: list[tuple[int, ...]]) -> dict[int, str]:
        """This page's headers, to set beside the learned ones. One of plain cells needs rows to show."""
        if not self.headers or (self.header_row and len(records) < 3):
            return self.headers
        return find_headers(tree, grid, records)[1]

    def fill(self, tree: Tree, sheet: Sheet) -> None:
        """Make a sheet's rows from its pieces and their slots."""
        column_of = {slot: column for column in self.columns for slot in column.slots}
        sheet.rows = []
        sheet.unplaced = 0
        empty: Row = dict.fromkeys([column.name for column in self.columns])
        for number in range(len(sheet.pieces)):
            row = empty.copy()
            pieces = sheet.pieces[number]
            slots = sheet.slots[number]
            for position in range(len(pieces)):
                column = column_of.get(slots[position])  # type: ignore[arg-type]
                if column is not None:
                    _put(row, column, pieces[position])
                elif slots[position] is None and not pieces[position].place.is_attribute:
                    sheet.unplaced += 1
            sheet.rows.append(row)
        for column in self.columns:
            if not column.slots:
                for row, heading in zip(
                    sheet.rows, group_headings(tree, sheet.records, self.heading), strict=True
                ):
                    row[column.name] = heading


def without_header(tree: Tree, records: list[tuple[int, ...]], header: str) -> list[tuple[int, ...]]:
    if not header:
        return records
    return [one for one in records if tree.chars[one[0]] > len(header) or tree.text(one[0]) != header]


def _put(row: Row, column: Column, piece: Piece) -> None:
    held = row[column.name]
    if column.is_list:
        items = [piece.text] if piece.items is None else piece.items
        row[column.name] = items if held is None else [*held, *items]
        return
    text = piece.text if piece.items is None else " ".join(piece.items)
    if held is None:
        row[column.name] = text
    elif piece.place.tag not in ADDRESSES and text != held:
        row[column.name] = f"{held} {text}"
