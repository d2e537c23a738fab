"""MEGS combat, on the shared order of play."""
