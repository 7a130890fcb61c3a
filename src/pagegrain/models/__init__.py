"""Fitted judgements: their weights as data, and the one routine that scores features with them."""
