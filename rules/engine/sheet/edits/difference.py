"""What differs between two sheets, and for how many points. A `Change` is stored data."""

from collections.abc import Iterator, Mapping
from typing import Literal, TypeAlias

from msgspec import Struct

from rules.engine.sheet.hero import SavedManeuver
from rules.engine.sheet.options import WAIVERS
from rules.engine.sheet.sheet import (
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


class Detail(Struct, frozen=True, array_like=True):
    what: str
    was: str
    now: str

    @property
    def words(self) -> str:
        if self.was == self.now:  # too long to quote
            return f"{self.what} rewritten".strip()
        if not (self.was and self.now):
            return f"{self.what} {self.was or self.now} {'removed' if self.was else 'added'}".strip()
        return f"{self.what} {self.was} → {self.now}".strip()


class Change(Struct, frozen=True, omit_defaults=True):
    action: Literal["added", "removed", "changed", "repriced", "reordered"]
    item: str
    name: str
    details: tuple[Detail, ...] = ()
    points: int = 0  # more spent
    budget: int = 0  # more disadvantage points or experience

    @property
    def words(self) -> str:
        if [detail.what for detail in self.details] == ["name"] and self.details[0].was:
            return f"Renamed {self.details[0].was} to {self.name}"
        if self.action == "changed":
            return f"{self.name}: {'; '.join(detail.words for detail in self.details)}"
        return f"{self.action.capitalize()} {self.name}"

    @property
    def outcome(self) -> str:
        """How things stand after it. "Undone. Removed Flight" would not say whether Flight is there."""
        name = self.name[:1].upper() + self.name[1:]
        if self.action in ("added", "removed"):
            return f"{name} is {'back on' if self.action == 'added' else 'off'} the sheet"
        if self.action == "reordered":
            return "The order is as it was"
        match self.details:
            case [Detail(what="name", now=now)] if now:
                return f"It is called {now} again"
            case [Detail(what="", now=now)] if now and self.item != "hero:portrait":
                return f"{name} is back to {now}"
        return f"{name}: back to how it was"


class _Row(Struct, frozen=True):
    name: str
    line: Line | SavedManeuver | str
    cost: int = 0
    budget: int = 0
    place: str = ""


def prices_of(sheet: Sheet) -> dict[str, int]:
    """Each line's cost by its id. They add up to the total."""
    return {item: row.cost for item, row in _rows(sheet) if row.cost}


def repricings(shown: Mapping[str, int], sheet: Sheet) -> list[Change]:
    """The lines that no longer cost what was `shown`, though the hero is the same."""
    rows = dict(_rows(sheet))
    moved = [(item, row.name, row.cost - shown.get(item, 0)) for item, row in rows.items()]
    moved += [(item, item.partition(":")[2], -cost) for item, cost in shown.items() if item not in rows]
    return [Change("repriced", item, name, points=points) for item, name, points in moved if points]


def differences(before: Sheet, after: Sheet) -> list[Change]:
    old, new = dict(_rows(before)), dict(_rows(after))
    changes = [
        Change("removed", item, row.name, (), -row.cost, -row.budget)
        for item, row in old.items()
        if item not in new
    ]
    for item, row in new.items():
        was = old.get(item)
        if was is None:
            changes.append(Change("added", item, row.name, (), row.cost, row.budget))
        elif was != row:
            details = _details(_facets(was, before), _facets(row, after))
            points, budget = row.cost - was.cost, row.budget - was.budget
            if details or points or budget:
                action: Literal["changed", "repriced"] = "changed" if details else "repriced"
                changes.append(Change(action, item, row.name, details, points, budget))
    if not changes and list(old) != list(new):
        return [Change("reordered", "", "the sheet")]
    return changes


def _details(was: dict[str, str], now: dict[str, str]) -> tuple[Detail, ...]:
    details = []
    for key in was | now:
        old, new = was.get(key, ""), now.get(key, "")
        if old != new:
            long = max(len(old), len(new)) > _LONGEST_QUOTE
            details.append(Detail(key.partition("#")[0], *(("", "") if long else (old, new))))
    return tuple(details)


def _rows(sheet: Sheet) -> Iterator[tuple[str, _Row]]:
    """An item's id cannot hold a colon, so the other keys cannot clash with one."""
    hero = sheet.hero
    for field in ("name", "identity", "background", "notes"):
        yield f"hero:{field}", _Row(field.capitalize(), getattr(hero, field))
    yield "hero:experience", _Row("Experience", str(hero.experience), budget=hero.experience)
    yield "hero:waivers", _Row("Waivers", ", ".join(WAIVERS[waiver] for waiver in hero.waivers))
    for stat in sheet.stats:
        yield f"stat:{stat.key}", _Row(stat.name, stat.dice, stat.cost)
        for skill in stat.skills:
            yield f"skill:{skill.key}", _Row(skill.name, skill, skill.cost)
    yield "hero:stun", _Row("Extra STUN", str(hero.extra_stun), sheet.stun.cost)
    yield "hero:levels", _Row("Combat levels", str(hero.combat_levels), sheet.combat_levels.cost)
    for power in (*sheet.powers, *sheet.talents, *sheet.perks):
        yield power.id, _Row(power.name, power, power.cost)
    for framework in sheet.frameworks:
        yield framework.id, _Row(framework.name, framework, framework.cost)
        for slot in framework.slots:
            yield slot.id, _Row(slot.name, slot, slot.cost, place=framework.id)
    for focus in sheet.foci:
        if focus.focus:
            yield focus.focus.id, _Row(focus.name, focus)
    for maneuver in hero.maneuvers:
        yield maneuver.id, _Row(maneuver.name, maneuver)
    for taken in sheet.disadvantages:
        yield taken.id, _Row(taken.name, taken, budget=taken.points)


def _facets(row: _Row, sheet: Sheet) -> dict[str, str]:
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
            "points": str(line.points),
            "notes": notes,
        }
    assert isinstance(line, PowerLine)
    power = line.power
    names = {other.id: other.name for other in sheet.power_lines()}
    names |= {framework.id: framework.name for framework in sheet.frameworks}
    return facets | {
        "#level": line.bought_dice or f"level {line.level}",
        "#summary": line.summary,
        "#picks": line.detail,
        "#place": f"in {names[row.place]} ({power.slot})" if row.place else "on its own",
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
        "rungs": ", ".join(effect.rungs),
    }


def _worn(modifiers: tuple[ModifierLine, ...]) -> dict[str, str]:
    return {f"#{line.id}": line.text for line in modifiers if line.source != "framework"}
