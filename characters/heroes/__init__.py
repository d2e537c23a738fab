"""Stored heroes: pricing them, changing them, and what the builder shows."""
