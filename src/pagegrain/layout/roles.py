"""What each part of a page is for, judged by its place and by what is drawn in it."""

from __future__ import annotations

import re
from itertools import pairwise
from statistics import median
from typing import Literal, NamedTuple, TypeAlias
from urllib.parse import urlsplit

from pagegrain.browser.snapshot import Snapshot
from pagegrain.layout.cutting import (
    ACROSS,
    DOWN,
    Marks,
    bounds,
    figures_and_grounds,
    is_heading,
    is_table,
    joined,
    strips,
    without_backdrops,
)
from pagegrain.layout.marks import Mark, link_share, marks_in_view, usual_size

Role: TypeAlias = Literal["header", "navigation", "main", "aside", "footer", "advert"]

# The display sizes that the Interactive Advertising Bureau made standard.
_ADVERT_SIZES = {
    (120, 600), (160, 600), (250, 250), (300, 250), (300, 600), (320, 50), (320, 100),
    (336, 280), (468, 60), (728, 90), (970, 90), (970, 250),
}  # fmt: skip
_ADVERT_LABEL = re.compile(
    r"\W*(ads?|advert(isement)?s?|sponsored( content| links?)?|anzeige|werbung|publicit[éeà]|publicidade?"
    r"|реклама|広告|广告|광고)\W*",
    re.IGNORECASE,
)
_SMALL_PRINT = re.compile(r"©|\(c\) ?\d{4}|copyright", re.IGNORECASE)
_MOST_PEELINGS = 4


class Part(NamedTuple):
    role: Role
    marks: Marks


def page_parts(snapshot: Snapshot) -> list[Part]:
    return find_parts(snapshot, snapshot._once(marks_in_view))


def find_parts(snapshot: Snapshot, marks: Marks) -> list[Part]:
    """Peel headers, footers and side columns off a page, from the outside in. What is left is main."""
    if not marks:
        return []
    adverts = _adverts(snapshot, marks)
    taken = {id(mark) for part in adverts for mark in part.marks}
    size, screen = usual_size(marks), snapshot.viewport[1]
    main, grounds = figures_and_grounds([mark for mark in marks if id(mark) not in taken], screen)
    parts: list[Part] = []
    for peeling in range(_MOST_PEELINGS):
        if not main:
            break
        rows = strips(without_backdrops(main), DOWN)
        if columns := _side_columns(rows, size, snapshot.viewport):
            around, main = columns
            parts += around
            continue
        start = _header_rows(rows, size, screen, snapshot.width if peeling == 0 else None)
        stop = len(rows) - _footer_rows(rows[start:], size, screen, snapshot.width)
        parts += [Part("header", joined(rows[:start])), Part("footer", joined(rows[stop:]))]
        if stop - start < len(rows):
            main = joined(rows[start:stop])
        break
    found = [*parts, Part("main", main), *adverts]
    named = [_as_menu(part) for part in found if any(mark.kind != "panel" for mark in part.marks)]
    extents = [bounds(part.marks) for part in named]
    for ground in grounds:
        on_it = [part for part, extent in zip(named, extents, strict=True) if extent.within(ground.rect).area]
        if len(on_it) == 1 and (ground.kind != "panel" or not ground.is_backdrop(snapshot.viewport)):
            on_it[0].marks.append(ground)
    return sorted(named, key=lambda part: (bounds(part.marks).top, bounds(part.marks).left))


def _as_menu(part: Part) -> Part:
    """A side column or a header that is links and nothing else is navigation."""
    if part.role == "aside" and link_share(part.marks) > 0.6:
        return Part("navigation", part.marks)
    is_bare = all(mark.kind != "image" for mark in part.marks) and link_share(part.marks) > 0.9
    if part.role == "header" and is_bare and bounds(part.marks).top > 40:
        return Part("navigation", part.marks)
    return part


def _substance(marks: Marks) -> float:
    """How much there is to read or see. Links count for little, as menus are made of them."""
    return sum(
        mark.prose + 0.2 * len(mark.text) if mark.kind == "text" else mark.rect.area / 1000
        for mark in marks
        if mark.kind != "panel"
    )


def _side_columns(
    rows: list[Marks], size: float, viewport: tuple[int, int]
) -> tuple[list[Part], Marks] | None:
    """The parts around the main column, and that column, if some rows have a narrow column beside it."""
    whole, inner = bounds(joined(rows)), _inner_rows(rows, size, viewport)
    total = _substance(joined(rows))
    for run in _runs_with_a_gutter(rows[inner.start : inner.stop], whole.left, whole.right):
        start, stop = (inner.start + row for row in run)
        columns = strips(joined(rows[start:stop]), ACROSS)
        widest = max(range(len(columns)), key=lambda place: bounds(columns[place]).width)
        main = columns[widest]
        if (
            _substance(joined(rows[start:stop])) < 0.6 * total
            or _substance(joined(rows[:start])) > 0.2 * total
        ):
            continue
        left, right = joined(columns[:widest]), joined(columns[widest + 1 :])
        sides = [side for side in (left, right) if side and _is_side(side, main, viewport[1])]
        if sides:
            kept = joined(side for side in (left, main, right) if not any(side is other for other in sides))
            around = [*_above(rows[: start + 1], size, viewport), *_below(rows[stop - 1 :], size, viewport)]
            return [*around, *(Part("aside", side) for side in sides)], kept
    return None


def _above(rows: list[Marks], size: float, viewport: tuple[int, int]) -> list[Part]:
    """What lies above the columns, which begin in the last row, is header unless it reads like content."""
    width, screen = viewport
    end = _header_rows(rows, size, screen, width) if _is_content(rows[:-1], screen / 3) else len(rows) - 1
    return [Part("header", joined(rows[:end])), Part("main", joined(rows[end:-1]))]


def _below(rows: list[Marks], size: float, viewport: tuple[int, int]) -> list[Part]:
    width, screen = viewport
    start = len(rows) - _footer_rows(rows, size, screen, width) if _is_content(rows[1:], screen) else 1
    return [Part("main", joined(rows[1:start])), Part("footer", joined(rows[start:]))]


def _inner_rows(rows: list[Marks], size: float, viewport: tuple[int, int]) -> range:
    """The rows that columns can lie in. A header or footer that is set off is no part of a column,
    even where it happens to leave the gutter free."""
    width, screen = viewport
    gaps = [bounds(below).top - bounds(above).bottom for above, below in pairwise(rows)]
    header = range(_header_rows(rows, size, screen, width))
    start = max((row + 1 for row in header if gaps[row] > 2 * size and len(rows[row]) > 2), default=0)
    ends_in_small_print = gaps and gaps[-1] > 1.5 * size and _SMALL_PRINT.search(_words(rows[-1]))
    return range(start, len(rows) - bool(ends_in_small_print and bounds(rows[-1]).height < 5 * size))


def _is_content(rows: list[Marks], tallest: float) -> bool:
    marks = joined(rows)
    return bool(marks) and (bounds(marks).height > tallest or max(mark.prose for mark in marks) > 300)


def _runs_with_a_gutter(rows: list[Marks], left: int, right: int) -> list[tuple[int, int]]:
    """The runs of rows that leave some upright line free, as slice bounds, those that hold most first."""
    spans = [[(bounds(column).left, bounds(column).right) for column in strips(row, ACROSS)] for row in rows]
    # A gutter shows in some row as the gap before a column; the first rows are enough to find it.
    lines = sorted({start for row in spans[:60] for start, _ in row[1:] if left < start < right})
    runs = set()
    for line in lines:
        start = 0
        for place, row in enumerate([*spans, [(left - 1, right + 1)]]):
            if any(begin < line - 2 and end > line for begin, end in row):
                if place > start and any(len(passed) > 1 for passed in spans[start:place]):
                    runs.add((start, place))
                start = place + 1
    weights = [_substance(row) for row in rows]
    return sorted(runs, key=lambda run: (-sum(weights[run[0] : run[1]]), run))[:4]


def _is_side(side: Marks, main: Marks, screen: int) -> bool:
    beside, middle = bounds(side), bounds(main)
    if beside.height < 0.08 * screen or beside.top > middle.top + screen / 2 or is_table([side, main]):
        return False
    if link_share(side) > 0.6:
        # The items of a menu lie close together. Links that are far apart label the rows of the content.
        items = [bounds(row) for row in strips(side, DOWN)]
        gaps = [below.top - above.bottom for above, below in pairwise(items)]
        return beside.width < middle.width and median(gaps or [0]) < 3 * usual_size(side)
    return beside.width < 0.5 * middle.width and _substance(side) < 0.5 * _substance(main)


def _is_bar(row: Marks, width: int | None) -> bool:
    return width is not None and any(mark.kind != "text" and mark.rect.width > 0.9 * width for mark in row)


def _header_rows(rows: list[Marks], size: float, screen: int, width: int | None) -> int:
    """How many rows at the top are header: up to the last bar or menu that comes before any prose."""
    count = 0
    for place, row in enumerate(rows[:-1]):
        if bounds(row).bottom > screen / 3 or max(mark.prose for mark in row) > 100:
            break
        large = usual_size(row) >= 1.3 * size
        is_menu = link_share(row) > 0.6 and (not large or len(row) > 2)
        if is_menu or _is_bar(row, width) or any(mark.kind == "field" for mark in row):
            count = place + 1
        elif large and (place > 0 or width is None):  # A title. The first row may be the site's name.
            break
    return count


def _footer_rows(rows: list[Marks], size: float, screen: int, width: int) -> int:
    """How many rows at the bottom are footer: links and small print, set off from what is above."""
    count, seen = 0, 0.0
    total, bottom = _substance(joined(rows)), bounds(rows[-1]).bottom
    for place in range(len(rows) - 1, 0, -1):
        row, above = rows[place], bounds(rows[place - 1])
        seen += _substance(row)
        if bottom - bounds(row).top > 0.8 * screen or seen > 0.5 * total:
            break
        if _is_bar(row, width):
            count = len(rows) - place
            if any(mark.kind == "text" for mark in row):
                break
        elif link_share(row) > 0.5 or usual_size(row) < 0.92 * size or _SMALL_PRINT.search(_words(row)):
            is_code = any(mark.style.preformatted or "monospace" in mark.style.font for mark in row)
            if is_code and not _SMALL_PRINT.search(_words(row)):
                break
            if is_heading(rows[place - 1], size) and not _SMALL_PRINT.search(_words(row)):
                break
            if bounds(row).top - above.bottom >= 1.5 * size or _SMALL_PRINT.search(_words(row)):
                count = len(rows) - place
        elif _substance(row) > 40:
            break
    return count


def _words(marks: Marks) -> str:
    return " ".join(mark.text for mark in marks)


def _adverts(snapshot: Snapshot, marks: Marks) -> list[Part]:
    """Boxes that are labelled as adverts, or have an advert's size and lead to another site."""
    labels = [mark for mark in marks if mark.kind == "text" and _ADVERT_LABEL.fullmatch(mark.text)]
    parts: list[Part] = []
    taken: set[int] = set()
    for box in sorted(
        (mark for mark in marks if mark.kind in ("image", "panel")), key=lambda m: -m.rect.area
    ):
        rect = box.rect
        standard = (rect.width, rect.height) in _ADVERT_SIZES
        near = rect._replace(top=rect.top - 30, bottom=rect.top + min(rect.height, 50))
        label = [
            mark for mark in labels if not mark.link and mark.rect.within(near).area and rect.area < 300_000
        ]
        if id(box) in taken or not (standard or label):
            continue
        inside = [mark for mark in marks if mark.rect.within(rect) == mark.rect and id(mark) not in taken]
        if label or any(_leads_away(mark, snapshot) for mark in inside):
            members = {id(mark): mark for mark in (*inside, *label) if id(mark) not in taken}
            taken |= members.keys()
            parts.append(Part("advert", list(members.values())))
    return parts


def _leads_away(mark: Mark, snapshot: Snapshot) -> bool:
    if snapshot.boxes[mark.boxes[0]].tag == "iframe":
        return True
    try:
        return urlsplit(mark.link).hostname not in (None, urlsplit(snapshot.source).hostname)
    except ValueError:
        return False
