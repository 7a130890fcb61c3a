"""Fits the models in src/pagegrain/models/weights to labelled pages. See docs/contributing.md."""
