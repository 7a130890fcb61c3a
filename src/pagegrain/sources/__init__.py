"""Files, encodings, archives and HTTP: everything that gives a Page."""
