"""One self-contained page that shows each group's size, thumbnails and addresses."""

import os
from base64 import b64encode
from collections.abc import Mapping
from pathlib import Path
from typing import IO, NamedTuple

from pagegrain.browser.snapshot import Snapshot
from pagegrain.output.templating import filled
from pagegrain.similarity.pixels import first_screen, thumbnail_of

_PIXELS = 400 * 250
_SHOWN = 10  # thumbnails of a group
_GROUPS_WITH_MANY, _GROUPS_WITH_ONE = 100, 1000  # These keep the file small enough to open.


class Preview(NamedTuple):
    title: str
    thumbnail: bytes


class _Figure(NamedTuple):
    source: str
    title: str
    address: str  # of its thumbnail


def preview_of(snapshot: Snapshot) -> Preview:
    return Preview(snapshot.title, thumbnail_of(first_screen(snapshot), _PIXELS))


class ContactSheet:
    """Which thumbnails are shown is known only at the end, so they wait in a scratch file."""

    def __init__(self, scratch: IO[bytes]) -> None:
        self._scratch = scratch
        self._pages: dict[str, tuple[str, int, int]] = {}  # the title, and the thumbnail's start and length

    def add(self, source: str, preview: Preview) -> None:
        start = self._scratch.seek(0, os.SEEK_END)
        self._pages[source] = preview.title, start, self._scratch.write(preview.thumbnail)

    def html(
        self,
        by: str,
        groups: list[list[str]],
        duplicates: Mapping[str, str],
        failed: Mapping[str, str],
        missing: Mapping[str, tuple[str, ...]],
    ) -> str:
        figures = [
            [self._figure(source) for source in _spread(group, _room(place))]
            for place, group in enumerate(groups)
        ]
        return filled(
            "contact_sheet/sheet.html.j2",
            {"short": _short},
            by=by,
            groups=list(zip(groups, figures, strict=True)),
            total=sum(map(len, groups)),
            titles={source: title for source, (title, _, _) in self._pages.items()},
            duplicates=duplicates,
            failed=failed,
            missing=missing,
        )

    def _figure(self, source: str) -> _Figure:
        title, start, length = self._pages[source]
        self._scratch.seek(start)
        return _Figure(
            source, title, f"data:image/jpeg;base64,{b64encode(self._scratch.read(length)).decode()}"
        )


def _room(place: int) -> int:
    return _SHOWN if place < _GROUPS_WITH_MANY else int(place < _GROUPS_WITH_ONE)


def _spread(group: list[str], count: int) -> list[str]:
    """Pages from all through a group, since its first ones are often more alike than the rest."""
    count = min(count, len(group))
    return [group[place * len(group) // count] for place in range(count)]


def _short(source: str) -> str:
    """A file's name from the working folder, so that a sheet that is passed on tells less of this machine."""
    return source.removeprefix(f"{Path.cwd()}{os.sep}")
