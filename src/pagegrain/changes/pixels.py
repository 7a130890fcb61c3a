"""What only the pictures of two pages can tell."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import accumulate
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from pagegrain.browser.boxes import Rect
from pagegrain.browser.pictures import open_screenshot, screenshot_size
from pagegrain.browser.snapshot import Snapshot

if TYPE_CHECKING:
    from PIL.Image import Image

_NOISE = 32  # in a colour channel: more than JPEG alters it
_TINT = 4  # in the mean of a channel
_FEWEST_PIXELS = 4
_KEPT_PICTURES = 2  # A strip takes 26 MB once it is decoded.
_BAND_GAP = 40  # pixels between two differences that count apart


class Canvas:
    """A snapshot's screenshot and strips as one picture, of which only the parts in use are decoded."""

    def __init__(self, snapshot: Snapshot) -> None:
        self.files = (snapshot.screenshot, *snapshot.strips)
        self._source = snapshot.source
        sizes = [screenshot_size(file, snapshot.source) for file in self.files]
        self.tops = [0, *accumulate(height for _, height in sizes)]
        self.rect = Rect(0, 0, min(width for width, _ in sizes), self.tops[-1])
        self._decoded: dict[int, Image] = {}

    def shows(self, rect: Rect) -> bool:
        return rect.area > 0 and rect.within(self.rect) == rect

    def crop(self, rect: Rect) -> Image:
        from PIL import Image

        crop = Image.new("RGB", (rect.width, rect.height), "white")
        for number, top in enumerate(self.tops[:-1]):
            if top < rect.bottom and rect.top < self.tops[number + 1]:
                picture = self._picture(number)
                part = Rect(rect.left, rect.top - top, rect.right, rect.bottom - top).within(
                    Rect(0, 0, *picture.size)
                )
                if part.area:
                    crop.paste(picture.crop(part), (part.left - rect.left, part.top + top - rect.top))
        return crop

    def ink(self, rect: Rect) -> int:
        """How far the lightest and the darkest pixel of a place lie apart, from 0 to 255."""
        return max(high - low for low, high in self.crop(rect).getextrema())  # type: ignore[misc]

    def _picture(self, number: int) -> Image:
        if number not in self._decoded:
            if len(self._decoded) == _KEPT_PICTURES:
                del self._decoded[next(iter(self._decoded))]
            self._decoded[number] = open_screenshot(self.files[number], self._source)
        return self._decoded[number]


def look_alike(old: Canvas, before: Rect, new: Canvas, after: Rect, *, blur: int = 0) -> bool | None:
    """Whether two places of one size show the same. None if the pictures cannot tell."""
    if max(abs(before.width - after.width), abs(before.height - after.height)) > 1:
        return None
    # An edge that falls between pixels takes on its neighbour's colour.
    width, height = min(before.width, after.width) - 1, min(before.height, after.height) - 1
    before, after = (
        Rect(left + 1, top + 1, left + width, top + height) for left, top, _, _ in (before, after)
    )
    if not (old.shows(before) and new.shows(after)):
        return None
    ours, theirs = np.asarray(_blurred(old.crop(before), blur)), np.asarray(_blurred(new.crop(after), blur))
    tint = np.abs(ours.mean(axis=(0, 1)) - theirs.mean(axis=(0, 1))).max()
    return bool(tint <= _TINT and _unlike(ours, theirs).sum() < _FEWEST_PIXELS)


def are_identical(old: Canvas, new: Canvas, rect: Rect) -> bool:
    return old.shows(rect) and new.shows(rect) and old.crop(rect).tobytes() == new.crop(rect).tobytes()


def unlike_places(old: Canvas, new: Canvas) -> Iterator[Rect]:
    """Where two pages' pixels differ by more than a shift of two pixels would explain."""
    from PIL import ImageChops

    both = old.rect.within(new.rect)
    for number, top in enumerate(old.tops[:-1]):
        part = Rect(0, top, both.right, old.tops[number + 1]).within(both)
        if not part.area or old.files[number : number + 1] == new.files[number : number + 1]:
            continue
        ours, theirs = old.crop(part), new.crop(part)
        if (bounds := ImageChops.difference(ours, theirs).getbbox()) is None:
            continue
        area = Rect(bounds[0] - 4, bounds[1] - 4, bounds[2] + 4, bounds[3] + 4).within(Rect(0, 0, *ours.size))
        unlike = _unlike(
            *(np.asarray(_blurred(picture.crop(area), 2).reduce(2)) for picture in (ours, theirs))
        )
        rows = np.flatnonzero(unlike.any(axis=1))
        for band in np.split(rows, np.flatnonzero(2 * np.diff(rows) > _BAND_GAP) + 1):
            if unlike[band].sum() >= _FEWEST_PIXELS:
                columns = 2 * np.flatnonzero(unlike[band].any(axis=0)) + area.left
                first, last = 2 * band[[0, -1]] + area.top + top
                yield Rect(int(columns[0]), int(first), int(columns[-1]) + 2, int(last) + 2)


def _blurred(picture: Image, radius: int) -> Image:
    """A letter's stroke is dark where it falls on a pixel, and pale between two. Blurred, it is the same."""
    from PIL.ImageFilter import BoxBlur

    return picture.filter(BoxBlur(radius))


def _unlike(ours: NDArray[np.uint8], theirs: NDArray[np.uint8]) -> NDArray[np.bool_]:
    """The pixels of either that lie outside the range of the other's nine at that place."""
    unlike = np.zeros(ours.shape[:2], bool)
    for one, other in ((ours, theirs), (theirs, ours)):
        low = high = np.pad(other, ((1, 1), (1, 1), (0, 0)), "edge")
        low = np.minimum(np.minimum(low[:-2], low[1:-1]), low[2:])
        low = np.minimum(np.minimum(low[:, :-2], low[:, 1:-1]), low[:, 2:])
        high = np.maximum(np.maximum(high[:-2], high[1:-1]), high[2:])
        high = np.maximum(np.maximum(high[:, :-2], high[:, 1:-1]), high[:, 2:])
        wide = one.astype(np.int16)
        unlike |= ((low - wide > _NOISE) | (wide - high > _NOISE)).any(axis=2)
    return unlike
