"""Drawings of layouts, and the report on two pages."""
