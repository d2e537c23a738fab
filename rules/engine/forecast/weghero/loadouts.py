"""Which slots to have on for each attack, when a reserve cannot run them all."""

from dataclasses import dataclass

from rules.engine.combat import arsenal, powers
from rules.engine.fighter import Ability, EffectKind, Fighter
from rules.engine.forecast.weghero.matchups import hostile_attacks
from rules.engine.forecast.weghero.stances import Stance, Stances

_GUARDS = EffectKind.DEFENSE, EffectKind.REDUCTION


@dataclass(frozen=True, slots=True)
class Loadout:
    ability: Ability
    stance: Stance  # its user, once switched
    on: tuple[str, ...] | None  # what to switch to, or None to leave things as they are


def slots_for(fighter: Fighter, on: tuple[str, ...], ability: Ability) -> tuple[str, ...] | None:
    """Its own slot, then whatever else is worth running and fits. None if it cannot be had."""
    wanted = [each.id for each in (ability, *arsenal.linked_attacks(fighter, ability)) if each.reserve]
    wanted += [
        each.id
        for each in fighter.abilities
        if each.id in on and not each.reserve and each.kind is not EffectKind.INTANGIBLE
    ]
    chosen = powers.with_links(fighter, wanted)
    if powers.overdrawn(fighter, chosen, {}):
        return None
    extras = [each for each in fighter.abilities if each.reserve and _worth_running(each, on)]
    # A boost is the point of a punch. With anything else, a defense comes first.
    extras.sort(key=lambda each: (each.kind in _GUARDS) == (ability is arsenal.PUNCH))
    for extra in extras:
        if not powers.overdrawn(fighter, more := powers.with_links(fighter, (*chosen, extra.id)), {}):
            chosen = more
    return chosen


def _worth_running(slot: Ability, on: tuple[str, ...]) -> bool:
    helps = slot.kind in (*_GUARDS, EffectKind.BOOST)
    if slot.id in on:
        return helps or powers.is_kept_up(slot)
    return helps and slot.play.charges is None and slot.play.extra_end == 1


def loadout(
    stances: Stances, stance: Stance, on: tuple[str, ...], ability: Ability, *, may_switch: bool
) -> Loadout | None:
    fighter = stance.fighter
    ready = not ability.reserve or ability.id in on
    slots = slots_for(fighter, on, ability) if may_switch else None
    if slots is None:
        intangible = any(each.kind is EffectKind.INTANGIBLE and each.id in on for each in fighter.abilities)
        return Loadout(ability, stance, None) if ready and not intangible else None
    switched = stances.running(stance, slots)
    if ready and switched.condition.on == stance.condition.on:
        return Loadout(ability, stance, None)
    return Loadout(ability, switched, slots)


def loadouts(stances: Stances, stance: Stance, on: tuple[str, ...], *, may_switch: bool) -> list[Loadout]:
    """One for each attack that they could make now."""
    found = (
        loadout(stances, stance, on, ability, may_switch=may_switch)
        for ability in hostile_attacks(stance.fighter)
        if ability.effects[0].ranged or not stance.held
    )
    return [each for each in found if each]
