"""The priced sheet, as `appraise` gives it. Every number has its explanation, so pages do no arithmetic."""

from collections.abc import Iterator
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from rules.engine.core.appraising import PriceStep as PriceStep
from rules.engine.core.appraising import Problem as Problem
from rules.engine.core.words import counted
from rules.engine.weghero.descriptors import tidied
from rules.engine.weghero.dice import Pool, die_code
from rules.engine.weghero.effects.kind import KINDS
from rules.engine.weghero.fighter import Ability, Fighter
from rules.engine.weghero.sheet.catalogue import Choice, Entry, PlayChange, PlayClass
from rules.engine.weghero.sheet.hero import Disadvantage, Focus, Framework, Hero, Modifier, NamedSkill, Power
from rules.engine.weghero.sheet.options import Options
from rules.engine.weghero.sheet.points import shown_value


class Pick(Struct, frozen=True, gc=False):
    """An option or adder as taken, by default or by choice."""

    choice: Choice
    count: int = 1

    @property
    def label(self) -> str:
        return self.choice.name if self.count == 1 else f"{self.choice.name} ({self.count})"


class ModifierLine(Struct, frozen=True, kw_only=True, gc=False):
    modifier: Modifier
    entry: Entry | None  # none for a custom one
    label: str  # "Focus: Gauntlets"
    quarters: int
    level: int = 0
    picks: tuple[Pick, ...] = ()
    steps: tuple[PriceStep, ...] = ()
    custom: bool = False  # the player set its value: one for the GM to look at
    source: Literal["own", "focus", "framework"] = "own"

    @property
    def id(self) -> str:
        return self.modifier.id

    @property
    def value(self) -> str:
        return shown_value(self.quarters)

    @property
    def detail(self) -> str:
        """The options and adders in words."""
        if self.level <= 1 and not (self.picks or self.modifier.descriptors):
            return ""
        levels = [f"{self.level} levels"] if self.level > 1 else []
        named = [" or ".join(tidied(self.modifier.descriptors))] if self.modifier.descriptors else []
        return ", ".join([*levels, *(pick.label for pick in self.picks), *named])

    @property
    def play_class(self) -> PlayClass:
        """One with only the buyer's words to go on takes a judgment."""
        if self.entry is None:
            return PlayClass.PROMPTED if self.quarters else PlayClass.STORY
        if self.entry.changes is PlayChange.ONLY_AGAINST and not self.modifier.descriptors:
            return PlayClass.PROMPTED
        return self.entry.play_class

    @property
    def text(self) -> str:
        return (
            f"{self.label} ({detail}) {self.value}"
            if (detail := self.detail)
            else f"{self.label} {self.value}"
        )


class PowerLine(Struct, frozen=True, kw_only=True, gc=False):
    power: Power
    entry: Entry | None  # none if the catalogue has lost it
    name: str
    summary: str  # "Energy Blast against ED", "Flight, 30 m a move"
    level: int  # as bought: pips, levels, or the linked sheet's total
    pips: int | None  # as rolled, which differs under pip-shift. None if it has no dice
    active: int
    cost: int
    working: str  # the sum in brief: "60 active ÷ 1½ = 40"
    steps: tuple[PriceStep, ...]
    picks: tuple[Pick, ...] = ()
    modifiers: tuple[ModifierLine, ...] = ()  # its own, then its Focus group's, then its framework's
    custom: bool = False
    ability: Ability | None = None  # none if it does nothing in a fight
    other_forms: tuple[Fighter, ...] = ()  # besides its ability's body

    @property
    def abilities(self) -> Iterator[Ability]:
        """A fight changes into a form by its ability, so each further form has one, numbered after a dot."""
        if self.ability:
            yield self.ability
            for number, form in enumerate(self.other_forms, 2):
                yield replace(self.ability, id=f"{self.id}.{number}", body=form)

    @property
    def id(self) -> str:
        return self.power.id

    @property
    def gloss(self) -> str:
        """The summary as it reads after the name: "against ED" for one that is only called Energy Blast."""
        return self.summary if self.power.name else self.summary.removeprefix(self.name).lstrip(",: ")

    @property
    def play_class(self) -> PlayClass:
        """A custom power's class is that of the effect that its buyer chose."""
        if self.entry is None or self.ability is None:
            return PlayClass.STORY
        if not (self.entry.custom and self.power.effect):
            return self.entry.play_class
        return PlayClass.PROMPTED if KINDS[self.ability.kind].is_prompted else PlayClass.APPLIED

    @property
    def descriptors(self) -> str:
        words = self.ability.descriptors if self.ability else tidied(self.power.descriptors)
        return ", ".join(words)

    @property
    def dice(self) -> str | None:
        return None if self.pips is None else die_code(self.pips)

    @property
    def bought_dice(self) -> str | None:
        return None if self.pips is None else die_code(self.level)

    @property
    def detail(self) -> str:
        return ", ".join(pick.label for pick in self.picks)

    @property
    def share(self) -> str:
        """What a slot takes of its reserve, if that was set apart from its price."""
        is_set = self.power.takes and self.ability and self.ability.reserve
        return f"takes {counted(self.ability.draw, 'point')}" if self.ability and is_set else ""


class FrameworkLine(Struct, frozen=True, kw_only=True):
    framework: Framework
    name: str
    summary: str  # "Multipower, 60-point reserve"
    cost: int  # without its slots
    working: str
    steps: tuple[PriceStep, ...]
    modifiers: tuple[ModifierLine, ...]
    slots: tuple[PowerLine, ...]

    @property
    def id(self) -> str:
        return self.framework.id

    @property
    def total(self) -> int:
        return self.cost + sum(slot.cost for slot in self.slots)


class SkillLine(Struct, frozen=True, kw_only=True, gc=False):
    key: str  # for a named skill, its id
    name: str
    stat: str
    bought: int
    pips: int  # the stat and what was bought, with no powers
    cost: int
    working: str
    pool: Pool  # with the standing powers
    measure: str = ""  # "400 kg", "20 m a move"
    core: bool = False  # every hero has it
    named: NamedSkill | None = None
    custom: bool = False

    @property
    def dice(self) -> str:
        return die_code(self.pips)


class StatLine(Struct, frozen=True, kw_only=True):
    key: str
    name: str
    pips: int
    cost: int
    working: str
    pool: Pool
    measure: str  # "lifts 400 kg"
    skills: tuple[SkillLine, ...]

    @property
    def dice(self) -> str:
        return die_code(self.pips)


class FigureLine(Struct, frozen=True):
    """STUN, or combat levels."""

    value: int
    cost: int
    working: str


class DisadvantageLine(Struct, frozen=True, kw_only=True, gc=False):
    disadvantage: Disadvantage
    entry: Entry | None
    name: str
    points: int
    level: int = 0
    picks: tuple[Pick, ...] = ()
    steps: tuple[PriceStep, ...] = ()
    custom: bool = False

    @property
    def id(self) -> str:
        return self.disadvantage.id

    @property
    def subject(self) -> str:
        return self.disadvantage.subject

    @property
    def descriptors(self) -> str:
        return ", ".join(tidied(self.disadvantage.descriptors))

    @property
    def answers_to_descriptors(self) -> bool:
        """No attack sets off one that comes from going without something."""
        if self.entry is None or "lack" in self.entry.types:
            return False
        return bool(self.entry.trigger) or "vulnerability" in self.entry.types

    @property
    def play_class(self) -> PlayClass:
        """Descriptors leave nothing to ask."""
        if self.answers_to_descriptors:
            return PlayClass.APPLIED if self.disadvantage.descriptors else PlayClass.PROMPTED
        return self.entry.play_class if self.entry else PlayClass.STORY

    @property
    def detail(self) -> str:
        return ", ".join(pick.label for pick in self.picks)


class CapGauge(Struct, frozen=True):
    """A fighting pool against its cap."""

    key: str  # a skill's, or "damage" for the best attack
    name: str
    pool: Pool
    cap: int | None
    percent: int  # of the bar

    @property
    def cap_dice(self) -> str:
        return "" if self.cap is None else die_code(self.cap)

    @property
    def over(self) -> bool:
        return self.cap is not None and self.pool.pips > self.cap


TENTHS = 10


def shown_tenths(tenths: int) -> str:
    return f"{tenths / TENTHS:.1f}".removesuffix(".0")


class FightingTerm(Struct, frozen=True, gc=False):
    name: str
    tenths: int  # of a pip


class FightingTotal(Struct, frozen=True):
    """The sum that `fighting_total.py` works out, against its cap."""

    terms: tuple[FightingTerm, ...]
    cap: int | None  # in pips
    form: str = ""  # the other form whose sum it is, if that is the hero's strongest

    @property
    def tenths(self) -> int:
        return sum(term.tenths for term in self.terms)

    @property
    def pips(self) -> float:
        return self.tenths / TENTHS

    @property
    def shown(self) -> str:
        return shown_tenths(self.tenths)

    @property
    def over(self) -> bool:
        return self.cap is not None and self.tenths > TENTHS * self.cap

    @property
    def percent(self) -> int:
        """Of the bar, which is empty if there is no cap."""
        return min(100, 100 * self.tenths // (TENTHS * self.cap)) if self.cap else 0

    @property
    def working(self) -> str:
        terms = " + ".join(f"{shown_tenths(term.tenths)} ({term.name})" for term in self.terms)
        return f"As {self.form}: {terms}" if self.form else terms


class FocusLoss(Struct, frozen=True):
    name: str
    with_it: Pool
    without: Pool


class FocusLine(Struct, frozen=True):
    name: str
    focus: Focus | None  # none if it is only a modifier on a power
    modifier: ModifierLine
    powers: tuple[PowerLine, ...]
    losses: tuple[FocusLoss, ...]  # the pools that fall when it is taken away


class SpendingShare(Struct, frozen=True):
    """A share of the total."""

    key: Literal["stats", "skills", "talents", "powers"]
    name: str
    points: int
    percent: int  # of the target, or of the total if that is more


class Sheet(Struct, frozen=True, kw_only=True):
    hero: Hero  # with ids
    options: Options
    total: int
    budget: int | None  # none for the GM's own, or a linked sheet
    budget_working: str
    unearned: int  # what more disadvantages could add to the budget
    parts: tuple[SpendingShare, ...]
    stats: tuple[StatLine, ...]
    stun: FigureLine
    combat_levels: FigureLine
    powers: tuple[PowerLine, ...]  # stand-alone
    frameworks: tuple[FrameworkLine, ...]
    talents: tuple[PowerLine, ...]
    perks: tuple[PowerLine, ...]
    disadvantages: tuple[DisadvantageLine, ...]
    disadvantage_points: int  # all of them, though only the campaign's maximum counts
    pools: dict[str, Pool]  # stats, skills and bought defenses, with the standing powers on
    gauges: tuple[CapGauge, ...]
    mental_gauges: tuple[CapGauge, ...]  # EOCV and EDCV, for one who attacks minds
    fighting_total: FightingTotal
    foci: tuple[FocusLine, ...]
    lift_kg: int
    problems: tuple[Problem, ...]
    fighter: Fighter
    paid_by: str = ""  # for a linked sheet, the hero whose form, duplicate or follower it is

    @property
    def name(self) -> str:
        return self.hero.name

    @property
    def left(self) -> int | None:
        return None if self.budget is None else self.budget - self.total

    @property
    def over(self) -> int:
        return max(0, -(self.left or 0))

    @property
    def target(self) -> int | None:
        """The budget once disadvantages have earned all that they may."""
        return None if self.budget is None else self.budget + self.unearned

    @property
    def left_of_target(self) -> int | None:
        return None if self.left is None else self.left + self.unearned

    @property
    def disadvantages_needed(self) -> int:
        """The points of them that would bring the budget up to the total, or 0 if no amount would."""
        return self.over if self.over <= self.unearned else 0

    @property
    def faults(self) -> list[Problem]:
        """The errors, less being over a budget that only awaits its disadvantages."""
        return [
            each for each in self.errors if not (each.code == "over-budget" and self.disadvantages_needed)
        ]

    @property
    def points(self) -> dict[str, int]:
        """Each part's points by its key."""
        return {part.key: part.points for part in self.parts}

    @property
    def errors(self) -> list[Problem]:
        return [problem for problem in self.problems if problem.level == "error"]

    @property
    def warnings(self) -> list[Problem]:
        return [problem for problem in self.problems if problem.level == "warning"]

    @property
    def legal(self) -> bool:
        return not self.errors

    def power_lines(self) -> Iterator[PowerLine]:
        """Stand-alone powers, then slots, in file order."""
        yield from self.powers
        for framework in self.frameworks:
            yield from framework.slots

    def all_power_lines(self) -> tuple[PowerLine, ...]:
        """The same, then talents and perks."""
        return (*self.power_lines(), *self.talents, *self.perks)
