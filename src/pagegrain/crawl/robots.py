"""What each site's robots.txt allows, by RFC 9309."""

import re
from collections.abc import Callable
from datetime import UTC, datetime, timedelta
from threading import Lock

from protego import Protego

from pagegrain.errors import FetchError
from pagegrain.sources.addresses import origin
from pagegrain.sources.fetching import Session
from pagegrain.sources.messages import Request
from pagegrain.sources.settings import LONGEST_DELAY

_NAME = "pagegrain"
_BYTES = 512_000  # what the RFC asks a crawler to read at least
_KEPT_FOR = timedelta(hours=24)  # and the longest that it lets one keep the file
_AGENT_LINE = re.compile(
    r"^([ \t]*user[- ]?agent[ \t]*:[ \t]*)([a-z_-]+)[^\n#]*", re.IGNORECASE | re.MULTILINE
)


class Robots:
    """`hears_delay` is told once of each site's Crawl-delay."""

    def __init__(self, session: Session, hears_delay: Callable[[str, float], None]) -> None:
        self._session = session
        self._hears_delay = hears_delay
        self._rules: dict[str, Protego] = {}
        self._turn = Lock()

    def allow(self, address: str) -> bool:
        site = origin(address)
        with self._turn:
            if site not in self._rules:
                self._rules[site] = Protego.parse(_with_whole_names(self._text(site, address)))
                self._hears_delay(site, min(self._rules[site].crawl_delay(_NAME) or 0, LONGEST_DELAY))
            return self._rules[site].can_fetch(address, _NAME)

    def _text(self, site: str, wanted: str) -> str:
        """A file that is not there allows everything, and one that fails allows nothing."""
        session, request = self._session, Request(f"{site}/robots.txt")
        entry = session.cache.find(request) if session.cache else None
        is_recent = entry is not None and datetime.now(UTC) - entry.date < _KEPT_FOR
        try:
            reply = (session.stored(request) if is_recent else None) or session.get(request)
        except FetchError as error:
            if error.status is not None and error.status < 500 and error.status != 429:
                return ""
            reason = f"the site's robots.txt must be read first, but {error.reason}"
            raise FetchError(wanted, reason, error.status) from None
        return "" if reply.is_cut else reply.body[:_BYTES].decode("utf-8-sig", "replace")


def _with_whole_names(text: str) -> str:
    """Protego takes a group for "page" to be ours, and one for "pagegrain/1.0" not to be."""
    lines = "\n".join(text.splitlines())
    return _AGENT_LINE.sub(lambda line: line[1] + (_NAME if line[2].lower() == _NAME else "other"), lines)
