"""Chromium: a rendered page, with its boxes and styles."""
