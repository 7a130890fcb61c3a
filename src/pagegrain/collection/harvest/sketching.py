"""The first look at every capture: whether it is a page, and a sketch of its markup. Nothing is parsed."""

import re
from functools import lru_cache
from zlib import crc32

from pagegrain.collection.harvest.guarding import captures, failure, time_limit
from pagegrain.collection.harvest.tasks import PAGES_A_TASK, Entry, Status
from pagegrain.sources.captures import Capture, reason_of
from pagegrain.sources.crawls import Part, cut
from pagegrain.sources.kinds import data_kind
from pagegrain.sources.loading import load
from pagegrain.sources.storage import Place, UnreachableError
from pagegrain.wrappers.template import SIZE

_CLASSES = re.compile(rb"""class=["']?+([^"'<>=]++)""")
_TAGS = re.compile(rb"</([a-zA-Z][\w-]{0,40})")  # End tags are quicker to find than start tags.
_KEYS = re.compile(rb'"([\w@$ -]{1,40})"\s?:')
_DIGITS = b"0123456789"  # They number a page or a record, as in "post-17".


def cut_archive(archive: Part, spare: Place) -> list[tuple[Part, int]]:
    try:
        return cut(archive, PAGES_A_TASK, spare)
    except UnreachableError as error:
        raise UnreachableError(f"Could not read {archive.name}. {reason_of(error, archive.name)}") from error
    except OSError:
        return [(archive, 1)]  # Reading it will give the reason.


def sketch_pages(parts: list[Part], _: Place) -> list[Entry]:
    return [_entry(part, capture) for part, capture in captures(parts)]


def sketch(content: bytes | str) -> list[int]:
    """The smallest hashes of a page's tag names and class names, or of a reply's keys.

    A longer list adds nothing to it.
    """
    text = content.encode() if isinstance(content, str) else content
    if data_kind(text):
        hashes = {crc32(key.translate(None, _DIGITS)) for key in set(_KEYS.findall(text))}
    else:
        hashes = set(map(crc32, set(_TAGS.findall(text))))
        hashes.update(*map(_class_hashes, set(_CLASSES.findall(text))))
    return sorted(hashes)[:SIZE] or [0]


def no_page(part: Part, capture: Capture, status: Status, reason: str) -> Entry:
    return Entry(part=part, source=capture.source, date=capture.date, status=status, reason=reason, sketch=[])


@lru_cache(maxsize=4096)
def _class_hashes(classes: bytes) -> tuple[int, ...]:
    return tuple(map(crc32, classes.translate(None, _DIGITS).split()))


def _entry(part: Part, capture: Capture) -> Entry:
    if capture.page is None:
        return no_page(part, capture, "error" if capture.failed else "skipped", capture.remark)
    entry = no_page(part, capture, "no list", "")
    try:
        with time_limit():
            entry["sketch"] = sketch(load(capture.page).content)
    except Exception as error:
        return no_page(part, capture, "error", failure(error, capture.source))
    return entry
