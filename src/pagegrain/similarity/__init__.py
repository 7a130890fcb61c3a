"""How alike two pages look: the grid filter and the three measures."""
