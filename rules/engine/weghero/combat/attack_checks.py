"""Why an attack cannot be made. No refusal rests on what its maker could not know."""

from rules.engine.core.refusal import Refused
from rules.engine.fight.state import Side
from rules.engine.weghero.combat import arsenal, chart, costs, maneuvers, perception, powers, ways
from rules.engine.weghero.combat.condition import HeroCombatant, HeroFight, is_object
from rules.engine.weghero.combat.plan import AttackPlan
from rules.engine.weghero.effects.hold import held_as_cover

MAX_BLOWS = 200  # shots, times the effects of each
MAX_BLOWS_IN_ALL = 600  # times its targets


def check_choices(fight: HeroFight, plan: AttackPlan) -> None:
    attacker, ability, given = plan.attacker, plan.ability, plan.circumstances
    if plan.is_friendly:
        costs.require_pool_behind(fight, attacker, "ocv")
    elif plan.is_hostile and powers.is_intangible(fight, attacker) and not ability.play.affects_physical:
        raise Refused(f"{attacker.name} cannot attack while intangible.", "using")
    if given.haymaker and (refusal := plan.why_no_haymaker(fight)):
        raise Refused(*refusal)
    if given.range and ability.play.short_range:
        raise Refused(f"{ability.name} does not reach that far.", "range")
    if plan.way and ways.is_held(attacker):
        raise Refused(f"{attacker.name} is held, and cannot move.", "using")
    if plan.way and plan.metres > plan.way.metres:
        raise Refused(f"A whole move is {plan.way.metres} m.", "metres")
    if given.push and not plan.can_be_pushed:
        raise Refused(f"{ability.name} cannot be pushed.", "push")
    if plan.linked and (blows := _blows_on_each(plan)) > MAX_BLOWS:
        raise Refused(
            f"An attack can land up to {MAX_BLOWS} blows on one target, and this is {blows}.", "using"
        )
    if not given.trait and arsenal.leaves_trait_open(ability):
        raise Refused(f"Choose what {ability.name} changes.", "trait")


def _blows_on_each(plan: AttackPlan) -> int:
    return min(plan.ability.play.shots, chart.MOST_HITS) * len(plan.kinds)


def check_blows_in_all(plan: AttackPlan, targets: list[HeroCombatant]) -> None:
    """The hidden are not counted, or the refusal would tell of them."""
    if (blows := _blows_on_each(plan) * sum(not each.hidden for each in targets)) > MAX_BLOWS_IN_ALL:
        raise Refused(
            f"An attack can land up to {MAX_BLOWS_IN_ALL} blows in all, and this is {blows:,}.", "targets"
        )


def check_targets(fight: HeroFight, plan: AttackPlan, targets: list[HeroCombatant]) -> None:
    if not targets:
        raise Refused("Choose a target.", "targets")
    if len(targets) > 1 and not plan.spreads:
        raise Refused(f"{plan.ability.name} takes one target an action.", "targets")
    for target in targets:
        if reason := _why_not_at(fight, plan, target):
            raise Refused(reason, "targets")
        if not plan.kind.wounds and is_object(fight, target):
            raise Refused(f"{target.name} is an object, so only damage affects it.", "targets")
        if reason := plan.kind.why_not(target):
            raise Refused(reason, "targets")
    if plan.circumstances.shielded and not held_as_cover(fight, targets[0].id, plan.attacker.id):
        raise Refused(f"{targets[0].name} holds nobody to use as cover.", "shielded")


def _why_not_at(fight: HeroFight, plan: AttackPlan, target: HeroCombatant) -> str:
    attacker, ability = plan.attacker, plan.ability
    if target.id == attacker.id:
        if ability.play.others_only:
            return f"{ability.name} works only on others."
        may = plan.area or (plan.is_friendly and plan.maneuver is not maneuvers.LEND)
        return "" if may else "Choose someone else as the target."
    if ability.play.self_only and (plan.area or not plan.is_hostile):
        return f"{ability.name} works only on {attacker.name}."
    if plan.maneuver is maneuvers.LEND and {attacker.side, target.side} == {Side.HEROES, Side.FOES}:
        return f"{target.name} is a foe, and will not take it."
    if plan.effect.mental and not plan.area and perception.unseen(fight, attacker, target):
        return f"{attacker.name} cannot perceive {target.name}, and so cannot aim a mental power at them."
    return plan.kind.why_not_by(attacker, ability, target)
