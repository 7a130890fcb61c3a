"""What a text is: a price, a date, a quantity."""
