"""Chromium knows nothing of SSL_CERT_FILE. Where that matters, its https requests are made for it."""

import os
from base64 import b64decode, b64encode
from collections.abc import Mapping
from typing import Any

from pagegrain.errors import FetchError
from pagegrain.sources.addresses import web_address
from pagegrain.sources.loading import MAX_BYTES, TOO_LARGE
from pagegrain.sources.messages import TRANSFER_HEADERS, Request


class Relay:
    def __init__(self, proxy: str | None, timeout: float) -> None:
        self.is_needed = False
        self._proxy = proxy
        self._timeout = timeout
        self._failure: FetchError | None = None

    def begin(self) -> bool:
        """Take over, if the user has named authorities and that has not been tried."""
        if self.is_needed or not (os.environ.get("SSL_CERT_FILE") or os.environ.get("SSL_CERT_DIR")):
            return False
        self.is_needed = True
        return True

    def failure_at(self, url: str) -> FetchError | None:
        return self._failure if self._failure and self._failure.url == web_address(url) else None

    def answer(self, paused: Mapping[str, Any], headers: Mapping[str, str]) -> tuple[str, dict[str, Any]]:
        """The DevTools method and parameters that answer a paused request."""
        from pagegrain.sources.transport import Transport

        parts = [b64decode(entry.get("bytes", "")) for entry in paused.get("postDataEntries", ())]
        request = Request(web_address(paused["url"]) or paused["url"], b"".join(parts) or None)
        sent = {
            name: value.encode().decode("latin-1")
            for name, value in headers.items()
            if name.lower() != "accept-encoding"
        }
        transport, body = Transport(self._proxy, self._timeout), bytearray()
        try:
            with transport.exchange(request, sent, paused["method"]) as (reply, pieces):
                for piece in pieces:
                    body += piece
                    if len(body) > MAX_BYTES:
                        raise FetchError(request.address, f"{TOO_LARGE}.")
        except FetchError as failure:
            self._failure = failure
            return "Fetch.failRequest", {"errorReason": "Failed"}
        finally:
            transport.close()
        kept = [
            {"name": n, "value": value}
            for n, value in reply.headers.items()
            if n.lower() not in TRANSFER_HEADERS
        ]
        outcome = {"responseCode": reply.status, "responseHeaders": kept, "body": b64encode(body).decode()}
        return "Fetch.fulfillRequest", outcome
