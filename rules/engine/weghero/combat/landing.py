"""Playing an attack's steps, and after the roll to hit, the dice for each effect and landing it."""

from collections.abc import Iterable

from msgspec.structs import replace

from rules.engine.fight.rolls import RollRequest
from rules.engine.weghero.combat import costs, pools, reminders
from rules.engine.weghero.combat.condition import HeroDraft
from rules.engine.weghero.combat.plan import AttackPlan, PlannedHit
from rules.engine.weghero.dice import PIPS_PER_DIE
from rules.engine.weghero.effects.hit import AttackStep, Hit, Landing, Stage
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


def land_all(
    draft: HeroDraft, plan: AttackPlan, scored: dict[str, int], tag: str = "", *, unasked: bool = False
) -> list[Landing]:
    """All of it lands at once, so nothing that one hit does weakens the defense against the next.

    The `tag` keeps the rolls of an answering attack apart from those of the attack that it answers.
    """
    failed = take_steps(draft, plan.steps, Stage.ON_HIT) if scored and plan.steps else []
    all_planned = [
        (planned, count) for who, count in scored.items() for planned in plan.hits_on(draft.fight, draft[who])
    ]
    coming: list[tuple[PlannedHit, Hit, str, dict[str, RollRequest]]] = []
    for planned, count in all_planned:
        if failed and not plan.without(draft.fight, planned.hit, failed):
            continue
        lapses = [*failed, *take_steps(draft, planned.steps, Stage.ON_HIT)]
        hit = (lapses and plan.without(draft.fight, planned.hit, lapses)) or planned.hit
        # The attacker rolls even if it is harmless: dice missing from the panel would give that away.
        for shot in range(count):
            which = (
                tag + (f"-{planned.part + 1}" if planned.part else "") + (f"-shot{shot + 1}" if shot else "")
            )
            coming.append((planned, hit, which, _rolls_for(draft, hit, which, plan.spreads)))
    if len(coming) > 1 or tag:  # one plain blow is never refused
        pips = sum(hit.pool.pips + (hit.defense.pips if hit.defense else 0) for _, hit, _, _ in coming)
        draft.count_dice(pips // PIPS_PER_DIE)
    unbidden = plan.layout.unbidden if plan.layout else ()
    asked = (roll for _, hit, _, rolls in coming if hit.target not in unbidden for roll in rolls.values())
    draft.stage(*asked, unasked=unasked)
    if unbidden:  # a pause for these would betray whoever is hidden there
        draft.dice.stage([roll for *_, rolls in coming for roll in rolls.values()], pause=False)
    landed: list[tuple[PlannedHit, Landing]] = []
    for planned, hit, which, rolls in coming:
        roll, defense = _totals(draft, hit, rolls, unasked)
        if planned.harmless:
            draft.log("beyond-it", hit.target, other=hit.attacker, what=planned.harmless)
        else:
            landed.append((planned, _land(draft, hit, roll, defense, which)))
    if plan.steps:
        take_steps(draft, plan.steps, Stage.AFTER_DAMAGE)
    for planned, _ in all_planned:
        if planned.steps and (own := tuple(landing for each, landing in landed if each is planned)):
            take_steps(draft, [replace(step, landings=own) for step in planned.steps], Stage.AFTER_DAMAGE)
    return [landing for _, landing in landed]


def _rolls_for(draft: HeroDraft, hit: Hit, tag: str, spreads: bool) -> dict[str, RollRequest]:
    """An area's dice are thrown once for everyone in it. Presence differs from target to target."""
    kind, of_target = AIMED[hit.effect.kind], f".{hit.target}" if spreads else ""
    rolls = {}
    if kind.is_rolled(hit.effect) and not hit.is_fixed:
        name, label = f"damage{tag}{of_target if kind.spreads else ''}", kind.roll_label
        rolls["effect"] = pools.ask_for(draft, name, hit.attacker, hit.pool, label)
    if kind.is_rolled(hit.effect) and hit.defense is not None:
        rolls["defense"] = pools.ask_for(draft, f"defense{tag}{of_target}", hit.target, hit.defense)
    return rolls


def _totals(draft: HeroDraft, hit: Hit, rolls: dict[str, RollRequest], unasked: bool) -> tuple[int, int]:
    roll = defense = 0
    if len(rolls) == 2:
        roll, defense = draft.contest(rolls["effect"], rolls["defense"], unasked=unasked)
    elif "effect" in rolls:
        roll = draft.roll(rolls["effect"], hit.needs, on=hit.target, unasked=unasked)
    elif rolls:
        defense = draft.roll(rolls["defense"], hit.plus, on=hit.attacker, unasked=unasked)
    total = hit.total(roll) if hit.plus or hit.most else roll
    if total != roll and "effect" in rolls:
        draft.log("builds-up" if total > roll else "fades-out", hit.attacker, other=hit.target, amount=total)
    return total, defense + hit.needs


def _land(draft: HeroDraft, hit: Hit, roll: int, defense: int, tag: str) -> Landing:
    lost, kind = draft[hit.target].condition.lost, AIMED[hit.effect.kind]
    if reminders.played_by_player(draft.fight, hit.attacker):
        before = replace(draft.fight, combatants=dict(draft.fight.combatants))
        kind.land(draft, hit, roll, defense)
        reminders.remind_gm(draft, before, hit, roll, defense)
    else:
        kind.land(draft, hit, roll, defense)
    return Landing(hit, roll, defense, draft[hit.target].condition.lost - lost, tag)
