"""Finding the stored pages that look most like a page."""

import os
from dataclasses import dataclass

from pagegrain.browser.snapshot import Snapshot, require_snapshot
from pagegrain.collection.index_file import open_index
from pagegrain.errors import InputError
from pagegrain.similarity.comparison import THRESHOLD, Comparison, check_threshold, compare_looks
from pagegrain.similarity.look import look_of
from pagegrain.similarity.signatures import promise, signature

# How many pages, beyond those asked for, pass each of the two cheap stages.
BY_SIGNATURE = 300
BY_PROMISE = 30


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
        survivors = file.nearest(signature(look), limit + BY_SIGNATURE)
    survivors.sort(key=lambda survivor: -promise(survivor[2], look))
    matches = [
        Match(source, title, compare_looks(stored, look, threshold=threshold))
        for source, title, stored in survivors[: limit + BY_PROMISE]
    ]
    return sorted(matches, key=lambda match: (-match.comparison.score, -match.comparison.content))[:limit]
