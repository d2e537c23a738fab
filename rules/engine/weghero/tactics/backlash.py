"""What tells against an attack: a Damage Shield, recoil, Absorption, and its own limitations."""

from rules.engine.fight.effects import TimedEffect
from rules.engine.weghero.combat import aftermath, harm, perception, pools, powers
from rules.engine.weghero.combat.condition import LOCKED_OUT, HeroFight
from rules.engine.weghero.combat.plan import AttackPlan, plan_attack
from rules.engine.weghero.effects.absorption import POINTS_A_PIP, POINTS_A_STUN, Absorption, absorbs
from rules.engine.weghero.effects.invisible import Invisible
from rules.engine.weghero.odds.aimed import inputs_of
from rules.engine.weghero.odds.inputs import AttackInputs, Blow, Case
from rules.engine.weghero.tactics import worth
from rules.engine.weghero.tactics.profiles import ONE, OTHER


def blows_taken(pair: HeroFight, plan: AttackPlan, inputs: AttackInputs) -> tuple[tuple[Case, ...], ...]:
    """Those that land on the attacker when the attack hits."""
    me, target = pair.combatants[ONE], pair.combatants[OTHER]
    taken = [
        inputs_of(pair, plan_attack(pair, target, shield, unaimed=aftermath.SHIELD), me).cases
        for shield in aftermath.shields_against(pair, plan, target)
    ]
    if plan.maneuver and plan.maneuver.recoils and inputs.harms and not powers.is_intangible(pair, me):
        # Half the dice stand for half the roll.
        recoil = Blow(inputs.cases[0][1][0].pips // 2, pools.defense_pool(pair, me, "pd").pips)
        taken.append(((1.0, (recoil,)),))
    return tuple(taken)


def absorbed(pair: HeroFight, plan: AttackPlan) -> tuple[float, float]:
    """The STUN, and the pips of other traits, that the target can expect to gain from a hit."""
    target, stun, pips = pair.combatants[OTHER], 0.0, 0.0
    for ability in powers.of_kind(pair, target, Absorption.key):
        for planned in plan.hits_on(pair, target):
            if not planned.harmless and absorbs(ability, planned.hit):
                taken = worth.mean_roll(min(ability.pips or 0, planned.hit.pool.pips))
                raised = ability.effects[0].raises
                stun += taken / POINTS_A_STUN * (harm.STUN in raised)
                pips += taken / POINTS_A_PIP * sum(trait != harm.STUN for trait in raised)
    return stun, pips


def left_with(pair: HeroFight, plan: AttackPlan) -> list[TimedEffect]:
    """The effects, apart from those on DCV, that the attacker bears until their next turn."""
    ability, effects = plan.ability, []
    if plan.is_hostile and not ability.play.unseen and powers.of_kind(pair, plan.attacker, Invisible.key):
        effects.append(TimedEffect(perception.GIVEN_AWAY, "", fleeting=True))
    if ability.play.lockout:
        effects.append(TimedEffect(LOCKED_OUT, "", power=ability.id, fleeting=True))
    return effects
