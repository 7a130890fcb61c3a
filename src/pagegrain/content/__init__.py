"""A page's main text: which of it is content, and how that is written out."""
