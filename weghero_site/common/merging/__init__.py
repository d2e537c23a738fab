"""Keeping both people's work when two have changed one text, or one form."""
