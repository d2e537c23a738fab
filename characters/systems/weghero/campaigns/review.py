"""What a GM reviews on a WEG HERO sheet."""

from typing import Any

from msgspec.structs import replace

from characters.models import Hero
from characters.systems.weghero.sheets import pricing_of, sheet_of
from rules.engine.core.sheet_changes import SheetChange
from rules.engine.weghero.sheet.edits.difference import differences
from rules.engine.weghero.sheet.hero import Hero as HeroFile
from rules.engine.weghero.sheet.hero import new_hero
from rules.engine.weghero.sheet.options import WAIVERS
from rules.engine.weghero.sheet.sheet import FrameworkLine, PowerLine, Sheet

# The GM's own rulings, and the player's story, leave an approval standing.
_NEEDS_NO_APPROVAL = ("experience", "waivers", "identity", "emblem", "background", "notes")
_STORY = ("hero:identity", "hero:emblem", "hero:background", "hero:notes")


def needing_approval(document: HeroFile) -> HeroFile:
    blank = new_hero("Anyone")
    return replace(document, **{field: getattr(blank, field) for field in _NEEDS_NO_APPROVAL})


def review_context(hero: Hero, approved: HeroFile | None) -> dict[str, Any]:
    sheet = sheet_of(hero)
    return {
        "sheet": sheet,
        "gauges": (*sheet.gauges, *sheet.mental_gauges),
        "changes": changes_since(approved or new_hero(hero.name), hero, sheet),
        "custom_lines": custom_lines(sheet),
        "faulty": not sheet.legal,
        "waivers": WAIVERS,
    }


def changes_since(then: HeroFile, hero: Hero, sheet: Sheet) -> list[tuple[SheetChange, PowerLine | None]]:
    """Each change, with its line if it is a new power."""
    changes = differences(pricing_of(hero, then).trial(then), sheet)  # both at today's prices
    changes = [change for change in changes if change.item not in _STORY]
    powers = {line.id: line for line in sheet.power_lines()}
    return [(change, powers.get(change.item) if change.action == "added" else None) for change in changes]


def custom_lines(sheet: Sheet) -> list[str]:
    """Lists whatever the player priced for themselves."""
    powers = sheet.all_power_lines()
    lines = [f"{power.name}, {power.cost} points" for power in powers if power.custom]
    holders: list[PowerLine | FrameworkLine] = [*powers, *sheet.frameworks]
    for holder in holders:
        lines += [
            f"{holder.name}: {one.text}" for one in holder.modifiers if one.custom and one.source == "own"
        ]
    lines += [f"{skill.name}, a skill" for stat in sheet.stats for skill in stat.skills if skill.custom]
    return lines + [
        f"{each.name}, a {each.points}-point disadvantage" for each in sheet.disadvantages if each.custom
    ]
