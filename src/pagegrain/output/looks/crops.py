"""Changes as a report lists them: each with its words marked, and cut out of both pages."""

from base64 import b64encode
from collections.abc import Sequence
from io import BytesIO
from typing import NamedTuple

from pagegrain.browser.boxes import Rect
from pagegrain.browser.snapshot import Snapshot
from pagegrain.changes.change import Change
from pagegrain.changes.pixels import Canvas
from pagegrain.changes.words import Stretch, word_diff
from pagegrain.output.templating import filled

MOST_LISTED = 300  # changes of one page
_MOST_CROPPED = 40
_MARGIN = 48
_WIDTHS, _HEIGHTS = (640, 1440), (120, 480)
_CONTEXT = 120  # letters on either side of an edit
_LONGEST = 1500  # letters of an edit


class Crop(NamedTuple):
    picture: bytes  # a JPEG; empty where the snapshot has no picture of the place
    width: int
    height: int
    mark: Rect  # the change within it


Crops = tuple[Crop, Crop] | None


def crops_of(old: Snapshot, new: Snapshot, changes: Sequence[Change]) -> list[Crops]:
    """The old and the new place of each of the first changes."""
    canvases = Canvas(old), Canvas(new)
    return [_pair(canvases, change) for change in changes[:_MOST_CROPPED]]


def _pair(canvases: tuple[Canvas, Canvas], change: Change) -> Crops:
    rects = change.old_rect, change.new_rect
    if not any(rect.area for rect in rects):
        return None
    both, page_width = Rect.around(rects), canvases[0].rect.width
    # One window for both shows a move as a move. What was pushed far has a window of its own on each page.
    is_near = both.height + 2 * _MARGIN <= _HEIGHTS[1]
    tallest = both.height if is_near else max(rect.height for rect in rects)
    width = min(_between(both.width + 2 * _MARGIN, _WIDTHS), page_width)
    height = _between(tallest + 2 * _MARGIN, _HEIGHTS)
    left = _between((both.left + both.right - width) // 2, (0, page_width - width))
    tops = [max((both if is_near else rect).top - _MARGIN, 0) for rect in rects]
    old, new = (
        _crop(canvas, Rect(left, top, left + width, top + height), rect)
        for canvas, top, rect in zip(canvases, tops, rects, strict=True)
    )
    return old, new


def _crop(canvas: Canvas, window: Rect, rect: Rect) -> Crop:
    file = BytesIO()
    if rect.top <= canvas.rect.bottom:
        canvas.crop(window).save(file, "JPEG", quality=80)
    mark = Rect(
        rect.left - window.left, rect.top - window.top, rect.right - window.left, rect.bottom - window.top
    )
    return Crop(file.getvalue(), window.width, window.height, mark)


def _between(value: int, bounds: tuple[int, int]) -> int:
    return max(min(value, bounds[1]), bounds[0])


def change_list(changes: Sequence[Change], crops: Sequence[Crops], *, anchor: str = "") -> str:
    """HTML. With an `anchor`, each change links to the element of that name and its number."""
    listed = changes[:MOST_LISTED]
    rows = zip(listed, map(_marked, listed), [*crops, *[None] * len(listed)], strict=False)
    return filled(
        "looks/change_list.html.j2",
        {"jpeg": jpeg_address},
        rows=rows,
        anchor=anchor,
        more=len(changes) - len(listed),
    )


def jpeg_address(picture: bytes) -> str:
    return f"data:image/jpeg;base64,{b64encode(picture).decode()}"


def _marked(change: Change) -> list[Stretch]:
    if change.kind not in ("text", "appeared", "vanished"):
        return []
    marked = []
    for fate, old, new in word_diff(change.before, change.after):
        if fate == "kept":
            text = max(old, new, key=len)  # At the end of one text, only the other has a space.
            text = f"{text[:_CONTEXT]} … {text[-_CONTEXT:]}" if len(text) > 3 * _CONTEXT else text
            marked.append(Stretch(fate, text, text))
        else:
            marked.append(
                Stretch(fate, *(text[:_LONGEST] + "…" * (len(text) > _LONGEST) for text in (old, new)))
            )
    return marked
