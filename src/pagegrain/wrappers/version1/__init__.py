"""Reading with a wrapper of format version 1, as the release that wrote it did. Nothing here learns."""
