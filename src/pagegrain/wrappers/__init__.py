"""What was learned from a page: its file, its matching and its healing."""
