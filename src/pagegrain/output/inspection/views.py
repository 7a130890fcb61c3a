"""The tables that a report offers, each with its places on the page and the options that give it."""

from collections.abc import Sequence
from dataclasses import dataclass

from pagegrain.columns.field import Field
from pagegrain.columns.markup.fit import Fit
from pagegrain.columns.naming.names import unique
from pagegrain.columns.schema import Column, Sheet
from pagegrain.output.cells import values_of
from pagegrain.output.inspection.copying import Copy
from pagegrain.output.terminal import safe
from pagegrain.records.finding import Survey
from pagegrain.tree.styles import HEADING, HIDDEN, TEXT

NO_COLUMN = -1
_MOST_LEFT_OUT = 200
_MOST_EXAMPLE_VALUES = 8

Spot = tuple[int, int, list[str]]  # a column, a node, and the texts from there on (none for an attribute)


@dataclass(frozen=True, slots=True)
class View:
    """A list and its columns."""

    survey: Survey
    fitted: Fit
    list_options: Sequence[str]  # of `extract`, that choose the list
    column_options: Sequence[str] = ()
    fuller: Fit | None = None  # with --all-columns, where that can be added
    title: str = ""
    number: int | None = None  # as --region takes it
    confidence: float | None = None
    why: str = ""
    notes: Sequence[str] = ()
    missed: Sequence[int] = ()  # the nodes that a note says were left out


def left_out(view: View) -> list[int]:
    """The elements with text that stand among the records, and are neither one of them nor a heading."""
    survey, fitted, tree = view.survey, view.fitted, view.survey.tree
    taken = {node for record in fitted.records for node in record}
    boxes = dict.fromkeys(tree.parent[record[0]] for record in fitted.records)
    taken |= {node for box in boxes for node in (box, *tree.ancestors(box))}
    others = [
        child
        for box in boxes
        for child in tree.children(box)
        if child not in taken
        and tree.texts[child]
        and not tree.flags[child] & (TEXT | HIDDEN | HEADING)
        and tree.styles[child].key != fitted.cutter.heading
        and not (tree.tag(child) == "tr" and survey.grid.is_header(child))
        and tree.text(child) != fitted.cutter.header_row
    ]
    return sorted({*view.missed, *others})[:_MOST_LEFT_OUT]


def view_data(view: View, copy: Copy, most_rows: int) -> dict[str, object]:
    """What the report's script needs of a view."""
    tree, fitted, fuller = view.survey.tree, view.fitted, view.fuller
    own = fitted.schema.columns
    # --all-columns may give a column another name, so it is known there by its cells.
    others = {column: _cells(fuller.sheet, column) for column in fuller.schema.columns} if fuller else {}
    full_names: list[str | None] = []
    for column in own:
        cells = _cells(fitted.sheet, column)
        twins = [other for other in others if others[other] == cells]
        twin = min(twins, key=lambda other: other.name != column.name, default=None)
        full_names.append(twin.name if twin else None)
        if twin:
            del others[twin]
    full_names += [column.name for column in others]
    columns = [*own, *others]
    sheets = [fitted.sheet] * len(own) + [(fuller or fitted).sheet] * len(others)
    numbers: dict[Field | None, list[int]] = {}
    for number, column in enumerate(columns):
        for one in column.fields:
            numbers.setdefault(one, []).append(number)

    def spots(row: int) -> list[Spot]:
        found: dict[tuple[int, str, str], list[Spot]] = {}
        for sheet in dict.fromkeys(sheets):
            for value, one in zip(sheet.values[row], sheet.fields[row], strict=True):
                texts = [] if value.place.is_attribute else value.items or [value.text]
                key, node = (value.node, value.place.tag, value.text), value.node
                if node >= 0 and one in numbers:
                    marks = [(number, copy.number(tree, node), texts) for number in numbers[one]]
                    found[key] = [spot for spot in found.get(key, []) if spot[0] != NO_COLUMN] + marks
                elif node >= 0 and texts:
                    found.setdefault(key, [(NO_COLUMN, copy.number(tree, node), texts)])
        return [spot for marks in found.values() for spot in marks]

    names = unique([safe(column.name) for column in columns])
    return {
        "listOptions": view.list_options,
        "columnOptions": view.column_options,
        "columns": [
            {
                "name": names[number],
                "own": column.name if number < len(own) else None,
                "full": full_names[number],
                "isAddress": any(one.places and one.place.is_address for one in column.fields),
            }
            for number, column in enumerate(columns)
        ],
        "records": [
            {
                "members": [copy.number(tree, node) for node in record],
                "spots": spots(row),
                "cells": [
                    [safe(str(text)) for text in values_of(sheet.rows[row][column.name])]
                    for column, sheet in zip(columns, sheets, strict=True)
                ],
            }
            for row, record in enumerate(fitted.records[:most_rows])
        ],
        "leftOut": [
            {"members": [copy.number(tree, node)], "example": example} for node, example in _examples(view)
        ],
    }


def _cells(sheet: Sheet, column: Column) -> list[object]:
    return [row[column.name] for row in sheet.rows]


def _examples(view: View) -> list[tuple[int, list[tuple[str, str]]]]:
    """Each item that was left out, read as a record: its values, with the names of the columns they fit."""
    survey, fitted, nodes = view.survey, view.fitted, left_out(view)
    records: list[tuple[int, ...]] = [(node,) for node in nodes]
    cut = fitted.cutter.read(survey.tree, survey.grid, survey.page.resolver, records, set())
    names = {one: column.name for column in reversed(fitted.schema.columns) for one in column.fields}
    examples = []
    for node, values in zip(nodes, cut, strict=True):
        pairs = [
            (safe(names.get(one, "") if one else ""), safe(value.text))
            for value, one in zip(values, fitted.schema.assign([values])[0], strict=True)
            if value.node >= 0 and (not value.place.is_attribute or (one in names and not value.items))
        ]
        examples.append((node, pairs[:_MOST_EXAMPLE_VALUES]))
    return examples
