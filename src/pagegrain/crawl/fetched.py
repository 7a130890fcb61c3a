"""A page, with what is known of how it came."""

from dataclasses import dataclass

from pagegrain.sources.page import Page


@dataclass(frozen=True, slots=True)
class Fetched:
    page: Page
    link_header: str = ""
    is_stored: bool = False  # It comes from the cache.
