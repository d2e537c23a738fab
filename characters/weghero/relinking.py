"""A hero's links to other sheets, which go by other keys in a file than in the database."""

from collections.abc import Callable, Mapping

from msgspec.structs import replace

from rules.engine.sheet.hero import Hero, Power

MAIN_SHEET = "main"  # what a linked sheet calls the hero that carries it


def relinked(hero: Hero, rename: Callable[[str], str], totals: Mapping[str, int] | None = None) -> Hero:
    """In its own powers and its carried sheets'. A sheet in `totals` is unlinked, and its total stands in."""

    def relink(power: Power) -> Power:
        if totals and power.sheet in totals:
            return replace(power, sheet="", points=totals[power.sheet])
        return replace(power, sheet=rename(power.sheet)) if power.sheet else power

    def each(powers: tuple[Power, ...]) -> tuple[Power, ...]:
        return tuple(map(relink, powers))

    return replace(
        hero,
        powers=each(hero.powers),
        talents=each(hero.talents),
        perks=each(hero.perks),
        frameworks=tuple(replace(one, slots=each(one.slots)) for one in hero.frameworks),
        sheets={rename(key): relinked(other, rename, totals) for key, other in hero.sheets.items()},
    )
