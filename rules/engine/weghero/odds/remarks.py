"""Words to go with the odds: what bears on them besides the pools, and what they leave out."""

from collections.abc import Iterator, Sequence

from rules.engine.fight.board import moving
from rules.engine.fight.space import toward
from rules.engine.weghero.combat import aftermath, chart, luck, powers
from rules.engine.weghero.combat.board_rules import BOARD
from rules.engine.weghero.combat.condition import HeroCombatant, HeroFight, active_sheet, is_object
from rules.engine.weghero.combat.plan import AttackPlan, Layout
from rules.engine.weghero.effects.absorption import Absorption, absorbs
from rules.engine.weghero.odds.inputs import AttackInputs, Blow


def counted(fight: HeroFight, plan: AttackPlan, target: HeroCombatant, inputs: AttackInputs) -> list[str]:
    """`inputs` are those of this target's odds."""
    struck, blows = plan.struck(fight, target), inputs.cases[0][1]
    words = [f"{struck.name} taking the hit"] if struck.id != target.id else []
    words += (each for blow in blows for each in _about_blow(blow))
    if plan.ability.play.cumulative and any(blow.most for blow in blows):
        words.append("what has built up")
    if lost := plan.lost_to_distance(struck.id):
        words.append(f"{lost} less, away from the center")
    if len(inputs.cases) > 1 or inputs.works < 1:
        words.append("the chance that a power fails")
    return list(dict.fromkeys(words))


def _about_blow(blow: Blow) -> Iterator[str]:
    if not blow.harms:
        return
    if blow.vulnerability != 100:
        yield f"Vulnerability, ×{blow.vulnerability / 100:g} STUN"
    if blow.reduction:
        yield f"Damage Reduction of {blow.reduction}%"
    if blow.least:
        yield f"Penetrating, at least {blow.least} STUN"
    if blow.nnd:
        yield "NND"
    if blow.split_wounds:
        yield "Reduced Penetration"
    if not blow.shakes:
        yield "a target who is never shaken"


def stopped_by(fight: HeroFight, plan: AttackPlan, target: HeroCombatant, inputs: AttackInputs) -> list[str]:
    """What puts the target beyond some or all of it."""
    if len(inputs.cases[0][1]) == len(plan.kinds):
        return []
    planned = plan.hits_on(fight, plan.struck(fight, target))
    return list(dict.fromkeys(each.harmless for each in planned if each.harmless))


def luck_of(fight: HeroFight, rollers: Sequence[HeroCombatant]) -> list[str]:
    return [
        f"{each.name}’s {source.name}"
        for each in rollers
        for source in luck.sources_of(fight, each)
        if source.left > 0
    ]


def left_out(fight: HeroFight, plan: AttackPlan, targets: Sequence[HeroCombatant]) -> list[str]:
    """What may follow the hit, or undo it."""
    struck = [plan.struck(fight, each) for each in targets]
    words = luck_of(fight, [plan.attacker, *targets, *struck])
    for target, taker in zip(targets, struck, strict=True):
        words += (f"{taker.name}’s {name}" for name in _answers(fight, plan, taker))
        if reflector := aftermath.reflector(fight, plan, target):
            words.append(f"{target.name}’s {reflector.name} sending it back")
    if plan.maneuver and plan.maneuver.recoils:
        words.append(f"the {plan.maneuver.name}’s recoil")
    if powers.is_continuous(plan.ability):
        words.append("its later rounds")
    if plan.ability.play.side_effect:
        words.append("its Side Effects")
    if plan.layout:
        words += _on_the_board(fight, plan, plan.layout, struck)
    return list(dict.fromkeys(words))


def _on_the_board(
    fight: HeroFight, plan: AttackPlan, layout: Layout, struck: Sequence[HeroCombatant]
) -> Iterator[str]:
    """What the attacker's step, or the furthest knockback, would meet."""
    spots = [at for each in struck if (at := each.footing.at) and not is_object(fight, each)]
    play, places = plan.ability.play, fight.scene.places
    hazards = [each for each in places if each.is_hazardous and not each.state.hidden]
    legs = layout.trip.legs if layout.trip else []
    if not play.no_knockback and (plan.kind.wounds or play.does_knockback):
        throws = [(at, toward(at, layout.knocks_from(at), -chart.MOST_KNOCKBACK)) for at in spots]
        if any(moving.first_in_the_way(BOARD, fight, *each)[1] for each in throws):
            yield "a collision after knockback"
        legs += throws
    if plan.is_hostile and any(at.height for at in spots):
        yield "a fall"
    yield from (each.name for each in hazards if any(each.span(*leg) for leg in legs))


def _answers(fight: HeroFight, plan: AttackPlan, target: HeroCombatant) -> Iterator[str]:
    for shield in aftermath.shields_against(fight, plan, target):
        yield f"{shield.name} striking back"
    absorbing = powers.of_kind(fight, target, Absorption.key)
    drawbacks = [each for each in active_sheet(fight, target).drawbacks if each.trigger and each.descriptors]
    for planned in plan.hits_on(fight, target) if absorbing or drawbacks else ():
        if not planned.harmless:
            yield from (each.name for each in absorbing if absorbs(each, planned.hit))
            yield from (each.name for each in drawbacks if {*each.descriptors} & {*planned.hit.descriptors})
