"""What a browser is sent to, and what the page may reach from there."""

from __future__ import annotations

import asyncio
import mimetypes
import os
from collections.abc import Callable
from dataclasses import dataclass, field
from ipaddress import ip_address
from pathlib import Path, PureWindowsPath
from typing import TYPE_CHECKING
from urllib.parse import quote, unquote, urldefrag, urlsplit

from pagegrain.browser.pictures import digest_of
from pagegrain.browser.replay import Address
from pagegrain.errors import InputError
from pagegrain.sources.answers import Answer
from pagegrain.sources.loading import load_markup
from pagegrain.sources.markup import parse
from pagegrain.sources.page import Page
from pagegrain.sources.storage import Place

if TYPE_CHECKING:
    from playwright.async_api import Route

# A local page is served from a name that can never resolve. Unlike a file: address, that lets
# `/style.css` and script modules work, and Chromium itself then refuses every file: address.
LOCAL_ORIGIN = "http://pagegrain.invalid"
_IN_ADDRESSES = "%/:?=&;@+,$!*'()~[]"
_XHTML = "application/xhtml+xml"
_SUFFIXES = mimetypes.MimeTypes()
_DRESS = ("stylesheet", "font", "image")


@dataclass(frozen=True, slots=True)
class Visit:
    """One page for a browser to open."""

    url: str
    name: str  # what messages call it
    network: bool = True
    markup: bytes | None = field(default=None, repr=False)  # the answer for `url`, if it is not to be fetched
    content_type: str = "text/html"
    root: Path | Place | None = None  # the folder that LOCAL_ORIGIN serves, symbolic links resolved
    # What an archive holds for an address, given whether that must be matched exactly.
    archive: Callable[[str, bool], Answer | None] | None = field(default=None, repr=False)
    # The digest of each image that the gate has served, by its address.
    served: dict[str, str] = field(default_factory=dict, init=False, repr=False, compare=False)

    @classmethod
    def of_address(cls, url: str) -> Visit:
        if not url.lower().startswith(("http://", "https://")):
            raise InputError(f"{url} is not a web address. Give one that starts with https:// or http://.")
        return cls(url, url)

    @classmethod
    def of_page(cls, page: Page, *, network: bool = False) -> Visit:
        """Markup that is already at hand. It reads no file."""
        on_web = page.url is not None and page.url.lower().startswith(("http://", "https://"))
        address = urldefrag(page.url).url if page.url and on_web else f"{LOCAL_ORIGIN}/"
        return cls(address, page.name, network, *_served(page, "text/html"))

    @classmethod
    def of_archived(cls, page: Page, media_type: str, archive: Callable[[str, bool], Answer | None]) -> Visit:
        served = _served(page, media_type if media_type == _XHTML else "text/html")
        return cls(urldefrag(page.url or "").url, page.name, False, *served, archive=archive)

    @classmethod
    def of_file(
        cls,
        path: os.PathLike[str],
        *,
        root: str | os.PathLike[str] | None = None,
        network: bool = False,
        encoding: str | None = None,
    ) -> Visit:
        """A file, which may read what lies under `root`: by default, its own folder."""
        page = load_markup(path, encoding=encoding)
        file = Path(os.path.realpath(path))
        folder = file.parent if root is None else Path(os.path.realpath(root))
        if not folder.is_dir() or not file.is_relative_to(folder):
            raise InputError(f"{path} is not inside the root {root}. Give a root folder that holds the page.")
        address = f"{LOCAL_ORIGIN}/{quote(os.fsencode(file.relative_to(folder).as_posix()))}"
        media_type = _XHTML if file.suffix.lower() == ".xhtml" else "text/html"
        return cls(address, str(path), network, *_served(page, media_type), folder)

    @classmethod
    def of_remote_file(cls, page: Page, *, root: str | None = None, network: bool = False) -> Visit:
        """As `of_file`, for a page whose name is an address for fsspec."""
        name = page.name
        folder = (root or name.rpartition("/")[0]).rstrip("/")
        if not name.startswith(f"{folder}/"):
            raise InputError(f"{name} is not inside the root {root}. Give a root folder that holds the page.")
        address = LOCAL_ORIGIN + quote(name.removeprefix(folder))
        return cls(address, name, network, *_served(load_markup(page), "text/html"), Place(folder))


class Gate:
    """Answers each request of a page whose markup is at hand."""

    def __init__(self, visit: Visit) -> None:
        self._visit = visit
        self._opened = False

    async def answer(self, route: Route) -> None:
        visit, request = self._visit, route.request
        navigation = request.is_navigation_request()
        if navigation and not self._opened:
            self._opened = True
            await route.fulfill(body=visit.markup, content_type=visit.content_type)
        elif visit.archive:
            await self._replay(route, await asyncio.to_thread(visit.archive, request.url, navigation))
        elif request.url.startswith(f"{LOCAL_ORIGIN}/"):
            if (found := await asyncio.to_thread(read_inside, visit.root, request.url)) is None:
                # No content leaves the page where it is; a 404 would put an error page in its place.
                await route.fulfill(status=204 if navigation else 404)
            else:
                await self._serve(route, *found)
        elif not visit.network:
            await route.abort("aborted")
        elif (
            visit.url.startswith(LOCAL_ORIGIN) and request.resource_type in _DRESS and _is_nearby(request.url)
        ):
            await _relay(route)
        else:
            await route.fallback()

    async def _replay(self, route: Route, answer: Answer | None) -> None:
        request = route.request
        if answer is None:
            await route.fulfill(status=204 if request.is_navigation_request() else 404)
        elif request.resource_type == "stylesheet" and _folder(answer.url) != _folder(request.url):
            # Playwright does not route what a redirect asks for, yet the sheet's own links must start there.
            await self._serve(route, f'@import "{quote(answer.url, _IN_ADDRESSES)}";'.encode(), "text/css")
        else:
            await self._serve(route, answer.body, answer.headers.get("content-type", ""))

    async def _serve(self, route: Route, body: bytes, content_type: str) -> None:
        if route.request.resource_type == "image":
            self._visit.served[route.request.url] = digest_of(body)
        await route.fulfill(body=body, content_type=content_type)


def _folder(url: str) -> str:
    return Address.of(url).place.rpartition("/")[0]


async def _relay(route: Route) -> None:
    """Chromium takes a local page for a public one, and keeps it from this machine and its network.
    That is right for its scripts, but its styles and images should load as they do from a file."""
    from playwright.async_api import Error

    try:
        await route.fulfill(response=await route.fetch(max_redirects=0))
    except Error:
        await route.abort()


def _is_nearby(url: str) -> bool:
    host = urlsplit(url).hostname or ""
    try:
        address = ip_address(host)
    except ValueError:
        return host == "localhost"
    return address.is_private and not address.is_link_local


def _media_type(name: str) -> str:
    # Python's own table comes first: the Windows registry often calls scripts and style sheets plain text.
    return _SUFFIXES.guess_type(name)[0] or mimetypes.guess_type(name)[0] or ""


def read_inside(root: Path | Place | None, url: str) -> tuple[bytes, str] | None:
    """The content and media type of the file that an address names, unless it lies outside the root."""
    if root is None:
        return None
    name = unquote(urlsplit(url).path, errors="surrogateescape").lstrip("/")
    # To resolve \\host\share, Windows would contact that host.
    if os.name == "nt" and PureWindowsPath(name).anchor:
        return None
    try:
        if isinstance(root, Place):
            # fsspec reads "::" as a chain of file systems.
            if "::" in name or "\\" in name or ".." in name.split("/"):
                return None
            return (root / name).read_bytes(), _media_type(name)
        file = Path(os.path.realpath(root / name))
        if not file.is_relative_to(root) or not file.is_file():
            return None
        return file.read_bytes(), _media_type(name)
    except (OSError, ValueError):
        return None


def _served(page: Page, media_type: str) -> tuple[bytes, str]:
    """A page's bytes, with a content type that makes Chromium decode them as the rest of pagegrain does."""
    if isinstance(page.content, str):
        return page.content.encode("utf-8", "replace"), f"{media_type}; charset=utf-8"
    return page.content, f"{media_type}; charset={parse(page).encoding}"
