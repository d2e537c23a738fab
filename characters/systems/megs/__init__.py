"""Stored MEGS characters, their editor, and their campaigns’ options."""
