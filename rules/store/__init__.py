"""The catalogue in the database."""

from rules.store.reading import current_catalogue

__all__ = ["current_catalogue"]
