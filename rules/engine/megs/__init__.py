"""MEGS: four methods that need no tables, the published tables, and its fights."""
