"""The features that are read from a page's screenshot."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from hashlib import blake2b
from io import BytesIO
from typing import TYPE_CHECKING

from pagegrain.browser.boxes import Box, Rect
from pagegrain.errors import InputError

if TYPE_CHECKING:
    from PIL.Image import Image

_OTHER_GROUND = 24  # in a colour channel: more than JPEG alters it


def digest_of(picture: bytes | str) -> str:
    data = picture.encode("utf-8", "surrogatepass") if isinstance(picture, str) else picture
    return blake2b(data, digest_size=6).hexdigest()


def open_screenshot(screenshot: bytes, source: str) -> Image:
    with _opened(screenshot, source) as picture:
        picture.load()
        return picture if picture.mode == "RGB" else picture.convert("RGB")


def screenshot_size(screenshot: bytes, source: str) -> tuple[int, int]:
    with _opened(screenshot, source) as picture:
        return picture.size


@contextmanager
def _opened(screenshot: bytes, source: str) -> Iterator[Image]:
    from PIL import Image

    try:
        yield Image.open(BytesIO(screenshot), formats=["JPEG"])
    except (OSError, ValueError, Image.DecompressionBombError) as error:
        raise InputError(f"The screenshot of {source} is damaged. Capture the page again.") from error


def with_drawn_colours(boxes: Iterable[Box], screenshot: Image) -> tuple[Box, ...]:
    """The boxes with what only pixels tell: the colours of images, and the ground of text on a picture."""
    import numpy as np
    from PIL.Image import Resampling

    shown = Rect(0, 0, *screenshot.size)
    pixels = np.asarray(screenshot)

    def coloured(box: Box) -> Box:
        if not box.in_view or box.rect.top >= shown.bottom or (box.kind == "frame" and not box.source):
            return box
        left, top, right, bottom = rect = box.rect.within(shown)
        if not rect.area:
            return box
        if box.kind == "image" or box.source:
            few = screenshot.resize((3, 3), Resampling.BOX, rect).tobytes()
            return replace(box, colours=tuple(zip(few[::3], few[1::3], few[2::3], strict=True)))
        if box.kind == "text":
            rim = np.concatenate([pixels[top, left:right], pixels[bottom - 1, left:right]])
            if (abs(rim - np.array(box.style.ground)).max(axis=1) > _OTHER_GROUND).mean() > 0.9:
                red, green, blue = (int(value) // 5 * 5 for value in np.median(rim, axis=0))
                return replace(box, style=replace(box.style, ground=(red, green, blue)))
        return box

    return tuple(map(coloured, boxes))
