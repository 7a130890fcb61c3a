"""The report that shows a page beside its table."""
