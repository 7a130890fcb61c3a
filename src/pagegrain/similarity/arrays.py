"""Small steps on arrays that the measures share."""

from typing import Any, TypeAlias
from zlib import crc32

import numpy as np
from numpy.typing import ArrayLike, NDArray

Array: TypeAlias = NDArray[Any]

_RGB_TO_XYZ = np.array([[0.4339, 0.3762, 0.1899], [0.2126, 0.7152, 0.0722], [0.0178, 0.1094, 0.8728]])
_XYZ_TO_LAB = np.array([[0, 116, 0], [500, -500, 0], [0, 200, -200]])


def lab(colours: ArrayLike) -> Array:
    """sRGB colours in CIELAB, where equal distances look about equally far."""
    rgb = np.asarray(colours, float) / 255
    xyz = np.where(rgb > 0.04045, ((rgb + 0.055) / 1.055) ** 2.4, rgb / 12.92) @ _RGB_TO_XYZ.T
    converted: Array = np.where(xyz > 0.008856, np.cbrt(xyz), 7.787 * xyz + 16 / 116) @ _XYZ_TO_LAB.T
    converted[..., 0] -= 16
    return converted


def standardised(histogram: Array) -> Array:
    """A histogram such that its product with another is their correlation coefficient.

    Its square root is taken first, so that what is rare on a page, such as its headings, counts too.
    """
    centred: Array = np.sqrt(histogram.ravel())
    centred -= centred.mean()
    return centred / max(float(np.linalg.norm(centred)), 1e-9)


def weighted(parts: list[tuple[float, Array]]) -> Array:
    """Standardised histograms as one vector, whose product with another is their mean correlation."""
    total = sum(weight for weight, _ in parts)
    return np.concatenate([(weight / total) ** 0.5 * part for weight, part in parts]).astype("<f4")


def correlation(ours: Array, theirs: Array) -> float:
    """That of two weighted vectors, from 0 to 1. Two pages that draw nothing agree."""
    sizes = float(ours @ ours), float(theirs @ theirs)
    if not all(sizes):
        return float(not any(sizes))
    return min(max(float(ours @ theirs) / float((sizes[0] * sizes[1]) ** 0.5), 0.0), 1.0)


def hashed(text: str) -> int:
    """A number for a text that is the same in every process."""
    return crc32(text.encode("utf-8", "replace"))
