"""Where an answer sends a browser on to: by its status, its Refresh header, or a meta element."""

import re
from urllib.parse import quote

from pagegrain.errors import FetchError
from pagegrain.sources.addresses import web_address
from pagegrain.sources.markup import Document, parse
from pagegrain.sources.messages import Reply, Request
from pagegrain.sources.page import Page

REDIRECTS = (301, 302, 303, 307, 308)
_KEEP_THE_FORM = (307, 308)
# The HTML Standard's "shared declarative refresh steps".
_REFRESH = re.compile(
    r"""\s*(\d{0,9})[\d.]*(?:\s*[;,]|\s)\s*(?:url\s*=\s*)?(?:"([^"]*)|'([^']*)|(.*))""", re.I
)
_MAY_REFRESH = re.compile(rb"""http-equiv\s*=\s*["']?refresh""", re.IGNORECASE)
_AT_ONCE = 1  # seconds
_SOON = 30  # A notice that a page has moved may wait this long. A session's time-out waits longer.
_NOTICE = 600  # characters


def onward_request(request: Request, reply: Reply) -> Request | None:
    """The request that takes the place of this one, if its answer is not the page yet."""
    if reply.status in REDIRECTS and (location := reply.headers["Location"]):
        if (target := _header_address(location, reply.address)) is None:
            raise FetchError(
                reply.address, f"it redirects to {location[:100]!r}, which is not a web address."
            )
        return Request(target, request.form if reply.status in _KEEP_THE_FORM else None, request.turn)
    if reply.status != 200 or "html" not in reply.media_type:
        return None
    target = _refresh_target(reply)
    return Request(target, None, request.turn) if target and target != reply.address else None


def _header_address(link: str, base: str) -> str | None:
    # http.client has read the header as Latin-1. Whatever its bytes are, they go back unchanged.
    return web_address(quote(link, bytes(range(32, 127)), "latin-1", "replace"), base)


def _refresh_target(reply: Reply) -> str | None:
    header = reply.headers["Refresh"]
    if not header and not _MAY_REFRESH.search(reply.body):
        return None
    document = parse(Page(reply.body, encoding=reply.headers.get_content_charset(), name=reply.address))
    # One inside noscript leads to "please turn on JavaScript", from a page that may well have the list.
    metas = (m for m in document.select("meta[http-equiv=refresh i]") if m.closest("noscript") is None)
    found = _REFRESH.match(header or next((meta.attr("content") or "" for meta in metas), ""))
    if not found or not (link := found[2] or found[3] or found[4]):
        return None
    seconds = int(found[1] or 0)
    if seconds > _SOON or (seconds > _AT_ONCE and not _is_notice(document)):
        return None
    if header:
        return _header_address(link, reply.address)
    return web_address(link, document.base_url(reply.address), document.encoding or "utf-8")


def _is_notice(document: Document) -> bool:
    for unseen in document.select("script, style"):
        unseen.decompose()
    return len("".join(document.text.split())) < _NOTICE
