"""The ways that a combatant can move just now, and how far each goes."""

from collections import defaultdict
from collections.abc import Collection

from msgspec import Struct

from rules.engine.weghero.combat import pools, powers, switching
from rules.engine.weghero.combat.condition import GRABBED, HELD, HeroCombatant, HeroFight, active_sheet
from rules.engine.weghero.fighter import Ability, Fighter
from rules.engine.weghero.pools import move_metres

MOST_ALIKE = 5


class Way(Struct, frozen=True):
    name: str
    metres: int  # one whole move
    ability: Ability | None = None


def is_held(combatant: HeroCombatant) -> bool:
    return bool(combatant.effects and (combatant.effect(HELD) or combatant.effect(GRABBED)))


def movement_powers(fighter: Fighter, on: Collection[str]) -> list[Ability]:
    """Each is tried for every move, so of many that travel alike only a few are: those on come first."""
    found = [each for each in fighter.abilities if each.effects[0].metres]
    if len(found) <= MOST_ALIKE:
        return found
    alike, switched_on = defaultdict(list), set(on)
    for each in sorted(
        found, key=lambda each: (each.id not in switched_on, -each.effects[0].metres * each.level)
    ):
        alike[each.effects[0].travel].append(each.id)
    kept = {id for ids in alike.values() for id in ids[:MOST_ALIKE]}
    return [each for each in found if each.id in kept]


def fastest_way(fight: HeroFight, combatant: HeroCombatant, *attacks: Ability) -> Way:
    """Running, or a power that crosses the space between and is on, or can be with nothing lost."""
    fighter, condition = active_sheet(fight, combatant), combatant.condition
    best = Way("Running", move_metres("running", pools.pool_of(fight, combatant, "running").pips))
    for ability in movement_powers(fighter, condition.on):
        if not powers.is_switched(ability) or powers.why_lost(combatant, ability):
            continue
        metres, play = ability.effects[0].metres * powers.power_pool(combatant, ability).pips, ability.play
        is_free = not (play.can_fail or play.delay or play.lockout or play.charges is not None)
        if metres <= best.metres or not (is_free or ability.id in condition.on):
            continue
        slots = [each for each in (ability, *attacks) if each.reserve]
        fits = not ability.reserve or (
            switching.can_have_on(fighter, condition, slots)
            and not switching.displaced(fighter, condition, slots)
        )
        if fits:
            best = Way(ability.name, metres, ability)
    return best
