"""Changing a hero one thing at a time, saying what changed, and taking it back."""
