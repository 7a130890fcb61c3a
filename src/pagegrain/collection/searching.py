"""Finding the stored pages that look most like a page."""

import os
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from heapq import nlargest
from itertools import chain

from pagegrain.browser.snapshot import Snapshot, require_snapshot
from pagegrain.collection.index_file import IndexFile, open_index
from pagegrain.errors import InputError
from pagegrain.similarity.comparison import (
    THRESHOLD,
    Comparison,
    check_threshold,
    compare_looks,
    evidence_for,
)
from pagegrain.similarity.evidence import Evidence
from pagegrain.similarity.look import Look, look_of
from pagegrain.similarity.pixels import Pictured
from pagegrain.similarity.signatures import picture_promise, picture_signature, promise, signature

# How many pages, beyond those asked for, pass each of the two cheap stages.
BY_SIGNATURE = 300
BY_PROMISE = 30
_BY_PIXELS = 10  # further pages for a query that has blocks, in case it or they are a picture


@dataclass(frozen=True, slots=True)
class Match:
    source: str
    title: str
    comparison: Comparison  # with the stored page as the reference


def search(
    database: str | os.PathLike[str], snapshot: Snapshot, *, limit: int = 10, threshold: float = THRESHOLD
) -> list[Match]:
    """The `limit` pages in an index that look most like a snapshot, best first, whether alike or not."""
    check_threshold(threshold)
    if limit < 1:
        raise InputError(f"The limit is {limit}. Ask for 1 page or more.")
    look = look_of(require_snapshot(snapshot))
    with open_index(database) as file:
        file.check_viewport(snapshot.viewport, snapshot.source)
        matches = [
            Match(source, title, compare_looks(stored, look, threshold=threshold))
            for source, (title, stored) in _finalists(file, look, limit).items()
        ]
        matches.sort(key=lambda match: (-match.comparison.score, -match.comparison.content))
        return [_with_evidence(match, file, snapshot) for match in matches[:limit]]


def _with_evidence(match: Match, file: IndexFile, query: Snapshot) -> Match:
    if not match.comparison.similar:
        return match
    gather = partial(_evidence, match.comparison, file.unpacker(match.source), query)
    return replace(match, comparison=replace(match.comparison, _gather=gather))


def _evidence(comparison: Comparison, stored: Callable[[], Snapshot], query: Snapshot) -> list[Evidence]:
    return evidence_for(comparison, stored(), query)


def _finalists(file: IndexFile, look: Look, limit: int) -> dict[str, tuple[str, Look]]:
    """The pages that are worth every measure. A picture has no blocks, so it is sought by its pixels."""
    pixels = picture_signature(look)
    if look.pictured is Pictured.WHOLLY:
        near = file.nearest_in_pixels(pixels, limit + BY_SIGNATURE, pictures_only=False)
        pages = chain(near, file.without_thumbnails())
        found = nlargest(limit + BY_PROMISE, pages, key=lambda page: picture_promise(page[2], look))
    else:
        near = file.nearest(signature(look), limit + BY_SIGNATURE)
        found = nlargest(limit + BY_PROMISE, near, key=lambda page: promise(page[2], look))
        found += file.nearest_in_pixels(pixels, _BY_PIXELS, pictures_only=look.pictured is Pictured.HARDLY)
    return {source: (title, stored) for source, title, stored in found}
