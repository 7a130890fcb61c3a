"""A wrapper said as CSS or XPath selectors, for parsel and lxml."""
