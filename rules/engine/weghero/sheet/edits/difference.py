"""What differs between two sheets, and for how many points."""

from collections.abc import Iterator, Mapping
from typing import Literal, TypeAlias

from msgspec import Struct

from rules.engine.core.sheet_changes import ChangeDetail, SheetChange
from rules.engine.weghero.descriptors import tidied
from rules.engine.weghero.fighter import TRAVELS
from rules.engine.weghero.sheet.hero import SavedManeuver
from rules.engine.weghero.sheet.options import WAIVERS
from rules.engine.weghero.sheet.sheet import (
    DisadvantageLine,
    FocusLine,
    FrameworkLine,
    ModifierLine,
    PowerLine,
    Sheet,
    SkillLine,
)

_LONGEST_QUOTE = 200  # a name or a subject always fits. History shows longer notes word by word
Line: TypeAlias = PowerLine | FrameworkLine | SkillLine | DisadvantageLine | FocusLine


class _ComparedItem(Struct, frozen=True, gc=False):
    name: str
    line: Line | SavedManeuver | str
    cost: int = 0
    budget: int = 0
    place: str = ""


def prices_of(sheet: Sheet) -> dict[str, int]:
    """Each line's cost by its id. They add up to the total."""
    return {item: row.cost for item, row in _rows(sheet) if row.cost}


def repricings(shown: Mapping[str, int], sheet: Sheet) -> list[SheetChange]:
    """The lines that no longer cost what was `shown`, though the hero is the same."""
    rows = dict(_rows(sheet))
    moved = [(item, row.name, row.cost - shown.get(item, 0)) for item, row in rows.items()]
    moved += [(item, item.partition(":")[2], -cost) for item, cost in shown.items() if item not in rows]
    return [SheetChange("repriced", item, name, points=points) for item, name, points in moved if points]


def differences(before: Sheet, after: Sheet) -> list[SheetChange]:
    old, new = dict(_rows(before)), dict(_rows(after))
    changes = [
        SheetChange("removed", item, row.name, (), -row.cost, -row.budget)
        for item, row in old.items()
        if item not in new
    ]
    old_names, new_names = _names(before), _names(after)
    for item, row in new.items():
        was = old.get(item)
        if was is None:
            changes.append(SheetChange("added", item, row.name, (), row.cost, row.budget))
        elif was != row:
            details = _details(_facets(was, old_names), _facets(row, new_names))
            points, budget = row.cost - was.cost, row.budget - was.budget
            if details or points or budget:
                action: Literal["changed", "repriced"] = "changed" if details else "repriced"
                changes.append(SheetChange(action, item, row.name, details, points, budget))
    if not changes and list(old) != list(new):
        return [SheetChange("reordered", "", "the sheet")]
    return changes


def _details(was: dict[str, str], now: dict[str, str]) -> tuple[ChangeDetail, ...]:
    details = []
    for key in was | now:
        old, new = was.get(key, ""), now.get(key, "")
        if old != new:
            long = max(len(old), len(new)) > _LONGEST_QUOTE
            details.append(ChangeDetail(key.partition("#")[0], *(("", "") if long else (old, new))))
    return tuple(details)


def _rows(sheet: Sheet) -> Iterator[tuple[str, _ComparedItem]]:
    """An item's id cannot hold a colon, so the other keys cannot clash with one."""
    hero = sheet.hero
    for field in ("name", "identity", "emblem", "background", "notes"):
        yield f"hero:{field}", _ComparedItem(field.capitalize(), getattr(hero, field))
    yield "hero:experience", _ComparedItem("Experience", str(hero.experience), budget=hero.experience)
    yield "hero:waivers", _ComparedItem("Waivers", ", ".join(WAIVERS[waiver] for waiver in hero.waivers))
    for stat in sheet.stats:
        yield f"stat:{stat.key}", _ComparedItem(stat.name, stat.dice, stat.cost)
        for skill in stat.skills:
            yield f"skill:{skill.key}", _ComparedItem(skill.name, skill, skill.cost)
    yield "hero:stun", _ComparedItem("Extra STUN", str(hero.extra_stun), sheet.stun.cost)
    yield "hero:levels", _ComparedItem("Combat levels", str(hero.combat_levels), sheet.combat_levels.cost)
    for power in (*sheet.powers, *sheet.talents, *sheet.perks):
        yield power.id, _ComparedItem(power.name, power, power.cost)
    for framework in sheet.frameworks:
        yield framework.id, _ComparedItem(framework.name, framework, framework.cost)
        for slot in framework.slots:
            yield slot.id, _ComparedItem(slot.name, slot, slot.cost, place=framework.id)
    for focus in sheet.foci:
        if focus.focus:
            yield focus.focus.id, _ComparedItem(focus.name, focus)
    for maneuver in hero.maneuvers:
        yield maneuver.id, _ComparedItem(maneuver.name, maneuver)
    for taken in sheet.disadvantages:
        yield taken.id, _ComparedItem(taken.name, taken, budget=taken.points)


def _names(sheet: Sheet) -> dict[str, str]:
    return {line.id: line.name for line in sheet.power_lines()} | {
        line.id: line.name for line in sheet.frameworks
    }


def _facets(row: _ComparedItem, names: Mapping[str, str]) -> dict[str, str]:
    """What a player chose about one line, by label. What follows a # only tells like labels apart."""
    line = row.line
    if isinstance(line, str):
        return {"": line}
    facets = {"name": row.name}
    if isinstance(line, SkillLine):
        return facets | {"pips bought": str(line.bought), "stat": line.stat.upper()}
    if isinstance(line, SavedManeuver):
        return facets | {"OCV": str(line.ocv), "DCV": str(line.dcv), "damage": str(line.damage)}
    if isinstance(line, FocusLine):
        return facets | {"#options": line.modifier.detail}
    if isinstance(line, FrameworkLine):
        framework = line.framework
        return facets | {"points": str(framework.points), "notes": framework.notes} | _worn(line.modifiers)
    if isinstance(line, DisadvantageLine):
        notes = line.disadvantage.notes
        return facets | {
            "#of": line.subject,
            "#picks": line.detail,
            "descriptors": line.descriptors,
            "points": str(line.points),
            "notes": notes,
        }
    assert isinstance(line, PowerLine)
    power = line.power
    return facets | {
        "#level": line.bought_dice or f"level {line.level}",
        "#summary": line.summary,
        "#picks": line.detail,
        "descriptors": ", ".join(tidied(power.descriptors)),
        "#place": f"in {names[row.place]} ({power.slot})" if row.place else "on its own",
        "points taken": str(power.takes or ""),
        "link to": names.get(power.linked_to, ""),
        "price a pip": str(power.rate or ""),
        "fixed price": str(power.points or ""),
        "effect": power.effect or "",
        "notes": power.notes,
        **_settings(line),
        **_worn(line.modifiers),
    }


def _settings(line: PowerLine) -> dict[str, str]:
    """A custom power's. Its summary has the metres and the percentage."""
    if not (line.power.effect and line.ability):
        return {}
    effect = line.ability.effects[0]
    return {
        "#ranged": "range" if effect.ranged else "",
        "#mental": "aim with EOCV" if effect.mental else "",
        "#travel": f"travel {TRAVELS[effect.travel].lower()}" if effect.travel else "",
        "rungs": ", ".join(effect.rungs),
    }


def _worn(modifiers: tuple[ModifierLine, ...]) -> dict[str, str]:
    return {f"#{line.id}": line.text for line in modifiers if line.source != "framework"}
