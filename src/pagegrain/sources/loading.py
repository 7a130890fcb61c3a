"""From whatever a caller hands over to a Page."""

from pathlib import Path

from pagegrain.sources.page import Page, PageLike


def load(page: PageLike, *, encoding: str | None = None) -> Page:
    """The page behind markup, a path or a Page."""
    if isinstance(page, Page):
        return page
    if isinstance(page, str | bytes):
        return Page(page, encoding=encoding)
    return Page(Path(page).read_bytes(), encoding=encoding, name=str(page))
