"""The columns that a user asked for: by name, by an example, or by a pattern."""
