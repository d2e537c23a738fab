"""The catalogue in Django's admin."""

from rules.admin.entries import EntryAdmin

__all__ = ["EntryAdmin"]
