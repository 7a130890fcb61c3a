"""Overall style: histograms of a page's content, colours, boundaries, fonts and text."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import ArrayLike
from PIL.Image import Image

from pagegrain.browser.boxes import Style
from pagegrain.browser.snapshot import Snapshot
from pagegrain.layout.marks import Mark
from pagegrain.similarity.arrays import Array, hashed, lab, standardised, weighted
from pagegrain.similarity.features import families

_NAME_BINS = 64
_REDUCTION = 8  # of the screenshot, for counting its colours


def style_histograms(snapshot: Snapshot, marks: list[Mark], first_screen: Image) -> Array:
    """The histograms as one vector, whose product with another page's is their mean correlation."""
    screen = snapshot.viewport[1]
    texts: dict[Style, float] = {}
    for box in snapshot.boxes:
        if box.kind == "text" and box.in_view:
            ink = len(box.text.strip()) * box.style.size**2 / (1 + (box.rect.top / screen) ** 2)
            texts[box.style] = texts.get(box.style, 0) + ink
    inks = np.array(list(texts.values()))
    sizes = np.array(
        [min(mark.rect.area, screen**2) ** 0.5 / (1 + (mark.rect.top / screen) ** 2) for mark in marks]
    )
    boxes = [mark.style for mark in marks if mark.kind in ("panel", "field")]
    box_sizes = sizes[[mark.kind in ("panel", "field") for mark in marks]]
    fonts = [families(style) for style in texts]
    pixels, areas = _pixels(snapshot, marks, first_screen)
    histograms = [
        # Content
        (1, _names(((mark.kind, mark.linked > 0.5) for mark in marks), sizes)),
        # Colour
        (5, colour_histogram(pixels, areas)),
        (5, colour_histogram([style.colour for style in texts], inks)),
        (2, colour_histogram([style.ground for style in texts], inks)),
        # Boundary
        (1, _names(((s.border_style, min(round(s.border_width), 3)) for s in boxes), box_sizes)),
        (1, _names(((s.radius > 0, s.radius > 6, s.shadow) for s in boxes), box_sizes)),
        # Font
        (3, _names((family for family, _ in fonts), inks)),
        (1, _names((generic for _, generic in fonts), inks)),
        (3, inks @ _bins(np.log([style.size for style in texts]), np.linspace(2, 4.4, 25))),
        (1, _names(((style.weight > 500, style.italic) for style in texts), inks)),
        # Text
        (1, _names(((style.align, style.underlined, style.spacing > 0.2) for style in texts), inks)),
        (1, inks @ _bins([style.leading for style in texts], np.linspace(0.8, 2.4, 12))),
    ]
    return weighted([(weight, standardised(histogram)) for weight, histogram in histograms])


def _pixels(snapshot: Snapshot, marks: list[Mark], first_screen: Image) -> tuple[Array, Array]:
    """The colours of the first screen, and how much each counts. Images, often content, count less."""
    pixels = np.asarray(first_screen)[::_REDUCTION, ::_REDUCTION]
    areas = np.ones(pixels.shape[:2])
    for mark in marks:
        if mark.kind == "image" and not mark.is_backdrop(snapshot.viewport):
            left, top, right, bottom = (edge // _REDUCTION for edge in mark.rect)
            areas[top:bottom, left:right] = 0.1
    return pixels.reshape(-1, 3), areas.ravel()


def colour_histogram(colours: ArrayLike, weights: Array) -> Array:
    lightness, *hues = lab(np.reshape(colours, (-1, 3))).T
    # Bins are narrow near grey, where the eye tells a faint tint from none.
    red, yellow = (_bins(np.arcsinh(hue / 6), np.linspace(-3, 3, 7)) for hue in hues)
    light = _bins(lightness, np.linspace(0, 100, 9)) * weights[:, None]
    histogram: Array = light.T @ (red[:, :, None] * yellow[:, None, :]).reshape(-1, 49)
    return histogram


def _bins(values: ArrayLike, centres: Array) -> Array:
    """Each value shared between its two nearest bins, so that a small change makes a small difference."""
    distance = abs(np.clip(values, centres[0], centres[-1])[:, None] - centres)
    shares: Array = (1 - distance / (centres[1] - centres[0])).clip(0)
    return shares


def _names(values: Iterable[object], weights: Array) -> Array:
    bins = np.array([hashed(str(value)) % _NAME_BINS for value in values], int)
    return np.bincount(bins, weights, _NAME_BINS).astype(float)
