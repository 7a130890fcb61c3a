"""Lists that are data: JSON, feeds, and what a page embeds for its scripts."""
