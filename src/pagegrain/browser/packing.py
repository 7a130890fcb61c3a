"""A snapshot's file: a ZIP archive of `snapshot.json`, `screenshot.jpg` and any `strip-N.jpg`."""

import json
import zlib
from collections.abc import Callable
from dataclasses import asdict, fields
from io import BytesIO
from typing import Any, get_args
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile, ZipInfo

from pagegrain.browser.boxes import VIEWPORT_SIDES, Box, Colour, Form, Kind, Rect, Style
from pagegrain.errors import InputError

VERSION = 2

_FORMAT = "pagegrain snapshot"
_DESCRIPTION, _SCREENSHOT = "snapshot.json", "screenshot.jpg"
_STRIP = "strip-{}.jpg"
_LARGEST = 500_000_000
_BOX_TEXTS = ("tag", "text", "link", "source", "digest", "value")
_FARTHEST = 2**31
_BOX_DEFAULTS = {part.name: part.default for part in fields(Box)}
_STYLE_DEFAULTS = asdict(Style())


def is_packed(head: bytes) -> bool:
    """Whether a file's first 64 bytes are those of a snapshot."""
    return head.startswith(b"PK") and _DESCRIPTION.encode() in head


def pack(snapshot: dict[str, Any]) -> bytes:
    """The file for a snapshot's fields. Equal snapshots give equal bytes."""
    styles: dict[Style, int] = {}
    boxes = [
        {name: value for name, default in _BOX_DEFAULTS.items() if (value := getattr(box, name)) != default}
        | {"style": styles.setdefault(box.style, len(styles))}
        for box in snapshot["boxes"]
    ]
    description = {"format": _FORMAT, "version": VERSION, **snapshot, "boxes": boxes}
    description["styles"] = [asdict(style) for style in styles]
    description["forms"] = [asdict(form) for form in snapshot["forms"]]
    description["strips"] = len(snapshot["strips"])
    screenshot = description.pop("screenshot")
    file = BytesIO()
    with ZipFile(file, "w") as archive:
        archive.writestr(ZipInfo(_DESCRIPTION), json.dumps(description, separators=(",", ":")), ZIP_DEFLATED)
        archive.writestr(ZipInfo(_SCREENSHOT), screenshot, ZIP_DEFLATED)
        for number, strip in enumerate(snapshot["strips"], 1):
            archive.writestr(ZipInfo(_STRIP.format(number)), strip, ZIP_DEFLATED)
    return file.getvalue()


def unpack(data: bytes, name: str) -> dict[str, Any]:
    """The fields of the snapshot in a file, each checked, so that no later step meets a surprise."""
    try:
        with ZipFile(BytesIO(data)) as archive:
            _check(sum(part.file_size for part in archive.infolist()) <= _LARGEST)
            stored = json.loads(archive.read(_DESCRIPTION))
            _check(stored["format"] == _FORMAT)
            if stored["version"] > VERSION:
                raise InputError(
                    f"{name} is a snapshot of version {stored['version']}, and this pagegrain reads up to "
                    f"version {VERSION}. Upgrade pagegrain."
                )
            screenshot = archive.read(_SCREENSHOT)
            strips = tuple(archive.read(_STRIP.format(n + 1)) for n in range(stored.get("strips", 0)))
        width, height = map(_whole, stored["viewport"])
        _check(width in VIEWPORT_SIDES and height in VIEWPORT_SIDES)
        styles = [_style(style) for style in stored["styles"]]
        return {
            "source": _text(stored["source"]),
            "title": _text(stored["title"]),
            "viewport": (width, height),
            "height": max(_whole(stored["height"]), height),
            "boxes": tuple(_box(box, place, styles) for place, box in enumerate(stored["boxes"])),
            "screenshot": screenshot,
            "missing": tuple(map(_text, stored["missing"])),
            "address": _text(stored.get("address", "")),
            "forms": tuple(map(_form, stored.get("forms", ()))),
            "strips": strips,
        }
    except (
        BadZipFile,
        zlib.error,
        EOFError,
        LookupError,
        RuntimeError,
        TypeError,
        ValueError,
        AttributeError,
    ):
        raise InputError(
            f"{name} is not a snapshot, or is damaged. Make one with: pagegrain layout PAGE -o page.snapshot"
        ) from None


def _box(stored: dict[str, Any], place: int, styles: list[Style]) -> Box:
    box = Box(
        stored["kind"],
        Rect(*map(_whole, stored["rect"])),
        styles[stored["style"]],
        _whole(stored["parent"]),
        **{name: _text(stored[name]) for name in _BOX_TEXTS if name in stored},
        colours=tuple(map(_colour, stored.get("colours", ()))),
        in_view=bool(stored.get("in_view", True)),
        cut=bool(stored.get("cut", False)),
        opacity=_real(stored.get("opacity", 1.0)),
    )
    _check(box.kind in get_args(Kind) and -1 <= box.parent < place and len(box.colours) in (0, 9))
    _check(not box.in_view or (box.rect.area > 0 and min(box.rect) >= 0))
    return box


def _form(stored: dict[str, Any]) -> Form:
    rect = Rect(*map(_whole, stored["rect"]))
    return Form(_text(stored["action"]), _text(stored["method"]), tuple(map(_text, stored["fields"])), rect)


def _style(stored: dict[str, Any]) -> Style:
    readers: dict[type, Callable[[Any], Any]] = {
        tuple: _colour,
        str: _text,
        int: _whole,
        float: _real,
        bool: bool,
    }
    style = Style(**{name: readers[type(default)](stored[name]) for name, default in _STYLE_DEFAULTS.items()})
    _check(style.size >= 1 and min(style.border_width, style.radius) >= 0)
    return style


def _colour(stored: list[Any]) -> Colour:
    red, green, blue = bytes(list(stored))
    return red, green, blue


def _text(stored: object) -> str:
    _check(isinstance(stored, str))
    return str(stored)


def _real(stored: float) -> float:
    _check(abs(stored) < _FARTHEST)
    return stored


def _whole(stored: float) -> int:
    return int(_real(stored))


def _check(holds: bool) -> None:
    if not holds:
        raise ValueError
