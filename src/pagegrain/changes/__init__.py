"""What changed between two drawings of a page."""
