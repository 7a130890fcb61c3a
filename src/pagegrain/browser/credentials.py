"""The user's headers and passwords, and who may see each."""

from __future__ import annotations

import re
from base64 import b64encode
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from urllib.parse import unquote, urlsplit

from pagegrain.errors import InputError

_PUBLIC = ("user-agent", "accept-language")  # no secrets, and a page's parts may need them too
_HEADER_NAME = re.compile(r"[!#$%&'*+.^_`|~0-9A-Za-z-]+")
_LOGIN = re.compile(r"(?<=://)[^/?#]*@")
_PORTS = {"http": 80, "https": 443}

Origin = tuple[str, str, int | None]


@dataclass(frozen=True, slots=True)
class Credentials:
    headers: dict[str, str] = field(repr=False)  # names in lower case
    proxy: dict[str, str] | None  # as Playwright takes it
    proxy_login: dict[str, str] | None = field(repr=False)  # as DevTools takes it
    origin: Origin | None = None  # the only one that gets the private headers

    @classmethod
    def of(cls, headers: Mapping[str, str], proxy: str | None) -> Credentials:
        for name, value in headers.items():
            if not _HEADER_NAME.fullmatch(name) or not value.replace("\t", " ").isprintable():
                raise InputError(f"The header {name!r} is not valid. Write it on one line, as 'Name: value'.")
        lowered = {name.lower(): value for name, value in headers.items()}
        if not proxy:
            return cls(lowered, None, None)
        address = proxy if "://" in proxy else f"http://{proxy}"
        if _origin(address) is None:
            raise InputError("The proxy is not an address. Write it like http://proxy.example:8080.")
        # Playwright would hand a proxy's password to any server that asks for one, so it is kept back.
        return cls(lowered, {"server": cls.plain(address)}, _login(address))

    @staticmethod
    def plain(url: str) -> str:
        """An address without its user name and password."""
        return _LOGIN.sub("", url, count=1) if re.match(r"\w+://[^/?#]*@", url) else url

    def bound_to(self, url: str) -> Credentials:
        """These credentials for the origin of an address, with the password that it may hold."""
        headers, origin = self.headers, _origin(url)
        if origin and (login := _login(url)):
            token = b64encode(f"{login['username']}:{login['password']}".encode()).decode()
            headers = {"authorization": f"Basic {token}", **headers}
        return replace(self, headers=headers, origin=origin)

    def added_to(self, headers: Mapping[str, str], url: str) -> dict[str, str] | None:
        """A request's headers with those that its address may see, or None if there are none to add."""
        own = self.origin is not None and _origin(url) == self.origin
        extra = {name: value for name, value in self.headers.items() if own or name in _PUBLIC}
        if not extra:
            return None
        sent = {name.lower(): value for name, value in headers.items()}
        if "cookie" in extra and "cookie" in sent:
            # What the site has set since is newer than the user's cookie of the same name.
            pairs = (pair.strip() for pair in f"{extra['cookie']};{sent['cookie']}".split(";"))
            extra["cookie"] = "; ".join({pair.partition("=")[0]: pair for pair in pairs if pair}.values())
        return sent | extra


def _origin(url: str) -> Origin | None:
    try:
        # To a browser a backslash ends the host, as a slash does.
        parts = urlsplit(url.replace("\\", "/"))
        host = (parts.hostname or "").encode("idna").decode()
        return (parts.scheme, host, parts.port or _PORTS.get(parts.scheme)) if host else None
    except ValueError:
        return None


def _login(url: str) -> dict[str, str] | None:
    parts = urlsplit(url)
    if parts.username is None:
        return None
    return {"username": unquote(parts.username), "password": unquote(parts.password or "")}
