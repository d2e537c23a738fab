"""The catalogue in the database."""

from rules.systems.weghero.store.reading import current_catalogue

__all__ = ["current_catalogue"]
