"""Chances as people read them."""

# Sums of floats stray from a true 1 by less than this.
_ROUNDING = 1e-14


def percent(chance: float, places: int = 0) -> str:
    """Only what is impossible reads 0%, and only what is certain, to fourteen places, 100%."""
    step = 10**-places
    if chance <= 0 or chance >= 1 - _ROUNDING:
        return "0%" if chance <= 0 else "100%"
    if 100 * chance < step:
        return f"<{step:.{places}f}%"
    if 100 * chance > 100 - step:
        return f">{100 - step:.{places}f}%"
    return f"{100 * chance:.{places}f}%"
