"""A page's main text."""

from collections.abc import Iterable
from os import PathLike

from pagegrain.browser.snapshot import Snapshot, require_snapshot
from pagegrain.content.judging import main_passages
from pagegrain.content.typesetting import written
from pagegrain.errors import InputError
from pagegrain.sources.loading import load_markup
from pagegrain.sources.page import Page, PageLike
from pagegrain.tree.parsed import ParsedPage


def main_content(
    snapshot: PageLike | Snapshot, *, beside: Iterable[PageLike | Snapshot] = (), markdown: bool = False
) -> str:
    """A page's main content as text or Markdown, or "" if it has none.

    The page is markup, a path or a Page, which need no browser, or else a Snapshot. What the pages `beside`
    it show too is left out: they are of its template, and are snapshots if it is one.
    """
    if isinstance(beside, str | bytes | PathLike | Page | Snapshot):
        beside = [beside]
    if isinstance(snapshot, Snapshot):
        from pagegrain.layout.content import drawn_content

        return written(drawn_content(snapshot, map(require_snapshot, beside)), markdown)
    page = parsed(snapshot)
    others = (parsed(other).tree() for other in beside)
    return written(main_passages(page.tree(), others, page.resolver if markdown else None), markdown)


def parsed(page: PageLike | Snapshot) -> ParsedPage:
    if isinstance(page, Snapshot):
        raise InputError(
            "A snapshot cannot stand beside markup. Give all the pages as markup, or all as snapshots."
        )
    return ParsedPage(load_markup(page), lay_out_pre=False)
