"""MEGS's own sub-commands of `weghero`."""
