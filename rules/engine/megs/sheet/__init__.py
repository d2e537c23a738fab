"""A MEGS character: its stat block, its file, and edits to it."""
