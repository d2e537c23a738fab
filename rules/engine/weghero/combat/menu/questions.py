"""What the tracker asks about prompted entries, at the moment that each matters."""

from collections.abc import Iterator
from itertools import islice
from typing import Literal

from rules.engine.fight.command import Command
from rules.engine.fight.menu import Judgment, Offer
from rules.engine.fight.seat import Seat
from rules.engine.weghero.bonuses import ALL_STATS, DAMAGE, SEARCH, TO_ACT
from rules.engine.weghero.combat import actions, arsenal, drawbacks, helping, powers, using
from rules.engine.weghero.combat.attack import Attack
from rules.engine.weghero.combat.condition import HeroCombatant, HeroFight, active_sheet
from rules.engine.weghero.combat.prompts import ApplyPrompt, SetCondition, is_applied
from rules.engine.weghero.effects.kind import AIMED, KINDS
from rules.engine.weghero.fighter import Ability

_ANSWERS: tuple[tuple[str, Literal["yes", "no", "never"]], ...] = (
    ("Yes", "yes"),
    ("No", "no"),
    ("Not in this fight", "never"),
)
MOST_DRAWBACKS = 20  # asked about at once. The rest come as these are answered
AN_ATTACK = "attack"  # among the traits rolled, for the prompts that give no bonus


def questions(fight: HeroFight, coming: Command | None, seat: Seat) -> Iterator[Judgment]:
    waiting = (each for combatant in fight.present for each in _about_drawbacks(fight, combatant))
    yield from islice(waiting, MOST_DRAWBACKS if seat.gm else 0)
    actor = fight.combatants.get(getattr(coming, "who", fight.clock.actor))
    if actor is None or not seat.controls(actor):
        return
    if seat.gm:
        yield from _about_failing(actor)
    if coming is None:
        return
    target = next(iter(coming.aimed_at()), "")
    used = _powers_used(fight, actor, coming)
    yield from _about_conditions(actor, used)
    passive = [each for each in powers.running(fight, actor) if each.prompts and each.kind not in AIMED]
    rolled = _traits_rolled(fight, actor, coming) if passive else set()
    in_use = {each.id for each in used}
    for ability in (*used, *(each for each in passive if each.id not in in_use)):
        yield from _about_prompts(fight, actor, ability, target, None if ability.id in in_use else rolled)
    for who in coming.aimed_at() if seat.gm and isinstance(coming, Attack) else ():
        if who != actor.id and who in fight.combatants:
            yield from _about_a_target(fight, fight.combatants[who], actor)


def sheet_questions(fight: HeroFight, combatant: HeroCombatant) -> Iterator[Judgment]:
    fighter = active_sheet(fight, combatant)
    rolled = {ALL_STATS, *fighter.stats, *fighter.skills} - {"ocv", "dcv", "eocv", "edcv"}
    for ability in powers.running(fight, combatant):
        if ability.prompts and ability.kind not in AIMED:
            yield from _about_prompts(fight, combatant, ability, "", rolled)


def _about_drawbacks(fight: HeroFight, combatant: HeroCombatant) -> Iterator[Judgment]:
    for drawback in drawbacks.open_questions(fight, combatant):
        answers = (
            Offer(label, drawbacks.AnswerDrawback(combatant.id, drawback.id, answer))
            for label, answer in _ANSWERS
        )
        yield Judgment(f"{combatant.name}, {drawback.name}", "Has it come up?", tuple(answers))


def _about_failing(combatant: HeroCombatant) -> Iterator[Judgment]:
    for name in combatant.condition.failing:
        works = Offer("It works again", SetCondition(combatant.id, name, works=True))
        yield Judgment(f"{combatant.name}, {name}", "Does it still stop the power?", (works,))


def _about_conditions(combatant: HeroCombatant, abilities: list[Ability]) -> Iterator[Judgment]:
    for name in dict.fromkeys(name for each in abilities for name in each.play.conditions):
        if name not in combatant.condition.failing:
            fails = Offer("It fails", SetCondition(combatant.id, name, works=False))
            yield Judgment(f"{combatant.name}, {name}", "Does it stop the power here?", (fails,))


def _about_prompts(
    fight: HeroFight, owner: HeroCombatant, ability: Ability, on: str, rolled: set[str] | None
) -> Iterator[Judgment]:
    """With `rolled`, only those that bear on one of these traits."""
    for prompt in ability.prompts:
        traits = {each.trait for each in prompt.bonuses} or {AN_ATTACK}
        bearer = owner if prompt.bonuses or on not in fight.combatants else fight.combatants[on]
        if (rolled is None or traits & rolled) and not is_applied(bearer, owner.id, prompt):
            command = ApplyPrompt(owner.id, ability.id, prompt.name, "" if bearer is owner else on)
            label = "Add it" if prompt.bonuses else f"Mark {bearer.name}"
            yield Judgment(f"{owner.name}, {prompt.name}", prompt.question, (Offer(label, command),))


def _about_a_target(fight: HeroFight, target: HeroCombatant, attacker: HeroCombatant) -> Iterator[Judgment]:
    guards = [
        each
        for each in powers.running(fight, target)
        if (each.play.conditions or each.prompts)
        and powers.is_switched(each)
        and not KINDS[each.kind].is_innate
    ]
    yield from _about_failing(target)
    yield from _about_conditions(target, guards)
    for ability in guards:
        yield from _about_prompts(fight, target, ability, attacker.id, {AN_ATTACK, "dcv"})


def _powers_used(fight: HeroFight, actor: HeroCombatant, coming: Command) -> list[Ability]:
    if not isinstance(coming, Attack | using.Use | actions.Escape):
        return []
    if coming.using == arsenal.PUNCH.id:
        return [each for each in powers.running(fight, actor) if powers.is_hand_weapon(each)]
    return [
        each for each in active_sheet(fight, actor).abilities if coming.using in (each.id, each.linked_to)
    ]


def _traits_rolled(fight: HeroFight, actor: HeroCombatant, coming: Command) -> set[str]:
    if isinstance(coming, Attack):
        plan = coming.plan(fight)
        traits = {plan.ability.key}
        if plan.rolls_to_hit:
            traits |= {AN_ATTACK, "eocv" if plan.effect.mental else "ocv", "dcv"}
        if plan.kind.stuns:
            traits.add(DAMAGE)
    elif isinstance(coming, actions.UseSkill | actions.Check):
        traits = {coming.trait}
    elif isinstance(coming, helping.Search):
        traits = {"perception", SEARCH}
    else:
        return set()
    skills = active_sheet(fight, actor).skills
    return {ALL_STATS, TO_ACT, *traits, *(skills[each].stat for each in traits if each in skills)}
