"""A hero as a D6 stat block. All that the player chose is in it, so that it reads back as the same hero."""

import re
from collections.abc import Iterator, Mapping, Set

from rules.engine.core.stat_blocks.lines import folded
from rules.engine.core.stat_blocks.wording import list_lines, quoted, spoken, story_lines, told_apart
from rules.engine.core.words import counted
from rules.engine.weghero.dice import die_code
from rules.engine.weghero.sheet.appraise import appraise
from rules.engine.weghero.sheet.catalogue import Catalogue, Entry, PlayClass
from rules.engine.weghero.sheet.effects import QUESTIONS, asks_of, effects_of
from rules.engine.weghero.sheet.hero import Disadvantage, Focus, Framework, Hero, Modifier, Power
from rules.engine.weghero.sheet.in_words import what_it_does
from rules.engine.weghero.sheet.memory import PriceMemory
from rules.engine.weghero.sheet.modifiers import types_of
from rules.engine.weghero.sheet.points import typed_value
from rules.engine.weghero.sheet.sheet import (
    DisadvantageLine,
    FrameworkLine,
    ModifierLine,
    PowerLine,
    Sheet,
    StatLine,
)
from rules.engine.weghero.text.games import ATTRIBUTES
from rules.engine.weghero.text.names import HEADINGS, NameIndex, name_of_choice
from rules.engine.weghero.text.sheet import answer_labels


def write(hero: Hero, catalogue: Catalogue) -> str:
    """`hero` is as exported: with its options and its linked sheets."""
    names = NameIndex(catalogue.carrying(hero.entries))
    keys = {
        key: key if re.fullmatch(r"sheet-\d+", key) else f"other-{at}"
        for at, key in enumerate(hero.sheets, 1)
    }
    memory = PriceMemory()
    sheet = appraise(hero, catalogue, memory=memory)
    lines = list(_Writer(sheet, names, keys).lines())
    for key, other in hero.sheets.items():
        priced = None if other.has_links else memory.sheets.get(key)  # a circle of links depends on its start
        linked = (
            priced.sheet if priced else appraise(other, names.catalogue, sheet.options, linked=hero.sheets)
        )
        lines += ["", f"Linked sheet {keys[key]}:", *_Writer(linked, names, keys).lines(budget=False)]
    return "\n".join(lines) + "\n"


class _Writer:
    def __init__(self, sheet: Sheet, names: NameIndex, sheets: Mapping[str, str]) -> None:
        self.sheet, self.hero, self.names, self.sheets = sheet, sheet.hero, names, sheets
        self.foci = told_apart({focus.id: focus.name for focus in self.hero.foci})
        self.powers = names.power_labels(self.hero.all_powers())
        self._labels: dict[object, dict[str, str]] = {}

    def answer(self, ask: str, power: Power, entry: Entry) -> str:
        question = ask, entry.key, tuple(effect.kind for effect in effects_of(power, entry))
        if question not in self._labels:
            self._labels[question] = answer_labels(self.hero, self.names.catalogue, ask, power)
        answer: str = getattr(power, ask)
        return self._labels[question].get(answer, answer)

    def lines(self, budget: bool = True) -> Iterator[str]:
        sheet, hero, options = self.sheet, self.hero, self.sheet.options
        yield spoken(hero.name, HEADINGS)
        if hero.identity:
            yield f"Identity: {spoken(hero.identity)}"
        yield ""
        yield from map(self.stat, sheet.stats)
        yield ""
        yield f"STUN: {sheet.stun.value} ({hero.extra_stun} bought)"
        if hero.combat_levels:
            yield f"Combat levels: {hero.combat_levels}"
        yield "In a fight: " + ", ".join(f"{gauge.name} {gauge.pool.code}" for gauge in sheet.gauges)
        if sheet.powers or sheet.frameworks:
            yield from ("", "Powers:", *(f"- {self.explained(line)}" for line in sheet.powers))
        for framework in sheet.frameworks:
            yield f"- {self.framework(framework)}"
            yield from (f"  - {self.explained(slot, '  ')}" for slot in framework.slots)
        yield from list_lines("Foci", map(self.focus, hero.foci))
        yield from list_lines("Talents", map(self.explained, sheet.talents))
        yield from list_lines("Perks", map(self.explained, sheet.perks))
        yield from list_lines(
            "Maneuvers",
            (
                f"{spoken(one.name)} (OCV {one.ocv}, DCV {one.dcv}, damage {one.damage})"
                for one in hero.maneuvers
            ),
        )
        yield from list_lines("Disadvantages", map(self.disadvantage, sheet.disadvantages))
        yield from ("", f"Points spent: {sheet.total}")
        if budget:
            shift = ", pip-shift" if options.modifiers == "pip-shift" else ""
            stun = f", {options.stun_per_pip} STUN a pip" if options.stun_per_pip != 1 else ""
            points = f"{options.base_points} base, {options.max_disadvantages} from disadvantages"
            yield f"Built on: {points}{shift}{stun}"
        if hero.experience:
            yield f"Experience: {hero.experience}"
        yield from story_lines("Background", hero.background)
        yield from story_lines("Notes", hero.notes)

    def stat(self, stat: StatLine) -> str:
        skills = []
        for skill in stat.skills:
            name = self.names.name(self.names.skills, skill.named.key if skill.named else skill.key)
            name = skill.name if skill.core else name
            if skill.named and skill.named.subject:
                name += f": {self.subject(name, skill.named.subject, self.names.skills)}"
            if skill.named or skill.key in self.hero.skills:
                skills.append(f"{name} {die_code(skill.pips)}")
        return f"{stat.name} {die_code(stat.pips)}" + (f": {', '.join(skills)}" if skills else "")

    def subject(self, name: str, subject: str, table: dict[str, list[Entry]]) -> str:
        return quoted(subject) if folded(name + subject) in table else spoken(subject, table, ATTRIBUTES)

    def title(self, item: Power | Disadvantage | Framework, key: str, table: dict[str, list[Entry]]) -> str:
        entry, subject = self.names.name(table, key), getattr(item, "subject", "")
        own = quoted(item.name) if folded(item.name + entry) in table else spoken(item.name, table, HEADINGS)
        parts = [own if item.name else "", entry, self.subject(entry, subject, table) if subject else ""]
        return ": ".join(filter(None, parts))

    def choices(self, entry: Entry | None, item: Power | Modifier | Disadvantage | Focus) -> Iterator[str]:
        for choice in entry.choices if entry else ():
            count = (
                item.options.get(choice.group) == choice.key if choice.group else item.adders.get(choice.key)
            )
            if entry and count:
                yield name_of_choice(entry, choice) + (f" x{count}" if count > 1 else "")

    def modifiers(self, lines: tuple[ModifierLine, ...], types: Set[str]) -> Iterator[str]:
        for line in lines:
            modifier, value = line.modifier, typed_value(line.quarters) if line.quarters else "+0"
            if line.source != "own":
                continue
            if line.entry is None:
                yield f"{spoken(modifier.name or modifier.key, self.names.modifiers)} {value}"
                continue
            words = self.names.name(self.names.modifiers, modifier.key, types)
            words += f": {spoken(modifier.name)}" if modifier.name else ""
            levels = [] if modifier.levels is None else [counted(modifier.levels, "level")]
            choices = ", ".join([*levels, *self.choices(line.entry, modifier), *_descriptors(modifier)])
            yield f"{words} [{choices}] {value}" if choices else f"{words} {value}"

    def explained(self, line: PowerLine, indent: str = "") -> str:
        """Under the power is a line for whoever reads it. Reading it back works that out afresh."""
        phrases = what_it_does(line, self.sheet.fighter)
        phrases += [] if line.play_class is PlayClass.APPLIED else [line.play_class]
        terms = f"\n{indent}  In game terms: {'; '.join(phrases)}" if phrases else ""
        return self.power(line) + terms

    def power(self, line: PowerLine) -> str:
        power, entry = line.power, line.entry
        head = self.title(power, power.key, self.names.powers)
        if line.bought_dice:
            head += f" {line.bought_dice}"
        details = [] if power.levels is None else [counted(power.levels, "level")]
        details += [f"sheet {self.sheets[key]}" for key in power.linked_sheets if key in self.sheets]
        if power.points is not None:
            details.append(counted(power.points, "point"))
        details += [] if power.rate is None else [f"{power.rate:f} a pip"]
        details += [f"effect {power.effect}"] if power.effect else []
        for ask in QUESTIONS:
            if entry and ask in asks_of(power, entry) and getattr(power, ask):
                details.append(f"{ask} {spoken(self.answer(ask, power, entry))}")
        details += [*self.choices(entry, power), *_descriptors(power)]
        details += self.modifiers(line.modifiers, types_of(Power(key=entry.key), entry) if entry else set())
        details += ["flexible slot"] if power.slot == "flexible" else []
        details += [f"takes {counted(power.takes, 'point')}"] if power.takes else []
        if power.linked_to in self.powers:
            details.append(f"goes off with {spoken(self.powers[power.linked_to])}")
        return _with(head, [*details, *self.held(power)])

    def held(self, item: Power | Framework) -> Iterator[str]:
        if item.focus in self.foci:
            yield f"held in {spoken(self.foci[item.focus])}"
        if item.notes:
            yield f"note {quoted(item.notes)}"

    def framework(self, line: FrameworkLine) -> str:
        framework = line.framework
        head = f"{self.title(framework, framework.kind, self.names.powers)} {framework.points} points"
        return _with(head, [*self.modifiers(line.modifiers, {framework.kind}), *self.held(framework)])

    def focus(self, focus: Focus) -> str:
        return _with(
            spoken(focus.name, HEADINGS), list(self.choices(self.names.catalogue.get("focus"), focus))
        )

    def disadvantage(self, line: DisadvantageLine) -> str:
        taken, table = line.disadvantage, self.names.disadvantages
        head = self.title(taken, taken.key or "custom-disadvantage", table)
        if not taken.key and not taken.subject and taken.name:
            head = spoken(taken.name, table, HEADINGS)
        details = [] if taken.levels is None else [counted(taken.levels, "level")]
        details += [*self.choices(line.entry, taken), *_descriptors(taken), counted(line.points, "point")]
        return _with(head, details + ([f"note {quoted(taken.notes)}"] if taken.notes else []))


def _descriptors(item: Power | Modifier | Disadvantage) -> list[str]:
    return [f"descriptor {spoken(word)}" for word in item.descriptors if word.strip()]


def _with(head: str, details: list[str]) -> str:
    return f"{head} ({'; '.join(details)})" if details else head
