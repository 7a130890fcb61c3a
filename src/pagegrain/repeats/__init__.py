"""Approximate repeats in any sequence. Nothing here knows HTML."""
