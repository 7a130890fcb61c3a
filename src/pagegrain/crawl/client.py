"""Getting pages from the web."""

from pagegrain.sources.fetching import fetch

__all__ = ["fetch"]
