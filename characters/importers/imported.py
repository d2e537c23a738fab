from msgspec import Struct

from rules.engine.conversion.report import Line
from rules.engine.megs.block import Block
from rules.engine.sheet.hero import Hero
from rules.engine.sheet.options import PRESETS, Options


class Imported(Struct, frozen=True):
    """What one file or paste holds."""

    kind: str  # in words: "Hero Designer, 6th edition"
    hero: Hero | Block
    report: list[Line]


def own_options(hero: Hero) -> Options:
    """What a hero is priced against outside a campaign."""
    return hero.campaign or PRESETS[min(PRESETS)]
