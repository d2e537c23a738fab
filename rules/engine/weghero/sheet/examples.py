"""An entry's price worked through, by the same functions that price a hero."""

from collections.abc import Iterator
from decimal import Decimal
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from rules.engine.core.words import counted
from rules.engine.weghero.dice import PIPS_PER_DIE, die_code
from rules.engine.weghero.sheet.appraisal import Appraisal
from rules.engine.weghero.sheet.appraise import appraise
from rules.engine.weghero.sheet.catalogue import (
    BOUGHT_AS_POWERS,
    MODIFIERS,
    Catalogue,
    Choice,
    Entry,
    Section,
)
from rules.engine.weghero.sheet.disadvantages import disadvantage_line
from rules.engine.weghero.sheet.hero import Disadvantage, Modifier, NamedSkill, Power, new_hero
from rules.engine.weghero.sheet.modifiers import advantages, limitations, modifier_line
from rules.engine.weghero.sheet.options import Options
from rules.engine.weghero.sheet.powers import power_line
from rules.engine.weghero.sheet.pricing import price
from rules.engine.weghero.sheet.sheet import PriceStep

_PIPS = 4 * PIPS_PER_DIE
_LEVELS = 3
_SHEET_POINTS = 100
_POWER_POINTS = 60


class Example(Struct, frozen=True):
    title: str
    result: str
    steps: tuple[PriceStep, ...] = ()


class Examples(Struct, frozen=True):
    worked: tuple[Example, ...] = ()
    with_choices: tuple[Example, ...] = ()  # the first worked one again, with each option or adder in turn


def examples_of(entry: Entry) -> Examples:
    if entry.dropped or entry.section is Section.FRAMEWORK:
        return Examples()
    appraisal = Appraisal(new_hero(""), Catalogue([entry]), Options())
    if entry.section is Section.SKILL:
        return Examples((_skill(appraisal, entry),))
    with_choices = (
        Example(choice.name, next(_worked(appraisal, entry, _taking(entry, choice))).result)
        for choice in entry.choices
        if not (choice.default or choice.retired)
    )
    return Examples(tuple(_worked(appraisal, entry, {})), tuple(with_choices))


def _taking(entry: Entry, choice: Choice) -> dict[str, Any]:
    taken = [choice, *[other for other in entry.choices if other.key in choice.needs][:1]]
    return {
        "options": {one.group: one.key for one in taken if one.group},
        "adders": {one.key: 1 for one in taken if not one.group},
    }


def _worked(appraisal: Appraisal, entry: Entry, taken: dict[str, Any]) -> Iterator[Example]:
    usual = _PIPS if entry.scale == "dice" else _LEVELS
    level = min(max(usual, entry.min_level), entry.max_level) if entry.scale else None
    title = "As it comes" if level is None else counted(level, "level")
    if entry.section in BOUGHT_AS_POWERS:
        power = Power(key=entry.key, levels=level, **taken)
        if entry.scale == "dice":
            title = die_code(level or 0)
            power = replace(power, levels=None, dice=title)
        elif entry.scale == "sheet":
            title = f"A {_SHEET_POINTS}-point sheet"
            power = replace(power, levels=None, points=_SHEET_POINTS)
        line = power_line(appraisal, power)[0]
        yield Example(title, counted(line.cost, "point"), line.steps)
        limited = power_line(appraisal, replace(power, modifiers=(Modifier(value="-1/2"),)))[0]
        yield Example("With a −½ limitation", counted(limited.cost, "point"), limited.steps[-1:])
    elif entry.section in MODIFIERS:
        modifier = modifier_line(appraisal, Modifier(key=entry.key, levels=level, **taken))
        yield Example(title, modifier.value, modifier.steps)
        sums = advantages([modifier]), limitations([modifier])
        priced = price(Decimal(_POWER_POINTS), [], None, *sums, pip_shift=False)
        yield Example(f"On a {_POWER_POINTS}-point power", counted(priced.cost, "point"), priced.steps)
    else:
        drawback = disadvantage_line(appraisal, Disadvantage(key=entry.key, levels=level, **taken))
        yield Example(title, counted(drawback.points, "point"), drawback.steps)


def _skill(appraisal: Appraisal, entry: Entry) -> Example:
    hero = replace(appraisal.hero, skills={entry.key: PIPS_PER_DIE})
    if entry.subject:
        hero = replace(appraisal.hero, named_skills=(NamedSkill(key=entry.key, pips=PIPS_PER_DIE),))
    stats = appraise(hero, appraisal.catalogue).stats
    skill = next(skill for stat in stats for skill in stat.skills if skill.bought)
    steps = (PriceStep("Pips", skill.working, str(skill.cost)),)
    return Example("1D above its stat", counted(skill.cost, "point"), steps)
