"""The smallest things that a reader tells apart: paragraphs, images, fields, and the panels under them."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Literal

from pagegrain.browser.boxes import Box, Colour, Rect, Style
from pagegrain.browser.snapshot import Snapshot

# In units of the font's size: the widest space within a line, and between the lines of a paragraph.
_WORD_GAP = 1.0
_LINE_GAP = 0.65
_VISIBLE_TINT = 3  # the least difference in a colour channel that sets a panel off from its ground


@dataclass(frozen=True, slots=True)
class Mark:
    kind: Literal["text", "image", "field", "panel"]
    rect: Rect
    style: Style  # of a paragraph, that of most of its letters
    panel: Style  # of the panel that it lies on
    boxes: tuple[int, ...]  # its places among the snapshot's boxes
    text: str = ""
    linked: float = 0.0  # the share of it that is a link
    link: str = ""
    source: str = ""
    colours: tuple[Colour, ...] = ()

    @property
    def prose(self) -> float:
        """How many letters it has outside links."""
        return len(self.text) * (1 - self.linked) if self.kind == "text" else 0.0

    def is_backdrop(self, viewport: tuple[int, int]) -> bool:
        """Whether it fills the window, as the page's own background does."""
        return (
            self.kind != "text"
            and self.rect.width > 0.97 * viewport[0]
            and self.rect.height > 0.75 * viewport[1]
        )


def marks_in_view(snapshot: Snapshot) -> list[Mark]:
    return find_marks(snapshot, scrolled=False)


def find_marks(snapshot: Snapshot, *, scrolled: bool) -> list[Mark]:
    """A page's marks in the order of its source; with `scrolled`, also those out of view within a box."""
    boxes = snapshot.boxes
    plain = Style()
    panels: dict[int, Style] = {-1: plain}  # for each frame, the panel that its content lies on
    marks: list[Mark] = []
    run: list[int] = []
    bounds = Rect(0, 0, 0, 0)

    def end_paragraph() -> None:
        if run:
            marks.append(_paragraph(boxes, tuple(run), bounds, panels[boxes[run[0]].parent]))
            run.clear()

    for place, box in enumerate(boxes):
        shown = box.in_view or (scrolled and box.rect.area > 0)
        under = panels[box.parent]
        if box.kind == "frame":
            is_panel = shown and _is_panel(box, boxes[box.parent].style if box.parent >= 0 else plain)
            panels[place] = box.style if is_panel else under
            holds_nothing = place + 1 == len(boxes) or boxes[place + 1].parent != place
            if shown and box.source and holds_nothing:
                marks.append(_thing("image", box, place, under))
            elif is_panel:
                marks.append(_thing("panel", box, place, under))
        elif box.kind != "text":
            if shown:
                marks.append(_thing(box.kind, box, place, under))
        elif not box.text.strip():
            if run:
                run.append(place)
        elif shown:
            if run and under is panels[boxes[run[0]].parent] and _continues(bounds, boxes[run[0]], box):
                bounds = Rect.around([bounds, box.rect])
            else:
                end_paragraph()
                bounds = box.rect
            run.append(place)
    end_paragraph()
    return sorted(marks, key=lambda mark: mark.boxes[0])


def link_share(marks: Iterable[Mark]) -> float:
    """The share of the marks' text that is links."""
    texts = [mark for mark in marks if mark.kind == "text"]
    return 1 - sum(mark.prose for mark in texts) / sum(len(mark.text) for mark in texts) if texts else 0.0


def usual_size(marks: Iterable[Mark]) -> float:
    """The font size of most of the marks' text."""
    letters: Counter[float] = Counter()
    for mark in marks:
        if mark.kind == "text":
            letters[mark.style.size] += len(mark.text)
    return letters.most_common(1)[0][0] if letters else Style().size


def _is_panel(frame: Box, outer: Style) -> bool:
    style = frame.style
    tinted = max(abs(a - b) for a, b in zip(style.ground, outer.ground, strict=True)) >= _VISIBLE_TINT
    painted = tinted or style.shadow or len(style.border_sides) > 2 or bool(frame.source)
    # A tint behind a word in a sentence is emphasis. With room around the word, it is a button.
    padded = 1.75 * style.size < frame.rect.height and (
        not style.inline or frame.rect.height < 4 * style.size
    )
    return painted and (padded or not style.inline) and min(frame.rect.width, frame.rect.height) > 3


def _continues(paragraph: Rect, first: Box, box: Box) -> bool:
    size, rect = box.style.size, box.rect
    across = max(rect.left - paragraph.right, paragraph.left - rect.right)
    down = max(rect.top - paragraph.bottom, paragraph.top - rect.bottom)
    if down < -size / 2:
        return across < _WORD_GAP * size or box.style.preformatted
    alike = 0.8 < size / first.style.size < 1.25
    return alike and across < 0 and down < max(_LINE_GAP, box.style.leading - 0.9) * size


def _paragraph(boxes: Sequence[Box], places: tuple[int, ...], rect: Rect, panel: Style) -> Mark:
    runs = [boxes[place] for place in places]
    letters: Counter[Style] = Counter()
    pieces = []
    for before, run in zip([runs[0], *runs], runs, strict=False):
        letters[run.style] += len(run.text.strip())
        apart = run.rect.top >= before.rect.bottom - 2 or run.rect.left > before.rect.right + 2
        pieces.append(f" {run.text}" if apart else run.text)
    linked = sum(len(run.text.strip()) for run in runs if run.link) / letters.total()
    link = next((run.link for run in runs if run.link), "")
    text = " ".join("".join(pieces).split())
    return Mark("text", rect, letters.most_common(1)[0][0], panel, places, text, linked, link)


def _thing(kind: Literal["image", "field", "panel"], box: Box, place: int, panel: Style) -> Mark:
    linked = float(bool(box.link))
    return Mark(
        kind, box.rect, box.style, panel, (place,), box.text, linked, box.link, box.source, box.colours
    )
