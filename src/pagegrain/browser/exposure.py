"""Loading a page in a tab, bringing it to rest, and taking from DevTools all that a snapshot is made of."""

from __future__ import annotations

import asyncio
import json
from base64 import b64decode
from contextlib import suppress
from dataclasses import dataclass
from importlib.resources import files
from typing import TYPE_CHECKING, Any, Self

from pagegrain.browser.devtools import COLUMNS_MARK, ColumnTexts, foreign_colours
from pagegrain.browser.painting import PROPERTIES
from pagegrain.browser.pictures import digest_of
from pagegrain.browser.visits import LOCAL_ORIGIN, Visit
from pagegrain.errors import FetchError, InputError

if TYPE_CHECKING:
    from playwright.async_api import CDPSession, Request
    from playwright.async_api import Page as Tab

_SCREENS = 5  # in one picture
_MOST_PICTURES = 40
_LOOK_SECONDS = 0.1

# Pages that shuffle their content then do so alike on every visit.
_SEEDED_RANDOM = "{ let state = 1; Math.random = () => (state = (state * 48271) % 2147483647) / 2147483647; }"
# False while the page loads, true if nothing can change it any more, and otherwise its size.
# Also starts lazy images, which would otherwise load during the screenshot or not at all.
_PROGRESS = """(hadScripts) => {
  for (const image of document.images) image.loading = "eager";
  const done = document.fonts.status === "loaded" && [...document.images].every((image) => image.complete);
  const agents = "script, iframe, [onload], [onerror], meta[http-equiv=refresh i]";
  if (done && !hadScripts && !document.querySelector(agents)) return true;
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


@dataclass(frozen=True, slots=True)
class Exposure:
    capture: dict[str, Any]  # a `DOMSnapshot`
    columns: ColumnTexts
    title: str
    height: int
    pictures: list[bytes]  # JPEGs of the page, from its top down
    digests: dict[str, str]  # of its images, by address
    missing: tuple[str, ...]


class Camera:
    """Takes one page after another in a tab."""

    def __init__(
        self, tab: Tab, devtools: CDPSession, viewport: tuple[int, int], javascript: bool, patience: float
    ) -> None:
        self.tab = tab
        self._devtools = devtools
        self._viewport = viewport
        self._javascript = javascript
        self._patience = patience  # seconds to wait for a page to load
        self._traffic = _Traffic(tab)
        self._settle, self._columns = (
            files(__package__).joinpath(name).read_text("utf-8") for name in ("settle.js", "columns.js")
        )

    @classmethod
    async def mount(cls, tab: Tab, viewport: tuple[int, int], javascript: bool, *, patience: float) -> Self:
        await tab.add_init_script(_SEEDED_RANDOM)
        return cls(tab, await tab.context.new_cdp_session(tab), viewport, javascript, patience)

    async def expose(self, visit: Visit, ignore: list[str], *, whole: bool) -> Exposure:
        from playwright.async_api import Error

        # The page before may still ask for things, and never report their end.
        self.tab.once("framenavigated", lambda _: self._traffic.forget())
        if self._javascript:
            await self._devtools.send("Emulation.setScriptExecutionDisabled", {"value": False})
        response = await self.tab.goto(visit.url, wait_until="commit")
        if response is not None and response.status >= 400:
            raise FetchError(visit.url, f"the server answered {response.status}.", response.status)
        for _ in range(2):
            with suppress(Error):  # The page may send the browser on to another while it is being read.
                return await self._read(visit, ignore, whole)
        return await self._read(visit, ignore, whole)

    async def _read(self, visit: Visit, ignore: list[str], whole: bool) -> Exposure:
        tab, devtools = self.tab, self._devtools
        try:
            await asyncio.wait_for(self._loaded(visit), self._patience)
        except TimeoutError:
            await devtools.send("Page.stopLoading")
        # With scripts stopped, the boxes and the screenshot show the same moment.
        await devtools.send("Emulation.setScriptExecutionDisabled", {"value": True})
        if (selector := await tab.evaluate(self._settle, ignore)) is not None:
            raise InputError(f"{selector!r} is not a CSS selector. Write it like '.advert' or '#banner'.")
        columns = json.loads(await tab.evaluate(self._columns, COLUMNS_MARK) or "[]")
        capture = await devtools.send("DOMSnapshot.captureSnapshot", {"computedStyles": PROPERTIES})
        strings, document = capture["strings"], capture["documents"][0]
        if places := foreign_colours(capture):
            converted = await tab.evaluate(_AS_RGB, [strings[place] for place in places])
            for place, colour in zip(places, converted, strict=True):
                strings[place] = colour
        height = max(self._viewport[1], round(document["contentHeight"]))
        tops = range(0, height, _SCREENS * self._viewport[1])[: _MOST_PICTURES if whole else 1]
        return Exposure(
            capture,
            columns,
            strings[document["title"]] if document["title"] >= 0 else "",
            height,
            [await self._picture(top, min(top + tops.step, height)) for top in tops],
            await self._traffic.digests(visit.served),
            await self._traffic.missing_style_sheets(),
        )

    async def _picture(self, top: int, bottom: int) -> bytes:
        width, screen = self._viewport
        clip = {"x": 0, "y": top, "width": width, "height": bottom - top, "scale": 1}
        options = {"format": "jpeg", "quality": 85, "captureBeyondViewport": bottom > screen, "clip": clip}
        return b64decode((await self._devtools.send("Page.captureScreenshot", options))["data"])

    async def _loaded(self, visit: Visit) -> None:
        """Wait until the page has loaded and, if it runs scripts, has stopped changing."""
        await self.tab.wait_for_load_state("load")
        had_scripts = visit.markup is None or b"<script" in visit.markup.lower()  # One may remove itself.
        before = None
        while True:
            now = await self.tab.evaluate(_PROGRESS, had_scripts)
            if now and not self._traffic.pending and (now in (True, before) or not self._javascript):
                return
            before = now
            await asyncio.sleep(2 * _LOOK_SECONDS if now and self._javascript else _LOOK_SECONDS / 2)


class _Traffic:
    """The requests of a tab that bear on how it looks."""

    def __init__(self, tab: Tab) -> None:
        self.pending: set[Request] = set()
        self._begun: list[Request] = []
        tab.on("request", self._begin)
        tab.on("requestfinished", lambda request: self.pending.discard(request))
        tab.on("requestfailed", lambda request: self.pending.discard(request))

    def forget(self) -> None:
        self.pending.clear()
        self._begun.clear()

    def _begin(self, request: Request) -> None:
        if request.resource_type in ("stylesheet", "script", "image", "font", "fetch", "xhr"):
            self.pending.add(request)
            self._begun.append(request)

    def _of_type(self, kind: str) -> list[Request]:
        return [request for request in self._begun if request.resource_type == kind]

    async def missing_style_sheets(self) -> tuple[str, ...]:
        missing = set()
        for request in self._of_type("stylesheet"):
            response = None if request in self.pending else await request.response()
            if response is None or response.status >= 400:
                missing.add(request.url.removeprefix(LOCAL_ORIGIN))
        return tuple(sorted(missing))

    async def digests(self, served: dict[str, str]) -> dict[str, str]:
        """The digest of each image. Only those that came from the network are asked back from Chromium."""
        from playwright.async_api import Error

        digests = dict(served)
        for request in self._of_type("image"):
            if request.url in digests or request in self.pending or request.failure:
                continue
            with suppress(Error):  # A redirect has no body, and Chromium drops large ones.
                if (response := await request.response()) and response.ok:
                    digest, hop = digest_of(await response.body()), request.redirected_from
                    digests[request.url] = digest
                    while hop:
                        digests[hop.url], hop = digest, hop.redirected_from
        return digests
