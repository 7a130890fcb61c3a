"""Resolving a link as a browser does, by the URL Standard. `urljoin` collapses "//" and keeps backslashes."""

import re
from functools import cache
from urllib.parse import quote_from_bytes, urljoin

from pagegrain.sources.markup import decode

_BLANKS = "".join(map(chr, range(33)))
_LINE_BREAKS = dict.fromkeys(map(ord, "\t\r\n"))
_SCHEME = re.compile(r"([a-zA-Z][a-zA-Z0-9+.-]*):")
_BASE = re.compile(r"(https?)://([^/\\?#]*)([^?#]*)(\?[^#]*)?", re.IGNORECASE)
_PATH_AND_REST = re.compile(r"([^?#]*)(.*)", re.DOTALL)
_NOT_ASCII = re.compile(r"[^\0-\x7f]+")
_IN_A_QUERY = "@[\\]^`{|}"  # These can be the second byte of a character.
_DOUBLE_BYTE = ("big5", "euc-jp", "euc-kr", "gb18030", "gbk", "shift_jis")
# Characters that these lead bytes give are read, but written with their other code or not at all.
_READ_ONLY_LEADS = {"shift_jis": range(0xED, 0xF0), "big5": range(0x81, 0xA1)}


def resolve(base: str, link: str) -> str:
    """The address that a link leads to. It is not escaped, and one that is not for the web stays as it is."""
    link = link.strip(_BLANKS).translate(_LINE_BREAKS)
    ours, named = _BASE.match(base), _SCHEME.match(link)
    if named:
        scheme, link_body = named[1].lower(), link[named.end() :]
        if scheme not in ("http", "https"):
            return link
    elif ours:
        scheme, link_body = ours[1].lower(), link
    else:
        try:
            return urljoin(base, link)
        except ValueError:
            return link
    path, rest = _PATH_AND_REST.findall(link_body)[0]
    path = path.replace("\\", "/")
    if not ours or scheme != ours[1].lower() or path.startswith("//"):
        host, _, path = path.lstrip("/").partition("/")
        return f"{scheme}://{host}{_without_dots(f'/{path}')}{rest}"
    our_path = ours[3].replace("\\", "/") or "/"
    if not path:
        path, rest = our_path, rest if rest.startswith("?") else (ours[4] or "") + rest
    elif not path.startswith("/"):
        path = our_path[: our_path.rfind("/") + 1] + path
    return f"{scheme}://{ours[2]}{_without_dots(path)}{rest}"


def _without_dots(path: str) -> str:
    if "/." not in path and "/%2" not in path:
        return path
    kept: list[str] = []
    dots = ""
    for segment in path.split("/")[1:]:
        dots = segment.lower().replace("%2e", ".")
        if dots == "..":
            del kept[-1:]
        elif dots != ".":
            kept.append(segment)
    return "/" + "/".join([*kept, ""] if dots in (".", "..") else kept)


def with_query_in(encoding: str, address: str) -> str:
    """An address with what its query holds outside ASCII escaped, as a page in this encoding sends it."""
    before, mark, fragment = address.partition("#")
    path, question, query = before.partition("?")
    query = _NOT_ASCII.sub(lambda run: quote_from_bytes(encoded(run[0], encoding), _IN_A_QUERY), query)
    return f"{path}{question}{query}{mark}{fragment}"


def encoded(text: str, encoding: str) -> bytes:
    """Text as a page's links and forms send it, given the Encoding Standard's name for its encoding."""
    name = encoding.lower()
    if text.isascii() or name.startswith("utf-"):
        return text.encode("utf-8", "replace")
    if name in ("gb18030", "iso-2022-jp"):
        return text.encode(name, "xmlcharrefreplace")
    codes = _codes(name)
    return b"".join(codes.get(character) or b"&#%d;" % ord(character) for character in text)


@cache
def _codes(encoding: str) -> dict[str, bytes]:
    """The standard's decoder, turned round. Python's codecs lack characters such as "①" in Shift_JIS."""
    sequences = [bytes([byte]) for byte in range(0x80, 0x100)]
    if encoding in _DOUBLE_BYTE:
        leads = (lead for lead in range(0x81, 0xFF) if lead not in _READ_ONLY_LEADS.get(encoding, ()))
        sequences += [bytes([lead, trail]) for lead in leads for trail in range(0x40, 0xFF)]
    codes = {chr(byte): bytes([byte]) for byte in range(0x80)}
    for text, sequence in zip(decode(b"\n".join(sequences), encoding).split("\n"), sequences, strict=True):
        if len(text) == 1 and text != "\ufffd":
            codes.setdefault(text, sequence)
    return codes
