"""What each part of an imported character is on its new sheet, in words, by the id that the report uses."""

from collections.abc import Iterable

from rules.engine.core.report import ReportLine
from rules.engine.core.words import counted
from rules.engine.megs.sheet.block import StatBlock
from rules.engine.megs.sheet.values import initiative_of
from rules.engine.weghero.sheet.sheet import ModifierLine, PowerLine, Sheet


def results_of(sheet: Sheet | StatBlock) -> dict[str, str]:
    return _of_block(sheet) if isinstance(sheet, StatBlock) else _of_sheet(sheet)


def results_for(line: ReportLine, results: dict[str, str]) -> list[str]:
    return [] if line.basis == "layout" else [results[item] for item in line.items if results.get(item)]


def _of_block(block: StatBlock) -> dict[str, str]:
    return {
        "name": block.name,
        **{saved.id: saved.name for saved in (*block.attacks, *block.defenses)},
        **{key: f"{name} {aps}" for key, (name, aps) in block.traits().items()},
        "initiative": f"Initiative {initiative_of(block).total}",
        "hero_points": counted(block.hero_points, "Hero Point"),
    }


def _of_sheet(sheet: Sheet) -> dict[str, str]:
    hero = sheet.hero
    results = {"name": hero.name, "identity": hero.identity}
    for stat in sheet.stats:
        results[stat.key] = f"{stat.name} {stat.dice}"
        results |= {skill.key: f"{skill.name} {skill.dice}" for skill in stat.skills}
    results |= {
        "stun": f"STUN {sheet.stun.value}",
        "combat_levels": f"{counted(hero.combat_levels, 'combat level')} in all",
        "experience": f"{hero.experience} experience",
    }
    results |= {line.id: _power(line) for line in sheet.all_power_lines()}
    for framework in sheet.frameworks:
        title = f"{framework.framework.name}: " if framework.framework.name else ""
        results[framework.id] = _priced(title + framework.summary, _own(framework.modifiers), framework.cost)
    results |= {focus.id: f"Focus group: {focus.name}" for focus in hero.foci}
    for saved in hero.maneuvers:
        results[saved.id] = f"{saved.name} (OCV +{saved.ocv}, DCV +{saved.dcv}, damage +{saved.damage})"
    for line in sheet.disadvantages:
        title = f"{line.name}: {line.subject}" if line.subject else line.name
        results[line.disadvantage.id] = _priced(title, [pick.label for pick in line.picks], line.points)
    return results


def _power(line: PowerLine) -> str:
    title = f"{line.power.name}: {line.summary}" if line.power.name else line.summary
    size = line.dice or (counted(line.level, "level") if line.power.levels else "")
    return _priced(f"{title}, {size}" if size else title, [line.detail, *_own(line.modifiers)], line.cost)


def _own(modifiers: Iterable[ModifierLine]) -> list[str]:
    return [modifier.text for modifier in modifiers if modifier.source != "framework"]


def _priced(title: str, details: list[str], points: int) -> str:
    inside = "; ".join(filter(None, details))
    return f"{title}{f' ({inside})' if inside else ''} · {counted(points, 'point')}"
