"""The headers and cookies that go with each request, and where they may go."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from email.message import Message
from http.cookiejar import CookieJar
from threading import Lock
from types import SimpleNamespace
from typing import Any
from urllib.parse import urlsplit
from urllib.request import Request

from pagegrain.errors import InputError
from pagegrain.sources.addresses import basic_login, origin, web_address, without_login
from pagegrain.sources.agent import USER_AGENT
from pagegrain.sources.cookies import Cookie

# Any other header may hold a secret, whatever its name.
PUBLIC_HEADERS = ("User-Agent", "Accept", "Accept-Language")
_DEFAULTS = {
    "User-Agent": USER_AGENT,
    "Accept": "text/html,application/xhtml+xml,*/*;q=0.8",
    "Accept-Encoding": "gzip, deflate",
}
# These come along when headers are pasted from a browser, but are true only of its own request.
_NEVER_GIVEN = ("Accept-Encoding", "Content-Length")
_NAME = re.compile(r"[\w!#$%&'*+.^`|~-]+", re.ASCII)


class Identity:
    """Keeps the user's headers and cookies for the origins that the user named.

    Cookies from a browser's file name their own domains.
    """

    def __init__(self, headers: Mapping[str, str], cookies: Sequence[Cookie] = ()) -> None:
        self._given = {n.title(): value for n, value in headers.items() if n.title() not in _NEVER_GIVEN}
        self._cookies = sorted((c for c in cookies if not c.has_expired), key=lambda c: -len(c.path))
        self._turn = Lock()
        for name, value in self._given.items():
            if not _NAME.fullmatch(name) or not value.isprintable():
                raise InputError(
                    f"Cannot send the header {name!r}. Give a plain name, and a value of one line."
                )
        self._trusted: dict[str, dict[str, str]] = {}
        # Browsers share cookies among a host's ports, though each may be another person's server.
        self._jars: defaultdict[int | None, CookieJar] = defaultdict(CookieJar)

    def trust(self, url: str) -> str:
        """Take an address from the user, whose origin may then have the credentials. Gives its plain form."""
        address = web_address(url) if isinstance(url, str) else None
        if address is None:
            raise InputError(
                f"{without_login(str(url))!r} is not a web address. Give one such as https://shop.example/list"
            )
        headers = self._trusted.setdefault(origin(address), dict(self._given))
        if login := basic_login(url.strip()):
            headers["Authorization"] = login
        return address

    def trusts(self, address: str) -> bool:
        return origin(address) in self._trusted

    def withholds_from(self, address: str) -> bool:
        """Whether there are credentials that this address does not get."""
        names = {name for headers in list(self._trusted.values()) for name in headers}
        return not self.trusts(address) and not names.issubset(PUBLIC_HEADERS)

    def headers_for(self, address: str) -> dict[str, str]:
        public = {name: value for name, value in self._given.items() if name in PUBLIC_HEADERS}
        given = self._trusted.get(origin(address), public)
        if from_file := [f"{c.name}={c.value}" for c in self._cookies if c.belongs_to(address)]:
            given = given | {"Cookie": "; ".join(filter(None, [given.get("Cookie"), *from_file]))}
        # http.client sends Latin-1, and servers expect the bytes of UTF-8.
        headers = _DEFAULTS | {name: value.encode().decode("latin-1") for name, value in given.items()}
        request = Request(address)
        with self._turn:
            self._jars[urlsplit(address).port].add_cookie_header(request)
        if received := request.get_header("Cookie"):
            renewed = {pair.partition("=")[0] for pair in received.split("; ")}
            own = (pair.strip() for pair in headers.get("Cookie", "").split(";"))
            kept = [pair for pair in own if pair and pair.partition("=")[0] not in renewed]
            headers["Cookie"] = "; ".join([*kept, received])
        return headers

    def keep_cookies(self, address: str, set_cookies: list[str]) -> None:
        headers = Message()
        for value in set_cookies:
            headers["Set-Cookie"] = value
        response: Any = SimpleNamespace(info=lambda: headers)  # all that a CookieJar asks of a response
        with self._turn:
            self._jars[urlsplit(address).port].extract_cookies(response, Request(address))


def with_cookies(headers: Mapping[str, str], cookies: Mapping[str, str]) -> dict[str, str]:
    """The headers, with the cookies added to their Cookie header."""
    others = {name: value for name, value in headers.items() if name.lower() != "cookie"}
    pairs = [value for name, value in headers.items() if name not in others]
    pairs += [f"{name}={value}" for name, value in cookies.items()]
    return others | {"Cookie": "; ".join(pairs)} if pairs else others
