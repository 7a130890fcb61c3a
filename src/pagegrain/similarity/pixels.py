"""Comparing pages by their pixels, for those that are a picture and have no blocks to compare."""

from __future__ import annotations

from enum import IntEnum
from functools import lru_cache
from io import BytesIO

import numpy as np
from PIL import Image
from scipy.ndimage import gaussian_filter

from pagegrain.browser.boxes import Rect
from pagegrain.browser.pictures import open_screenshot
from pagegrain.browser.snapshot import Snapshot
from pagegrain.similarity.arrays import Array, correlation, lab, standardised
from pagegrain.similarity.registration import edges, register
from pagegrain.similarity.style import colour_histogram

_THUMBNAIL_PIXELS = 240 * 150
_CELL = 10  # pixels, for measuring how much of the first screen pictures cover
_FEW_LETTERS = 40  # as on a button and two fields that are laid over a screenshot
_OTHER_COLOUR = 25  # in CIELAB
_ENOUGH_OVERLAP = 0.6  # of a picture's edges


class Pictured(IntEnum):
    """How far a page's first screen is a picture."""

    HARDLY = 0
    LARGELY = 1  # It has text of its own too, so its blocks can still tell.
    WHOLLY = 2


def pictured(snapshot: Snapshot, shown: Image.Image) -> Pictured:
    screen = Rect(0, 0, *snapshot.viewport)
    covered = np.zeros((screen.height // _CELL, screen.width // _CELL), bool)
    letters = 0
    # The page's own background fills the window, even where its box is empty and so was not kept.
    if not snapshot.boxes:
        covered[:] = np.ptp(np.asarray(shown.convert("L"))) > 0
    for box in snapshot.boxes:
        if box.source and box.tag in ("html", "body"):
            covered[:] = True
        if not box.in_view or not (rect := box.rect.within(screen)).area:
            continue
        if box.kind == "image" or box.source:
            left, top, right, bottom = (edge // _CELL for edge in rect)
            covered[top:bottom, left:right] = True
        elif box.kind == "text" and box.style.colour != box.style.ground:
            letters += len(box.text.strip())
    if letters < _FEW_LETTERS and covered.mean() > 0.1:
        return Pictured.WHOLLY
    return Pictured.LARGELY if covered.mean() > 0.5 else Pictured.HARDLY


def first_screen(snapshot: Snapshot) -> Image.Image:
    return open_screenshot(snapshot.screenshot, snapshot.source).crop((0, 0, *snapshot.viewport))


def thumbnail_of(screen: Image.Image, pixels: int = _THUMBNAIL_PIXELS) -> bytes:
    scale = (pixels / (screen.width * screen.height)) ** 0.5
    size = round(screen.width * scale), round(screen.height * scale)
    return as_jpeg(screen.resize(size, Image.Resampling.BOX, reducing_gap=1), 85)


def as_jpeg(picture: Image.Image, quality: int) -> bytes:
    file = BytesIO()
    picture.save(file, "JPEG", quality=quality, optimize=True)
    return file.getvalue()


@lru_cache(maxsize=64)
def opened(thumbnail: bytes) -> Image.Image:
    return open_screenshot(thumbnail, "a stored page")


@lru_cache(maxsize=512)
def palette(thumbnail: bytes) -> Array:
    """The histogram of a thumbnail's colours, which no scaling or shifting alters."""
    pixels = np.asarray(opened(thumbnail))[::3, ::3].reshape(-1, 3)
    return standardised(colour_histogram(pixels, np.ones(len(pixels))))


@lru_cache(maxsize=512)
def silhouette(thumbnail: bytes) -> Array:
    """Where a thumbnail has edges, so roughly that a shift or another scale alters it little."""
    cells = Image.fromarray(edges(opened(thumbnail))).resize((8, 5), Image.Resampling.BILINEAR)
    return standardised(np.asarray(cells, float))


def pixel_likeness(ours: bytes, theirs: bytes) -> tuple[float, float]:
    """How far two thumbnails agree once one is laid over the other: in their edges, and in their colours."""
    fixed, moved = map(opened, sorted([ours, theirs]))  # The same, whichever comes first.
    placement = register(fixed, moved)
    laid = placement.apply(moved, fixed.size)
    both = np.asarray(placement.apply(Image.new("L", moved.size, 255), fixed.size)) == 255
    both[:-1] &= both[1:]  # The rim of what was laid on is no edge.
    both[:, :-1] &= both[:, 1:]
    if not both[::2, ::2].any():
        return 0.0, 0.0
    whole = edges(fixed)
    pair = np.stack([whole, edges(laid)]) * both
    fine, shapes, blur = (gaussian_filter(pair, (0, radius, radius))[:, both] for radius in (0.8, 1.5, 4))
    # Shapes bear a redrawing at another size. Detail tells one column of text from another.
    shape = correlation(*(shapes - shapes.mean(axis=1, keepdims=True)))
    detail = correlation(*(fine - blur))
    totals = np.array([whole.sum(), edges(moved).sum() * placement.scale**2])
    overlap = min(float(((pair.sum(axis=(1, 2)) + 1) / (totals + 1)).min()) / _ENOUGH_OVERLAP, 1)
    a, b = (lab(np.asarray(picture.reduce(2))[both[::2, ::2]]) for picture in (fixed, laid))
    near = (1 - np.linalg.norm(a - b, axis=1) / _OTHER_COLOUR).clip(0)
    # Most of most pages is blank, so colours count where there is something to see.
    ink = gaussian_filter(pair.sum(axis=0), 1.5)[::2, ::2][both[::2, ::2]]
    return overlap * (shape + detail) / 2, float(np.average(near, weights=ink + 0.1))
