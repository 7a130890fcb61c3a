"""Answers over HTTP, through redirects and faults that pass, or from the cache."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from time import sleep
from typing import TYPE_CHECKING, TypeAlias, TypeVar

from pagegrain.errors import FetchError, InputError
from pagegrain.sources.identity import Identity
from pagegrain.sources.kinds import refuse_other_kinds
from pagegrain.sources.loading import MAX_BYTES, TOO_LARGE
from pagegrain.sources.messages import LOST_COOKIES, PassingError, RefusedError, Reply, Request
from pagegrain.sources.page import Page
from pagegrain.sources.redirects import onward_request
from pagegrain.sources.statuses import LOG_IN, duration, refusal
from pagegrain.sources.transport import Transport

if TYPE_CHECKING:
    from pagegrain.sources.cache import Cache

MAX_REDIRECTS = 20
FIRST_WAIT = 0.5  # seconds before the first retry; each later one waits twice as long
LONGEST_WAIT = 120.0

Result = TypeVar("Result")
Vet: TypeAlias = Callable[[str], None]  # sees the target of each redirect first, and may raise

_HEAD = 2048
_LONGEST_REFUSAL = 1 << 16  # of the body of an error or a redirect, which only the cache wants
_MARKUP_OR_JSON = re.compile(rb"(?:\xef\xbb\xbf)?\s*[<{\[]")
_VALIDATORS = {"ETag": "If-None-Match", "Last-Modified": "If-Modified-Since"}


class _NotStoredError(Exception):
    pass


class Session:
    """Requests under one identity. `waits` hears of each wait for a retry: its cause and its seconds."""

    def __init__(
        self,
        identity: Identity,
        transport: Transport,
        retries: int,
        cache: Cache | None = None,
        waits: Callable[[FetchError, float], None] | None = None,
    ) -> None:
        self.identity = identity
        self.transport = transport
        self.cache = cache
        self.has_lost_cookies = False  # A stored answer once set some.
        self._retries = retries
        self._waits = waits
        self._is_closed = False

    def close(self) -> None:
        self._is_closed = True
        self.transport.close()
        if self.cache:
            self.cache.close()

    def require_open(self, request: Request) -> None:
        if self._is_closed:
            raise FetchError(request.address, "the client is closed. Make a new one.")

    def get(self, request: Request, vet: Vet | None = None) -> Reply:
        """The server's last answer to a request for a page."""
        return self.through_redirects(request, lambda hop: self.persist(partial(self._ask, hop, True)), vet)

    def stored(self, request: Request, vet: Vet | None = None) -> Reply | None:
        """As `get`, but only if the cache holds every step: a redirect is no good without its cookies."""
        self.require_open(request)
        cache, asked = self.cache, set()

        def look_up(hop: Request) -> Reply:
            entry = cache.find(hop) if cache and hop not in asked else None
            if entry is None or not entry.is_current:
                raise _NotStoredError
            asked.add(hop)
            self.has_lost_cookies |= LOST_COOKIES in entry.reply.headers
            return self.accepted(entry.reply)

        try:
            return self.through_redirects(request, look_up, vet)
        except _NotStoredError:
            return None

    def resource(self, address: str) -> tuple[bytes, str]:
        """The bytes and media type of a style sheet, a picture or the like, in one try."""
        request = Request(address)
        reply = self.stored(request) or self.through_redirects(
            request, lambda hop: self._ask(hop, False), None
        )
        return reply.body, reply.media_type

    def through_redirects(self, request: Request, ask: Callable[[Request], Reply], vet: Vet | None) -> Reply:
        hop = request
        for _ in range(MAX_REDIRECTS + 1):
            try:
                reply = ask(hop)
                if (onward := onward_request(hop, reply)) is None:
                    return reply
                if vet:
                    vet(onward.address)
            except FetchError as error:
                if error.url == request.address:
                    raise
                reason = f"it redirects to {error.url}, and {error.reason}"
                raise type(error)(request.address, reason, error.status) from None
            hop = onward
        raise FetchError(request.address, f"it redirects more than {MAX_REDIRECTS} times. {LOG_IN}")

    def persist(self, ask: Callable[[], Result]) -> Result:
        """Ask until there is an answer, a fault that will not pass, or no retry left."""
        tries = 0
        while True:
            try:
                return ask()
            except PassingError as fault:
                if tries >= self._retries or self._is_closed:
                    raise FetchError(fault.url, fault.reason, fault.status) from None
                wait = (
                    min(FIRST_WAIT * 2 ** min(tries, 10), LONGEST_WAIT) if fault.wait is None else fault.wait
                )
                if wait > LONGEST_WAIT:
                    cause = fault.reason.partition(". ")[0]
                    reason = f"{cause}, and asks for a wait of {duration(wait)}. Try again then."
                    raise FetchError(fault.url, reason, fault.status) from None
                if self._waits:
                    self._waits(fault, wait)
            sleep(wait)
            tries += 1

    @contextmanager
    def exchange(self, request: Request, extra: Mapping[str, str]) -> Iterator[tuple[Reply, Iterator[bytes]]]:
        """One request, as `Transport.exchange` makes it, with this identity's headers and cookies."""
        self.require_open(request)
        headers = self.identity.headers_for(request.address) | dict(extra)
        with self.transport.exchange(request, headers) as (reply, pieces):
            self.identity.keep_cookies(request.address, reply.headers.get_all("Set-Cookie", []))
            yield reply, pieces

    def accepted(self, reply: Reply) -> Reply:
        """An answer that has the whole content, or that redirects. Any other raises."""
        status = reply.status
        if _has_content(reply) or (300 <= status < 400 and onward_request(Request(reply.address), reply)):
            return reply
        advice = None
        if status in (401, 403) and self.identity.withholds_from(reply.address):
            advice = "Your credentials are not sent to another origin: if you trust it, give that address."
        raise refusal(reply.address, status, reply.headers["Retry-After"], advice)

    def _ask(self, request: Request, is_page: bool) -> Reply:
        extra = {}
        earlier = self.cache.find(request) if self.cache and request.form is None else None
        if request.form is not None:
            extra["Content-Type"] = "application/x-www-form-urlencoded"
        elif earlier and not earlier.is_current and _has_content(earlier.reply):
            known = earlier.reply.headers
            extra = {condition: known[name] for name, condition in _VALIDATORS.items() if name in known}
        with self.exchange(request, extra) as (reply, pieces):
            reply = _with_body(reply, pieces, is_page) if _has_content(reply) else _with_start(reply, pieces)
        if self.cache:
            self.cache.add(request, self.identity.headers_for(request.address), reply, earlier)
        if earlier and extra and reply.status == 304:
            return earlier.reply
        return self.accepted(reply)


def page_of(reply: Reply) -> Page:
    """What an answer holds, unless that is known to be no page."""
    if reply.is_cut:
        refuse_other_kinds(reply.address, reply.body[:_HEAD])
        raise RefusedError(reply.address, f"it is {reply.media_type}, not a web page.")
    return Page(reply.body, reply.address, reply.headers.get_content_charset(), reply.address)


def _has_content(reply: Reply) -> bool:
    return 200 <= reply.status < 300 and reply.status != 206


def _with_body(reply: Reply, pieces: Iterator[bytes], is_page: bool) -> Reply:
    if reply.media_type.startswith(("audio/", "video/")):
        return replace(reply, is_cut=True)
    body = bytearray()
    for piece in pieces:
        if is_page and not body and _is_another_kind(piece[:_HEAD]):
            return replace(reply, body=piece[:_HEAD], is_cut=True)
        body += piece
        if len(body) > MAX_BYTES:
            raise FetchError(reply.address, f"{TOO_LARGE}. Ask the site for smaller pages.")
    return replace(reply, body=bytes(body))


def _with_start(reply: Reply, pieces: Iterator[bytes]) -> Reply:
    """The status is the answer, so it stands even if the body breaks off or never ends."""
    body = b""
    try:
        for piece in pieces:
            body += piece
            if len(body) >= _LONGEST_REFUSAL:
                return replace(reply, body=body, is_cut=True)
    except FetchError:
        return replace(reply, body=body, is_cut=True)
    return replace(reply, body=body)


def _is_another_kind(head: bytes) -> bool:
    try:
        if not _MARKUP_OR_JSON.match(head):
            refuse_other_kinds("", head)
    except InputError:
        return True
    return False
