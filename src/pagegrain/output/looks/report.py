"""One self-contained page with the verdict on two pages, what it rests on, and what differs."""

from pagegrain.browser.snapshot import Snapshot
from pagegrain.changes.change import Change
from pagegrain.changes.finding import find_changes
from pagegrain.changes.pixels import Canvas
from pagegrain.layout.pages import page_layout
from pagegrain.output.looks.crops import MOST_LISTED, change_list, crops_of, jpeg_address
from pagegrain.output.looks.layouts import layout_svg
from pagegrain.output.templating import filled, resource
from pagegrain.similarity.comparison import Comparison

_FIGURES = {
    "grid": "How far the pages' rows and columns overlap.",
    "block": "How alike the texts and pictures are that can be paired, wherever they lie.",
    "layout": "The share of the first page's blocks that have a like block in the same place.",
    "style": "How alike the mix of colours, fonts and borders is.",
    "content": "The share of the main text that both have. It is no part of the score.",
}
_PICTURE_FIGURES = {
    "grid": "How far the edges agree, once one page is laid over the other.",
    "block": "Not measured in a picture.",
    "layout": "Not measured in a picture.",
    "style": "How far the colours agree, place by place.",
}


def copy_verdict(a: str, b: str, comparison: Comparison) -> str:
    """For pages that are alike."""
    if comparison.copy:
        return f"{b} could pass for {a}."
    return f"{b} has the look of {a}, but too little of its logo, name and wording to pass for it."


def comparison_report(a: Snapshot, b: Snapshot, comparison: Comparison, threshold: float) -> str:
    changes = find_changes(a, b) if a.viewport == b.viewport and not comparison.by_picture else []
    return filled(
        "looks/report.html.j2",
        css=resource("looks/reports.css"),
        pages=[_page(a, changes, "old_rect"), _page(b, changes, "new_rect")],
        comparison=comparison,
        threshold=threshold,
        figures=_FIGURES | _PICTURE_FIGURES if comparison.by_picture else _FIGURES,
        verdict=copy_verdict(a.source, b.source, comparison),
        changes=changes,
        listed=change_list(changes, crops_of(a, b, changes), anchor="place"),
    )


def _page(snapshot: Snapshot, changes: list[Change], side: str) -> dict[str, object]:
    canvas = Canvas(snapshot)
    return {
        "snapshot": snapshot,
        "lacks_forms": not snapshot.address and any(box.kind == "field" for box in snapshot.boxes),
        "height": canvas.rect.height,
        "pictures": zip(map(jpeg_address, canvas.files), canvas.tops, canvas.tops[1:], strict=False),
        "marks": [(change, getattr(change, side)) for change in changes[:MOST_LISTED]],
        "grid": layout_svg(page_layout(snapshot, level=2)),
    }
