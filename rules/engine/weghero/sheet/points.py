"""HERO's arithmetic: its rounding, and modifier values, which are counted in whole quarters."""

import re
from decimal import Decimal
from fractions import Fraction
from functools import lru_cache

from rules.engine.core.refusal import Unreadable
from rules.engine.core.words import DASHES

QUARTERS = 4
MAX_QUARTERS = 20 * QUARTERS

_GLYPHS = ("", "¼", "½", "¾")
_TYPED = ("", "1/4", "1/2", "3/4")
_PLAIN = str.maketrans({"¼": " 1/4", "½": " 1/2", "¾": " 3/4", "\u2044": "/", ",": "."})
_VALUE = re.compile(
    rf"([{DASHES}+]?)\s*(?:(\d{{1,4}}(?:\.\d{{1,4}})?|\.\d{{1,4}})|(?:(\d{{1,4}})\s+)?(\d)\s*/\s*([1-9]))"
)


def round_points(points: int | Decimal | Fraction, times: int = 1, over: int = 1) -> int:
    """points × times ÷ over, cut to one decimal; then .5 and below go down. Never under 1."""
    numerator, denominator = points.as_integer_ratio()
    tenths = 10 * numerator * times // (denominator * over)
    return max(1, (tenths + 4) // 10)


def with_advantages(points: int | Decimal | Fraction, quarters: int) -> int:
    return round_points(points, QUARTERS + quarters, QUARTERS)


def with_limitations(points: int, quarters: int) -> int:
    return round_points(points, QUARTERS, QUARTERS + quarters)


@lru_cache(maxsize=512)
def parse_value(text: str) -> int:
    """The quarters in a typed value such as `+1/4`, `-1 1/2`, `−½` or `0.75`."""
    match = _VALUE.fullmatch(text.translate(_PLAIN).strip())
    if not match:
        raise Unreadable(f'"{text[:40]}" is not a modifier value. Write it like +1/4 or -1 1/2.')
    sign, decimal, whole, top, bottom = match.groups()
    quarters = QUARTERS * (
        Fraction(decimal) if decimal else int(whole or 0) + Fraction(int(top), int(bottom))
    )
    if quarters.denominator != 1:
        raise Unreadable(f"{text.strip()} is not a whole number of quarters. Write it like +1/4 or -1 1/2.")
    if quarters > MAX_QUARTERS:
        raise Unreadable(f"{text.strip()} is too large. The most is {MAX_QUARTERS // QUARTERS} either way.")
    return int(quarters) if sign in ("", "+") else -int(quarters)


def typed_value(quarters: int) -> str:
    """A value as the hero file writes it: +1/4, -1 1/2, 0."""
    whole, part = divmod(abs(quarters), QUARTERS)
    size = f"{whole or ''} {_TYPED[part]}".strip()
    return f"{'-' if quarters < 0 else '+'}{size}" if quarters else "0"


def shown_quarters(quarters: int) -> str:
    """A size with no sign: 1½."""
    whole, part = divmod(abs(quarters), QUARTERS)
    return f"{whole or ''}{_GLYPHS[part]}" or "0"


@lru_cache(maxsize=512)
def shown_value(quarters: int) -> str:
    """A value as a sheet shows it: +¼, −1½, 0."""
    return f"{'−' if quarters < 0 else '+'}{shown_quarters(quarters)}" if quarters else "0"


@lru_cache(maxsize=2048)
def shown_points(points: int | Decimal) -> str:
    """7½, or 43.8 where quarters will not do."""
    quarters = points * QUARTERS
    size = shown_quarters(int(quarters)) if quarters % 1 == 0 else f"{abs(Decimal(points)).normalize():f}"
    return f"−{size}" if points < 0 else size
