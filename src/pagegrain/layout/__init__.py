"""The blocks of a drawn page, their roles, its grid and its main content."""
