"""Laying one picture of a page over another, which may be at another scale, cropped or shifted."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np
from PIL.Image import Image, Resampling, Transform
from scipy.fft import irfft2, next_fast_len, rfft2
from scipy.ndimage import gaussian_filter

from pagegrain.similarity.arrays import Array

# From a picture of a window twice as wide to one of a window half as wide.
_SCALES = 1.07 ** np.arange(-10, 11)
_FINER = 1.07 ** np.array([-0.5, -0.25, 0, 0.25, 0.5])
_ROUGH = 3  # the reduction at which every scale is tried


class Placement(NamedTuple):
    """A point of the moved picture lies at `scale` times its place, plus `left` and `top`."""

    scale: float
    left: float
    top: float

    def enlarged(self, factor: float) -> Placement:
        """The same, between copies of both pictures that are this much larger."""
        return Placement(self.scale, self.left * factor, self.top * factor)

    def apply(self, picture: Image, size: tuple[int, int]) -> Image:
        back = 1 / self.scale
        mapping = (back, 0, -self.left * back, 0, back, -self.top * back)
        return picture.transform(size, Transform.AFFINE, mapping, Resampling.BILINEAR)


def edges(picture: Image) -> Array:
    """How sharply the lightness changes at each pixel. The root lets a faint border count beside text."""
    grey = np.asarray(picture.convert("L"), np.float32)
    across, down = np.diff(grey, axis=1, append=grey[:, -1:]), np.diff(grey, axis=0, append=grey[-1:])
    strength: Array = np.sqrt((np.hypot(across, down) - 1.5).clip(0))  # Less than that is JPEG's noise.
    return strength


def register(fixed: Image, moved: Image) -> Placement:
    """Where the edges of `moved` best meet those of `fixed`."""
    rough = _best(fixed.reduce(_ROUGH), moved.reduce(_ROUGH), _SCALES)
    return _best(fixed, moved, rough.scale * _FINER)


def _best(fixed: Image, moved: Image, scales: Array) -> Placement:
    # Shifts of up to half the picture are tried, and so much room keeps them from wrapping around.
    shape = tuple(next_fast_len(side * 3 // 2 + 1, real=True) for side in (fixed.height, fixed.width))
    target = rfft2(_pattern(fixed), shape)
    found = []
    for scale in scales:
        size = max(round(moved.width * scale), 1), max(round(moved.height * scale), 1)
        pattern = _pattern(moved.resize(size, Resampling.BILINEAR))
        # What is wider than the page hangs over on both sides, and what is taller at the foot.
        cut = max(size[0] - shape[1], 0) // 2
        meeting = irfft2(target * rfft2(pattern[:, cut:], shape).conj(), shape)
        top, left = divmod(int(meeting.argmax()), shape[1])
        strength = float(meeting[top, left])
        top -= shape[0] * (top > shape[0] / 2)
        left -= shape[1] * (left - cut > (fixed.width - size[0] + shape[1]) / 2)
        found.append((strength, -abs(scale - 1), Placement(size[0] / moved.width, left - cut, top)))
    return max(found)[2]


def _pattern(picture: Image) -> Array:
    strength = gaussian_filter(edges(picture), 0.7)
    strength -= strength.mean()
    pattern: Array = strength / max(float(np.linalg.norm(strength)), 1e-6)
    return pattern
