"""One self-contained page that shows two pages side by side, and what differs between them."""

from collections import Counter
from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from pagegrain.browser.pictures import open_screenshot
from pagegrain.browser.snapshot import Snapshot
from pagegrain.layout.marks import Mark
from pagegrain.layout.pages import page_layout
from pagegrain.output.looks.layouts import layout_svg, screenshot_address
from pagegrain.output.templating import filled
from pagegrain.output.terminal import counted
from pagegrain.similarity.changes import MOST_BLOCKS, Change, find_changes
from pagegrain.similarity.comparison import Comparison

_GUTTER = 40  # pixels between the screenshots


class _Line(NamedTuple):
    """A row in the list of differences."""

    fate: str
    first: int  # the place of its first change
    block: str
    detail: str


def comparison_report(a: Snapshot, b: Snapshot, comparison: Comparison, threshold: float) -> str:
    changes = find_changes(a, b)
    heights = [open_screenshot(page.screenshot, page.source).height for page in (a, b)]
    pages = [
        {
            "snapshot": page,
            "left": left,
            "height": height,
            "screenshot": screenshot_address(page),
            "grid": layout_svg(page_layout(page, level=2), height=height),
        }
        for page, left, height in zip((a, b), (0, a.width + _GUTTER), heights, strict=True)
    ]
    blocks = max(
        sum(change.before is not None for change in changes),
        sum(change.after is not None for change in changes),
    )
    return filled(
        "looks/report.html.j2",
        pages=pages,
        width=a.width + _GUTTER + b.width,
        height=max(heights),
        comparison=comparison,
        threshold=threshold,
        changes=changes,
        counts=Counter(change.fate for change in changes),
        lines=list(_lines(changes)),
        cut_at=MOST_BLOCKS if blocks == MOST_BLOCKS else None,
    )


def _lines(changes: list[Change]) -> Iterator[_Line]:
    """The differences. Blocks that moved together, as all do below an insertion, share a line."""
    different = [(place, change) for place, change in enumerate(changes) if change.fate != "same"]
    for _, group in groupby(different, lambda pair: _shift(pair[1]) if pair[1].fate == "moved" else pair[0]):
        (first, change), *others = group
        block = _name(change.before or change.after)
        if others:
            block += f" and {counted(len(others), 'more block')}"
        yield _Line(change.fate, first, block, _detail(change))


def _detail(change: Change) -> str:
    before, after = change.before, change.after
    if before is None or after is None:
        return ""
    if change.fate == "moved":
        across, down = _shift(change)
        ways = ((across, "right" if across > 0 else "left"), (down, "down" if down > 0 else "up"))
        return ", ".join(f"{abs(distance)} px {way}" for distance, way in ways if distance)
    now = f": now {_name(after)}" if _name(before) != _name(after) else ""
    return ", ".join(change.differences) + now


def _shift(change: Change) -> tuple[int, int]:
    if change.before is None or change.after is None:
        return 0, 0
    return change.after.rect.left - change.before.rect.left, change.after.rect.top - change.before.rect.top


def _name(mark: Mark | None) -> str:
    if mark is None:
        return ""
    text = f"“{mark.text[:90]}{'…' * (len(mark.text) > 90)}”" if mark.text else ""
    return (
        text if mark.kind == "text" else f"{mark.kind}, {mark.rect.width} × {mark.rect.height} {text}".strip()
    )
