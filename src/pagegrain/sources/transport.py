"""One HTTP request, within one time limit, and each way in which it can fail."""

import http.client
import socket
import ssl
import threading
import zlib
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from io import BufferedReader, RawIOBase
from time import monotonic
from typing import TYPE_CHECKING, Any

import urllib3
from urllib3 import connection, exceptions

from pagegrain.errors import FetchError, InputError
from pagegrain.sources.addresses import basic_login, origin, web_address, without_login
from pagegrain.sources.messages import PassingError, Reply, Request, headers_of
from pagegrain.sources.proxies import proxy_for

if TYPE_CHECKING:
    from _typeshed import WriteableBuffer

_PIECE = 1 << 16
_KEPT_CONNECTIONS = 16
_GZIP = b"\x1f\x8b"

_clock = threading.local()  # `deadline` is that of the request which this thread is making


class Transport:
    """Open connections, which several threads may use at once."""

    def __init__(self, proxy: str | None, timeout: float) -> None:
        self._proxy = proxy
        self._timeout = timeout
        self._pools: dict[str | None, urllib3.PoolManager] = {}
        self._answered: set[str] = set()

    def close(self) -> None:
        for pool in list(self._pools.values()):
            pool.clear()

    def allow_more_time(self) -> None:
        """Start the time limit of this thread's request anew."""
        _clock.deadline = monotonic() + self._timeout

    @contextmanager
    def exchange(
        self, request: Request, headers: Mapping[str, str], method: str | None = None
    ) -> Iterator[tuple[Reply, Iterator[bytes]]]:
        """The answer without its body, whatever its status, and the pieces of that body as they come."""
        address = request.address
        self.allow_more_time()
        with self._failures_named(address):
            response = self._pool_for(address).urlopen(
                method or request.method,
                address,
                body=request.form,
                headers=headers,
                timeout=urllib3.Timeout(total=self._timeout),
                retries=False,
                redirect=False,
                preload_content=False,
                decode_content=False,
            )

        def pieces() -> Iterator[bytes]:
            codings = response.headers.get("Content-Encoding", "").lower().replace(",", " ").split()
            body: Iterable[bytes] = response.stream(_PIECE, decode_content=False)
            for coding in reversed(codings):
                if coding in ("gzip", "x-gzip", "deflate"):
                    body = _inflated(body, coding)
                elif coding in ("br", "zstd", "compress"):
                    raise FetchError(
                        address, f"it is sent as {coding}, which was not asked for. Try --render."
                    )
            with self._failures_named(address):
                yield from body

        try:
            self._answered.add(origin(address))
            yield Reply(address, response.status, headers_of(response.headers.items())), pieces()
        finally:
            response.close()
            response.release_conn()

    def _pool_for(self, address: str) -> urllib3.PoolManager:
        proxy = proxy_for(address) if self._proxy is None else self._proxy
        if proxy not in self._pools:
            pool = _through(proxy) if proxy else urllib3.PoolManager(maxsize=_KEPT_CONNECTIONS)
            pool.pool_classes_by_scheme = {"http": _Pool, "https": _SecurePool}
            self._pools[proxy] = pool
        return self._pools[proxy]

    @contextmanager
    def _failures_named(self, address: str) -> Iterator[None]:
        try:
            yield
        except (exceptions.HTTPError, OSError, UnicodeError, EOFError, zlib.error) as error:
            raise self._failure(address, error) from None

    def _failure(self, address: str, error: Exception) -> FetchError:
        # A host that has never answered is more likely mistyped than briefly down.
        unreachable = PassingError if origin(address) in self._answered else FetchError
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
                return PassingError(address, f"it took more than {self._timeout:g} s. Raise --timeout.")
            case zlib.error():
                return FetchError(address, "its compressed answer is damaged. Try again later.")
            case exceptions.LocationValueError() | UnicodeError():
                return FetchError(address, "its host is not a valid name. Check the address.")
        return PassingError(address, "the connection broke before the answer was whole. Try again later.")


def _inflated(pieces: Iterable[bytes], coding: str) -> Iterator[bytes]:
    """urllib3's decoders end in silence where the stream is cut short. This raises EOFError."""
    inflater, packed = None, b""
    for piece in pieces:
        packed += piece
        while packed:
            if inflater is None or inflater.eof:
                if len(packed) < len(_GZIP):
                    break
                if inflater and not packed.startswith(_GZIP):
                    return  # Browsers pass over what follows the stream.
                inflater = zlib.decompressobj(_window(coding, packed))
            yield inflater.decompress(packed, _PIECE)
            packed = inflater.unused_data if inflater.eof else inflater.unconsumed_tail
    if inflater and not inflater.eof:
        yield inflater.flush()
    if not (inflater.eof if inflater else not packed):
        raise EOFError


def _window(coding: str, head: bytes) -> int:
    if coding != "deflate":
        return 16 + zlib.MAX_WBITS
    # Some servers leave out the zlib wrapper (RFC 9110, 8.4.1.2).
    is_wrapped = head[0] & 0x0F == zlib.DEFLATED and int.from_bytes(head[:2]) % 31 == 0
    return zlib.MAX_WBITS if is_wrapped else -zlib.MAX_WBITS


class _TimedStream(RawIOBase):
    """A socket's timeout starts anew with each byte, so alone it would never end an answer that trickles."""

    def __init__(self, stream: Any, sock: socket.socket) -> None:
        self._stream = stream
        self._socket = sock

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: "WriteableBuffer") -> Any:
        if (left := _clock.deadline - monotonic()) <= 0:
            raise TimeoutError
        self._socket.settimeout(left)
        return self._stream.readinto(buffer)

    def close(self) -> None:
        self._stream.close()
        super().close()


class _Response(http.client.HTTPResponse):
    def __init__(self, sock: socket.socket, *arguments: Any, **options: Any) -> None:
        super().__init__(sock, *arguments, **options)
        self.fp = BufferedReader(_TimedStream(self.fp.detach(), sock))

    def begin(self) -> None:
        # http.client passes over "100 Continue" only, but any 1xx may come first (RFC 9110, 15.2).
        super().begin()
        while self.status < 200 and self.status != http.client.SWITCHING_PROTOCOLS:
            self.headers = None  # type: ignore[assignment]
            super().begin()


class _Connection(connection.HTTPConnection):
    response_class = _Response


class _SecureConnection(connection.HTTPSConnection):
    response_class = _Response


class _Pool(urllib3.HTTPConnectionPool):
    ConnectionCls = _Connection


class _SecurePool(urllib3.HTTPSConnectionPool):
    ConnectionCls = _SecureConnection


def _through(proxy: str) -> urllib3.ProxyManager:
    proxy = proxy if "://" in proxy else f"http://{proxy}"
    if (address := web_address(proxy)) is None:
        raise InputError(f"Cannot use the proxy {without_login(proxy)}. Give one such as http://HOST:PORT")
    login = basic_login(proxy)
    headers = {"Proxy-Authorization": login} if login else None
    return urllib3.ProxyManager(address, proxy_headers=headers, maxsize=_KEPT_CONNECTIONS)


def _cause(error: BaseException) -> str:
    while deeper := error.__cause__ or next((a for a in error.args if isinstance(a, Exception)), None):
        error = deeper
    return str(getattr(error, "reason", None) or getattr(error, "strerror", None) or error)
