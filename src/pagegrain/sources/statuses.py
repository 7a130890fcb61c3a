"""What an HTTP status that brings no page means for the user."""

from datetime import UTC
from email.utils import parsedate_to_datetime
from http import HTTPStatus
from time import time

from pagegrain.errors import FetchError
from pagegrain.sources.messages import PassingError

GONE = (404, 410)
LOG_IN = "If the page needs a log-in, pass your browser's with --cookie-file, --cookie or --header."
_PASSING = (408, 429, 500, 502, 503, 504)
_ADVICE = {
    206: "Leave out the header Range.",
    304: "Leave out the headers If-None-Match and If-Modified-Since.",
    401: LOG_IN,
    403: f"{LOG_IN} If the site turns programs away, save the page from a browser.",
    404: "Check the address.",
    407: "Give the proxy as http://USER:PASSWORD@HOST:PORT",
    410: "Check the address.",
    429: "Try again later, with a longer --delay.",
}


def refusal(address: str, status: int, retry_after: str | None, advice: str | None = None) -> FetchError:
    phrase = next((f" {known.phrase}" for known in HTTPStatus if known == status), "")
    usual = "Try again later." if status >= 500 else "Try the address in a browser."
    reason = f"the server answered {status}{phrase}. {advice or _ADVICE.get(status, usual)}"
    if status not in _PASSING:
        return FetchError(address, reason, status)
    fault = PassingError(address, reason, status)
    fault.wait = _seconds((retry_after or "").strip())
    return fault


def _seconds(retry_after: str) -> float | None:
    """The header is a number of seconds or a date (RFC 9110, 10.2.3)."""
    if retry_after.isascii() and retry_after.isdigit():
        return float(retry_after[:15])
    try:
        moment = parsedate_to_datetime(retry_after)
        return max(0, moment.replace(tzinfo=moment.tzinfo or UTC).timestamp() - time())
    except (ValueError, OverflowError):
        return None


def duration(seconds: float) -> str:
    """A wait of more than two minutes, in words."""
    if seconds >= 48 * 3600:
        return f"{seconds / 86400:,.0f} days"
    return f"{seconds / 3600:.0f} hours" if seconds >= 2 * 3600 else f"{seconds / 60:.0f} minutes"
