"""What using a power takes: its slot, a charge, STUN for a Push or Extra END, and its Activation Roll."""

from rules.engine.core.refusal import Refused
from rules.engine.fight import order
from rules.engine.weghero.combat import chart, powers, switching
from rules.engine.weghero.combat.condition import HeroCombatant, HeroDraft, HeroFight, active_sheet, stun_left
from rules.engine.weghero.combat.d6 import plain_dice
from rules.engine.weghero.combat.harm import lose_stun
from rules.engine.weghero.combat.pools import action_penalty, pool_of
from rules.engine.weghero.dice import Pool
from rules.engine.weghero.fighter import Ability
from rules.engine.weghero.pools import trait_name

MAX_PUSH = 2


def ready(draft: HeroDraft, who: str, ability: Ability, shots: int = 1) -> None:
    """Pay for one use."""
    if reason := powers.why_lost(draft[who], ability):
        raise Refused(f"{ability.name} cannot be used: {reason}.", "using")
    draft.reaffirm(who, "on", ability.id)
    if ability.id in draft[who].condition.on and powers.is_switched(ability):
        return
    if ability.reserve or powers.is_switched(ability):
        switching.switch_to(draft, who, [ability])
    spend_charges(draft, who, ability, shots)
    # One that stays on pays as each round ends.
    if ability.play.extra_end > 1 and not switching.is_lasting(ability):
        pay_extra_end(draft, who, ability)


def spend_charges(draft: HeroDraft, who: str, ability: Ability, wanted: int = 1) -> None:
    left = powers.charges_left(draft[who], ability)
    if left is None:
        return
    if not left:
        raise Refused(f"{ability.name} has no charges left.", "using")
    spent, condition = min(wanted, left), draft[who].condition
    key = condition.charge_key(ability.id)
    draft.set_condition(who, used={**condition.used, key: condition.used.get(key, 0) + spent})
    draft.log("charges", who, what=ability.name, detail=str(left - spent))


def pay_extra_end(draft: HeroDraft, who: str, ability: Ability) -> None:
    lose_stun(draft, who, (ability.play.extra_end - 1) * draft.fight.rules.stun_per_pip, kind="extra-end")


def check_push(pips: int) -> int:
    if not 0 <= pips <= MAX_PUSH:
        raise Refused(f"A Push adds up to {MAX_PUSH} pips.", "push")
    return pips


def pay_push(draft: HeroDraft, who: str, pips: int) -> None:
    if not check_push(pips):
        return
    cost = pips * draft.fight.rules.stun_per_pip
    if cost >= stun_left(draft.fight, draft[who]):
        raise Refused(f"That Push costs {cost} STUN, and would leave {draft[who].name} with none.", "push")
    lose_stun(draft, who, cost, kind="pushed")


def pushed_skill(draft: HeroDraft, who: str, trait: str, pips: int) -> Pool:
    fighter = active_sheet(draft.fight, draft[who])
    stat = fighter.skills[trait].stat if trait in fighter.skills else trait
    if pips and (stat != "str" or trait == "pd"):
        raise Refused("Only a power or a STR skill can be pushed, and never a defense.", "push")
    pay_push(draft, who, pips)
    return pool_of(draft.fight, draft[who], trait).adjusted("push", pips)


def activates(
    draft: HeroDraft, who: str, ability: Ability, *, unasked: bool = False, against: str = ""
) -> bool:
    """Onlookers cannot tell when one fails `unasked`, as Armor may `against` an attacker."""
    if ability.play.activation is None:
        return True
    name = f"activation.{who}.{ability.id}"
    needs = chart.activation_needs(ability.play.activation)
    works = draft.roll(draft.ask(name, "Activation", who, plain_dice(3)), needs, unasked=unasked) >= needs
    if not works:
        draft.log("failed-unseen" if unasked else "fizzled", who, other=against, what=ability.name)
    return works


def require_pool_behind(
    fight: HeroFight, combatant: HeroCombatant, trait: str, actions: int | None = None
) -> None:
    """An action with no roll is refused if the penalty for several would empty the pool behind it."""
    actions = order.actions_declared_for(fight, combatant.id) if actions is None else actions
    if actions > 1 and pool_of(fight, combatant, trait).pips + action_penalty(actions) <= 0:
        name = trait_name(active_sheet(fight, combatant), trait)
        raise Refused(
            f"With {actions} actions declared, {combatant.name} has no {name} left, "
            "and even an action with no roll needs some."
        )


def require_only_action(fight: HeroFight, who: str, action: str) -> None:
    if order.actions_declared_for(fight, who) > 1:
        raise Refused(f"{action} must be the round's only action.", "actions")
