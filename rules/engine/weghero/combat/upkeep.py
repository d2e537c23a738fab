"""What happens unasked: breaking free, fading, Extra END, dying, and holds that lapse."""

from msgspec.structs import replace

from rules.engine.fight.effects import TimedEffect, TraitChange
from rules.engine.weghero.combat import costs, pools, powers
from rules.engine.weghero.combat.chart import Wound
from rules.engine.weghero.combat.condition import HeroDraft, active_sheet, is_object, is_out
from rules.engine.weghero.combat.d6 import plain_dice
from rules.engine.weghero.combat.harm import mark_wound
from rules.engine.weghero.combat.hits import AIDED, BLINDED, DRAINED, GRABBED, HELD, LADDER
from rules.engine.weghero.dice import PIPS_PER_DIE, Pool, Term, pip_change
from rules.engine.weghero.fighter import EffectKind


def begin_turn(draft: HeroDraft, who: str) -> None:
    """The victim of a ladder rolls to break free once a round, as their turn begins."""
    this_round = draft.fight.clock.round
    if not draft[who].effects or draft[who].condition.last_escape_round == this_round:
        return
    for effect in draft[who].effects:
        if effect.kind == LADDER:
            draft.set_condition(who, last_escape_round=this_round)
            _try_to_break_free(draft, who, effect)


def _try_to_break_free(draft: HeroDraft, who: str, effect: TimedEffect) -> None:
    fight = draft.fight
    will = pools.pool_of(fight, draft[who], effect.against).adjusted(
        "earlier tries", PIPS_PER_DIE * effect.tries
    )
    name = f"{who}.{effect.id}.{effect.tries}"
    draft.log("struggles", who)
    mine, theirs = draft.contest(
        pools.ask_for(draft, f"will.{name}", who, will),
        pools.ask_for(draft, f"grip.{name}", effect.source, Pool(Term("Power", effect.strength))),
        unasked=True,
    )
    draft.log("broke-free" if mine >= theirs else "still-held", who)
    if mine >= theirs:
        draft.end_effect(who, effect, quietly=True)
    else:
        draft.change_effect(who, replace(effect, tries=effect.tries + 1))


def end_round(draft: HeroDraft) -> None:
    this_round = draft.fight.clock.round
    for combatant in draft.fight.present:
        swayed = any(effect.kind == LADDER and effect.since < this_round for effect in combatant.effects)
        if swayed and not is_out(draft.fight, combatant):
            begin_turn(draft, combatant.id)  # for a bystander, or anyone else who had no turn
        for effect in combatant.effects:
            if effect.kind in (DRAINED, AIDED) and effect.since < this_round:
                _fade(draft, combatant.id, effect)
        tiring = any(each.play.extra_end > 1 for each in active_sheet(draft.fight, combatant).abilities)
        for ability in powers.running(draft.fight, combatant) if tiring else ():
            kept_up = powers.is_kept_up(ability) and _is_upholding(draft, combatant.id, ability.id)
            if kept_up or powers.is_switched(ability):
                costs.pay_extra_end(draft, combatant.id, ability)
        if combatant.condition.marks and combatant.condition.wound is Wound.MORTALLY_WOUNDED:
            _cling_to_life(draft, combatant.id, this_round - combatant.condition.wounded_in)


def _fade(draft: HeroDraft, who: str, effect: TimedEffect) -> None:
    (change,) = effect.changes
    pips = change.amount - (1 if change.amount > 0 else -1)
    if pips:
        draft.change_effect(
            who, replace(effect, changes=(TraitChange(change.trait, pips),), detail=pip_change(pips))
        )
        draft.log("fades", who, what=effect.label, detail=pip_change(pips))
    else:
        draft.end_effect(who, effect)


def _cling_to_life(draft: HeroDraft, who: str, rounds: int) -> None:
    if rounds <= 2:  # 2d6 cannot roll below that
        return
    draft.log("clings", who)
    ask = draft.ask(f"survival.{who}.{rounds}", "Survival", who, plain_dice(2))
    if draft.roll(ask, rounds, unasked=True) < rounds:
        mark_wound(draft, who, "succumbed")


def _is_upholding(draft: HeroDraft, who: str, power: str) -> bool:
    """Whether a wall or a darkness of theirs stands."""
    return any(
        (each.owner, each.condition.made_by) == (who, power)
        or any((effect.source, effect.power) == (who, power) for effect in each.effects)
        for each in draft.fight.present
    )


def settle(draft: HeroDraft) -> None:
    """End the holds and the darkness that nothing keeps up, and take down such walls."""
    for who in draft.fight.order:
        combatant = draft[who]
        for effect in combatant.effects:
            if (effect.source or effect.kind == HELD) and _has_lapsed(draft, who, effect):
                draft.end_effect(who, effect, quietly=combatant.removed)
        is_wall = combatant.owner and not combatant.removed and is_object(draft.fight, combatant)
        if is_wall and not _keeps_up(draft, combatant.owner, combatant.condition.made_by):
            draft.set(combatant.id, removed=True)
            draft.log("removed", combatant.id)


def _has_lapsed(draft: HeroDraft, who: str, effect: TimedEffect) -> bool:
    if not effect.source:  # an Entangle put on by hand
        return _is_intangible(draft, who)
    source = draft[effect.source]
    if effect.kind == GRABBED:
        gone = source.removed or draft[who].removed or is_out(draft.fight, source)
        return gone or _is_intangible(draft, who) or _is_intangible(draft, source.id)
    if effect.kind == HELD and _is_intangible(draft, who):
        abilities = active_sheet(draft.fight, source).abilities
        return not any(each.id == effect.power and each.play.affects_desolid for each in abilities)
    return effect.kind == BLINDED and not _keeps_up(draft, source.id, effect.power)


def _is_intangible(draft: HeroDraft, who: str) -> bool:
    return powers.has_running(draft.fight, draft[who], EffectKind.INTANGIBLE)


def _keeps_up(draft: HeroDraft, who: str, power: str) -> bool:
    return not draft[who].removed and any(
        each.id == power for each in powers.running(draft.fight, draft[who])
    )
