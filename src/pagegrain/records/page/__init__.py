"""A parsed page as flat arrays, and what HTML says about each of its nodes."""
