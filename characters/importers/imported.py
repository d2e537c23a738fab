from msgspec import Struct

from rules.engine.core.report import ReportLine
from rules.engine.megs.sheet.block import StatBlock
from rules.engine.weghero.sheet.hero import Hero
from rules.engine.weghero.sheet.options import PRESETS, Options


class Imported(Struct, frozen=True):
    """What one file or paste holds."""

    kind: str  # in words: "Hero Designer, 6th edition"
    hero: Hero | StatBlock
    report: list[ReportLine]


def own_options(hero: Hero) -> Options:
    """What a hero is priced against outside a campaign."""
    return hero.campaign or PRESETS[min(PRESETS)]
