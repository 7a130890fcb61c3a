"""Drawing a page in Chromium and keeping what it shows."""

from __future__ import annotations

import os
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple, Self

from pagegrain.browser.archived import Archived, Selection, archived_page
from pagegrain.browser.boxes import VIEWPORT_SIDES
from pagegrain.browser.chromium import Chromium
from pagegrain.browser.devtools import read_drawn
from pagegrain.browser.exposure import Camera, Exposure
from pagegrain.browser.image_files import image_snapshot, is_image
from pagegrain.browser.pictures import open_screenshot, with_drawn_colours
from pagegrain.browser.replay import Replay, stamp_of
from pagegrain.browser.snapshot import Snapshot
from pagegrain.browser.visits import Visit
from pagegrain.errors import InputError
from pagegrain.sources.loading import load_markup
from pagegrain.sources.page import PageLike
from pagegrain.sources.storage import Place

if TYPE_CHECKING:
    from playwright.async_api import Page as Tab

VIEWPORT = (1440, 900)
TIMEOUT = 60.0


class Settings(NamedTuple):
    javascript: bool
    viewport: tuple[int, int]
    network: bool
    timeout: float


class Browser:
    """One Chromium for capturing many pages. Use it in a `with` block, or `close` it.

    `network` lets local pages load from the web; an address always may. `timeout` is in seconds a
    page: one that is still loading after a third of it is captured as it stands.
    """

    def __init__(
        self,
        *,
        javascript: bool = True,
        viewport: tuple[int, int] = VIEWPORT,
        network: bool = False,
        timeout: float = TIMEOUT,
    ) -> None:
        width, height = viewport
        if width not in VIEWPORT_SIDES or height not in VIEWPORT_SIDES:
            raise InputError(f"The viewport is {width}x{height}. Each side must be from 200 to 4096 pixels.")
        if not timeout > 0:
            raise InputError(f"The timeout is {timeout}. Give a number of seconds above 0.")
        self._settings = Settings(javascript, (int(width), int(height)), network, timeout)
        self._chromium = Chromium()
        self._camera: Camera | None = None
        self._replays: dict[tuple[object, ...], Replay] = {}

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._chromium.close()
        while self._replays:
            self._replays.popitem()[1].close()

    def capture(
        self, page: PageLike, *, root: str | os.PathLike[str] | None = None, ignore: Iterable[str] = ()
    ) -> Snapshot:
        """Draw a file (a `Path`), a web address or markup, with overlays removed and animations ended.

        A file can read only what lies under `root`, by default its own folder. Elements that match a
        CSS selector in `ignore` are left out. A PNG or JPEG file is taken for a page that shows only it.
        "crawl.warc.gz#https://a.example/" draws a page from an archive, with nothing from the network.
        """
        if isinstance(page, os.PathLike) and is_image(head_of(place := Place(os.fspath(page)))):
            return image_snapshot(read_place(place), str(page), self._settings.viewport)
        return self._capture(self._visit(page, root), ignore)

    def _capture(self, visit: Visit, ignore: Iterable[str], *, whole: bool = False) -> Snapshot:
        """With `whole`, the snapshot has pictures of the page down to its foot."""
        selectors = [ignore] if isinstance(ignore, str) else list(ignore)
        javascript, (width, height), _, timeout = self._settings

        async def expose(tab: Tab) -> Exposure:
            if self._camera is None or self._camera.tab is not tab:
                self._camera = await Camera.mount(tab, (width, height), javascript, patience=timeout / 3)
            return await self._camera.expose(visit, selectors, whole=whole)

        exposure = self._chromium.run(
            visit,
            expose,
            timeout=timeout,
            reuse=True,
            viewport={"width": width, "height": height},
            java_script_enabled=javascript,
            locale="en-US",
            timezone_id="UTC",
        )
        drawn = read_drawn(exposure.capture, width, exposure.digests, exposure.columns)
        screenshot, *strips = exposure.pictures
        return Snapshot(
            source=visit.name,
            title=exposure.title,
            viewport=(width, height),
            height=exposure.height,
            boxes=with_drawn_colours(drawn.boxes, open_screenshot(screenshot, visit.name)),
            screenshot=screenshot,
            missing=exposure.missing,
            address=drawn.address,
            forms=drawn.forms,
            strips=tuple(strips),
        )

    def _archived_visit(self, page: Archived) -> Visit:
        key = (page.archives, page.originals, stamp_of(page.entry.archive))
        if key not in self._replays:
            self._replays[key] = Replay(page.archives, page.originals)
        replay, time = self._replays[key], page.entry.time
        return Visit.of_archived(
            *replay.page(page.entry), lambda url, exact: replay.find(url, time, exact=exact)
        )

    def _visit(self, page: PageLike, root: str | os.PathLike[str] | None) -> Visit:
        is_name = isinstance(page, os.PathLike) or (isinstance(page, str) and "<" not in page)
        if is_name and (selection := Selection.of(str(page))):
            return self._archived_visit(archived_page(selection))
        if isinstance(page, os.PathLike):
            return Visit.of_file(page, root=root, network=self._settings.network)
        if isinstance(page, str) and "<" not in page:
            if "://" not in page:
                raise InputError(f"{page!r} is neither markup nor an address. For a file, pass a Path.")
            return Visit.of_address(page)
        return Visit.of_page(load_markup(page), network=self._settings.network)


def read_place(place: Place) -> bytes:
    try:
        return place.read_bytes()
    except OSError as error:
        reason = error.strerror or "there is no such file, or it cannot be reached"
        raise InputError(f"Could not read {place}: {reason}. Check its name.") from None


def head_of(place: Place) -> bytes:
    """The first bytes of a local file. A pipe gives none, since it can be read only once."""
    try:
        if place.remote or not Path(place.address).is_file():
            return b""
        with place.open() as file:
            return file.read(64)
    except OSError:
        return b""
