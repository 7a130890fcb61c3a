"""A page's style sheets and pictures, brought inside the report or else left out."""

import re
from base64 import b64encode
from collections.abc import Callable
from time import monotonic
from urllib.parse import urljoin

from pagegrain.sources.markup import decode, encoding_of
from pagegrain.sources.page import Page

Source = Callable[
    [str], tuple[bytes, str] | None
]  # the content and media type at an address, if it can be had

MOST_BYTES = 12_000_000
MOST_SECONDS = 30

_ADDRESS = r"""(?:"([^"\n]*+)"|'([^'\n]*+)'|([^\s"'();]*+))"""
_COMMENT = r"/\*.*?(?:\*/|\Z)"
_IMPORT = re.compile(rf"{_COMMENT}|@import\s*+(?:url\(\s*+)?{_ADDRESS}\s*+\)?([^;{{}}]*+);?", re.I | re.S)
_URL = re.compile(
    r"""url\(\s*+(?:"((?:[^"\\\n]|\\.)*+)"|'((?:[^'\\\n]|\\.)*+)'|([^"'()]*+))\s*+\)|(image-set\(|url\()""",
    re.I,
)
_ESCAPED_LETTER = re.compile(r"\\(?:0{0,4}([46][1-9a-f]|[57][0-9a]|2d)(?![0-9a-f])\s?|([g-z]))", re.I)
_PICTURES = {
    "png": re.compile(rb"\x89PNG"),
    "jpeg": re.compile(rb"\xff\xd8\xff"),
    "gif": re.compile(rb"GIF8"),
    "webp": re.compile(rb"RIFF.{4}WEBP", re.S),
    "avif": re.compile(rb".{4}ftypavi", re.S),
    "svg+xml": re.compile(rb"(?:\xef\xbb\xbf)?\s*+(?:<[?!][^>]*+>\s*+)*+<svg"),
}


class Assets:
    def __init__(self, source: Source, base: str) -> None:
        self._source = source
        self._base = base
        self._room = MOST_BYTES
        self._deadline = monotonic() + MOST_SECONDS
        self._sheets: set[str] = set()
        self._pictures: dict[str, str] = {}
        self.missing_sheets = 0

    def sheet(self, link: str, base: str | None = None) -> str:
        """The rules of a linked style sheet."""
        address = _joined(base or self._base, link)
        if address in self._sheets:
            return ""
        self._sheets.add(address)
        if len(self._sheets) > 100 or (data := self._read(address, "text/css")) is None:
            self.missing_sheets += 1
            return ""
        return self.rules(decode(data, encoding_of(Page(data))), address)

    def rules(self, css: str, base: str | None = None) -> str:
        """A style sheet with its imports in place, and with no address left to ask for."""

        def imported(found: re.Match[str]) -> str:
            if not (link := found[1] or found[2] or found[3]):
                return " "
            rules, media = self.sheet(link, base), found[4].strip()
            return f"@media {media} {{{rules}}}" if media and not media.startswith("layer") else rules

        return _without_addresses(_IMPORT.sub(imported, _unescaped(css)), lambda _: "")

    def declarations(self, css: str) -> str:
        """An attribute's value, with its pictures in place."""
        return _without_addresses(_unescaped(css), self.picture)

    def picture(self, link: str) -> str:
        """A picture as a data address, or nothing."""
        if link[:11].lower() == "data:image/":
            return link
        if link and link not in self._pictures:
            data = self._read(_joined(self._base, link)) or b""
            kind = next((kind for kind, start in _PICTURES.items() if start.match(data)), None)
            self._pictures[link] = f"data:image/{kind};base64,{b64encode(data).decode()}" if kind else ""
        elif link:
            self._room -= len(self._pictures[link])  # Each use is a copy in the report.
        return self._pictures[link] if link and self._room >= 0 else ""

    def _read(self, address: str, media_type: str = "") -> bytes | None:
        if self._room <= 0 or monotonic() > self._deadline:
            return None
        data, found_type = self._source(address) or (None, "")
        # A page must not get any other file into the report by calling it a style sheet.
        if data is None or len(data) > self._room or not found_type.startswith(media_type):
            return None
        self._room -= len(data)
        return data


def _without_addresses(css: str, picture: Callable[[str], str]) -> str:
    def replaced(found: re.Match[str]) -> str:
        if found[4]:
            return "none("  # An unknown function voids its declaration.
        link = (found[1] or found[2] or found[3] or "").strip()
        if link.lower().startswith(("#", "data:")):
            return found[0]
        return f'url("{inside}")' if (inside := picture(link)) else "none"

    return _URL.sub(replaced, css)


def _unescaped(css: str) -> str:
    r"""CSS in which `\75rl(` reads `url(`, as it does to a browser."""
    return _ESCAPED_LETTER.sub(lambda found: found[2] or chr(int(found[1], 16)), css)


def _joined(base: str, link: str) -> str:
    try:
        return urljoin(base, link.strip())
    except ValueError:
        return ""
