"""MEGS characters at the limits, each heavy in its own way. They break no rule but a budget."""

from collections.abc import Iterable
from functools import cache
from itertools import cycle, islice
from typing import Any

from rules.data.megs import built_in_catalogue
from rules.engine.core.limits import MAX_STORY
from rules.engine.megs.action import MAX_APS
from rules.engine.megs.methods import MAX_BUDGET
from rules.engine.megs.sheet.block import (
    ATTRIBUTES,
    FORMAT,
    MAX_GADGETS,
    MAX_HERO_POINTS,
    MAX_ITEMS,
    MAX_NOTE,
    MAX_PARTS,
    MAX_SHOTS,
    STORIES,
    StatBlock,
)
from rules.engine.megs.sheet.blockfile import check_block
from rules.engine.megs.sheet.entry import FEATURES, Section
from rules.engine.megs.sheet.play import AIMED, Kind

# The kinds of power that each has. With none, it has the whole catalogue.
_KINDS: dict[str, tuple[Kind, ...]] = {
    "MEGS everything": (),
    "MEGS attacks": AIMED,
    "MEGS defenses": (Kind.ADD, Kind.SUBSTITUTE, Kind.RESERVE),
    "MEGS mimics": (Kind.MIMIC, Kind.MOVE, Kind.HEAL, Kind.SUMMON, Kind.HIDE),
}
BLOCKS = tuple(_KINDS)


def _keys(*sections: Section, kinds: tuple[Kind, ...] = ()) -> Iterable[str]:
    entries = (entry for section in sections for entry in built_in_catalogue().offered(section))
    return cycle(
        each.key for each in entries if not each.only_for and (not kinds or set(kinds) & set(each.kinds))
    )


@cache
def heavy_block(name: str) -> StatBlock:
    """Every list is full, in the character and in each gadget, and every power has all its modifiers."""
    powers, skills, traits = _keys(Section.POWER, kinds=_KINDS[name]), _keys(Section.SKILL), _keys(*FEATURES)
    modifiers = [{"key": "miscellaneous-bonus", "factor_change": 1}] * (MAX_PARTS - 1)

    def abilities(keys: Iterable[str], count: int) -> list[dict[str, Any]]:
        return [
            {"key": key, "aps": MAX_APS - n, "notes": f"{n:n<{MAX_NOTE}}"}
            | {"modifiers": [*modifiers, {"key": "area-effect" if n % 2 else "usable-on-others"}]}
            for n, key in enumerate(islice(keys, count))
        ]

    def lists(count: int) -> dict[str, Any]:
        features = [{"key": key} for key in islice(traits, count)]
        return {"powers": abilities(powers, count), "skills": abilities(skills, count), "traits": features}

    stats = dict.fromkeys(ATTRIBUTES, MAX_APS)
    gadget = {"stats": stats, "substitutes": ["dex", "str"], "av": MAX_APS, "ev": MAX_APS, "shots": MAX_SHOTS}
    document = {
        "format": FORMAT,
        "name": name,
        "budget": MAX_BUDGET,
        "stats": stats,
        "hero_points": MAX_HERO_POINTS,
        **lists(MAX_ITEMS),
        "gadgets": [{"name": f"Gadget {n}", **gadget, **lists(MAX_PARTS)} for n in range(MAX_GADGETS)],
        "attacks": [{"name": f"Attack {n}", "av": "int"} for n in range(MAX_ITEMS)],
        "defenses": [{"name": f"Defense {n}", "ov": "int"} for n in range(MAX_ITEMS)],
        **dict.fromkeys(STORIES, "s" * MAX_STORY),
    }
    return check_block(document, built_in_catalogue())
