"""What a column means, whether it is worth having, and what it is called."""
