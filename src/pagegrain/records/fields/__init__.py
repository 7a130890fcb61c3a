"""Which values are one column: places, pieces, their alignment and their names."""
