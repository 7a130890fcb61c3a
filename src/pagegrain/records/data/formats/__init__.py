"""One reader for each way in which data is written. None of them runs anything."""
