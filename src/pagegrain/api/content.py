"""A page's main text."""

from pagegrain.layout.content import main_content

__all__ = ["main_content"]
