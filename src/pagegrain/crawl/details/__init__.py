"""The pages behind a list's records, aligned with one another: what varies is data."""
