"""What became of a table's records between one run and the next."""
