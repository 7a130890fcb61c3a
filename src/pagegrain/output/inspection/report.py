"""Putting the report together."""

from base64 import b64encode
from collections.abc import Sequence
from dataclasses import dataclass
from hashlib import sha256

from pagegrain.columns.markup.fit import fit
from pagegrain.output.cells import Cell, values_of
from pagegrain.output.inspection.assets import Assets
from pagegrain.output.inspection.copying import Copy
from pagegrain.output.templating import filled, resource
from pagegrain.output.terminal import counted, safe
from pagegrain.records.finding import SURE, Listing
from pagegrain.records.ranking import why_behind

ROWS_SHOWN = 500
OTHER_ROWS_SHOWN = 50
LONGEST_CELL = 300
_PREVIEWED = 4  # records

Spot = tuple[int, int, list[str]]  # a column, a node, and the texts from there on (none for an attribute)


@dataclass(frozen=True, slots=True)
class _Shown:
    number: int | None  # as --region takes it; None for records that the user selected
    confidence: float
    size: int
    preview: str
    reasons: list[str]
    columns: list[str]
    rows: list[list[list[str]]]
    marks: list[tuple[list[int], list[Spot]]]  # for each row, its record's nodes and its values' places


def report(
    regions: Sequence[Listing], chosen: Listing, copy: Copy, assets: Assets, name: str, notes: Sequence[str]
) -> str:
    """The report's HTML. `regions` are in the order of their numbers; `chosen` is shown first."""
    numbers = (n for n, one in enumerate(regions, 1) if one.candidate.records == chosen.candidate.records)
    first = next(numbers, None)
    best = regions[0].ranked if regions else None
    shown: list[_Shown] = []
    for number, listing in [(first, chosen), *(pair for pair in enumerate(regions, 1) if pair[0] != first)]:
        reasons = why_behind(listing.ranked, best) if listing.ranked and best and number != 1 else []
        shown.append(_shown(listing, number, reasons, copy, OTHER_ROWS_SHOWN if shown else ROWS_SHOWN))
    copy.add_pictures(copy.number(chosen.survey.tree, chosen.candidate.records[0][0]))

    remarks = []
    if assets.missing_sheets:
        remarks.append(f"Drawn without {counted(assets.missing_sheets, 'style sheet')} that it links to.")
    if not copy.is_whole:
        remarks.append("Only the start of this very long page is drawn.")
    script = resource("inspection/report.js")
    return filled(
        "inspection/report.html.j2",
        name=name,
        regions=shown,
        sure=SURE,
        notes=notes,
        remarks=remarks,
        style=resource("inspection/report.css"),
        script=script,
        script_hash=b64encode(sha256(script.encode()).digest()).decode(),
        data={
            "nodes": copy.nodes,
            "regions": [one.marks for one in shown],
            "unstyled": assets.missing_sheets > 0,
        },
    )


def _shown(listing: Listing, number: int | None, reasons: list[str], copy: Copy, most: int) -> _Shown:
    fitted = fit(listing)
    schema, sheet = fitted.schema, fitted.sheet
    tree = listing.survey.tree
    column_of = {field: place for place, column in enumerate(schema.columns) for field in column.fields}
    marks = []
    for record, values, fields in zip(fitted.records[:most], sheet.values, sheet.fields, strict=False):
        spots = [
            (
                column_of[field],
                copy.number(tree, value.node),
                [] if value.place.is_attribute else value.items or [value.text],
            )
            for value, field in zip(values, fields, strict=True)
            if field is not None and field in column_of and value.node >= 0
        ]
        marks.append(([copy.number(tree, node) for node in record], spots))
    names = [column.name for column in schema.columns]
    return _Shown(
        number,
        listing.confidence,
        len(sheet.rows),
        safe(" · ".join(tree.text_of(record)[:60] for record in fitted.records[:_PREVIEWED])),
        reasons,
        names,
        [[_texts(row[name]) for name in names] for row in sheet.rows[:most]],
        marks,
    )


def _texts(cell: Cell) -> list[str]:
    texts = (safe(str(value)) for value in values_of(cell))
    return [text if len(text) <= LONGEST_CELL else f"{text[:LONGEST_CELL]}…" for text in texts]
