"""Stat blocks as plain text, read and written, for both systems."""
