"""From records to columns: outline, pieces, labels, profile, cleaning and names."""
