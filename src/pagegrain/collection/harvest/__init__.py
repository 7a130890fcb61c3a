"""From a crawl to one table for each kind of list page."""
