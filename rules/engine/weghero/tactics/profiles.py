"""A combatant boiled down to what decides their pools, so that sums about them are done only once."""

import dataclasses
from collections.abc import Hashable
from dataclasses import dataclass, field
from functools import cache
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from rules.engine.fight.effects import CUSTOM, TimedEffect
from rules.engine.fight.order import is_hindered
from rules.engine.fight.state import MAX_COMBATANTS, Combatant, Fight, Side
from rules.engine.fight.turns import SURPRISED
from rules.engine.weghero.combat import perception, pools, powers
from rules.engine.weghero.combat.aftermath import CONTINUING
from rules.engine.weghero.combat.condition import (
    BORROWED,
    ENVIRONMENT,
    HELD,
    LENT,
    LOCKED_OUT,
    Condition,
    HeroCombatant,
    HeroFight,
    WoundMark,
    active_sheet,
    form_of,
)
from rules.engine.weghero.combat.plan import BLOCKING
from rules.engine.weghero.effects.damage import SHAKEN
from rules.engine.weghero.effects.ladder import LADDER, OVERCOME_AT, OVERCOMING
from rules.engine.weghero.effects.weakness import FOUND
from rules.engine.weghero.fighter import Fighter, FightRules

ONE, OTHER = "one", "other"
SELF, FOE = "self", "foe"  # stand for ids in a profile's effects

# The effects that count, besides those that change a trait or block a sense.
_ABOUT_ONE_FOE = (FOUND, perception.LOCATED)
_ABOUT_A_POWER = (LENT, LOCKED_OUT, CONTINUING)
_COUNTED = {
    *_ABOUT_ONE_FOE,
    *_ABOUT_A_POWER,
    *(SURPRISED, BLOCKING, ENVIRONMENT, perception.GIVEN_AWAY, perception.IN_THE_DARK),
}


class Advantages(Struct, frozen=True, cache_hash=True):
    """What one combatant has over another in particular."""

    effects: tuple[TimedEffect, ...] = ()  # a weakness or a place found
    built_up: tuple[tuple[str, int], ...] = ()  # by Cumulative power


NO_ADVANTAGES = Advantages()


@dataclass(frozen=True, slots=True, eq=False)
class Profile:
    """A combatant with no levels assigned and no STUN lost. Those who are alike share one."""

    fighter: Fighter
    rules: FightRules
    condition: Condition
    effects: tuple[TimedEffect, ...]  # those that are over within a round are `fleeting`
    idle: bool  # they are losing their actions already
    foes: Advantages  # of whoever faces them. It is kept here so that one's own profile serves for all foes
    held: bool  # and so out of reach for a hand-to-hand attack
    _combatants: dict[tuple[str, Advantages], HeroCombatant] = field(default_factory=dict, init=False)

    def as_combatant(self, who: str, mine: Advantages) -> HeroCombatant:
        if (combatant := self._combatants.get((who, mine))) is None:
            combatant = self._combatants[who, mine] = self._made_into(who, mine)
        return combatant

    def _made_into(self, who: str, mine: Advantages) -> HeroCombatant:
        foe = OTHER if who == ONE else ONE
        effects, condition, ids = (*self.effects, *mine.effects), self.condition, {SELF: who, FOE: foe}
        if any(each.other for each in effects):
            effects = tuple(replace(each, other=ids.get(each.other, "")) for each in effects)
        if mine.built_up:
            condition = replace(condition, built_up={f"{power}/{foe}": n for power, n in mine.built_up})
        return Combatant(
            who, who, who, condition, Side.HEROES if who == ONE else Side.FOES, 0, effects=effects
        )


def face_off(one: Profile, other: Profile) -> HeroFight:
    """A fight of these two alone, to put questions to the rules."""
    combatants = {ONE: one.as_combatant(ONE, other.foes), OTHER: other.as_combatant(OTHER, one.foes)}
    return Fight(one.rules, sheets={ONE: one.fighter, OTHER: other.fighter}, combatants=combatants)


def alone(one: Profile) -> HeroFight:
    return Fight(one.rules, sheets={ONE: one.fighter}, combatants={ONE: one.as_combatant(ONE, NO_ADVANTAGES)})


def overcome_by(fight: HeroFight, combatant: HeroCombatant) -> tuple[int, str]:
    """The rung and the catalogue key of the ladder that has taken them out of play, if one has."""
    worst = 0, ""
    for effect in combatant.effects:
        if effect.kind == LADDER and effect.level >= OVERCOME_AT:
            for ability in active_sheet(fight, fight.combatants[effect.source]).abilities:
                if ability.id == effect.power and ability.key in OVERCOMING:
                    worst = max(worst, (effect.level, ability.key))
    return worst


def _timeless(effect: TimedEffect, other: str = "") -> TimedEffect:
    kind = effect.kind
    return TimedEffect(
        kind,
        "" if kind in _ABOUT_ONE_FOE else effect.label,
        changes=effect.changes,
        power=effect.power if kind in _ABOUT_A_POWER else "",
        level=effect.level,
        against=effect.against,
        blinds=effect.blinds,
        conceals=effect.conceals,
        other=other,
        fleeting=(effect.fleeting or effect.end is not None) and not effect.blinds,
        id=effect.id if kind == CUSTOM else "",
    )


def _is_stance(effect: TimedEffect) -> bool:
    """Whether it changes only DCV, and not for long, as a Dodge or a Haymaker does."""
    return effect.end is not None and len(effect.changes) == 1 and effect.changes[0].trait == "dcv"


def dcv_beyond_profile(combatant: HeroCombatant) -> int:
    """Levels and stances are left out of a profile, so that there are fewer profiles."""
    pips = pools.levels(combatant).dcv
    if stances := {each.kind: each.changes[0].amount for each in combatant.effects if _is_stance(each)}:
        pips += sum(stances.values())
    return pips


def _what_counts(fight: HeroFight, bearer: HeroCombatant, facing: str) -> tuple[TimedEffect, ...]:
    """Of several hits that shook them, only the worst counts."""
    kept, shaken = [], None
    for effect in bearer.effects:
        kind, other = effect.kind, effect.other
        if kind == SHAKEN:
            if shaken is None or effect.changes[0].amount < shaken.changes[0].amount:
                shaken = effect
        elif _is_stance(effect):
            continue
        elif effect.changes or effect.blinds or kind in _COUNTED:
            if kind in _ABOUT_ONE_FOE and other not in ("", facing):
                continue
            if other:
                is_foe = other == facing if facing else fight.combatants[other].side is not bearer.side
                other = SELF if other == bearer.id else FOE if is_foe else ""
            if kind != CONTINUING or effect.source == facing or not effect.source:
                kept.append(_timeless(effect, other))
    if shaken:
        kept.append(_timeless(shaken))
    return tuple(sorted(dict.fromkeys(kept), key=lambda each: each.kind) if kept[1:] else kept)


def _advantages(holder: HeroCombatant, over: str) -> Advantages:
    effects = [
        _timeless(each, FOE) for each in holder.effects if each.other == over and each.kind in _ABOUT_ONE_FOE
    ]
    if not (effects or holder.condition.built_up):
        return NO_ADVANTAGES
    totals = ((*key.rpartition("/"), total) for key, total in holder.condition.built_up.items())
    return Advantages(tuple(effects), tuple((power, total) for power, _, who, total in totals if who == over))


def _daunted(profile: Profile, tries: int) -> Profile:
    """Earlier presence attacks count only against another, so they are left out of every other profile."""
    condition = replace(profile.condition, daunted=tries)
    return dataclasses.replace(profile, condition=condition) if tries else profile


def _involves_others(combatant: HeroCombatant) -> bool:
    for effect in combatant.effects:
        if effect.other or effect.kind in (BORROWED, CONTINUING, LADDER):
            return True
    return bool(combatant.condition.built_up)


class Profiles:
    def __init__(self) -> None:
        self._known: dict[Hashable, Profile] = {}
        self._with_loans: dict[Hashable, tuple[Fighter, list[Fighter]]] = {}
        self._latest: dict[int, tuple[HeroCombatant, HeroFight, Profile | None]] = {}  # by id
        self.settled, self.bearing, self.daunted = cache(self._settled), cache(self.changed), cache(_daunted)

    def of(self, fight: HeroFight, combatant: HeroCombatant, facing: HeroCombatant | None = None) -> Profile:
        """With someone `facing` them, it holds what is between those two alone."""
        profile = self._apart(fight, combatant)
        if profile and (facing is None or self._apart(fight, facing)):
            return profile
        return self._worked_out(fight, combatant, facing)

    def _apart(self, fight: HeroFight, combatant: HeroCombatant) -> Profile | None:
        """None if anyone else has a part in it. Most combatants outlast many turns unchanged."""
        seen = self._latest.get(id(combatant))
        if seen and seen[1].sheets is fight.sheets and seen[1].rules is fight.rules:
            return seen[2]
        if len(self._latest) > MAX_COMBATANTS:
            self._latest.clear()
        profile = None if _involves_others(combatant) else self._worked_out(fight, combatant, None)
        self._latest[id(combatant)] = combatant, fight, profile  # which keeps its id from being used again
        return profile

    def _worked_out(
        self, fight: HeroFight, combatant: HeroCombatant, facing: HeroCombatant | None
    ) -> Profile:
        fighter, foes = active_sheet(fight, combatant), NO_ADVANTAGES
        effects: tuple[TimedEffect, ...] = ()
        idle = False
        if combatant.effects:
            effects = _what_counts(fight, combatant, facing.id if facing else "")
            idle = is_hindered(combatant, "idle") or overcome_by(fight, combatant)[0] > 0
            if combatant.effect(BORROWED):
                fighter = self._shared(fight, combatant, fighter)
        if facing and (facing.effects or facing.condition.built_up):
            foes = _advantages(facing, combatant.id)
        return self._one_for(fighter, fight.rules, combatant.condition, effects, idle, foes)

    def changed(
        self, profile: Profile, *more: TimedEffect, foes: Advantages | None = None, **condition: Any
    ) -> Profile:
        """The same, with `more` effects, another foe's advantages, or changes to their condition."""
        effects = (*profile.effects, *map(_timeless, more))
        now = replace(profile.condition, **condition)
        return self._one_for(profile.fighter, profile.rules, now, effects, profile.idle, foes or profile.foes)

    def _settled(self, profile: Profile) -> Profile:
        """The same a round from now, when they are no longer shaken or on guard."""
        effects = tuple(each for each in profile.effects if not each.fleeting)
        return self._one_for(profile.fighter, profile.rules, profile.condition, effects, False, profile.foes)

    def not_idle(self, profile: Profile) -> Profile:
        """It changes none of their pools, so sums about damage are shared with those who can act."""
        if not profile.idle:
            return profile
        return self._one_for(
            profile.fighter, profile.rules, profile.condition, profile.effects, False, profile.foes
        )

    def _shared(self, fight: HeroFight, borrower: HeroCombatant, fighter: Fighter) -> Fighter:
        """A sheet with borrowed powers is made afresh each time, and a profile knows a sheet by its id."""
        loans = [each for each in borrower.effects if each.kind == BORROWED]
        parties = (borrower, *(fight.combatants[each.source] for each in loans))
        sheets = [form_of(fight.sheets[each.sheet], each.condition.form) for each in parties]
        key = *map(id, sheets), *((each.source, each.power) for each in loans)
        return self._with_loans.setdefault(key, (fighter, sheets))[0]

    def _one_for(
        self,
        fighter: Fighter,
        rules: FightRules,
        now: Condition,
        effects: tuple[TimedEffect, ...],
        idle: bool,
        foes: Advantages,
    ) -> Profile:
        wound = now.wound
        weakened = (*now.dialed.items(), None, *now.worn.items()) if now.dialed or now.worn else ()
        # A profile keeps its sheet alive, so the id stays its own.
        rest = (
            id(fighter),
            effects,
            idle,
            foes,
            wound,
            weakened,
            now.taken,
            now.dropped,
            now.failing,
        )
        profile = self._known.get((now.on, rest))
        if profile is None:
            slow = {reserve.id for reserve in fighter.reserves if reserve.slow}
            on = tuple(
                each.id
                for each in fighter.abilities
                if each.id in now.on and (powers.is_switched(each) or each.reserve in slow)
            )
            bare = Condition(
                marks=(WoundMark("1", "set", wound, 0),) if wound else (),
                on=on,
                dialed=now.dialed,
                worn=now.worn,
                taken=now.taken,
                dropped=now.dropped,
                failing=now.failing,
            )
            held = any(each.kind == HELD for each in effects)
            fresh = Profile(fighter, rules, bare, effects, idle, foes, held)
            profile = self._known[now.on, rest] = self._known.setdefault((on, rest), fresh)
        return profile
