"""Many pages at once: the index, clusters, harvest, and where the work runs."""
