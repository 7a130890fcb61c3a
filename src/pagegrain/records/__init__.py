"""From a parsed page to rows: the tree, candidates, ranking, fields and names."""
