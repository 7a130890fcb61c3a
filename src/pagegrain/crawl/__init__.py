"""Next pages, detail pages and robots.txt."""
