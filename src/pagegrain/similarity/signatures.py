"""A page's grid and style in 64 bytes, so that one query can scan a million pages."""

from functools import cache
from hashlib import shake_256

import numpy as np

from pagegrain.similarity.arrays import Array, correlation
from pagegrain.similarity.look import Look
from pagegrain.similarity.pixels import palette, silhouette

WORDS = 8  # of 64 bits: half for the grid, half for the style
# Blocks match only where styles agree, so in a forecast of the score, style stands for those measures too.
STYLE_OVER_GRID = 3


def signature(look: Look) -> Array:
    """The share of bits in which two signatures differ is about the angle between the vectors, over pi."""
    return pack_sides(sides(look.grid, look.style))


def picture_signature(look: Look) -> Array:
    """The same from a page's pixels alone, which a picture of the page shares."""
    return pack_sides(sides(silhouette(look.thumbnail), palette(look.thumbnail)))


def sides(grid: Array, style: Array) -> Array:
    """How far the vectors lie on one side or the other of each of a fixed set of planes."""
    return np.concatenate([vector @ _planes(vector.shape[-1]) for vector in (grid, style)], axis=-1)


def pack_sides(distances: Array) -> Array:
    return np.packbits(distances > 0, axis=-1).view("<u8")


def distances(signatures: Array, query: Array) -> Array:
    """The weighted number of differing bits. Signatures are one row a word, the quickest to scan."""
    bits = np.bitwise_count(signatures ^ query[:, None])
    grid, style = bits.reshape(2, WORDS // 2, bits.shape[1]).sum(axis=1, dtype=np.uint16)
    total: Array = grid + STYLE_OVER_GRID * style
    return total


def promise(a: Look, b: Look) -> float:
    """What the signatures estimate, exactly: higher for pages that are likelier to score well."""
    return correlation(a.grid, b.grid) + STYLE_OVER_GRID * correlation(a.style, b.style)


def picture_promise(a: Look, b: Look) -> float:
    ours, theirs = a.thumbnail, b.thumbnail
    colours = correlation(palette(ours), palette(theirs))
    return correlation(silhouette(ours), silhouette(theirs)) + STYLE_OVER_GRID * colours


@cache
def _planes(size: int) -> Array:
    # Signatures are stored, so these must never change, as numpy's random streams may.
    noise = shake_256(b"pagegrain signature").digest(WORDS * 32 * size)
    return np.frombuffer(noise, np.uint8).reshape(size, -1) - 127.5
