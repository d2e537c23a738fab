"""Each line of the sheet as the page shows it."""

from collections import defaultdict

from msgspec import Struct

from characters.editing.controls import Control
from characters.editing.rows import MOST_CHIPS, Chip, ClassTag, Fold, SheetRow, explained
from characters.editing.state import EditorState
from characters.systems.weghero.builder.editors import ItemEditor, ItemEditors
from rules.engine.core.words import counted
from rules.engine.weghero.distances import throw_metres
from rules.engine.weghero.pools import story_for
from rules.engine.weghero.sheet.catalogue import Entry, PlayChange, PlayClass
from rules.engine.weghero.sheet.frameworks import KINDS
from rules.engine.weghero.sheet.hero import Framework, SavedManeuver
from rules.engine.weghero.sheet.in_words import beside_its_name
from rules.engine.weghero.sheet.picks import setting_of
from rules.engine.weghero.sheet.sheet import (
    DisadvantageLine,
    FigureLine,
    FocusLine,
    FocusLoss,
    FrameworkLine,
    ModifierLine,
    PowerLine,
    Problem,
    SkillLine,
    StatLine,
)

# A player needs these figures at a glance.
_SIZES = {PlayChange.CHARGES: "{:,}", PlayChange.SHOTS: "{} shots", PlayChange.ACTIVATION: "{}-"}

_CLASSES = {
    PlayClass.PROMPTED: "Prompted: it needs a judgment, so the tracker asks when it matters.",
    PlayClass.STORY: "Story: it has no part in a fight. It shows beside any roll that it could help.",
}
_A_PERSON = 2  # the pips of Lifting that 100 kg takes


class ItemRow(SheetRow, frozen=True, kw_only=True):
    """A power, framework, Focus group, disadvantage or maneuver."""

    losses: tuple[FocusLoss, ...] = ()

    @property
    def foot(self) -> str:
        return "characters/weghero/builder/without.jinja" if self.losses else ""


class TraitRow(Struct, frozen=True, gc=False):
    """A stat, a skill, STUN or combat levels."""

    key: str
    name: str
    stepper: Control
    cost: int
    explain: str
    note: str = ""
    about: str = ""  # what it measures, or what it comes to with powers on
    fault: str = ""
    removable: bool = False
    opens: bool = False
    custom: bool = False
    editor: ItemEditor | None = None
    helped_by: str = ""  # story entries


class ItemRows:
    def __init__(self, editors: ItemEditors, view: EditorState) -> None:
        self.editors, self.control, self.view, self.opened = editors, editors.control, view, view.opened
        self.crowded = sum(len(line.modifiers) for line in editors.sheet.all_power_lines()) > MOST_CHIPS
        self.problems: dict[str, tuple[Problem, ...]] = defaultdict(tuple)
        for problem in editors.sheet.problems:
            self.problems[problem.item] += (problem,)
        self.names = {line.id: line.name for line in editors.sheet.power_lines()}

    def power(self, line: PowerLine, framework: Framework | None = None) -> ItemRow:
        power = line.power
        gloss, does = beside_its_name(line, self.editors.sheet.fighter)
        each_level = line.entry.level_name if line.entry and not (line.ability and does) else ""
        fold = self._fold(line)
        notes = [
            gloss,
            line.descriptors,
            line.detail,
            f"rolls {line.dice}" if line.dice != line.bought_dice else "",
            f"each level: {each_level}" if each_level else "",
            "flexible slot" if framework and framework.kind == "multipower" and power.slot != "fixed" else "",
            line.share,
            f"goes off with {self.names[power.linked_to]}" if power.linked_to in self.names else "",
        ]
        return ItemRow(
            id=line.id,
            name=line.name,
            term=f"{power.key}|power",
            summary=" · ".join(filter(None, notes)),
            does=does,
            tag=_tag(line.play_class, line.entry),
            stepper=self._power_stepper(line),
            cost=str(line.cost),
            explain=explained(line.steps),
            working=line.working,
            chips=() if fold else _chips(line.modifiers),
            fold=fold,
            custom=line.custom,
            problems=self._problems(line.id, line.modifiers),
            editor=self.editors.power(line, framework) if line.id == self.opened else self._inner(line),
        )

    def framework(self, line: FrameworkLine) -> ItemRow:
        kind, noun = KINDS[line.framework.kind]
        label = f"{line.name} {noun}"
        return ItemRow(
            id=line.id,
            name=line.name,
            term=line.framework.kind,
            summary=line.summary if line.name != kind else line.summary.partition(", ")[2],
            stepper=self.control("count", f"item.{line.id}.points", label, line.framework.points),
            cost=str(line.cost),
            explain=explained(line.steps),
            working=f"{line.working} · {line.total} with its slots" if line.slots else line.working,
            chips=_chips(line.modifiers),
            holds_slots=True,
            problems=self._problems(line.id, line.modifiers),
            editor=self.editors.framework(line) if line.id == self.opened else self._inner(line),
        )

    def focus(self, line: FocusLine) -> ItemRow:
        id = line.modifier.id
        held = ", ".join(power.name for power in line.powers) or "nothing yet"
        return ItemRow(
            id=id,
            name=line.name,
            term="focus",
            summary=f"Focus group · {line.modifier.detail} · holds {held}",
            cost=line.modifier.value,
            explain=explained(line.modifier.steps),
            losses=line.losses,
            problems=self.problems[id],
            editor=self.editors.focus(line) if id == self.opened else None,
        )

    def disadvantage(self, line: DisadvantageLine) -> ItemRow:
        at, by_hand = f"item.{line.id}.points", line.entry is None or line.entry.custom
        return ItemRow(
            id=line.id,
            name=line.name,
            term=f"{line.disadvantage.key}|disadvantage",
            summary=" · ".join(filter(None, [line.subject or line.detail, line.descriptors])),
            tag=_tag(line.play_class, line.entry),
            stepper=self.control("count", at, f"{line.name} points", line.points) if by_hand else None,
            cost="" if by_hand else str(line.points),
            explain=explained(line.steps),
            custom=line.custom,
            problems=self.problems[line.id],
            editor=self.editors.disadvantage(line) if line.id == self.opened else None,
        )

    def maneuver(self, saved: SavedManeuver) -> ItemRow:
        split = (("OCV", saved.ocv), ("DCV", saved.dcv), ("damage", saved.damage))
        return ItemRow(
            id=saved.id,
            name=saved.name,
            term="maneuver",
            summary=" · ".join(f"{name} +{pips}" for name, pips in split if pips),
            problems=self.problems[saved.id],
            editor=self.editors.maneuver(saved) if saved.id == self.opened else None,
        )

    def stat(self, line: StatLine) -> TraitRow:
        stepper = self.control("dice", f"stat.{line.key}", line.name, line.dice)
        boosted = line.pool.pips != line.pips
        note = " · ".join(filter(None, [f"{line.pool.code} boosted" if boosted else "", line.measure]))
        about = line.pool.working if boosted else ""
        fault, helps = self._fault(line.key), self._helped_by(line.key)
        return TraitRow(
            line.key, line.name, stepper, line.cost, line.working, note, about, fault, helped_by=helps
        )

    def skills(self, stat: StatLine) -> list[TraitRow]:
        ordered = sorted(stat.skills, key=lambda line: "" if line.core else line.name.casefold())
        return [self._skill(line) for line in ordered]

    def figure(self, field: str, name: str, figure: FigureLine, note: str = "") -> TraitRow:
        stepper = self.control("count", f"hero.{field}", name, figure.value)
        return TraitRow(field, name, stepper, figure.cost, figure.working, note, fault=self._fault(field))

    def _skill(self, line: SkillLine) -> TraitRow:
        pool = line.pool
        throw = throw_metres(pool.pips, _A_PERSON) if line.key == "lifting" else 0
        measure = f"{line.measure}; throws a person {throw} m" if throw else line.measure
        return TraitRow(
            line.key,
            line.name,
            self.control("dice", f"skill.{line.key}", line.name, line.dice),
            line.cost,
            line.working,
            note=f"→ {pool.code}" if pool.pips != line.pips else "",
            about="\n".join(filter(None, [pool.working if pool.changes else "", measure])),
            fault=self._fault(line.key),
            removable=not line.core and line.key in self.editors.sheet.hero.skills,
            opens=line.named is not None,
            custom=line.custom,
            editor=self.editors.skill(line) if line.named and line.key == self.opened else None,
            helped_by=self._helped_by(line.key),
        )

    def _helped_by(self, trait: str) -> str:
        fighter = self.editors.sheet.fighter
        return ", ".join(story_for(fighter, trait)) if fighter.story else ""

    def _fault(self, item: str) -> str:
        return " ".join(problem.words for problem in self.problems[item] if problem.level == "error")

    def _power_stepper(self, line: PowerLine) -> Control | None:
        entry, at = line.entry, f"item.{line.id}"
        if entry is None or entry.scale == "sheet":
            return None
        if entry.scale == "dice":
            return self.control("dice", f"{at}.dice", f"{line.name} dice", line.bought_dice or "0d6")
        if entry.scale:
            return self.control("count", f"{at}.levels", f"{line.name} levels", line.level)
        points = line.power.points or 0
        return self.control("count", f"{at}.points", f"{line.name} points", points) if entry.custom else None

    def _problems(self, id: str, modifiers: tuple[ModifierLine, ...]) -> tuple[Problem, ...]:
        inner = (line.id for line in modifiers if line.source == "own")
        return tuple(problem for each in (id, *inner) for problem in self.problems.get(each, ()))

    def _fold(self, line: PowerLine) -> Fold | None:
        ids = [each.id for each in line.power.modifiers] if self.crowded else []
        if len(ids) < 2 or self.view.looks_at(line.id, *ids):
            return None
        return Fold(counted(len(ids), "modifier"), " ".join(ids))

    def _inner(self, holder: PowerLine | FrameworkLine) -> ItemEditor | None:
        for line in holder.modifiers if self.opened else ():
            if line.id == self.opened and line.source == "own":
                return self.editors.modifier(line, holder)
        return None


def _tag(play_class: PlayClass, entry: Entry | None) -> ClassTag | None:
    if play_class is PlayClass.APPLIED:
        return None
    question = f" “{entry.prompt}”" if entry and entry.prompt else ""
    return ClassTag(play_class, _CLASSES[play_class] + question)


def _chip_detail(line: ModifierLine) -> str:
    return "\n".join(filter(None, [line.detail, _CLASSES.get(line.play_class)]))


def _chips(modifiers: tuple[ModifierLine, ...]) -> tuple[Chip, ...]:
    return tuple(
        Chip(
            line.id,
            _chip_label(line),
            line.value,
            _chip_detail(line),
            line.custom,
            line.source == "own",
            f"{line.modifier.key}|modifier",
        )
        for line in modifiers
        if line.source != "framework"
    )


def _chip_label(line: ModifierLine) -> str:
    if line.modifier.descriptors and not line.modifier.name:
        return f"{line.label}: {' or '.join(line.modifier.descriptors)}"
    size = _SIZES.get(line.entry.changes) if line.entry else None
    return f"{line.label} ({size.format(setting_of(line.picks))})" if size else line.label
