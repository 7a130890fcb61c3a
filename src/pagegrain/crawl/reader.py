"""From what a user names, be it a file or an address, to a loaded page."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING

from pagegrain.crawl.fetched import Fetched
from pagegrain.errors import InputError
from pagegrain.sources.addresses import is_address, web_address
from pagegrain.sources.loading import load
from pagegrain.sources.markup import encoding_doubt
from pagegrain.sources.page import Page
from pagegrain.sources.settings import Settings

if TYPE_CHECKING:
    from pagegrain.crawl.visiting import Visitor


@dataclass
class Reader:
    """It loads HTTP and a browser only when it needs them. `tell` hears what the user should know."""

    settings: Settings
    tell: Callable[[str], None]
    encoding: str | None = None
    base_url: str | None = None
    opened: Visitor | None = None

    @property
    def visitor(self) -> Visitor:
        if self.opened is None:
            from pagegrain.crawl.visiting import Visitor

            self.opened = Visitor(self.settings, self.tell)
            if self.base_url:
                self.opened.trust(self.base_url)
        return self.opened

    def close(self) -> None:
        if self.opened:
            self.opened.close()

    def read(self, source: str) -> Page:
        return self.open(source).page

    def open(self, source: str, *, anew: bool = False) -> Fetched:
        """`anew` passes over the cache."""
        if is_address(source):
            fetched = self.loaded(self.visitor.open(source, anew=anew))
        else:
            local = self.local(source)
            if self.settings.renders:
                # A Path lets the page read its own folder, but only a Page can be in another encoding.
                local = self.visitor.renderer.render(
                    load(local, encoding=self.encoding) if self.encoding else local
                )
            fetched = Fetched(load(local, encoding=self.encoding))
        if doubt := encoding_doubt(fetched.page):
            self.tell(doubt)
        return fetched

    def local(self, source: str) -> Page | Path:
        return Path(source)

    def loaded(self, fetched: Fetched) -> Fetched:
        return replace(fetched, page=load(fetched.page, encoding=self.encoding))

    def home_of(self, page: Page) -> str:
        """The address from which the links of a page that the user named are followed."""
        if address := web_address(self.base_url or page.url or ""):
            return address
        raise InputError(
            f"Cannot follow the links of {page.name}: say where it is on the web, with --base-url."
        )
