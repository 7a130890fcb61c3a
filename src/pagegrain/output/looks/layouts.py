"""A layout as JSON, as SVG, and drawn over its screenshot."""

import re
from html import escape
from io import BytesIO
from itertools import accumulate
from typing import Any

from pagegrain.browser.pictures import open_screenshot
from pagegrain.browser.snapshot import Snapshot
from pagegrain.layout.grid import Grid
from pagegrain.layout.pages import Layout

ROLE_COLOURS = {
    "header": "#0b6bcb",
    "navigation": "#1a8754",
    "main": "#d1342f",
    "aside": "#b36b00",
    "footer": "#7c4dcc",
    "advert": "#00838f",
}
_NOT_XML = re.compile("[\x00-\x1f\ud800-\udfff\ufffe\uffff]")
_LABELLED = 24  # pixels: the least height of a block that has room for its role


def layout_json(snapshot: Snapshot, layout: Layout) -> dict[str, Any]:
    grid = layout.grid
    return {
        "source": snapshot.source,
        "level": layout.level,
        "width": grid.width,
        "height": grid.height,
        "column_widths": grid.column_widths,
        "row_heights": grid.row_heights,
        "blocks": [
            {
                "role": block.role,
                "orientation": block.orientation,
                "left": block.rect.left,
                "top": block.rect.top,
                "width": block.rect.width,
                "height": block.rect.height,
                "rows": [span.first_row, span.last_row],
                "columns": [span.first_column, span.last_column],
                "text": block.text,
            }
            for block, span in zip(layout.blocks, grid.spans, strict=True)
        ],
    }


def layout_svg(layout: Layout) -> str:
    """The blocks on their grid."""
    width, height = layout.grid.width, layout.grid.height
    lines = "".join(f"M{x} {y}L{x2} {y2}" for x, y, x2, y2 in _grid_lines(layout.grid))
    shapes = [
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" '
        'style="font: 22px sans-serif">',
        f'<rect width="{width}" height="{height}" fill="#fff"/>',
        f'<path d="{lines}" stroke="#bbb" stroke-dasharray="6"/>',
    ]
    for block in layout.blocks:
        rect, colour = block.rect, ROLE_COLOURS[block.role]
        shapes.append(
            f'<rect x="{rect.left}" y="{rect.top}" width="{rect.width}" height="{rect.height}" '
            f'fill="{colour}" fill-opacity=".15" stroke="{colour}" stroke-width="3">'
            f"<title>{block.role}: {escape(_NOT_XML.sub('', block.text[:200]))}</title></rect>"
        )
        if layout.level < 3 and rect.height >= _LABELLED:
            shapes.append(
                f'<text x="{rect.left + 8}" y="{rect.top + 21}" fill="{colour}">{block.role}</text>'
            )
    return "\n".join([*shapes, "</svg>\n"])


def overlay_png(snapshot: Snapshot, layout: Layout) -> bytes:
    from PIL import ImageDraw, ImageFont

    picture = open_screenshot(snapshot.screenshot, snapshot.source)
    pen, font = ImageDraw.Draw(picture, "RGBA"), ImageFont.load_default(15)
    for line in _grid_lines(layout.grid):
        pen.line(line, "#80808040")
    for block in layout.blocks:
        rect, colour = block.rect, ROLE_COLOURS[block.role]
        pen.rectangle(rect, f"{colour}18", colour, 2)
        if layout.level < 3:
            left, top = rect.right - pen.textlength(block.role, font) - 10, max(rect.top - 19, 0)
            pen.rectangle((left, top, rect.right, top + 20), colour)
            pen.text((left + 5, top + 1), block.role, "white", font)
    file = BytesIO()
    picture.save(file, "PNG")
    return file.getvalue()


def _grid_lines(grid: Grid) -> list[tuple[int, int, int, int]]:
    upright = [(x, 0, x, grid.height) for x in accumulate(grid.column_widths[:-1])]
    return upright + [(0, y, grid.width, y) for y in accumulate(grid.row_heights[:-1])]
