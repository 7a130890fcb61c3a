"""What a page draws, in order, as numbers: all that grouping by template reads of it."""

import re

import numpy as np

from pagegrain.browser.snapshot import Snapshot
from pagegrain.similarity.arrays import Array, hashed

# One row for each text, image and field. All three are hashes.
OUTLINE = np.dtype(
    [
        ("content", "<u4"),  # what it says or shows, in which style
        ("slot", "<u4"),  # its style, and how many boxes lie around it
        ("label", "<u4"),  # as `content`, for a short text that is no link; otherwise 0
    ]
)

_MOST_ROWS = 2000
_LONGEST_LABEL = 60
_DIGITS = re.compile(r"\d+")


def outline_of(snapshot: Snapshot) -> Array:
    depths = {-1: 0}
    rows: list[tuple[int, int, int]] = []
    for place, box in enumerate(snapshot.boxes):
        style = box.style
        depths[place] = depths[box.parent] + (not style.inline)
        if box.kind == "frame" or not box.in_view:
            continue
        look = f"{box.kind} {bool(box.link)}"
        if box.kind == "text":
            look += f"{style.font, float(style.size), style.weight, style.italic, style.colour, style.ground}"
        # A clock, a counter or a date is the same thing on every page, whatever it reads.
        words = _DIGITS.sub("0", box.text.strip().casefold())
        content = hashed(f"{look} {words} {box.source}")
        is_label = box.kind == "text" and not box.link and len(words) < _LONGEST_LABEL
        rows.append((content, hashed(f"{look} {depths[box.parent]}"), content if is_label else 0))
    if len(rows) > _MOST_ROWS:  # A menu can be longer than this, so the end is kept as well as the start.
        rows = rows[: _MOST_ROWS // 2] + rows[-_MOST_ROWS // 2 :]
    return np.array(rows, OUTLINE)
