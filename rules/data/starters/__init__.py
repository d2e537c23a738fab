"""Ready-made sheets: archetypes for players to start from, and a cast for the GM.

Each is a TOML file with a hero file's fields (docs/developers/formats.md) and a `blurb`. One file serves all
three presets: a value written "4d6 | 4d6+2 | 5d6" is for 250, 350 and 400 points, and an item with
`from = 350` is left out below that preset. A file's name is its place in the list, then its key.
"""

import tomllib
from functools import cache
from pathlib import Path
from typing import Any

from msgspec import Struct, convert

from rules.data import built_in_catalogue
from rules.engine.fight.state import Side
from rules.engine.weghero.sheet.hero import FORMAT, Hero
from rules.engine.weghero.sheet.herofile import check_hero
from rules.engine.weghero.sheet.options import PRESETS

_HERE = Path(__file__).parent
_BETWEEN_PRESETS = " | "
_QUICK_FOES = "thug gunman agent assassin war-robot superpowered-brute supervillain master-villain"


class Starter(Struct, frozen=True):
    key: str
    name: str
    blurb: str
    hero: Hero
    # For one of the cast, whose notes are its tactics.
    shelf: str = ""
    side: Side = Side.FOES
    suits: str = ""  # whom it is a fair fight for


def archetypes(preset: int) -> tuple[Starter, ...]:
    """Each is legal at this preset: 250, 350 or 400."""
    return read_starters(_HERE / "archetypes", preset)


def cast() -> tuple[Starter, ...]:
    """Shelf by shelf. They are the GM's own, with no budget or caps."""
    return read_starters(_HERE / "cast")


def quick_foes() -> tuple[Starter, ...]:
    """One foe of the cast for each step in strength, weakest first."""
    by_key = {each.key: each for each in cast()}
    return tuple(by_key[key] for key in _QUICK_FOES.split())


@cache
def read_starters(folder: Path, preset: int = min(PRESETS)) -> tuple[Starter, ...]:
    if preset not in PRESETS:
        raise ValueError(f"There is no {preset}-point preset.")
    return tuple(_read(file, preset) for file in sorted(folder.glob("*.toml")))


def _read(file: Path, preset: int) -> Starter:
    fields = _at(preset, tomllib.loads(file.read_text(encoding="utf-8")))
    blurb = fields.pop("blurb")
    casting = {name: fields.pop(name) for name in ("shelf", "suits") if name in fields}
    side = convert(fields.pop("side", Side.FOES), Side)
    hero = check_hero({"format": FORMAT, **fields}, built_in_catalogue())
    return Starter(file.stem.partition("-")[2], hero.name, blurb, hero, side=side, **casting)


def _at(preset: int, value: Any) -> Any:
    if isinstance(value, dict):
        return {name: _at(preset, inner) for name, inner in value.items() if name != "from"}
    if isinstance(value, list):
        return [
            _at(preset, item) for item in value if not isinstance(item, dict) or item.get("from", 0) <= preset
        ]
    if isinstance(value, str) and _BETWEEN_PRESETS in value:
        return dict(zip(PRESETS, value.split(_BETWEEN_PRESETS), strict=True))[preset]
    return value
