"""What is asked of a server, and what it answers."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from email.message import Message

from pagegrain.errors import FetchError

LOST_COOKIES = "X-Archive-Orig-Set-Cookie"  # in a stored answer that set cookies, which are not kept
TRANSFER_HEADERS = ("content-encoding", "transfer-encoding", "content-length")  # untrue of a decoded body


@dataclass(frozen=True, slots=True)
class Request:
    address: str  # as `web_address` gives it
    form: bytes | None = field(default=None, repr=False)  # URL-encoded, to be sent by POST
    turn: int = 0  # which page of a pager's form this is: a server that counts answers each turn anew

    @property
    def method(self) -> str:
        return "GET" if self.form is None else "POST"


@dataclass(frozen=True, slots=True)
class Reply:
    """An answer, with its content encoding undone."""

    address: str
    status: int
    headers: Message = field(repr=False)
    body: bytes = field(default=b"", repr=False)
    is_cut: bool = False  # Only its start was read, which was enough to refuse it.
    is_stored: bool = False  # It comes from the cache.

    @property
    def media_type(self) -> str:
        return self.headers.get_content_type() if "Content-Type" in self.headers else "text/html"


class PassingError(FetchError):
    """A fault that another try may not meet."""

    wait: float | None = None  # the seconds that the server asked for


class RefusedError(FetchError):
    """An address that was not asked for, or whose answer was not wanted. It is no fault of the site."""


def headers_of(pairs: Iterable[tuple[str, str]]) -> Message:
    headers = Message()
    for name, value in pairs:
        headers[name] = value
    return headers
