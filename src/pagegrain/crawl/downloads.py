"""Saving the files that a table links to."""

import mimetypes
import os
import re
import unicodedata
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from functools import partial
from hashlib import sha256
from pathlib import Path
from urllib.parse import unquote, urlsplit

from pagegrain.api.table import Table, derived
from pagegrain.crawl.linked import links_in
from pagegrain.crawl.losses import Losses
from pagegrain.crawl.pacing import overlapped
from pagegrain.crawl.series import SOURCE
from pagegrain.crawl.visiting import Visitor
from pagegrain.crawl.walls import plain_wall
from pagegrain.errors import FetchError, InputError, OutputError
from pagegrain.output.progress import Progress
from pagegrain.sources.addresses import origin, web_address
from pagegrain.sources.messages import PassingError, RefusedError, Reply, Request
from pagegrain.sources.page import Page

_MEGABYTE = 1_000_000
_MARK = re.compile(r"-([0-9a-f]{12})(?:\.\w+)*$")  # of the address, by which a file is known again
_SUFFIX = re.compile(r"(?:\.tar)?\.[A-Za-z0-9]{1,8}$")
_OF_PAGES = (
    "",
    ".html",
    ".htm",
    ".xhtml",
    ".shtml",
    ".php",
    ".asp",
    ".aspx",
    ".ashx",
    ".jsp",
    ".cfm",
    ".cgi",
    ".do",
)
_RANGE = re.compile(r"bytes (\d{1,18})-\d+/(\d{1,18})")
_TYPES = mimetypes.MimeTypes()  # Python's own table, which is the same on every system
_LONGEST_STEM = 120  # bytes
_LONGEST_WALL = 1 << 20
_STEADY = 1 << 16  # bytes, for each of which a download gets its time limit anew


class Downloads:
    """Saves the files of one `column` in a folder, unless they are there. `limit` is in megabytes a file."""

    def __init__(
        self,
        visitor: Visitor,
        column: str,
        folder: Path,
        limit: float,
        losses: Losses,
        progress: Progress | None = None,
    ) -> None:
        if not limit > 0:
            raise InputError(f"The limit for a download is {limit}. Give megabytes, above 0.")
        self._visitor = visitor
        self._column = column
        self._folder = folder
        self._limit = limit
        self._losses = losses
        self._progress = progress
        self._has_column = False
        try:
            names = [file.name for file in folder.iterdir()] if folder.exists() else []
        except OSError as error:
            raise self._unwritable(error) from None
        self._saved = {found[1]: name for name in names if (found := _MARK.search(name))}

    def added_to(self, table: Table, home: str | None) -> Table:
        """The table with each row's files. Links that lead off the site of `home` are not followed."""
        column = self._column
        self._has_column |= column in table.columns
        if not self._has_column and table.rows:
            raise InputError(
                f"There is no column {column!r} to download. The columns are: {', '.join(table.columns)}."
            )
        links = [links_in(row.get(column)) for row in table.rows]
        homes = {
            link: home or web_address(str(row.get(SOURCE))) or link
            for row, own in zip(table.rows, links, strict=True)
            for link in own
            if _mark(link) not in self._saved
        }
        if not any(links) and any(row.get(column) for row in table.rows):
            raise InputError(
                f"The column {column!r} holds no web addresses. For a saved page, add --base-url."
            )
        saves = overlapped(lambda link: self._save(link, homes[link]), homes, self._visitor.settings.parallel)
        for done, (_, failure) in enumerate(saves):
            if self._progress and len(table) > 1:  # A table for each item would start the count anew.
                self._progress("Files", done, len(homes))
            if failure:
                self._losses.add(failure, "file")
        name = f"{column}_file"
        while name in table.columns:
            name += "_"
        columns = list(table.columns)
        columns.insert(columns.index(column) + 1 if column in columns else len(columns), name)
        rows = [
            row | {name: self._cell(own, isinstance(row.get(column), list))}
            for row, own in zip(table.rows, links, strict=True)
        ]
        return derived(table, columns, [{name: row[name] for name in columns} for row in rows])

    def _cell(self, links: list[str], is_list: bool) -> str | list[str] | None:
        paths = [str(self._folder / name) for link in links if (name := self._saved.get(_mark(link)))]
        return (paths if is_list else paths[0]) if paths else None

    def _save(self, link: str, home: str) -> None:
        visitor, session = self._visitor, self._visitor.session
        part = _Part(self._folder, _mark(link))
        visitor.vet(link, home)
        try:
            self._folder.mkdir(parents=True, exist_ok=True)
            with visitor.pace.turn_at(origin(link)):
                reply = session.through_redirects(
                    Request(link),
                    lambda hop: session.persist(partial(self._receive, hop, part)),
                    partial(visitor.vet, home=home),
                )
            _refuse_stand_in(link, reply)
            name = _name(link, reply)
            part.finish(self._folder / name)
        except FetchError as error:
            if error.status or isinstance(error, RefusedError) or not part.can_go_on:
                part.discard()
            raise
        except OSError as error:
            raise self._unwritable(error) from None
        self._saved[_mark(link)] = name

    def _receive(self, request: Request, part: "_Part") -> Reply:
        session = self._visitor.session
        # A range counts the bytes as they are sent, so they must not be compressed on the way.
        with session.exchange(request, {"Accept": "*/*", "Accept-Encoding": "identity"} | part.range()) as (
            reply,
            pieces,
        ):
            span = _RANGE.fullmatch(reply.headers.get("Content-Range", ""))
            if reply.status in (206, 416) and not (span and int(span[1]) == part.size):
                part.discard()
                raise PassingError(request.address, "the server could not go on with it. Try again.")
            if reply.status != 206 and session.accepted(reply).status >= 300:
                return reply
            length = span[2] if span else reply.headers.get("Content-Length", "")
            self._check_size(request.address, int(length) if re.fullmatch("[0-9]{1,18}", length) else 0)
            if reply.status != 206:
                part.start(reply)
            self._write(request.address, pieces, part)
        if span and part.size != int(span[2]):
            raise PassingError(request.address, "the server sent only a part of it. Try again.")
        if "html" not in reply.media_type:
            return reply
        with part.path.open("rb") as file:
            return replace(reply, body=file.read(_LONGEST_WALL))

    def _write(self, address: str, pieces: Iterator[bytes], part: "_Part") -> None:
        size = steady = part.size
        with part.path.open("ab", buffering=0) as file:
            for piece in pieces:
                self._check_size(address, size := size + len(piece))
                file.write(piece)
                if size >= steady + _STEADY:
                    steady = size
                    self._visitor.session.transport.allow_more_time()
            os.fsync(file.fileno())

    def _check_size(self, address: str, size: int) -> None:
        if size > self._limit * _MEGABYTE:
            raise RefusedError(address, f"it is larger than {self._limit:g} MB. Raise --download-limit.")

    def _unwritable(self, error: OSError) -> OutputError:
        return OutputError(
            f"Could not write to {self._folder}: {error.strerror}. Give a folder that has room."
        )


class _Part:
    """A file on its way, beside the validator by which a server can tell that it is still the same."""

    def __init__(self, folder: Path, mark: str) -> None:
        self.path = folder / f".{mark}.part"
        self._validator = folder / f".{mark}.validator"

    @property
    def size(self) -> int:
        return self.path.stat().st_size if self.path.exists() else 0

    @property
    def can_go_on(self) -> bool:
        return self.size > 0 and self._validator.exists()

    def range(self) -> dict[str, str]:
        if not self.can_go_on:
            return {}
        return {"Range": f"bytes={self.size}-", "If-Range": self._validator.read_text("latin-1")}

    def start(self, reply: Reply) -> None:
        self.discard()
        if "html" in reply.media_type:  # It may only lead on to the file.
            return
        # If-Range takes no weak tag, and a date only where there is no tag (RFC 9110, 13.1.5).
        validator = reply.headers["ETag"] or reply.headers["Last-Modified"] or "W/"
        if (
            not validator.startswith("W/")
            and validator.isprintable()
            and "Content-Encoding" not in reply.headers
        ):
            self._validator.write_text(validator, "latin-1")

    def finish(self, path: Path) -> None:
        self.path.replace(path)
        self.discard()

    def discard(self) -> None:
        for path in (self._validator, self.path):
            with suppress(FileNotFoundError):
                path.unlink()


def _mark(link: str) -> str:
    return sha256(link.encode()).hexdigest()[:12]


def _refuse_stand_in(link: str, reply: Reply) -> None:
    """A web page where a document was expected is a log-in form or a notice."""
    if not reply.body.lstrip(b"\xef\xbb\xbf \t\r\n").startswith(b"<"):
        return
    if wall := plain_wall(Page(reply.body, reply.address)):
        raise RefusedError(link, wall.error(link).reason)
    expected = _TYPES.guess_type(urlsplit(link).path)[0] or ""
    if expected.startswith(("application/", "image/")) and not re.search("xml|php", expected):
        raise RefusedError(link, "the answer is a web page, and not the file. Look at it in a browser.")


def _name(link: str, reply: Reply) -> str:
    """The server's name for a file, with nothing in it that any system would read as more than a name."""
    given = reply.headers.get_filename() or ""
    with suppress(UnicodeError):  # Headers are read as Latin-1, and are mostly sent as UTF-8.
        given = given.encode("latin-1").decode()
    names = [given, *(unquote(urlsplit(url).path).rstrip("/") for url in (link, reply.address))]
    names = [re.split(r"[/\\]", name)[-1] for name in names if name]
    suffixes = (found[0].lower() for name in names if (found := _SUFFIX.search(name)))
    suffix = next(
        (one for one in suffixes if one not in _OF_PAGES), _TYPES.guess_extension(reply.media_type) or ""
    )
    stem = _SUFFIX.sub("", unicodedata.normalize("NFC", names[0] if names else ""))
    stem = re.sub(r"\W+", "-", stem).encode()[:_LONGEST_STEM].decode(errors="ignore").strip("-")
    return f"{stem or 'file'}-{_mark(link)}{suffix}"
