"""The contact sheet: groups of pages, each with thumbnails."""
