"""The pages that a name such as `crawl.warc.gz#2025/https://a.example/` picks from archives."""

from __future__ import annotations

import re
import warnings
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path
from urllib.parse import urljoin

from pagegrain.browser.replay import Address, Entry, Replay, catalogue, pages_among
from pagegrain.errors import InputError
from pagegrain.sources.archives import has_archive_name, is_archive
from pagegrain.sources.storage import Place

_STAMP = re.compile(r"(\d{4}(?:\d\d){0,5})(?:/|$)")  # as the Wayback Machine writes a time
_YEAR_START = "00000101000000"


@dataclass(frozen=True, slots=True)
class Archived:
    """One capture of a page, and where its styles and pictures are."""

    entry: Entry
    archives: tuple[str, ...]
    originals: tuple[str, ...] = ()  # further archives, which hold what revisits stand for


@dataclass(frozen=True, slots=True)
class Selection:
    archive: str
    time: float | None = None
    page: str = ""  # an address or a path; "" for every page

    @classmethod
    def of(cls, name: str) -> Selection | None:
        """What a name selects, or None if it names no archive."""
        for mark in re.finditer("#", name):
            if _is_archive(archive := name[: mark.start()]):
                wanted = name[mark.end() :]
                stamp = _STAMP.match(wanted)
                # A Path has one slash where an address has two.
                page = re.sub(r"^(https?:)/+", r"\1//", wanted[stamp.end() :] if stamp else wanted)
                return cls(Place(archive).absolute().address, _time(stamp[1], name) if stamp else None, page)
        return cls(Place(name).absolute().address) if _is_archive(name) else None


def archived_pages(selections: Sequence[Selection], originals: Sequence[str] = ()) -> list[Archived]:
    """The selected pages. The archives count as one, since a crawl is often split over many."""
    archives = tuple(dict.fromkeys(selection.archive for selection in selections))
    for archive in archives:
        if damage := catalogue(archive).damage:
            warnings.warn(
                f"{archive} has records that cannot be read ({len(damage):,}). {damage[0]}", stacklevel=1
            )
    entries = [_named_page(selection, archives) for selection in selections if selection.page]
    for time in dict.fromkeys(selection.time for selection in selections if not selection.page):
        whole = [one.archive for one in selections if not one.page and one.time == time]
        pages = pages_among((entry for archive in whole for entry in catalogue(archive).entries), time)
        if not pages:
            raise InputError(f"{whole[0]} holds no web page. Give a WARC or WACZ file with HTML in it.")
        entries += pages
    if partial := [entry for entry in entries if entry.fault]:
        more = f" So it is with {len(partial):,} pages." if partial[1:] else ""
        warnings.warn(f"Only a part of {partial[0].url} is archived. {partial[0].fault}{more}", stacklevel=1)
    return [Archived(entry, archives, tuple(originals)) for entry in entries]


def archived_page(selection: Selection, originals: Sequence[str] = ()) -> Archived:
    """The selected page, or the first of many: that from which the crawl began."""
    first, *rest = archived_pages([selection], originals)
    if rest:
        warnings.warn(
            f"Drew {first.entry.url}, the first of {len(rest) + 1:,} pages. "
            f"Another is named like this: '{Place(selection.archive).name}#{rest[0].entry.url}'",
            stacklevel=1,
        )
    return first


def _named_page(selection: Selection, archives: Sequence[str]) -> Entry:
    entries = catalogue(selection.archive).entries
    pages = pages_among(entries, selection.time)
    if not pages:
        raise InputError(f"{selection.archive} holds no web page. Give a WARC or WACZ file with HTML in it.")
    try:
        url = urljoin(
            pages[0].url, selection.page if "://" in selection.page else f"/{selection.page.lstrip('/')}"
        )
    except ValueError:
        url = selection.page
    if not any(page.url == url for page in pages):
        replay = Replay(archives)
        try:
            answer = replay.find(url, selection.time or max(page.time for page in pages), exact=True)
        finally:
            replay.close()
        url = answer.url if answer else url
    found = [page for page in pages if page.url == url or Address.of(page.url) == Address.of(url)]
    if not found:
        raise InputError(
            f"{selection.archive} holds no page {url}. Name one that it has, such as {pages[0].url}"
        )
    return min(found, key=lambda page: page.url != url)


def _is_archive(name: str) -> bool:
    if has_archive_name(name):
        return True
    try:
        if Place(name).remote or not Path(name).is_file():
            return False
        with Path(name).open("rb") as file:
            return is_archive(file)
    except (OSError, ValueError):
        return False


def _time(stamp: str, name: str) -> float:
    try:
        moment = datetime.strptime(stamp + _YEAR_START[len(stamp) :], "%Y%m%d%H%M%S")
    except ValueError:
        raise InputError(f"{stamp} in {name} is no time. Write it like 20250131 or 20250131120000.") from None
    return moment.replace(tzinfo=UTC).timestamp()
