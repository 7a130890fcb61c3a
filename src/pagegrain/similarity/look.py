"""All that the measures read of a page, worked out once."""

from __future__ import annotations

import struct
import zlib
from dataclasses import dataclass

import numpy as np

from pagegrain.browser.snapshot import Snapshot
from pagegrain.layout.marks import marks_in_view
from pagegrain.layout.roles import page_parts
from pagegrain.similarity.arrays import Array
from pagegrain.similarity.features import FEATURES, main_blocks
from pagegrain.similarity.overlap import normalised_grid
from pagegrain.similarity.pixels import Pictured, first_screen, pictured, thumbnail_of
from pagegrain.similarity.style import style_histograms
from pagegrain.similarity.wording import long_sketch

_TYPES: tuple[np.dtype, ...] = (np.dtype("<f4"), np.dtype("<f4"), np.dtype("<u4"), FEATURES)
_LENGTHS = struct.Struct("<4I")


@dataclass(frozen=True, slots=True, eq=False)
class Look:
    grid: Array
    style: Array
    wording: Array
    blocks: Array
    pictured: Pictured = Pictured.HARDLY
    thumbnail: bytes = b""  # a small JPEG of the first screen; version 1 of the index stored none

    def to_bytes(self) -> bytes:
        arrays = (self.grid, self.style, self.wording, self.blocks)
        parts = _LENGTHS.pack(*map(len, arrays)), *(array.tobytes() for array in arrays)
        return zlib.compress(b"".join([*parts, bytes([self.pictured]), self.thumbnail]))

    @classmethod
    def from_bytes(cls, packed: bytes) -> Look:
        data = zlib.decompress(packed)
        arrays, start = [], _LENGTHS.size
        for kind, length in zip(_TYPES, _LENGTHS.unpack_from(data), strict=True):
            arrays.append(np.frombuffer(data, kind, length, start))
            start += arrays[-1].nbytes
        grid, style, wording, blocks = arrays
        return cls(grid, style, wording, blocks, Pictured(sum(data[start : start + 1])), data[start + 1 :])


def look_of(snapshot: Snapshot) -> Look:
    return snapshot._once(_look)


def _look(snapshot: Snapshot) -> Look:
    marks = snapshot._once(marks_in_view)
    main = [mark for part in snapshot._once(page_parts) if part.role == "main" for mark in part.marks]
    screen = first_screen(snapshot)
    extent, thumbnail = pictured(snapshot, screen), thumbnail_of(screen)
    wording = long_sketch(sorted(main, key=lambda mark: mark.boxes[0]))
    if extent is Pictured.WHOLLY:  # Its content is its pixels, not the name of a file such as screenshot.png.
        wording = np.array([zlib.crc32(thumbnail)], "<u4")
    return Look(
        normalised_grid(snapshot, marks),
        style_histograms(snapshot, marks, screen),
        wording,
        main_blocks(snapshot, marks),
        extent,
        thumbnail,
    )
