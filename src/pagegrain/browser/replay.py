"""Answering a browser's requests from archives, as the web stood when a page was captured."""

from __future__ import annotations

import re
import threading
from collections import defaultdict
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from functools import lru_cache
from typing import NamedTuple
from urllib.parse import parse_qsl, unquote, urljoin, urlsplit

from pagegrain.errors import InputError
from pagegrain.sources.answers import Answer
from pagegrain.sources.archives import Archive
from pagegrain.sources.captures import from_answer
from pagegrain.sources.kinds import data_kind
from pagegrain.sources.page import Page
from pagegrain.sources.storage import Place

_MOST_REDIRECTS = 20


class Entry(NamedTuple):
    """What is kept in memory of an archived answer."""

    url: str
    time: float  # seconds since 1970
    archive: str
    offset: int
    status: int
    is_page: bool
    has_body: bool  # False for a revisit whose original lies in another archive
    fault: str  # why its body is only a part, or cannot be read


class Address(NamedTuple):
    """An address without what crawlers and browsers spell differently."""

    place: str  # host and path
    query: tuple[tuple[str, str], ...]

    @classmethod
    def of(cls, url: str) -> Address:
        try:
            parts = urlsplit(url)
        except ValueError:
            return cls(url, ())
        host = re.sub(r"^.*@|:(80|443)$", "", parts.netloc.lower()).removeprefix("www.")
        query = parse_qsl(parts.query, keep_blank_values=True, encoding="latin-1")
        return cls(host + unquote(parts.path or "/", errors="surrogateescape"), tuple(sorted(query)))


@dataclass(frozen=True, slots=True)
class Catalogue:
    entries: list[Entry]  # in the order of the file
    damage: list[str]  # a sentence for each record that cannot be read


def stamp_of(archive: str) -> str:
    try:
        return Place(archive).stamp()
    except OSError:
        return ""  # Opening it will give the reason.


def catalogue(archive: str) -> Catalogue:
    return _catalogue(archive, stamp_of(archive))


@lru_cache(maxsize=256)
def _catalogue(name: str, _stamp: str) -> Catalogue:
    entries: list[Entry] = []
    revisits, damage = {}, []
    with Archive(name) as archive:
        for answer in archive:
            if answer.damage:
                damage.append(answer.damage)
            if answer.url.lower().startswith(("http://", "https://")) and answer.method != "HEAD":
                if answer.revisit:
                    revisits[len(entries)] = answer
                entries.append(_entry(answer, name))
        for place, answer in revisits.items():
            entries[place] = _entry(archive.resolved(answer), name)
    return Catalogue(entries, damage)


def _entry(answer: Answer, archive: str) -> Entry:
    if answer.revisit:
        is_page = "html" in answer.media_type and answer.status in (200, 304)
    else:
        is_page = _page_of(answer, archive) is not None
    is_page = is_page and answer.method in ("", "GET")
    has_body, fault = answer.revisit is None, answer.damage or answer.shortfall
    status = 500 if answer.damage else answer.status
    return Entry(answer.url, _time(answer.date), archive, answer.offset, status, is_page, has_body, fault)


def _page_of(answer: Answer, archive: str) -> Page | None:
    page = from_answer(answer, archive).page
    return page if page and b"<" in answer.body and not data_kind(answer.body) else None


def _time(date: str) -> float:
    with suppress(ValueError):
        moment = datetime.fromisoformat(date)
        return moment.replace(tzinfo=moment.tzinfo or UTC).timestamp()
    return 0.0


def pages_among(entries: Iterable[Entry], time: float | None) -> list[Entry]:
    """One capture of each page: that nearest to a time, or else the latest."""
    captures: dict[str, list[Entry]] = defaultdict(list)
    for entry in entries:
        if entry.is_page:
            captures[entry.url].append(entry)
    return [
        min(reversed(some), key=lambda entry: -entry.time if time is None else abs(entry.time - time))
        for some in captures.values()
    ]


class Replay:
    """Open archives. Those of `originals` give only the bodies that revisits in the others stand for."""

    def __init__(self, archives: Sequence[str], originals: Sequence[str] = ()) -> None:
        self._entries: dict[str, dict[Address, list[Entry]]] = defaultdict(lambda: defaultdict(list))
        for name in archives:
            for entry in catalogue(name).entries:
                address = Address.of(entry.url)
                self._entries[address.place][address].append(entry)
        self._names = (*archives, *originals)
        self._bodies: dict[str, list[Entry]] | None = None
        self._open: dict[str, Archive] = {}
        self._turn = threading.Lock()

    def close(self) -> None:
        with self._turn:
            while self._open:
                self._open.popitem()[1].close()

    def page(self, entry: Entry) -> tuple[Page, str]:
        """A page, and the media type that it was served as."""
        answer = self._read(entry)
        if answer is None or (page := _page_of(answer, entry.archive)) is None:
            raise InputError(
                f"{entry.archive} holds {entry.url} only as a revisit of an earlier capture. "
                "Give the archive with that capture too."
            )
        return page, answer.media_type

    def find(self, url: str, time: float, *, exact: bool = False) -> Answer | None:
        """The good answer for an address that is nearest in time, at the end of its redirects.

        Unless `exact`, another query string will do: many only keep a cache from answering.
        """
        passed: set[Entry] = set()
        while len(passed) <= _MOST_REDIRECTS:
            if (entry := self._nearest(url, time, exact, passed)) is None:
                break
            passed.add(entry)
            if answer := self._read(entry):
                if answer.status < 300:
                    return answer
                with suppress(ValueError):
                    url = urljoin(entry.url, answer.headers.get("location", ""))
        return None

    def _nearest(self, url: str, time: float, exact: bool, passed: set[Entry]) -> Entry | None:
        def good(entries: Iterable[Entry]) -> list[Entry]:
            return [entry for entry in entries if entry.status < 400 and entry not in passed]

        def distance(entry: Entry) -> tuple[float, bool]:
            return abs(entry.time - time), entry.url != url

        address = Address.of(url)
        here = self._entries.get(address.place, {})
        if found := good(here.get(address, ())):
            return min(found, key=distance)
        if exact:
            return None
        asked = set(address.query)
        others = (
            (-len(asked.intersection(other.query)), distance(entry), entry)
            for other, entries in here.items()
            for entry in good(entries)
        )
        return min(others, default=(None,))[-1]

    def _read(self, entry: Entry) -> Answer | None:
        """An entry's answer, or None for a revisit whose body is in none of the archives."""
        with self._turn:
            answer = self._archive(entry).resolved(self._archive(entry).at(entry.offset))
            if answer.revisit is None or (answer.status != 304 and "location" in answer.headers):
                return answer
            # A revisit names the date of its original, or else means the last capture before it.
            time = _time(answer.revisit.date) or entry.time
            earlier = [
                other for other in self._with_body(answer.revisit.url or entry.url) if other.time <= time
            ]
            if not earlier:
                return None
            original = max(earlier, key=lambda other: other.time)
            archive = self._archive(original)
            return replace(archive.resolved(archive.at(original.offset)), url=entry.url)

    def _with_body(self, url: str) -> list[Entry]:
        if self._bodies is None:
            self._bodies = defaultdict(list)
            for name in self._names:
                for entry in catalogue(name).entries:
                    if entry.has_body and entry.status == 200:
                        self._bodies[entry.url].append(entry)
        return self._bodies.get(url, [])

    def _archive(self, entry: Entry) -> Archive:
        if entry.archive not in self._open:
            self._open[entry.archive] = Archive(entry.archive)
        return self._open[entry.archive]
