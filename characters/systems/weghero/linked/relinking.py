"""A hero's links to other sheets, which go by other keys in a file than in the database."""

from collections.abc import Callable, Mapping

from msgspec.structs import replace

from rules.engine.weghero.sheet.hero import Hero, Power

MAIN_SHEET = "main"  # what a linked sheet calls the hero that carries it


def relinked(hero: Hero, rename: Callable[[str], str], totals: Mapping[str, int] = {}) -> Hero:
    """Renames each link, in carried sheets too. A sheet in `totals` is unlinked, and its total stands in."""

    def relink(power: Power) -> Power:
        cut = [totals[key] for key in power.linked_sheets if key in totals]
        kept = tuple(rename(key) for key in power.linked_sheets if key not in totals)
        if cut:
            points = max(*cut, 0 if power.sheet else power.points or 0)
            return replace(power, sheet="", other_sheets=kept, points=points)
        if power.sheet:
            return replace(power, sheet=kept[0], other_sheets=kept[1:])
        return replace(power, other_sheets=kept)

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
