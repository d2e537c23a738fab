"""The game. This module stays free of Django, so that `rules.engine` imports without it."""
