"""The stated limits on what a command may carry."""

from rules.engine.core.refusal import Refused

MAX_NUMBER = 9999  # any total, difficulty, initiative or amount of harm
MAX_DETAIL = 500
# For one action, with all that answers it.
MAX_ROLLS = 1_500
MAX_DICE_THROWN = 150_000
# On one combatant. Past this, none is kept that only repeats another.
MOST_REPEATS = 120


def within(value: int, least: int, most: int, what: str, field: str) -> int:
    if not least <= value <= most:
        raise Refused(f"{what} must be from {least:,} to {most:,}.".replace(" -", " −"), field)
    return value


def chosen(targets: tuple[str, ...]) -> list[str]:
    if not targets:
        raise Refused("Choose at least one combatant.", "targets")
    return list(dict.fromkeys(targets))
