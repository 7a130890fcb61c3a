"""The features of a page's blocks, as one array."""

import re
from collections import Counter
from collections.abc import Sequence
from math import log, log1p

import numpy as np

from pagegrain.browser.boxes import Style
from pagegrain.browser.snapshot import Snapshot
from pagegrain.layout.marks import Mark
from pagegrain.similarity.arrays import Array, hashed, lab
from pagegrain.similarity.wording import SHORT_SKETCH, short_sketch

TEXT, IMAGE, BOX = range(3)  # A box is a panel or a form field.
_KINDS = {"text": TEXT, "image": IMAGE, "panel": BOX, "field": BOX}
_MOST_BLOCKS = 120
_GENERIC = {"monospace": "monospace", "ui-monospace": "monospace", "serif": "serif", "ui-serif": "serif"}

# Names are kept as hashes, and sizes as logarithms, so that their differences are ratios.
FEATURES = np.dtype(
    [
        ("kind", "u1"),
        ("rect", "<f4", 4),  # across in widths of the page, down in screens
        ("prominence", "<f4"),
        ("identity", "<u4"),  # equal for blocks of identical content; 0 for those with none
        ("words", "<u2", SHORT_SKETCH),
        ("colour", "<f4", 3),
        ("ground", "<f4", 3),
        ("pixels", "<f4", 9),  # an image's lightness, 3 by 3
        ("size", "<f4", 2),
        ("border", "<u4"),
        ("border_width", "<f4"),
        ("border_colour", "<f4", 3),
        ("radius", "<f4"),
        ("shadow", "u1"),
        ("family", "<u4"),
        ("generic", "<u4"),
        ("font_size", "<f4"),
        ("weight", "<f4"),
        ("italic", "u1"),
        ("align", "<u4"),
        ("underlined", "u1"),
        ("leading", "<f4"),
        ("spacing", "<f4"),
        ("source", "<u4"),
        ("linked", "<f4"),
        ("target", "<u4"),
    ]
)


def main_blocks(snapshot: Snapshot, marks: list[Mark]) -> Array:
    """The features of the blocks that stand out most, in the order of the page."""
    # A page's own background is part of its style, and no block: many an unlike page has the same.
    marks = [mark for mark in marks if mark.kind == "image" or not mark.is_backdrop(snapshot.viewport)]
    prominence = _prominence(snapshot, marks)
    chosen = sorted(np.argsort(-prominence, kind="stable")[:_MOST_BLOCKS])
    blocks = describe(snapshot, [marks[place] for place in chosen])
    blocks["prominence"] = prominence[chosen]
    return blocks


def describe(snapshot: Snapshot, marks: Sequence[Mark]) -> Array:
    blocks = np.zeros(len(marks), FEATURES)
    rows = [_features(mark) for mark in marks]
    for name in rows[0] if rows else ():
        blocks[name] = [row[name] for row in rows]
    for name in ("colour", "ground", "border_colour"):
        blocks[name] = lab(blocks[name])
    blocks["rect"] /= snapshot.viewport * 2
    return blocks


def families(style: Style) -> tuple[str, str]:
    """The font that a style asks for first, and the kind of font that it falls back on."""
    names = [name.strip() for name in style.font.split(",")]
    if names == ["times new roman"]:  # what Chromium reports where a page names no font
        return "serif", "serif"
    return names[0], _GENERIC.get(names[-1], "sans-serif")


def _features(mark: Mark) -> dict[str, object]:
    style = mark.style
    boundary = mark.panel if mark.kind == "text" else style
    family, generic = families(style)
    pixels = np.array(mark.colours or [style.ground] * 9, float)
    source = _file_name(mark.source)
    content = mark.text.casefold() if mark.kind == "text" else source or mark.text.casefold()
    return {
        "kind": _KINDS[mark.kind],
        "rect": mark.rect,
        "identity": hashed(content),
        "words": short_sketch(mark.text),
        "colour": style.colour if mark.kind == "text" else pixels.mean(axis=0),
        "ground": style.ground if mark.kind == "text" else mark.panel.ground,
        "pixels": pixels.mean(axis=1),
        "size": (log(max(mark.rect.width, 1)), log(max(mark.rect.height, 1))),
        "border": hashed(boundary.border_sides + boundary.border_style),
        "border_width": log1p(boundary.border_width),
        "border_colour": boundary.border_colour if boundary.border_sides else boundary.ground,
        "radius": log1p(min(boundary.radius, 30)),
        "shadow": boundary.shadow,
        "family": hashed(family),
        "generic": hashed(generic),
        "font_size": log(style.size),
        "weight": style.weight,
        "italic": style.italic,
        "align": hashed(style.align),
        "underlined": style.underlined,
        "leading": style.leading,
        "spacing": style.spacing,
        "source": hashed(source),
        "linked": mark.linked,
        "target": hashed(_file_name(mark.link)),
    }


def _file_name(address: str) -> str:
    """The last part of an address, which survives a site's being copied to another."""
    if address.startswith("data:"):
        return address
    return re.split("[?#]", address)[0].rstrip("/").rpartition("/")[2]


def _prominence(snapshot: Snapshot, marks: list[Mark]) -> Array:
    """More for what is large and near the top. Blocks of one style share theirs, so that the fiftieth
    paragraph or menu item adds little, and the length of a page hardly matters."""
    width, screen = snapshot.viewport
    seen: Counter[object] = Counter()
    found = np.zeros(len(marks))
    for place in sorted(range(len(marks)), key=lambda place: marks[place].rect[1::-1]):
        mark = marks[place]
        style = mark.style
        kind = (
            mark.kind,
            style.ground,
            (style.colour, style.size, style.font) if mark.kind == "text" else (),
        )
        seen[kind] += 1
        area = mark.rect.width * min(mark.rect.height, screen / 3) / (width * screen)
        found[place] = area**0.25 / seen[kind] ** 0.75 / (1 + (mark.rect.top / screen) ** 2)
    return found
