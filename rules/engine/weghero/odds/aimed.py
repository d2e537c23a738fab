"""The `AttackInputs` of an `Aim` in a real fight, from the pools that play would roll."""

from collections.abc import Iterator
from itertools import product

from rules.engine.core.work import WorkBudget
from rules.engine.weghero.combat import arsenal, landing, pools, powers
from rules.engine.weghero.combat.aim import Aim
from rules.engine.weghero.combat.attack import linked_ready
from rules.engine.weghero.combat.condition import HeroCombatant, HeroFight, active_sheet, is_object, stun_left
from rules.engine.weghero.combat.hits import Hit
from rules.engine.weghero.fighter import Ability, EffectKind
from rules.engine.weghero.odds.inputs import AttackInputs, Blow, Case, ToHit, Victim
from rules.engine.weghero.odds.rolls import chance_to_activate


def setup_of(
    fight: HeroFight, aim: Aim, target: HeroCombatant, budget: WorkBudget | None = None
) -> AttackInputs:
    """For an area attack, ask once for each target. Raises TooMuchWork."""
    return _setup(fight, aim, target, tuple(_cases(fight, aim, target, budget or WorkBudget())))


def only_to_hit(fight: HeroFight, aim: Aim, target: HeroCombatant) -> AttackInputs:
    """Without what a hit brings, which is where all the work is."""
    return _setup(fight, aim, target, ((1.0, ()),))


def pool_work(fight: HeroFight, *combatants: HeroCombatant) -> int:
    """The work of finding one pool for each, which looks through all their powers and effects."""
    return sum(10 + 2 * len(active_sheet(fight, each).abilities) + len(each.effects) for each in combatants)


def _setup(fight: HeroFight, aim: Aim, target: HeroCombatant, cases: tuple[Case, ...]) -> AttackInputs:
    return AttackInputs(
        _to_hit(fight, aim, target) if aim.rolls_to_hit else None,
        cases,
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


def _cases(fight: HeroFight, aim: Aim, target: HeroCombatant, budget: WorkBudget) -> Iterator[Case]:
    """One for each way that the Activation Rolls after a hit can go: linked powers, weapons and armor."""
    each_effect = pool_work(fight, aim.attacker, target)
    linked, weapons = linked_ready(fight, aim), landing.hand_weapons(fight, aim)
    budget.spend(each_effect * (1 + len(linked)))
    at_object = is_object(fight, target)
    hits = [
        (part, hit, landing.unsure_guards(fight, hit))
        for part, hit in enumerate(aim.hits(fight, target, linked))
        if not (at_object and hit.effect.kind is not EffectKind.DAMAGE) and not aim.is_harmless(fight, hit)
    ]
    mine = [each for each in (*linked, *weapons) if each.play.activation is not None]
    theirs = list({each.id: each for *_, guards in hits for each in guards}.values())
    budget.spend(each_effect * max(1, len(hits)) * 2 ** (len(mine) + len(theirs)))
    for (goes_off, fizzled), (holds, failed) in product(_failures(mine), _failures(theirs)):
        duds = [each for each in weapons if each in fizzled]
        blows = (
            _blow(fight, landing.without(fight, hit, duds, [each for each in guards if each in failed]), part)
            for part, hit, guards in hits
            if hit.ability not in fizzled
        )
        yield goes_off * holds, tuple(blows)


def _failures(unsure: list[Ability]) -> list[tuple[float, list[Ability]]]:
    """Each set of these that can fail, with its chance. The first is empty."""
    ways: list[tuple[float, list[Ability]]] = [(1.0, [])]
    for ability in unsure:
        works = chance_to_activate(ability.play.activation)
        fails = [(chance * (1 - works), [*failed, ability]) for chance, failed in ways]
        ways = [(chance * works, failed) for chance, failed in ways] + fails
    return ways


def _blow(fight: HeroFight, hit: Hit, part: int) -> Blow:
    target = fight.combatants[hit.target]
    return Blow(
        1 if hit.ability is arsenal.GRAB else hit.pool.pips,  # a Grab holds whatever the STR
        hit.defense.pips if hit.defense else 0,
        hit.effect.kind,
        nnd=hit.ability.play.nnd is not None,
        vulnerability=hit.vulnerability,
        reduction=pools.reduction_percent(fight, target, hit.effect.against, hit.failed),
        part=part,
        certain=not hit.rolled,
        at_object=is_object(fight, target),
    )
