"""Read the structure of web pages, with no labels, selectors or language model."""

from importlib import import_module
from typing import TYPE_CHECKING

from pagegrain.errors import (
    BrowserError,
    FetchError,
    InputError,
    MissingExtraError,
    NoRecordsError,
    OutputError,
    PagegrainError,
    WrapperMismatchError,
)

if TYPE_CHECKING:
    from pagegrain.api.content import main_content
    from pagegrain.api.extraction import extract, extract_all, learn
    from pagegrain.api.inspection import inspect
    from pagegrain.api.items import extract_items
    from pagegrain.api.table import Table
    from pagegrain.api.wrapper import Wrapper
    from pagegrain.browser.capture import Browser
    from pagegrain.browser.rendering import render
    from pagegrain.browser.snapshot import Snapshot
    from pagegrain.changes.change import Change
    from pagegrain.changes.finding import find_changes
    from pagegrain.collection.clustering import Clusters, cluster
    from pagegrain.collection.harvest.running import Harvest, harvest
    from pagegrain.collection.indexing import Indexed, index
    from pagegrain.collection.searching import Match, search
    from pagegrain.crawl.client import Client, fetch
    from pagegrain.crawl.following import follow
    from pagegrain.layout.pages import Layout, page_layout
    from pagegrain.repeats.region import Region
    from pagegrain.repeats.sequences import find_repeats
    from pagegrain.similarity.comparison import Comparison, compare
    from pagegrain.sources.page import Page
    from pagegrain.wrappers.export.exporting import Selectors

# Each name loads on first use, so that a command pays only for what it runs.
_HOMES = {
    "Browser": "browser.capture",
    "Change": "changes.change",
    "Client": "crawl.client",
    "Clusters": "collection.clustering",
    "Comparison": "similarity.comparison",
    "Harvest": "collection.harvest.running",
    "Indexed": "collection.indexing",
    "Layout": "layout.pages",
    "Match": "collection.searching",
    "Page": "sources.page",
    "Region": "repeats.region",
    "Selectors": "wrappers.export.exporting",
    "Snapshot": "browser.snapshot",
    "Table": "api.table",
    "Wrapper": "api.wrapper",
    "cluster": "collection.clustering",
    "compare": "similarity.comparison",
    "extract": "api.extraction",
    "extract_all": "api.extraction",
    "extract_items": "api.items",
    "fetch": "crawl.client",
    "find_changes": "changes.finding",
    "find_repeats": "repeats.sequences",
    "follow": "crawl.following",
    "harvest": "collection.harvest.running",
    "index": "collection.indexing",
    "inspect": "api.inspection",
    "learn": "api.extraction",
    "main_content": "api.content",
    "page_layout": "layout.pages",
    "render": "browser.rendering",
    "search": "collection.searching",
}

__all__ = [
    "Browser",
    "BrowserError",
    "Change",
    "Client",
    "Clusters",
    "Comparison",
    "FetchError",
    "Harvest",
    "Indexed",
    "InputError",
    "Layout",
    "Match",
    "MissingExtraError",
    "NoRecordsError",
    "OutputError",
    "Page",
    "PagegrainError",
    "Region",
    "Selectors",
    "Snapshot",
    "Table",
    "Wrapper",
    "WrapperMismatchError",
    "cluster",
    "compare",
    "extract",
    "extract_all",
    "extract_items",
    "fetch",
    "find_changes",
    "find_repeats",
    "follow",
    "harvest",
    "index",
    "inspect",
    "learn",
    "main_content",
    "page_layout",
    "render",
    "search",
]

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        if name not in _HOMES:
            raise AttributeError(f"module 'pagegrain' has no attribute {name!r}")
        try:
            home = import_module(f"pagegrain.{_HOMES[name]}")
        except ImportError as error:
            if not isinstance(error, MissingExtraError) and error.name != "numpy":
                raise

            # The error waits for the call, so that help(pagegrain) and `import *` work in any install.
            def refuse(*_: object, **__: object) -> None:
                """Needs the visual extra."""
                raise MissingExtraError(f"pagegrain.{name}", "visual")

            return refuse
        globals()[name] = value = getattr(home, name)
        return value

    def __dir__() -> list[str]:
        return __all__
