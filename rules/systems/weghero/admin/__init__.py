"""The catalogue in Django's admin."""

from rules.systems.weghero.admin.entries import EntryAdmin

__all__ = ["EntryAdmin"]
