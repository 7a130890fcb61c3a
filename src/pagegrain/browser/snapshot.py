"""A drawn page as plain data, and its file."""

from __future__ import annotations

import os
from collections.abc import Callable
from dataclasses import dataclass, field, fields
from pathlib import Path
from typing import Any, TypeVar, cast

from pagegrain.browser.boxes import Box, Form
from pagegrain.browser.packing import pack, unpack
from pagegrain.errors import InputError
from pagegrain.files import replacing

Derived = TypeVar("Derived")


@dataclass(frozen=True, slots=True)
class Snapshot:
    """All that comparing needs of a drawn page, so that no later step needs a browser."""

    source: str  # the file or address
    title: str
    viewport: tuple[int, int]
    height: int  # of the whole page, which is as wide as the viewport
    boxes: tuple[Box, ...] = field(repr=False)
    screenshot: bytes = field(repr=False)  # a JPEG of the first five screens
    missing: tuple[str, ...] = ()  # the style sheets that did not load
    address: str = ""  # its own, as `Box.link` would give it; "" in version 1
    forms: tuple[Form, ...] = field(default=(), repr=False)
    strips: tuple[bytes, ...] = field(default=(), repr=False)  # JPEGs of the rest, if it was drawn whole
    _derived: dict[object, Any] = field(default_factory=dict, init=False, repr=False, compare=False)

    @property
    def width(self) -> int:
        return self.viewport[0]

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the snapshot to a file, by custom named `*.snapshot`."""
        with replacing(path) as draft:
            draft.write_bytes(self._to_bytes())

    @classmethod
    def load(cls, path: str | os.PathLike[str]) -> Snapshot:
        try:
            data = Path(path).read_bytes()
        except OSError as error:
            raise InputError(f"Could not read {path}: {error.strerror}. Check its name.") from None
        return cls._from_bytes(data, str(path))

    def _to_bytes(self) -> bytes:
        return pack({part.name: getattr(self, part.name) for part in fields(self) if part.init})

    @classmethod
    def _from_bytes(cls, data: bytes, name: str) -> Snapshot:
        return cls(**unpack(data, name))

    def _once(self, derive: Callable[[Snapshot], Derived]) -> Derived:
        """What `derive` makes of this snapshot, worked out on the first call only."""
        if derive not in self._derived:
            self._derived[derive] = derive(self)
        return cast(Derived, self._derived[derive])


def require_snapshot(page: object) -> Snapshot:
    if not isinstance(page, Snapshot):
        raise InputError(
            f"This needs a Snapshot, not a {type(page).__name__}. "
            "Get one from pagegrain.Browser().capture(page) or pagegrain.Snapshot.load(path)."
        )
    return page
