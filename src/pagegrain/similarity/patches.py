"""Whether a part of one page can be seen, in detail, on another."""

from collections.abc import Iterable, Iterator

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from PIL.Image import Image, Resampling
from scipy.ndimage import gaussian_filter

from pagegrain.browser.boxes import Rect
from pagegrain.browser.snapshot import Snapshot
from pagegrain.similarity.arrays import Array, correlation, lab
from pagegrain.similarity.look import look_of
from pagegrain.similarity.pixels import first_screen, opened
from pagegrain.similarity.registration import register

_SAME = 0.85  # the least correlation of two patches that show one thing
_FLAT = 4  # the deviation in lightness, of 255, below which a patch shows nothing
_SAMPLE = 32, 32
_OTHER_COLOUR = 15  # in CIELAB
_REDUCTION = 2
_TILE = 24  # reduced pixels, as is the next
_SLACK = 8
_MOST_TILES = 400


def same_picture(ours: Image, theirs: Image) -> bool:
    """Whether two crops show one picture, at whatever size and in whichever format."""
    if not 0.8 < (ours.width / ours.height) / (theirs.width / theirs.height) < 1.25:
        return False
    a, b = (lab(np.asarray(crop.resize(_SAMPLE, Resampling.BILINEAR))) for crop in (ours, theirs))
    if np.linalg.norm(a - b, axis=2).mean() > _OTHER_COLOUR:
        return False
    # Many logos are a letter on a disc or a square. The middle tells those apart.
    return all(
        correlation(*((one[part, part, 0] - one[part, part, 0].mean()).ravel() for one in (a, b))) >= _SAME
        for part in (slice(None), slice(7, -7))
    )


def is_blank(crop: Image) -> bool:
    """Whether a crop shows nothing within its rim, as where a picture did not load."""
    return bool(np.asarray(crop.convert("L").resize(_SAMPLE, Resampling.BILINEAR))[4:-4, 4:-4].std() < _FLAT)


class Overlay:
    """A picture laid over the first screen of a page."""

    def __init__(self, page: Snapshot, picture: Snapshot) -> None:
        small = [opened(look_of(snapshot).thumbnail) for snapshot in (page, picture)]
        fixed, moved = (first_screen(one).convert("L").reduce(_REDUCTION) for one in (page, picture))
        factor = fixed.width / small[0].width
        moved = moved.resize((round(small[1].width * factor), round(small[1].height * factor)))
        scale, left, top = placement = register(*small).enlarged(factor)
        laid = placement.apply(moved, fixed.size)
        extent = left, top, left + scale * moved.width, top + scale * moved.height
        self._shown = Rect(*map(round, extent)).within(Rect(0, 0, *fixed.size))
        self._page, self._laid = (gaussian_filter(np.asarray(one, np.float32), 0.8) for one in (fixed, laid))

    def share_seen(self, rects: Iterable[Rect]) -> float | None:
        """How much of what the page draws in these places the picture shows too.

        None if it draws nothing there, or if the picture was cropped short of them.
        """
        tiles = [tile for rect in rects for tile in self._tiles(rect)]
        found = [self._is_seen(tile) for tile in tiles[:: 1 + len(tiles) // _MOST_TILES]]
        return sum(found) / len(found) if found else None

    def _tiles(self, rect: Rect) -> Iterator[Rect]:
        area = Rect(*(edge // _REDUCTION for edge in rect)).within(self._shown)
        for top in range(area.top, area.bottom - 4, _TILE):
            for left in range(area.left, area.right - 4, _TILE):
                tile = Rect(left, top, left + _TILE, top + _TILE).within(area)
                pixels = self._page[top : tile.bottom, left : tile.right]
                # A straight border is the same on every page, so a tile must vary both ways.
                if min(pixels.std(axis=0).max(), pixels.std(axis=1).max()) >= _FLAT:
                    yield tile

    def _is_seen(self, tile: Rect) -> bool:
        left, top, right, bottom = tile
        wanted = self._page[top:bottom, left:right] - self._page[top:bottom, left:right].mean()
        around = self._laid[max(top - _SLACK, 0) : bottom + _SLACK, max(left - _SLACK, 0) : right + _SLACK]
        windows: Array = sliding_window_view(around, wanted.shape).reshape(-1, wanted.size)
        windows = windows - windows.mean(axis=1, keepdims=True)
        sizes = np.linalg.norm(windows, axis=1) * np.linalg.norm(wanted)
        return bool((windows @ wanted.ravel() > _SAME * sizes + 1).any())
