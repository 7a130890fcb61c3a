"""Web addresses, in the one spelling that is sent to a server."""

import re
from base64 import b64encode
from urllib.parse import quote, unquote_to_bytes, urlsplit

from pagegrain.sources.links import resolve, with_query_in
from pagegrain.sources.markup import normalize_url

_ON_THE_WEB = re.compile(r"\s*https?://", re.IGNORECASE)
_LOGIN = re.compile(r"^([^/?#]*//)[^/?#]*@")
_SENT_AS_IS = "!$%&'()*+,/:;=?@[]~"


def is_address(text: str) -> bool:
    return _ON_THE_WEB.match(text) is not None


def web_address(link: str, base: str = "", query_encoding: str = "utf-8") -> str | None:
    """Where a link leads, in ASCII and with no log-in or fragment. None if that is not on the web."""
    try:
        parts = urlsplit(with_query_in(query_encoding, resolve(base, link.strip())))
        if parts.scheme not in ("http", "https") or not parts.hostname or parts.port == 0:
            return None
        # Only the origin: normalize_url would also sort the query and drop parts of it.
        root = normalize_url(f"{parts.scheme}://{parts.netloc.rpartition('@')[2]}/")
        path = quote(parts.path.removeprefix("/"), _SENT_AS_IS)
        query = quote(parts.query, _SENT_AS_IS)
    except ValueError:
        return None
    return f"{root}{path}?{query}" if query else root + path


def without_login(text: str) -> str:
    return _LOGIN.sub(r"\1", text)


def basic_login(url: str) -> str | None:
    """The value of an Authorization header for the `user:password@` in an address."""
    parts = urlsplit(url)
    if not parts.username and not parts.password:
        return None
    login = unquote_to_bytes(f"{parts.username}:{parts.password or ''}")
    return f"Basic {b64encode(login).decode()}"


def origin(address: str) -> str:
    """The scheme, host and port of what `web_address` gave."""
    return "/".join(address.split("/", 3)[:3])


def same_site(one: str, other: str) -> bool:
    """Whether two addresses have one host and port, give or take "www." and "https"."""
    return urlsplit(one).netloc.removeprefix("www.") == urlsplit(other).netloc.removeprefix("www.")
