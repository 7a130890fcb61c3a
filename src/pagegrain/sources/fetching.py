"""Pages over HTTP."""

import ssl
from collections.abc import Callable, Mapping
from contextlib import suppress
from email.message import Message
from functools import partial
from http import HTTPStatus
from threading import TIMEOUT_MAX, Timer
from time import monotonic, sleep
from typing import NamedTuple, Self, TypeVar
from urllib.parse import quote, urlsplit
from urllib.request import getproxies, proxy_bypass

import urllib3
from urllib3 import BaseHTTPResponse, exceptions

from pagegrain.errors import FetchError, InputError
from pagegrain.sources.addresses import basic_login, origin, web_address, without_login
from pagegrain.sources.identity import Identity
from pagegrain.sources.kinds import refuse_other_kinds
from pagegrain.sources.loading import MAX_BYTES, TOO_LARGE
from pagegrain.sources.page import Page
from pagegrain.sources.patience import RETRIES, TIMEOUT

MAX_REDIRECTS = 20
FIRST_WAIT = 0.5  # seconds before the first retry; each later one waits twice as long
LONGEST_WAIT = 120.0

Result = TypeVar("Result")

_PASSING_STATUSES = (408, 429, 500, 502, 503, 504)
_LOG_IN = "If the page needs a log-in, pass your browser's with --cookie or --header."
_ADVICE = {
    401: _LOG_IN,
    403: f"{_LOG_IN} If the site turns programs away, save the page from a browser.",
    404: "Check the address.",
    407: "Give the proxy as http://USER:PASSWORD@HOST:PORT",
    410: "Check the address.",
    429: "Try again later, with a longer --delay.",
}


def fetch(
    url: str,
    *,
    headers: Mapping[str, str] | None = None,
    cookies: Mapping[str, str] | None = None,
    proxy: str | None = None,
    timeout: float = TIMEOUT,
    retries: int = RETRIES,
) -> Page:
    """Fetch a page, following redirects and retrying faults that may pass.

    `headers` and `cookies` go to the origin of `url` and to no other. `timeout` is in seconds, for each
    try. Without `proxy`, the variables http_proxy, https_proxy and no_proxy apply.
    """
    identity = Identity(headers or {}, cookies or {})
    with Session(identity, proxy=proxy, timeout=timeout, retries=retries) as session:
        return session.get(identity.trust(url))


class _Answer(NamedTuple):
    address: str
    body: bytes
    media_type: str
    charset: str | None


class _PassingError(FetchError):
    """A fault that another try may not meet."""

    wait: float | None = None  # the seconds that the server asked for


class Session:
    """Open connections for many requests. `tell` hears of each wait for a retry."""

    def __init__(
        self,
        identity: Identity,
        *,
        proxy: str | None = None,
        timeout: float = TIMEOUT,
        retries: int = RETRIES,
        tell: Callable[[str], None] | None = None,
    ) -> None:
        if not 0 < timeout < TIMEOUT_MAX:
            raise InputError(f"The timeout is {timeout}. Give a number of seconds above 0.")
        self.identity = identity
        self._proxy = proxy
        self._timeout = timeout
        self._retries = retries
        self._tell = tell
        self._pools: dict[str | None, urllib3.PoolManager] = {}
        self._answered: set[str] = set()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        for pool in self._pools.values():
            pool.clear()

    def get(self, address: str, vet: Callable[[str], None] | None = None) -> Page:
        """The page at what `web_address` gave. `vet` sees each redirect's target first, and may raise."""
        answer = self._through_redirects(address, lambda at: self.persist(partial(self._ask, at, True)), vet)
        return Page(answer.body, answer.address, answer.charset, answer.address)

    def resource(self, address: str) -> tuple[bytes, str]:
        """The bytes and media type of a style sheet, a picture or the like, in one try."""
        answer = self._through_redirects(address, lambda at: self._ask(at, False), None)
        return answer.body, answer.media_type

    def _through_redirects(
        self, address: str, ask: Callable[[str], _Answer | str], vet: Callable[[str], None] | None
    ) -> _Answer:
        target = address
        for _ in range(MAX_REDIRECTS + 1):
            try:
                answer = ask(target)
                if isinstance(answer, _Answer):
                    return answer
                if vet:
                    vet(answer)
            except FetchError as error:
                if error.url == address:
                    raise
                reason = f"it redirects to {error.url}, and {error.reason}"
                raise type(error)(address, reason, error.status) from None
            target = answer
        raise FetchError(address, f"it redirects more than {MAX_REDIRECTS} times. {_LOG_IN}")

    def persist(self, ask: Callable[[], Result]) -> Result:
        """Ask until there is an answer, a fault that will not pass, or no retry left."""
        tries = 0
        while True:
            try:
                return ask()
            except FetchError as fault:
                if not isinstance(fault, _PassingError) and fault.status not in _PASSING_STATUSES:
                    raise
                if tries >= self._retries:
                    raise FetchError(fault.url, fault.reason, fault.status) from None
                wait = fault.wait if isinstance(fault, _PassingError) else None
                if wait is None:
                    wait = min(FIRST_WAIT * 2 ** min(tries, 10), LONGEST_WAIT)
                cause = fault.reason.partition(". ")[0]
                if wait > LONGEST_WAIT:
                    reason = f"{cause}, and asks for a wait of {wait / 60:.0f} minutes. Try again then."
                    raise FetchError(fault.url, reason, fault.status) from None
                if self._tell:
                    self._tell(f"{fault.url}: {cause}. Trying again in {wait:.3g} s.")
            sleep(wait)
            tries += 1

    def _ask(self, address: str, is_page: bool) -> _Answer | str:
        """One request. Gives its answer, or the address that it redirects to."""
        deadline = monotonic() + self._timeout
        try:
            response = self._pool_for(address).request(
                "GET",
                address,
                headers=self.identity.headers_for(address),
                timeout=urllib3.Timeout(total=self._timeout),
                retries=False,
                redirect=False,
                preload_content=False,
            )
            with response:
                self._answered.add(origin(address))
                self.identity.keep_cookies(address, response.headers.getlist("Set-Cookie"))
                if location := response.get_redirect_location():
                    return _redirect_target(address, location)
                if not 200 <= response.status < 300:
                    raise self._refusal(address, response)
                media = Message()
                media["Content-Type"] = response.headers.get("Content-Type", "text/html")
                if media.get_content_maintype() in ("audio", "video"):
                    raise FetchError(address, f"it is {media.get_content_type()}, not a web page.")
                body = _body(address, response, deadline, is_page)
                return _Answer(address, body, media.get_content_type(), media.get_content_charset())
        except (exceptions.HTTPError, OSError, UnicodeError) as error:
            raise self._failure(address, error) from None

    def _pool_for(self, address: str) -> urllib3.PoolManager:
        proxy = self._proxy
        if proxy is None and not proxy_bypass((parts := urlsplit(address)).netloc):
            proxy = getproxies().get(parts.scheme) or getproxies().get("all")
        if proxy not in self._pools:
            self._pools[proxy] = _through(proxy) if proxy else urllib3.PoolManager()
        return self._pools[proxy]

    def _refusal(self, address: str, response: BaseHTTPResponse) -> FetchError:
        status = response.status
        phrase = next((f" {known.phrase}" for known in HTTPStatus if known == status), "")
        advice = _ADVICE.get(status, "Try again later." if status >= 500 else "Try the address in a browser.")
        if status in (401, 403) and self.identity.withholds_from(address):
            advice = "Your credentials are not sent to another origin: if you trust it, give that address."
        reason = f"the server answered {status}{phrase}. {advice}"
        if status not in _PASSING_STATUSES:
            return FetchError(address, reason, status)
        fault = _PassingError(address, reason, status)
        with suppress(exceptions.InvalidHeader, ValueError):
            fault.wait = urllib3.Retry().get_retry_after(response)
        return fault

    def _failure(self, address: str, error: Exception) -> FetchError:
        # A host that has never answered is more likely mistyped than briefly down.
        unreachable = _PassingError if origin(address) in self._answered else FetchError
        match error:
            case exceptions.ProxyError():
                return unreachable(address, f"the proxy failed ({_cause(error)}). Check its address.")
            case exceptions.NameResolutionError():
                return unreachable(address, "its host was not found. Check the address and your connection.")
            case exceptions.NewConnectionError():
                return unreachable(address, f"there is no connection ({_cause(error)}). Check the address.")
            case exceptions.SSLError(args=(ssl.SSLCertVerificationError() as doubt,)):
                return FetchError(
                    address,
                    f"its certificate is not trusted ({doubt.verify_message}). "
                    "To trust your own authority, set SSL_CERT_FILE to its certificate.",
                )
            case exceptions.SSLError():
                return unreachable(address, f"TLS failed ({_cause(error)}). Check that the site has https.")
            case exceptions.TimeoutError() | TimeoutError():
                return _PassingError(address, f"it took more than {self._timeout:g} s. Raise --timeout.")
            case exceptions.DecodeError():
                return FetchError(address, "its compressed answer is damaged. Try again later.")
            case exceptions.LocationValueError() | UnicodeError():
                return FetchError(address, "its host is not a valid name. Check the address.")
        return _PassingError(address, "the connection broke before the page was whole. Try again later.")


def _through(proxy: str) -> urllib3.ProxyManager:
    proxy = proxy if "://" in proxy else f"http://{proxy}"
    if (address := web_address(proxy)) is None:
        raise InputError(f"Cannot use the proxy {without_login(proxy)}. Give one such as http://HOST:PORT")
    login = basic_login(proxy)
    return urllib3.ProxyManager(address, proxy_headers={"Proxy-Authorization": login} if login else None)


def _redirect_target(address: str, location: str) -> str:
    # http.client has read the header as Latin-1. Whatever its bytes are, they go back unchanged.
    target = web_address(quote(location, bytes(range(32, 127)), "latin-1"), address)
    if target is None:
        raise FetchError(address, f"it redirects to {location[:100]!r}, which is not a web address.")
    return target


def _body(address: str, response: BaseHTTPResponse, deadline: float, is_page: bool) -> bytes:
    def hang_up() -> None:
        with suppress(OSError, ValueError, RuntimeError):
            response.shutdown()

    # A socket's timeout starts anew with each byte, so alone it would never end an answer that trickles.
    watchdog = Timer(deadline - monotonic(), hang_up)
    watchdog.start()
    pieces: list[bytes] = []
    size = 0
    try:
        for piece in response.stream(1 << 16):
            if is_page and not pieces:
                refuse_other_kinds(address, piece[:2048])
            pieces.append(piece)
            size += len(piece)
            if size > MAX_BYTES:
                raise FetchError(address, f"{TOO_LARGE}. Ask the site for smaller pages.")
            if monotonic() >= deadline:
                break
    except exceptions.HTTPError:
        if monotonic() < deadline:
            raise
    finally:
        watchdog.cancel()
    if monotonic() >= deadline:
        raise TimeoutError
    return b"".join(pieces)


def _cause(error: BaseException) -> str:
    while deeper := error.__cause__ or next((a for a in error.args if isinstance(a, Exception)), None):
        error = deeper
    return str(getattr(error, "reason", None) or getattr(error, "strerror", None) or error)
