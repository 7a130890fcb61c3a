"""A browser's cookies, from a cookies.txt, Playwright's storage state, or an extension's JSON."""

import json
import re
from dataclasses import dataclass, field
from pathlib import Path
from time import time
from typing import Any
from urllib.parse import urlsplit

from pagegrain.errors import InputError

_ADVICE = "Give a cookies.txt in the Netscape format, or Playwright's storage state."
_HTTP_ONLY = "#HttpOnly_"
_LINE = re.compile(r"(\S+)\s+(TRUE|FALSE)\s+(/\S*)\s+(TRUE|FALSE)\s+(-?[\d.]+)\s+(\S+)\s*(.*)", re.I)
_SENDABLE = re.compile(r"[^\0-\x1f\x7f;\ud800-\udfff]*")
_LOOPBACK = ("localhost", "127.0.0.1", "::1")  # Browsers count these as secure.


@dataclass(frozen=True, slots=True)
class Cookie:
    name: str
    value: str = field(repr=False)
    domain: str  # With a dot in front, its subdomains get it too.
    path: str = "/"
    secure: bool = False
    http_only: bool = False
    expires: float = 0  # 0 for one that lasts as long as the browser's session

    @property
    def has_expired(self) -> bool:
        return 0 < self.expires < time()

    def belongs_to(self, address: str) -> bool:
        """By RFC 6265, 5.1.3, 5.1.4 and 5.4."""
        parts = urlsplit(address)
        host, path = parts.hostname or "", parts.path or "/"
        return (
            (f".{host}".endswith(self.domain) if self.domain.startswith(".") else host == self.domain)
            and (path == self.path or path.startswith(self.path.removesuffix("/") + "/"))
            and (not self.secure or parts.scheme == "https" or host in _LOOPBACK)
        )


@dataclass(frozen=True, slots=True)
class CookieFile:
    cookies: tuple[Cookie, ...] = ()
    origins: tuple[dict[str, Any], ...] = field(default=(), repr=False)  # local storage, as Playwright has it


def read_cookie_file(path: Path) -> CookieFile:
    try:
        data = path.read_bytes()
    except (OSError, ValueError) as error:
        raise InputError(f"Could not read {path}: {getattr(error, 'strerror', error)}. {_ADVICE}") from None
    text = data.decode(json.detect_encoding(data), "replace")
    found = _from_json(text, path) if text.lstrip().startswith(("{", "[")) else _from_lines(text, path)
    # A whole browser's export may hold an odd cookie of some other site, which must not cost the rest.
    cookies = tuple(one for one in found.cookies if one.name and _SENDABLE.fullmatch(one.name + one.value))
    if not cookies and not found.origins:
        raise InputError(f"{path} holds no cookies to send. Export them from a browser that is signed in.")
    return CookieFile(cookies, found.origins)


def _from_lines(text: str, path: Path) -> CookieFile:
    cookies = []
    for number, line in enumerate(map(str.strip, text.splitlines()), 1):
        entry = line.removeprefix(_HTTP_ONLY)
        if not entry or entry.startswith("#"):
            continue
        tabbed = [*map(str.strip, entry.split("\t")), ""][:7]
        spaced = _LINE.fullmatch(entry)  # Pasting turns tabs into spaces.
        try:
            domain, wide, folder, secure, expires, name, value = (
                spaced.groups() if spaced and len(tabbed) < 7 else tabbed
            )
            if not {wide.upper(), secure.upper()} <= {"TRUE", "FALSE"}:
                raise ValueError
            domain = "." * (wide.upper() == "TRUE") + domain.lower().lstrip(".")
            is_secure, until = secure.upper() == "TRUE", float(expires or 0)
            cookies.append(Cookie(name, value, domain, folder, is_secure, entry != line, until))
        except ValueError:  # The message does not show the line, which may be a secret.
            raise InputError(f"Line {number} of {path} is not a cookie. {_ADVICE}") from None
    return CookieFile(tuple(cookies))


def _from_json(text: str, path: Path) -> CookieFile:
    try:
        state = json.loads(text)
        state = {"cookies": state} if isinstance(state, list) else state
        cookies = [
            Cookie(
                str(entry["name"]),
                str(entry["value"]),
                entry["domain"].lower(),
                str(entry.get("path") or "/"),
                bool(entry.get("secure")),
                bool(entry.get("httpOnly")),
                float(entry.get("expires") or entry.get("expirationDate") or 0),
            )
            for entry in state["cookies"]
        ]
        origins = [
            {"origin": str(entry["origin"]), "localStorage": list(entry.get("localStorage", ()))}
            for entry in state.get("origins", ())
        ]
    except (ValueError, KeyError, TypeError, AttributeError, RecursionError, OverflowError):
        raise InputError(f"{path} is not JSON that lists cookies with their domains. {_ADVICE}") from None
    return CookieFile(tuple(cookies), tuple(origins))
