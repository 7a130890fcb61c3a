"""Cutting the markup of a record into values."""
