"""A bar-top dice table."""
