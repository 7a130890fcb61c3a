"""The verdict on two pages."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import InitVar, astuple, dataclass, replace
from functools import cached_property, partial

from pagegrain.browser.snapshot import Snapshot, require_snapshot
from pagegrain.errors import InputError
from pagegrain.similarity.arrangement import match_in_place, matched_share
from pagegrain.similarity.arrays import correlation
from pagegrain.similarity.blocks import MATCH, block_similarity, likeness
from pagegrain.similarity.evidence import Evidence, form_evidence, is_copy, rare_evidence
from pagegrain.similarity.look import Look, look_of
from pagegrain.similarity.overlap import LEAST_OVERLAP
from pagegrain.similarity.pixels import Pictured, palette, pixel_likeness, silhouette
from pagegrain.similarity.wording import content_similarity

THRESHOLD = 0.65
GRID_WEIGHT, BLOCK_WEIGHT, LAYOUT_WEIGHT, STYLE_WEIGHT = 0.25, 0.2, 0.2, 0.35
DUPLICATE = 0.9  # the least `content` of a duplicate
# A careless copy can sit far from its original's grid. Style costs no more than the grid does,
# so a pair whose styles agree this well passes the filter too.
_TELLING_STYLE = 0.75
_LEAST_PALETTE = 0.6  # the filter for pictures
# A page with text of its own over a large picture is judged by its pixels only where they leave no doubt.
_LIKELY_PALETTE, _LIKELY_SILHOUETTE, _SURE_PICTURE = 0.9, 0.6, 0.75


@dataclass(frozen=True)
class Comparison:
    """How alike two pages are. Every figure runs from 0 to 1."""

    __slots__ = ("__dict__", "block", "content", "grid", "layout", "prefiltered", "score", "similar", "style")

    score: float  # the four measures together; the same whichever page is the reference
    similar: bool  # whether the score reaches the threshold
    prefiltered: bool  # whether the grids differ so much that `block` and `layout` were left as None
    grid: float
    block: float | None
    layout: float | None  # relative to the reference page
    style: float
    content: float  # the share of their main content that both have; no part of the score
    # Whether pixels were compared: `grid` is then their edges, `style` their colours, and no block is read.
    by_picture: bool = False
    # A search reads a stored page's snapshot only for the matches whose evidence is asked for.
    _gather: InitVar[Callable[[], Iterable[Evidence]]] = tuple

    def __post_init__(self, _gather: Callable[[], Iterable[Evidence]]) -> None:
        vars(self)["_gather"] = _gather

    def __reduce__(self) -> tuple[type[Comparison], tuple[object, ...]]:
        return Comparison, (*astuple(self), partial(tuple, self.evidence))

    @cached_property
    def evidence(self) -> tuple[Evidence, ...]:
        """What `copy` rests on, and where each form sends its data."""
        return tuple(vars(self)["_gather"]())

    @property
    def copy(self) -> bool:
        """Whether the second page is alike and bears what is rare in the reference, so could pass for it."""
        return self.similar and is_copy(self.evidence)

    @property
    def duplicate(self) -> bool:
        """Whether the pages hold the same content, however they look."""
        return self.content >= DUPLICATE


def compare(a: Snapshot, b: Snapshot, *, prefilter: bool = True, threshold: float = THRESHOLD) -> Comparison:
    """Compare the look of `b` with that of the reference page `a`.

    With `prefilter`, pages whose grids hardly overlap are scored by grid and style alone, which is quick.
    """
    check_threshold(threshold)
    ours, theirs = (look_of(require_snapshot(page)) for page in (a, b))
    result = compare_looks(ours, theirs, prefilter=prefilter, threshold=threshold)
    return replace(result, _gather=partial(tuple, evidence_for(result, a, b)))


def evidence_for(comparison: Comparison, a: Snapshot, b: Snapshot) -> list[Evidence]:
    rare = rare_evidence(a, b, by_picture=comparison.by_picture) if comparison.similar else []
    return rare + form_evidence(a, b)


def compare_looks(a: Look, b: Look, *, prefilter: bool = True, threshold: float = THRESHOLD) -> Comparison:
    """The figures of `compare`, with no evidence."""
    extent = max(a.pictured, b.pictured) if a.thumbnail and b.thumbnail else Pictured.HARDLY
    if extent is Pictured.WHOLLY:
        return _by_pixels(a, b, prefilter, threshold)
    result = _by_blocks(a, b, prefilter, threshold)
    if (
        extent is Pictured.LARGELY
        and result.score < THRESHOLD
        and correlation(palette(a.thumbnail), palette(b.thumbnail)) >= _LIKELY_PALETTE
        and correlation(silhouette(a.thumbnail), silhouette(b.thumbnail)) >= _LIKELY_SILHOUETTE
        and (seen := _by_pixels(a, b, prefilter, threshold)).score >= _SURE_PICTURE
    ):
        return seen
    return result


def _by_pixels(a: Look, b: Look, prefilter: bool, threshold: float) -> Comparison:
    colours = correlation(palette(a.thumbnail), palette(b.thumbnail))
    stopped = prefilter and colours < _LEAST_PALETTE
    grid, style = (0.0, colours) if stopped else pixel_likeness(a.thumbnail, b.thumbnail)
    score = _figure((grid * grid * style) ** (1 / 3))  # Both must agree, and edges tell more.
    content = _figure(content_similarity(a.wording, b.wording))
    return Comparison(
        score,
        score >= threshold,
        stopped,
        _figure(grid),
        None,
        None,
        _figure(style),
        content,
        by_picture=True,
    )


def _by_blocks(a: Look, b: Look, prefilter: bool, threshold: float) -> Comparison:
    grid = _figure(correlation(a.grid, b.grid))
    content = _figure(content_similarity(a.wording, b.wording))
    style = _figure(correlation(a.style, b.style))
    score = GRID_WEIGHT * grid + STYLE_WEIGHT * style
    if prefilter and grid < LEAST_OVERLAP and style < _TELLING_STYLE:
        return Comparison(_figure(score), _figure(score) >= threshold, True, grid, None, None, style, content)
    alike = likeness(a.blocks, b.blocks)
    block = block_similarity(a.blocks, b.blocks, alike)
    rows, columns = match_in_place(a.blocks, b.blocks, alike)
    layout, reverse = matched_share(a.blocks, rows), matched_share(b.blocks, columns)
    if not len(a.blocks) and not len(b.blocks):
        layout = reverse = 1.0
    beyond_matching = max(block - MATCH, 0) / (1 - MATCH)
    score = _figure(score + BLOCK_WEIGHT * beyond_matching + LAYOUT_WEIGHT * (layout + reverse) / 2)
    return Comparison(score, score >= threshold, False, grid, _figure(block), _figure(layout), style, content)


def check_threshold(threshold: float) -> None:
    if not 0 <= threshold <= 1:
        raise InputError(f"The threshold is {threshold}. Give a number from 0 to 1, such as {THRESHOLD}.")


def _figure(value: float) -> float:
    return round(value, 4)
