"""Backups, and the upkeep that takes them. docs/admin/commands.md describes the whole."""

from django.core.management import CommandError

from rules.engine.core.refusal import Unreadable


class Unsafe(Unreadable, CommandError):
    """Going on would risk data. Both `weghero` and `manage.py` print it as one message."""
