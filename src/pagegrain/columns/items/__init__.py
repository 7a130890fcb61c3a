"""Whole pages as records: what is theirs and not the template's, and what it means."""
