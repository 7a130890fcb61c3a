"""Which nodes are records: shapes, candidates and their ranking."""
