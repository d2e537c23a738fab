"""Which slots to have on for each attack, when a reserve cannot run them all."""

from dataclasses import dataclass

from msgspec import Struct

from rules.engine.weghero.combat import arsenal, powers, switching, using
from rules.engine.weghero.combat.condition import Condition
from rules.engine.weghero.effects.kind import KINDS
from rules.engine.weghero.fighter import Ability, Fighter
from rules.engine.weghero.tactics.matchups import Matchups
from rules.engine.weghero.tactics.planned import PlannedAttack
from rules.engine.weghero.tactics.profiles import Profile, Profiles
from rules.engine.weghero.tactics.repertoire import repertoire


@dataclass(frozen=True, slots=True)
class Loadout:
    ability: Ability
    profile: Profile  # its user, once switched
    on: tuple[str, ...] | None  # what to switch to, or None to leave things as they are
    slow: bool = False  # the switch takes this turn's action


class Switches(Struct, frozen=True):
    """All that decides what a combatant can switch to."""

    on: tuple[str, ...]
    committed: tuple[tuple[str, int], ...]  # the points of each reserve that an unanswered attack keeps
    exposed: bool
    aloft: bool = False  # so whatever holds them up stays on

    @staticmethod
    def of(condition: Condition, *, exposed: bool, aloft: bool = False) -> "Switches":
        return Switches(condition.on, tuple(condition.committed.items()) if exposed else (), exposed, aloft)


def slots_for(fighter: Fighter, now: Switches, ability: Ability) -> tuple[str, ...] | None:
    """The ability's slot, then whatever else is worth running and fits. None if it cannot be had."""
    wanted = [ability.id] if ability.reserve else []
    wanted += [
        each.id
        for each in fighter.among(now.on)
        if using.stays_on(each) or not (each.reserve or _bars(each, ability))
    ]
    if now.aloft:
        wanted += [each.id for each in fighter.among(now.on) if each.key in switching.AIRBORNE]
    chosen = powers.with_links(fighter, wanted)
    if powers.overdrawn(fighter, chosen, {}):
        return None
    extras = [
        each for each in fighter.abilities if each.id not in chosen and _worth_running(each, now.on, ability)
    ]
    # A boost is the point of a punch. With anything else, a defense comes first.
    extras.sort(key=lambda each: KINDS[each.kind].guards == (ability is arsenal.PUNCH))
    linked = [each for each in arsenal.linked_attacks(fighter, ability) if each.reserve]
    slow = {reserve.id for reserve in fighter.reserves if reserve.slow}
    pooled = [each for each in fighter.among(now.on) if each.reserve in slow]
    before = Condition(on=now.on, committed=dict(now.committed))
    changes_pool = switching.pool_to_change(fighter, now.on, chosen)
    for extra in (*linked, *extras, *pooled):
        more = powers.with_links(fighter, (*chosen, extra.id))
        if not (
            powers.overdrawn(fighter, more, {})
            or (now.exposed and switching.kept_off(fighter, before, more, {}))
            or (not changes_pool and switching.pool_to_change(fighter, now.on, more))
        ):
            chosen = more
    return chosen


def _bars(power: Ability, attack: Ability) -> bool:
    return KINDS[power.kind].bars_attacks and not (power.play.only_against or attack.play.affects_physical)


def helps_while_on(power: Ability) -> bool:
    return KINDS[power.kind].works_unasked or powers.is_shield(power)


def _worth_running(power: Ability, on: tuple[str, ...], attack: Ability) -> bool:
    helps = helps_while_on(power) or (KINDS[power.kind].bars_attacks and not _bars(power, attack))
    if power.id in on:
        return helps or powers.is_kept_up(power)
    play = power.play
    sure = not play.can_fail or powers.rolls_each_time(power)
    is_free = (
        play.charges is None and play.extra_end == 1 and not (play.delay or play.lockout or play.side_effect)
    )
    return helps and sure and is_free and using.can_switch(power)


def loadout(profiles: Profiles, profile: Profile, now: Switches, ability: Ability) -> Loadout | None:
    slots = slots_for(profile.fighter, now, ability)
    if slots is None:
        return None
    switched = profiles.changed(profile, on=slots, dialed={})
    if (not ability.reserve or ability.id in now.on) and switched.condition.on == profile.condition.on:
        return Loadout(ability, profile, None)
    slow = bool(switching.pool_to_change(profile.fighter, now.on, slots))
    return Loadout(ability, switched, slots, slow)


@dataclass(frozen=True, slots=True)
class ReadiedAttack:
    loadout: Loadout
    attack: PlannedAttack


def readied_attacks(
    matchups: Matchups, profile: Profile, now: Switches, on_board: bool
) -> tuple[list[ReadiedAttack], list[ReadiedAttack]]:
    """The attacks that they could make now, and those that they could after changing a pool."""
    attacks = [
        ReadiedAttack(found, matchups.attack(found.profile, ability, given))
        for ability, given in repertoire(profile, on_board=on_board)
        if (found := loadout(matchups.profiles, profile, now, ability))
    ]
    return [each for each in attacks if not each.loadout.slow], [
        each for each in attacks if each.loadout.slow
    ]
