"""The user's headers and passwords, as a browser takes them."""

from collections.abc import Mapping
from urllib.parse import unquote, urlsplit

from pagegrain.browser.relay import Relay
from pagegrain.errors import InputError
from pagegrain.sources.addresses import origin, web_address, without_login
from pagegrain.sources.identity import Identity

_NOBODY = Identity({})


class Credentials:
    def __init__(self, headers: Mapping[str, str], proxy: str | None, timeout: float) -> None:
        self.relay = Relay(proxy, timeout)
        self.identity = Identity(headers)
        self.proxy: dict[str, str] | None = None  # as Playwright takes it
        self.proxy_login: dict[str, str] | None = None  # as DevTools takes it
        if proxy:
            proxy = proxy if "://" in proxy else f"http://{proxy}"
            if (address := web_address(proxy)) is None:
                raise InputError(f"Cannot use the proxy {without_login(proxy)}. Give it as http://HOST:PORT")
            # Playwright would hand a proxy's password to any server that asks for one, so it is kept back.
            self.proxy = {"server": origin(address)}
            if (parts := urlsplit(proxy)).username is not None:
                self.proxy_login = {
                    "username": unquote(parts.username),
                    "password": unquote(parts.password or ""),
                }

    def given_for(self, url: str) -> dict[str, str]:
        """Those of the user's headers that an address may see, with their names in lower case."""
        if (address := web_address(url)) is None:
            return {}
        given = self.identity.headers_for(address).items() - _NOBODY.headers_for(address).items()
        return {name.lower(): value.encode("latin-1").decode() for name, value in given}

    def added_to(self, headers: Mapping[str, str], url: str) -> dict[str, str] | None:
        """A request's headers with the user's, or None if there are none to add."""
        if not (given := self.given_for(url)):
            return None
        sent = {name.lower(): value for name, value in headers.items()}
        if "cookie" in given and "cookie" in sent:
            # What the site has set since is newer than the user's cookie of the same name.
            pairs = (pair.strip() for pair in f"{given['cookie']};{sent['cookie']}".split(";"))
            given["cookie"] = "; ".join({pair.partition("=")[0]: pair for pair in pairs if pair}.values())
        return sent | given
