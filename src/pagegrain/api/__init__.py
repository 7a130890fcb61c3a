"""What users hold: extract, learn, Table and Wrapper."""
