"""Putting a ready-made power or a package on a hero, as ordinary items sized for the campaign."""

from bisect import bisect_left
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from msgspec.structs import asdict, replace

from rules.engine.core.limits import MAX_POINTS
from rules.engine.core.refusal import Refused
from rules.engine.core.words import counted
from rules.engine.core.work import WorkBudget
from rules.engine.weghero.dice import MAX_PIPS, PIPS_PER_DIE, die_code
from rules.engine.weghero.effects.kind import KINDS
from rules.engine.weghero.fighter import DEFENSES
from rules.engine.weghero.pools import CORE_SKILLS
from rules.engine.weghero.sheet.appraisal import UNKNOWN_CHOICE, UNKNOWN_ENTRY, Appraisal
from rules.engine.weghero.sheet.appraise import appraise, work_of
from rules.engine.weghero.sheet.caps import ATTACK_TRAITS, most_pips
from rules.engine.weghero.sheet.catalogue import BOUGHT_AS_POWERS, Catalogue, Entry, PlayChange, Section
from rules.engine.weghero.sheet.edits.items import find_a, listed, with_power, within_the_limit
from rules.engine.weghero.sheet.effects import is_attack
from rules.engine.weghero.sheet.hero import (
    Disadvantage,
    Framework,
    Hero,
    Modifier,
    NamedSkill,
    Power,
    with_ids,
)
from rules.engine.weghero.sheet.memory import PriceMemory
from rules.engine.weghero.sheet.options import Caps, Options, nearest_preset
from rules.engine.weghero.sheet.powers import power_line
from rules.engine.weghero.sheet.recipe_items import RecipeItem, Role
from rules.engine.weghero.sheet.sheet import ModifierLine, PowerLine, Problem, Sheet

# The active points that a role is given, in percent of the cap on an attack's. Any other has it all.
ROLE_PERCENT = {Role.HELP: 70, Role.BOOST: 50, Role.MOVEMENT: 40, Role.UTILITY: 40, Role.SENSE: 25}
# One power gives at most this much of the cap on a defense, which leaves room for stats to grow.
DEFENSE_PERCENT = 65
_TOO_BIG = ("over-cap", "slot-too-big")
_SMALLER = range(90, -1, -10)  # percents to try when the whole would pass a cap


def with_recipe(
    hero: Hero,
    recipe: Entry,
    catalogue: Catalogue,
    options: Options,
    *,
    to: str = "",
    percent: int = 100,
    gms_own: bool = False,
    new_id: Callable[[], str] | None = None,
    memory: PriceMemory | None = None,
) -> Hero:
    """The hero with the recipe's items. `to` is the framework that takes its powers.

    `percent` asks for more or less than the role's usual size, and the caps hold whatever it is.
    """
    fitting = Fitting(with_ids(hero), catalogue, options, to, gms_own, memory or PriceMemory())
    return fitting.fitted(recipe, percent, new_id).hero


def keys_in(recipe: Entry) -> set[str]:
    """Every entry that it is built from."""
    modifiers = {one.key for item in recipe.items for one in item.modifiers}
    return {item.key for item in recipe.items} | (modifiers - {""})


def recipes_on_offer(catalogue: Catalogue, section: Section, banned: Sequence[str] = ()) -> list[Entry]:
    """Those that are not built from something retired or banned."""
    return [one for one in catalogue.offered(section) if can_be_made(one, catalogue, banned)]


def can_be_made(recipe: Entry, catalogue: Catalogue, banned: Sequence[str] = ()) -> bool:
    return all(key in catalogue and catalogue[key].offered and key not in banned for key in keys_in(recipe))


@dataclass(frozen=True)
class Fitting:
    """One hero, priced once, for whom any number of recipes can be sized."""

    hero: Hero  # with ids
    catalogue: Catalogue
    options: Options
    to: str = ""
    gms_own: bool = False
    memory: PriceMemory = field(default_factory=PriceMemory)
    budget: WorkBudget | None = None  # once it is spent, sizing raises `TooMuchWork`

    @cached_property
    def before(self) -> Sheet:
        return self._priced(self.hero)

    def fitted(self, recipe: Entry, percent: int = 100, new_id: Callable[[], str] | None = None) -> Sheet:
        """The sheet with the recipe on it, made smaller if that keeps it under a cap."""
        if not can_be_made(recipe, self.catalogue):
            raise Refused(f"{recipe.name} is built from something that the catalogue no longer offers.")
        sized = list(self._sized(recipe, percent))
        sheets: dict[int, Sheet] = {}

        def fits(share: int) -> bool:
            sheets[share] = self._priced(self._with_items(recipe, sized, share, new_id))
            return not self.passed_caps(sheets[share])

        whole_fits = fits(100)
        if lost := self._new_errors(sheets[100], (UNKNOWN_CHOICE, UNKNOWN_ENTRY)):
            raise Refused(lost[0].words)
        if whole_fits:
            if sheets[100].hero == self.hero:
                lacks = "has no room under the caps for" if not sized else "already has all of"
                raise Refused(f"{self.hero.name} {lacks} {recipe.name}.")
            return sheets[100]
        if fits(0):
            return sheets[_SMALLER[bisect_left(_SMALLER, True, key=fits)]]
        if recipe.role is Role.DEFENSE:
            raise Refused(f"{self.hero.name} has no room under the caps for {recipe.name}.")
        return sheets[100]

    def passed_caps(self, sheet: Sheet) -> bool:
        """Whether the sheet is over a cap or a reserve that the hero was within."""
        return bool(self._new_errors(sheet, _TOO_BIG))

    def in_brief(self, sheet: Sheet) -> str:
        """What a fitted recipe has added: "4d6, 60 points"."""
        had = {line.id for line in self.before.all_power_lines()}
        dice = dict.fromkeys(
            line.dice for line in sheet.all_power_lines() if line.dice and line.id not in had
        )
        cost, earned = (
            sheet.total - self.before.total,
            sheet.disadvantage_points - self.before.disadvantage_points,
        )
        words = [" and ".join(dice), counted(cost, "point") if cost or not earned else ""]
        return ", ".join(filter(None, [*words, f"earns {earned}" if earned else ""]))

    def _new_errors(self, sheet: Sheet, codes: Sequence[str]) -> list[Problem]:
        known = {(problem.code, problem.item) for problem in self.before.errors}
        return [one for one in sheet.errors if one.code in codes and (one.code, one.item) not in known]

    def _priced(self, hero: Hero) -> Sheet:
        if self.budget:
            self.budget.spend(self._work)
        return appraise(hero, self.catalogue, self.options, gms_own=self.gms_own, memory=self.memory)

    @cached_property
    def _work(self) -> int:
        return work_of(self.hero)

    def _cap(self, name: str) -> int:
        """Where the campaign has none, the nearest preset's gives a sensible size."""
        cap: int | None = getattr(self.options.caps or Caps(), name)
        return int(getattr(nearest_preset(self.options.points).caps, name)) if cap is None else cap

    @cached_property
    def _shared(self) -> tuple[ModifierLine, ...]:
        return next((line.modifiers for line in self.before.frameworks if line.id == self.to), ())

    def _line(self, item: RecipeItem, pips: int) -> PowerLine:
        """At classic prices, so that a power rolls the same dice in both ways of pricing."""
        appraisal = Appraisal(self.hero, self.catalogue, replace(self.options, modifiers="classic"))
        return power_line(appraisal, replace(self._power(item), dice=die_code(pips)))[0]

    def _sized(self, recipe: Entry, percent: int) -> Iterator[tuple[RecipeItem, int]]:
        """Each item that there is room for, with the pips that it should roll, or 0 if it has none."""
        given = dict.fromkeys((*ATTACK_TRAITS, *DEFENSES), 0)
        for item in recipe.items:
            entry = self.catalogue[item.key]
            if entry.scale != "dice" or entry.section not in BOUGHT_AS_POWERS:
                yield item, 0
                continue
            line = self._line(item, 1)
            share = item.share * percent // 100
            pips = self._power(item).pips or self._most_for(item, line, recipe.role, share)
            traits = _capped_traits(line)
            for trait in traits:
                if recipe.role is Role.DEFENSE and trait in DEFENSES and not item.dice:
                    pips = min(pips, max(1, self._cap("defense_pips") * DEFENSE_PERCENT * share // 10_000))
                pips = min(pips, self._room(trait, given[trait]))
            if pips > 0:
                given |= {trait: given[trait] + pips for trait in traits}
                yield item, pips

    def _most_for(self, item: RecipeItem, line: PowerLine, role: Role, share: int) -> int:
        cap = self._cap("active_points")
        points, most = cap * ROLE_PERCENT.get(role, 100) * share // 10_000, MAX_PIPS
        if line.ability and any(map(is_attack, line.ability.effects)):
            points, most = min(points, cap), self._cap("attack_pips")
        elif _capped_traits(line):
            most = self._cap("attack_pips") * share // 100
        elif role is not Role.MOVEMENT:
            most = self._cap("attack_pips")
        if self.to and (framework := find_a(Framework, self.hero, self.to)).kind != "elemental-control":
            points = min(points, framework.points)
        dearer = bisect_left(
            range(1, most + 1), True, key=lambda pips: self._line(item, pips).active > points
        )
        return max(1, dearer)

    def _room(self, trait: str, given: int) -> int:
        name, waiver = ("defense_pips", "defense") if trait in DEFENSES else ("attack_pips", "attack")
        room = self._cap(name) - given - most_pips(self.before.fighter, trait, self.before.pools[trait])
        free = self.gms_own or waiver in self.hero.waivers or getattr(self.options.caps, name, None) is None
        return max(room, PIPS_PER_DIE) if free else room

    def _power(self, item: RecipeItem) -> Power:
        """A limitation that the framework already puts on its slots is not taken twice."""
        shared = {line.modifier.key for line in self._shared} - {""}
        modifiers = tuple(Modifier(**asdict(one)) for one in item.modifiers if one.key not in shared)
        return replace(Power(**fields_for(Power, item)), modifiers=modifiers)

    def bought(self, item: RecipeItem, pips: int) -> Power:
        """The item as a power that rolls these pips, in either way of pricing. With 0, it has no dice."""
        power, entry = self._power(item), self.catalogue[item.key]
        if entry.scale == "sheet" and item.points is None:
            return replace(power, points=min(MAX_POINTS, self.options.points * item.share // 100))
        if pips and self.options.modifiers == "pip-shift":
            pips += sum(line.quarters for line in self._line(item, pips).modifiers)
            pips += sum(min(0, line.quarters) for line in self._shared)
        elif not pips:
            return power
        return replace(power, dice=die_code(max(1, entry.min_level, min(pips, entry.max_level, MAX_PIPS))))

    def _with_items(
        self, recipe: Entry, sized: list[tuple[RecipeItem, int]], share: int, new_id: Callable[[], str] | None
    ) -> Hero:
        hero, first = self.hero, ""
        for item, pips in sized:
            entry = self.catalogue[item.key]
            if entry.section not in BOUGHT_AS_POWERS:
                hero = _with_trait(hero, entry, item)
                continue
            power = self.bought(item, pips and max(1, pips * share // 100))
            if recipe.section is Section.READY_MADE:
                power = replace(power, name=item.name or recipe.name)
            elif any((one.key, one.subject) == (item.key, item.subject) for one in hero.all_powers()):
                continue
            if any(self.catalogue[one.key].changes is PlayChange.LINKED for one in item.modifiers if one.key):
                power = replace(power, linked_to=first)
            known = {one.id for one in hero.all_powers()}
            hero = with_ids(with_power(hero, entry, power, self.to), new_id)
            first = first or next(one.id for one in hero.all_powers() if one.id not in known)
        return within_the_limit(with_ids(hero, new_id))


def fields_for(shape: type[Power | NamedSkill | Disadvantage], item: RecipeItem) -> dict[str, Any]:
    return {name: value for name, value in asdict(item).items() if name in shape.__struct_fields__}


def _capped_traits(line: PowerLine) -> list[str]:
    """The traits with a cap that the power adds its pips to, itself or through their stat."""
    effects = line.ability.effects if line.ability else ()
    raised = {trait for effect in effects if KINDS[effect.kind].adds for trait in effect.raises}
    return [
        trait
        for trait in (*ATTACK_TRAITS, *DEFENSES)
        if trait in raised or (trait in CORE_SKILLS and CORE_SKILLS[trait].stat in raised)
    ]


def _with_trait(hero: Hero, entry: Entry, item: RecipeItem) -> Hero:
    """A skill or a disadvantage. What the hero already has is not given again."""
    if entry.section is Section.SKILL and not entry.subject:
        return replace(hero, skills=hero.skills | {item.key: max(item.pips, hero.skills.get(item.key, 0))})
    new: NamedSkill | Disadvantage
    if entry.section is Section.SKILL:
        held_in, new = "named_skills", NamedSkill(**fields_for(NamedSkill, item))
    else:
        held_in, new = "disadvantages", Disadvantage(**fields_for(Disadvantage, item))
    had = any((one.key, one.subject) == (item.key, item.subject) for one in getattr(hero, held_in))
    return hero if had else listed(hero, held_in, new)
