"""Drawing a page in Chromium and keeping what it shows."""

from __future__ import annotations

import asyncio
import os
from base64 import b64decode
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from importlib.resources import files
from typing import TYPE_CHECKING, Any, NamedTuple, Self

from pagegrain.browser.boxes import VIEWPORT_SIDES
from pagegrain.browser.chromium import Chromium
from pagegrain.browser.devtools import foreign_colours, read_boxes
from pagegrain.browser.painting import PROPERTIES
from pagegrain.browser.pictures import open_screenshot, with_drawn_colours
from pagegrain.browser.snapshot import Snapshot
from pagegrain.browser.visits import LOCAL_ORIGIN, Visit
from pagegrain.errors import FetchError, InputError
from pagegrain.sources.loading import load
from pagegrain.sources.page import PageLike

if TYPE_CHECKING:
    from playwright.async_api import Page as Tab
    from playwright.async_api import Request

VIEWPORT = (1440, 900)
TIMEOUT = 60.0

_SCREENS = 5
_LOOK_SECONDS = 0.1

# Pages that shuffle their content then do so alike on every visit.
_SEEDED_RANDOM = "{ let state = 1; Math.random = () => (state = (state * 48271) % 2147483647) / 2147483647; }"
# Also starts lazy images, which would otherwise load during the screenshot or not at all.
_PROGRESS = """() => {
  for (const image of document.images) image.loading = "eager";
  const done = document.fonts.status === "loaded" && [...document.images].every((image) => image.complete);
  return done && [document.getElementsByTagName("*").length, document.documentElement?.textContent.length];
}"""
_AS_RGB = """(colours) => {
  const pen = new OffscreenCanvas(1, 1).getContext("2d");
  return colours.map((colour) => {
    pen.reset();
    pen.fillStyle = colour;
    pen.fillRect(0, 0, 1, 1);
    const [red, green, blue, alpha] = pen.getImageData(0, 0, 1, 1).data;
    return `rgba(${red}, ${green}, ${blue}, ${alpha / 255})`;
  });
}"""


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

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._chromium.close()

    def capture(
        self, page: PageLike, *, root: str | os.PathLike[str] | None = None, ignore: Iterable[str] = ()
    ) -> Snapshot:
        """Draw a file (a `Path`), a web address or markup, with overlays removed and animations ended.

        A file can read only what lies under `root`, by default its own folder. Elements that match a
        CSS selector in `ignore` are left out.
        """
        return self._capture(self._visit(page, root), ignore)

    def _capture(self, visit: Visit, ignore: Iterable[str]) -> Snapshot:
        selectors = [ignore] if isinstance(ignore, str) else list(ignore)
        javascript, (width, height), _, timeout = self._settings
        sitting = _Sitting(visit, (width, height), javascript, selectors, patience=timeout / 3)
        return self._chromium.run(
            visit,
            sitting.take,
            timeout=timeout,
            viewport={"width": width, "height": height},
            java_script_enabled=javascript,
            locale="en-US",
            timezone_id="UTC",
        )

    def _visit(self, page: PageLike, root: str | os.PathLike[str] | None) -> Visit:
        if isinstance(page, os.PathLike):
            return Visit.of_file(page, root=root, network=self._settings.network)
        if isinstance(page, str) and "<" not in page:
            if "://" not in page:
                raise InputError(f"{page!r} is neither markup nor an address. For a file, pass a Path.")
            return Visit.of_address(page)
        return Visit.of_page(load(page), network=self._settings.network)


@dataclass(frozen=True, slots=True)
class _Sitting:
    """The taking of one snapshot."""

    visit: Visit
    viewport: tuple[int, int]
    javascript: bool
    ignore: list[str]
    patience: float  # seconds to wait for the page to load

    async def take(self, tab: Tab) -> Snapshot:
        from playwright.async_api import Error

        traffic = _Traffic(tab)
        await tab.add_init_script(_SEEDED_RANDOM)
        response = await tab.goto(self.visit.url, wait_until="commit")
        if response is not None and response.status >= 400:
            raise FetchError(self.visit.url, f"the server answered {response.status}.", response.status)
        for _ in range(2):
            with suppress(Error):  # The page may send the browser on to another while it is being read.
                return await self._read(tab, traffic)
        return await self._read(tab, traffic)

    async def _read(self, tab: Tab, traffic: _Traffic) -> Snapshot:
        devtools = await tab.context.new_cdp_session(tab)
        try:
            await asyncio.wait_for(self._loaded(tab, traffic), self.patience)
        except TimeoutError:
            await devtools.send("Page.stopLoading")
        # With scripts stopped, the boxes and the screenshot show the same moment.
        await devtools.send("Emulation.setScriptExecutionDisabled", {"value": True})
        settle = files(__package__).joinpath("settle.js").read_text("utf-8")
        if (selector := await tab.evaluate(settle, self.ignore)) is not None:
            raise InputError(f"{selector!r} is not a CSS selector. Write it like '.advert' or '#banner'.")
        capture = await devtools.send("DOMSnapshot.captureSnapshot", {"computedStyles": PROPERTIES})
        strings, document = capture["strings"], capture["documents"][0]
        if places := foreign_colours(capture):
            converted = await tab.evaluate(_AS_RGB, [strings[place] for place in places])
            for place, colour in zip(places, converted, strict=True):
                strings[place] = colour
        width, screen = self.viewport
        height = max(screen, round(document["contentHeight"]))
        clip = {"x": 0, "y": 0, "width": width, "height": min(height, _SCREENS * screen), "scale": 1}
        options: dict[str, Any] = {"format": "jpeg", "quality": 85, "captureBeyondViewport": height > screen}
        screenshot = b64decode(
            (await devtools.send("Page.captureScreenshot", {**options, "clip": clip}))["data"]
        )
        return Snapshot(
            source=self.visit.name,
            title=strings[document["title"]] if document["title"] >= 0 else "",
            viewport=self.viewport,
            height=height,
            boxes=with_drawn_colours(
                read_boxes(capture, width), open_screenshot(screenshot, self.visit.name)
            ),
            screenshot=screenshot,
            missing=await traffic.missing_style_sheets(),
        )

    async def _loaded(self, tab: Tab, traffic: _Traffic) -> None:
        """Wait until the page has loaded and, if it runs scripts, has stopped changing."""
        await tab.wait_for_load_state("load")
        before = None
        while True:
            now = await tab.evaluate(_PROGRESS)
            if now and not traffic.pending and (now == before or not self.javascript):
                return
            before = now
            await asyncio.sleep(2 * _LOOK_SECONDS if self.javascript else _LOOK_SECONDS)


class _Traffic:
    """The requests of a tab that bear on how it looks."""

    def __init__(self, tab: Tab) -> None:
        self.pending: set[Request] = set()
        self._style_sheets: list[Request] = []
        tab.on("request", self._begin)
        tab.on("requestfinished", lambda request: self.pending.discard(request))
        tab.on("requestfailed", lambda request: self.pending.discard(request))

    def _begin(self, request: Request) -> None:
        if request.resource_type in ("stylesheet", "script", "image", "font", "fetch", "xhr"):
            self.pending.add(request)
        if request.resource_type == "stylesheet":
            self._style_sheets.append(request)

    async def missing_style_sheets(self) -> tuple[str, ...]:
        missing = set()
        for request in self._style_sheets:
            response = None if request in self.pending else await request.response()
            if response is None or response.status >= 400:
                missing.add(request.url.removeprefix(LOCAL_ORIGIN))
        return tuple(sorted(missing))
