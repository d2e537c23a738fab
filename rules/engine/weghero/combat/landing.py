"""Playing an attack's steps, and after the roll to hit, the dice for each effect and landing it."""

from collections.abc import Iterable

from msgspec.structs import replace

from rules.engine.fight.rolls import RollRequest
from rules.engine.weghero.combat import costs, pools, reminders
from rules.engine.weghero.combat.condition import HeroDraft
from rules.engine.weghero.combat.plan import AttackPlan
from rules.engine.weghero.effects.hit import AttackStep, Hit, Stage
from rules.engine.weghero.effects.kind import AIMED


def take_steps(draft: HeroDraft, steps: Iterable[AttackStep], stage: Stage) -> list[AttackStep]:
    """Returns the Activation Rolls that failed."""
    failed = []
    for step in steps:
        if step.stage is not stage:
            continue
        if step.act:
            step.act(draft, step)
        elif not costs.activates(
            draft, step.who, step.ability, unasked=stage is not Stage.BEFORE_ROLL, against=step.other
        ):
            failed.append(step)
    return failed


def land_all(draft: HeroDraft, plan: AttackPlan, scored: dict[str, int]) -> None:
    """All of it lands at once, so nothing that one hit does weakens the defense against the next."""
    failed = take_steps(draft, plan.steps, Stage.ON_HIT) if scored else []
    landing: list[tuple[Hit, list[RollRequest], bool]] = []
    answers: list[AttackStep] = []
    for who, count in scored.items():
        for planned in plan.hits_on(draft.fight, draft[who]):
            if failed and not plan.without(draft.fight, planned.hit, failed):
                continue
            answers += planned.steps
            lapses = [*failed, *take_steps(draft, planned.steps, Stage.ON_HIT)]
            hit = (lapses and plan.without(draft.fight, planned.hit, lapses)) or planned.hit
            # The attacker rolls even if it is harmless: dice missing from the panel would give that away.
            for shot in range(count):
                tag = (f"-{planned.part + 1}" if planned.part else "") + (f"-shot{shot + 1}" if shot else "")
                landing.append(
                    (hit, _rolls_for(draft, hit, tag, f".{who}" if plan.spreads else ""), planned.harmless)
                )
    draft.stage(*(roll for _, rolls, _ in landing for roll in rolls))
    for hit, rolls, harmless in landing:
        totals = (
            draft.contest(*rolls) if len(rolls) == 2 else [draft.roll(each, on=hit.target) for each in rolls]
        )
        roll, defense = (*totals, 0, 0)[:2]
        if harmless:
            draft.log("no-effect", hit.target, other=hit.attacker)
        elif reminders.played_by_player(draft.fight, hit.attacker):
            before = replace(draft.fight, combatants=dict(draft.fight.combatants))
            AIMED[hit.effect.kind].land(draft, hit, roll, defense)
            reminders.remind_gm(draft, before, hit, roll, defense)
        else:
            AIMED[hit.effect.kind].land(draft, hit, roll, defense)
    take_steps(draft, (*plan.steps, *answers), Stage.AFTER_DAMAGE)


def _rolls_for(draft: HeroDraft, hit: Hit, tag: str, of_target: str) -> list[RollRequest]:
    """An area's dice are thrown once for everyone in it. Presence differs from target to target."""
    kind = AIMED[hit.effect.kind]
    if not kind.is_rolled(hit.effect):
        return []
    name = f"damage{tag}{of_target if kind.spreads else ''}"
    rolls = [pools.ask_for(draft, name, hit.attacker, hit.pool, "Damage" if kind.stuns else "Effect")]
    if hit.defense is not None:
        rolls.append(pools.ask_for(draft, f"defense{tag}{of_target}", hit.target, hit.defense))
    return rolls
