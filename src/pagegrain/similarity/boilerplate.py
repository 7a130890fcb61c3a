"""What all the pages of a site draw, found from the pages alone, so that it can be set aside."""

from collections.abc import Iterator, Sequence

import numpy as np
from scipy.sparse import csr_array

from pagegrain.similarity.arrays import Array

_NEARLY_ALL = 0.9  # of a site's pages
_LEAST_BOILERPLATE = 3  # boxes; fewer can be shared by chance
_OF_THE_SITE = 0.3  # the share of its boilerplate that makes a page a site's


def without_boilerplate(outlines: Sequence[Array]) -> Iterator[tuple[int, Array]]:
    """The place of each outline, and what is left of it, one site after another."""
    left = set(range(len(outlines)))
    for pages, boilerplate in _sites(outlines):
        left.difference_update(pages)
        for page in pages:
            yield page, outlines[page][~np.isin(outlines[page]["content"], boilerplate)]
    yield from ((page, outlines[page]) for page in sorted(left))


def _sites(outlines: Sequence[Array]) -> Iterator[tuple[list[int], Array]]:
    """The pages and the boilerplate of each site. A site grows from the commonest box that is left.

    Hosts would not do: files have none, and one host can serve a shop, a blog and bare error pages.
    """
    drawn = [np.unique(outline["content"]) for outline in outlines]
    contents, columns = np.unique(np.concatenate([np.empty(0, "<u4"), *drawn]), return_inverse=True)
    starts = np.cumsum([0, *map(len, drawn)])
    by_page = csr_array((np.ones(len(columns), bool), columns, starts), (len(drawn), len(contents)))
    by_box = by_page.tocsc()
    counts = np.diff(by_box.indptr)
    free = np.ones(len(drawn), bool)
    for box in np.argsort(-counts, kind="stable")[: (counts > 1).sum()]:
        holders = by_box.indices[by_box.indptr[box] : by_box.indptr[box + 1]]
        if len(holders := holders[free[holders]]) < 2:
            continue
        boxes, times = np.unique(by_page[holders].indices, return_counts=True)
        if len(shared := boxes[times >= _NEARLY_ALL * len(holders)]) < _LEAST_BOILERPLATE:
            continue
        pages, times = np.unique(by_box[:, shared].indices, return_counts=True)
        pages = pages[free[pages] & (times >= _OF_THE_SITE * len(shared))]
        free[pages] = False
        yield pages.tolist(), contents[shared]
