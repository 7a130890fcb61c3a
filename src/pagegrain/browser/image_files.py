"""A PNG or JPEG file as a page, drawn with no browser."""

from __future__ import annotations

import warnings
from hashlib import sha256
from io import BytesIO
from typing import TYPE_CHECKING

from pagegrain.browser.boxes import Box, Rect, Style
from pagegrain.browser.snapshot import Snapshot
from pagegrain.errors import InputError

if TYPE_CHECKING:
    from PIL.Image import Image

IMAGE_SUFFIXES = (".png", ".jpg", ".jpeg")

_SCREENS = 5


def is_image(head: bytes) -> bool:
    """Whether a file's first bytes are those of a PNG or a JPEG."""
    return head.startswith((b"\x89PNG\r\n\x1a\n", b"\xff\xd8\xff"))


def image_snapshot(data: bytes, source: str, viewport: tuple[int, int]) -> Snapshot:
    """The page that shows only this picture, as wide as the window."""
    from PIL import Image

    picture = _decoded(data, source)
    width, screen = viewport
    height = max(round(picture.height * width / picture.width), 1)
    kept = min(height, _SCREENS * screen)
    shown = picture.resize(
        (width, kept), Image.Resampling.BICUBIC, (0, 0, picture.width, picture.height * kept / height)
    )
    window = Image.new("RGB", (width, max(kept, screen)), "white")
    window.paste(shown)
    file = BytesIO()
    window.save(file, "JPEG", quality=85)
    few = shown.resize((3, 3), Image.Resampling.BOX).tobytes()
    box = Box(
        "image",
        Rect(0, 0, width, height),
        Style(),
        -1,
        "img",
        # Images are told apart by their names, and many a picture is called screenshot.png.
        source=sha256(data).hexdigest()[:16],
        colours=tuple(zip(few[::3], few[1::3], few[2::3], strict=True)),
    )
    return Snapshot(source, "", viewport, max(height, screen), (box,), file.getvalue())


def _decoded(data: bytes, source: str) -> Image:
    """The picture upright, in sRGB's three channels, and on white where it is transparent."""
    from PIL import Image, ImageOps

    try:
        with warnings.catch_warnings(action="ignore"):  # of odd metadata, and of a size below the limit
            picture = ImageOps.exif_transpose(Image.open(BytesIO(data), formats=["PNG", "JPEG"]))
        if picture.mode.startswith("I"):  # Converting would clip 16-bit greys, not scale them.
            picture = picture.point(lambda grey: grey / 257)
        if not picture.has_transparency_data:
            return picture.convert("RGB")
        white = Image.new("RGBA", picture.size, "white")
        return Image.alpha_composite(white, picture.convert("RGBA")).convert("RGB")
    except Image.DecompressionBombError:
        raise InputError(f"The picture {source} is too large. Crop it to the top of the page.") from None
    except (OSError, ValueError, SyntaxError, TypeError) as error:
        raise InputError(f"The picture {source} is damaged or cut short. Save it again.") from error
