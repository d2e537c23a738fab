"""The odds of an `Aim` in a real fight, from the pools that play would roll."""

from collections.abc import Collection, Iterator
from itertools import product
from math import prod

from rules.engine.combat import arsenal, pools, powers
from rules.engine.combat.aim import Aim
from rules.engine.combat.condition import HeroCombatant, HeroFight, body, stun_left
from rules.engine.combat.hits import Hit
from rules.engine.fighter import Ability, EffectKind
from rules.engine.odds.attack import Odds, odds_of
from rules.engine.odds.rolls import chance_to_activate
from rules.engine.odds.setup import Blow, Case, Setup, ToHit, Victim
from rules.engine.refusal import Refused

# Each one doubles the cases to work through.
MAX_ACTIVATION_ROLLS = 8


def aim_odds(fight: HeroFight, aim: Aim, target: HeroCombatant) -> Odds:
    """For an area attack, ask once for each target."""
    return odds_of(setup_of(fight, aim, target))


def setup_of(fight: HeroFight, aim: Aim, target: HeroCombatant) -> Setup:
    return Setup(
        _to_hit(fight, aim, target) if aim.rolls_to_hit else None,
        tuple(_cases(fight, aim, target)),
        fight.rules,
        Victim(stun_left(fight, target), target.condition.wound),
        aim.lethal,
        aim.ability.play.activation,
    )


def _to_hit(fight: HeroFight, aim: Aim, target: HeroCombatant) -> ToHit:
    ocv, to_beat, shots = aim.to_hit(fight).pips, aim.to_beat(fight, target), aim.ability.play.shots
    if shots > 1 and (charges := powers.charges_left(aim.attacker, aim.ability)):
        shots = min(shots, charges)
    return (
        ToHit(ocv, 0, to_beat, shots) if isinstance(to_beat, int) else ToHit(ocv, to_beat.pips, None, shots)
    )


def _cases(fight: HeroFight, aim: Aim, target: HeroCombatant) -> Iterator[Case]:
    """One for each way that the Activation Rolls after a hit can go: linked powers, weapons and armor."""
    linked = [
        each
        for each in arsenal.linked_attacks(body(fight, aim.attacker), aim.ability)
        if not powers.why_lost(aim.attacker, each) and powers.charges_left(aim.attacker, each) != 0
    ]
    is_object = body(fight, target).solidity is not None
    hits = [
        (part, hit)
        for part, hit in enumerate(aim.hits(fight, target, linked))
        if not (is_object and hit.effect.kind is not EffectKind.DAMAGE) and not aim.is_harmless(fight, hit)
    ]
    swung = powers.running(fight, aim.attacker) if aim.ability in (arsenal.PUNCH, arsenal.THROW) else []
    weapons = [each for each in swung if powers.is_hand_weapon(each)]
    defenses = {hit.effect.against for _, hit in hits}
    guards = [
        each
        for each in powers.running(fight, target)
        if each.play.activation is not None
        and any(pools.guards(each, against) or pools.reduces(each, against) for against in defenses)
    ]
    mine = [each for each in (*linked, *weapons) if each.play.activation is not None]
    if len(mine) + len(guards) > MAX_ACTIVATION_ROLLS:
        raise Refused(f"Exact odds can follow up to {MAX_ACTIVATION_ROLLS} Activation Rolls in one attack.")
    for goes_off, fizzled in _failures(mine):
        lost = sum(each.pips or 0 for each in weapons if each.id in fizzled)
        landing = [(part, hit) for part, hit in hits if hit.ability.id not in fizzled]
        for holds, failed in _failures(guards):
            yield goes_off * holds, tuple(_blow(fight, hit, part, lost, failed) for part, hit in landing)


def _failures(unsure: list[Ability]) -> list[tuple[float, Collection[str]]]:
    """Each set of these that can fail, with its chance."""
    if not unsure:
        return [(1.0, ())]
    chances = [(chance_to_activate(each.play.activation), each.id) for each in unsure]
    return [
        (prod(chance for chance, _ in way), {name for _, name in way if name})
        for way in product(*(((works, ""), (1 - works, name)) for works, name in chances))
    ]


def _blow(fight: HeroFight, hit: Hit, part: int, lost: int, failed: Collection[str]) -> Blow:
    """Without the pips `lost` to a weapon that failed, or the target's powers that did."""
    target, against, defense = fight.combatants[hit.target], hit.effect.against, hit.defense
    if failed and against:
        defense = pools.defense_pool(
            fight, target, against, piercing=hit.ability.play.piercing, failed=failed
        )
    return Blow(
        1 if hit.ability is arsenal.GRAB else max(0, hit.pool.pips - lost),  # a Grab holds whatever the STR
        defense.pips if defense else 0,
        hit.effect.kind,
        nnd=hit.ability.play.nnd is not None,
        vulnerability=hit.vulnerability,
        reduction=pools.reduction_percent(fight, target, against, failed),
        part=part,
        certain=not hit.rolled,
        at_object=body(fight, target).solidity is not None,
    )
