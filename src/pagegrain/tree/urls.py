# cython: infer_types=True
"""The addresses of links and images."""

import re

from pagegrain.sources.links import resolve, with_query_in
from pagegrain.sources.markup import Element

# Scripts that load images late keep the real address in one of these, and a placeholder in src.
_LAZY_SOURCES = {"data-src", "data-original", "data-lazy-src", "data-lazy", "data-echo", "data-url"}
_SOURCE_SETS = ("data-srcset", "data-lazy-srcset", "srcset")
_PLACEHOLDER_WORDS = ("blank", "spacer", "pixel.", "placeholder", "loading", "lazy", "1x1")
_LEADS_NOWHERE = re.compile(r"#?$|#!$|(?:javascript|vbscript|data):", re.IGNORECASE)
_BACKGROUND = re.compile(r"""background[^;(]{0,40}url\(\s*["']?([^"')]+)""")
_CONTROLS = dict.fromkeys(map(ord, "\t\r\n"))


class Resolver:
    """Makes addresses absolute, where a base is known. `encoding` is that of the page."""

    def __init__(self, page_url: str | None, base_href: str | None, encoding: str | None = None) -> None:
        self._base = self._origin = self._folder = ""
        self._encoding = "" if not encoding or encoding.lower().startswith("utf-") else encoding
        if page_url or base_href:
            self._base = resolve(page_url or "", base_href or "")
            if self._base.startswith(("https://", "http://")):
                self._origin = resolve(self._base, "/")[:-1]
                self._folder = resolve(self._base, "./")

    def absolute(self, address: str) -> str:
        if not self._base:
            return address
        if self._encoding and "?" in address and not address.isascii():
            address = with_query_in(self._encoding, address)
        # Resolving in full costs as much as reading a whole record, and most addresses do not need it.
        if "\\" not in address:
            if address.startswith(("https://", "http://")):
                return address
            if self._origin and address and "/." not in address and "/%2" not in address:
                if address[0] == "/" and not address.startswith("//"):
                    return self._origin + address
                if address[0].isalnum() and ":" not in address:
                    return self._folder + address
        return resolve(self._base, address)


def link_address(element: Element) -> str:
    """Where a link leads, or nothing if it only runs a script."""
    address = element.attr("href")
    if not address:
        return ""
    if "\n" in address or "\t" in address or "\r" in address or address[0] == " " or address.endswith(" "):
        address = address.strip().translate(_CONTROLS)
    return "" if not address or (address[0] in "#jJvVdD" and _LEADS_NOWHERE.match(address)) else address


def image_address(element: Element) -> str:
    """The image that a reader would come to see."""
    attribute = element.attr
    names = list(element.attrs)
    for name in names:
        if name in _LAZY_SOURCES and (address := attribute(name)) and not address.startswith("data:"):
            return address.strip()
    shown = (attribute("src") or "").strip()
    if shown and not _is_placeholder(shown):
        return shown
    for name in _SOURCE_SETS:
        choices = (attribute(name) or "").split()
        if choices and not choices[0].startswith("data:"):
            return choices[0].rstrip(",")
    for name in names:
        if name.startswith("data-") and name.endswith(("src", "image", "img", "original")):
            return (attribute(name) or "").strip()
    picture = element.parent
    if isinstance(picture, Element) and picture.tag == "picture" and element.tag == "img":
        for source in picture.select("source"):
            if address := image_address(source):
                return address
    fallback = element.next_sibling
    if isinstance(fallback, Element) and fallback.tag == "noscript" and (image := fallback.select_one("img")):
        return image.attr("src") or ""
    return "" if shown.startswith(("data:", "about:")) else shown


def _is_placeholder(address: str) -> bool:
    if address.startswith(("data:", "about:")):
        return True
    name = address[address.rfind("/") + 1 :].lower()
    if len(name) < 32:
        for word in _PLACEHOLDER_WORDS:
            if word in name:
                return True
    return False


def background_address(element: Element) -> str:
    match = _BACKGROUND.search(element.attr("style") or "")
    return match[1].strip() if match and not match[1].startswith("data:") else ""
