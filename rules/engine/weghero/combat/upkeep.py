"""What happens unasked: instincts, Extra END, dying, and the upkeep of what effect kinds leave."""

from collections.abc import Iterator

from rules.engine.fight.board import moving, stakes
from rules.engine.fight.board import upkeep as board_upkeep
from rules.engine.fight.effects import TimedEffect
from rules.engine.fight.space import distance
from rules.engine.fight.turns import SURPRISED
from rules.engine.weghero.combat import (
    aftermath,
    continuing,
    costs,
    drawbacks,
    instincts,
    kept_ground,
    powers,
    preparing,
)
from rules.engine.weghero.combat.board_rules import BOARD
from rules.engine.weghero.combat.chart import Wound
from rules.engine.weghero.combat.condition import (
    GRABBED,
    LOCKED_OUT,
    HeroCombatant,
    HeroDraft,
    HeroFight,
    active_sheet,
    is_object,
    is_out,
)
from rules.engine.weghero.combat.d6 import plain_dice
from rules.engine.weghero.combat.harm import mark_wound
from rules.engine.weghero.combat.plan import SHIELDING
from rules.engine.weghero.effects.instinct import CombatSense
from rules.engine.weghero.effects.kind import LEFT_BY


def begin_turn(draft: HeroDraft, who: str) -> None:
    if draft[who].effects:
        _resist(draft, who)
    features = active_sheet(draft.fight, draft[who]).features
    if CombatSense.key in features:
        instincts.against_unseen_foes(draft, who)
    if "continuous" in features and continuing.land_again(draft, who):
        settle(draft)


def ran_out(draft: HeroDraft, who: str, effect: TimedEffect) -> None:
    if effect.kind == preparing.PREPARING:
        preparing.go_off(draft, who, effect)


def _resist(draft: HeroDraft, who: str) -> None:
    """The victim of an effect that can be resisted tries once a round, as their turn begins."""
    this_round = draft.fight.clock.round
    if not draft[who].effects or draft[who].condition.last_escape_round == this_round:
        return
    for effect in filter(_is_resisted, draft[who].effects):
        draft.set_condition(who, last_escape_round=this_round)
        LEFT_BY[effect.kind].resist(draft, who, effect)


def _is_resisted(effect: TimedEffect) -> bool:
    return effect.kind in LEFT_BY and LEFT_BY[effect.kind].is_resisted_each_round


def end_round(draft: HeroDraft) -> None:
    this_round = draft.fight.clock.round
    for combatant in draft.fight.present:
        if combatant.effects:
            _age_effects(draft, combatant)
        sheet = active_sheet(draft.fight, combatant)
        for ability in powers.running(draft.fight, combatant) if "extra_end" in sheet.features else ():
            kept_up = powers.is_kept_up(ability) and _is_upholding(draft, combatant.id, ability.id)
            if (kept_up and not powers.is_continuous(ability)) or powers.is_switched(ability):
                costs.pay_extra_end(draft, combatant.id, ability)
        if combatant.condition.marks and combatant.condition.wound is Wound.MORTALLY_WOUNDED:
            _cling_to_life(draft, combatant.id, this_round - combatant.condition.wounded_in)
        if sheet.drawbacks:
            drawbacks.end_round(draft, combatant.id)
    stakes.end_round(draft)


def _age_effects(draft: HeroDraft, combatant: HeroCombatant) -> None:
    this_round = draft.fight.clock.round
    older = [each for each in combatant.effects if each.kind in LEFT_BY and each.since < this_round]
    if older and any(map(_is_resisted, older)) and not is_out(draft.fight, combatant):
        _resist(draft, combatant.id)  # for a bystander, or anyone else who had no turn
    for effect in older:
        LEFT_BY[effect.kind].end_round(draft, combatant.id, effect)


def _cling_to_life(draft: HeroDraft, who: str, rounds: int) -> None:
    # 2d6 cannot roll below 2. Someone who is out has only their persistent powers on.
    if rounds <= 2 or powers.with_change(draft.fight, draft[who], "no_bleeding"):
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
        combatant = draft.fight.combatants[who]
        for effect in combatant.effects:
            if effect.kind in LEFT_BY and LEFT_BY[effect.kind].has_lapsed(draft, who, effect):
                draft.end_effect(who, effect, quietly=combatant.removed)
            elif effect.kind in _SETTLED:
                _SETTLED[effect.kind](draft, who, effect)
        is_wall = combatant.owner and not combatant.removed and is_object(draft.fight, combatant)
        if is_wall and not powers.keeps_up(draft.fight, draft[combatant.owner], combatant.condition.made_by):
            draft.set(combatant.id, removed=True)
            draft.log("removed", combatant.id)
    if draft.fight.scene.board:
        _settle_board(draft)


def _settle_board(draft: HeroDraft) -> None:
    """Moving someone can change all that has just been settled, and so can the end of a Grab."""
    moved = board_upkeep.settle(draft)
    fight = draft.fight
    parted = [(each.id, effect) for each in fight.present if each.effects for effect in _parted(fight, each)]
    for who, effect in parted:
        draft.end_effect(who, effect)
    kept_ground.settle(draft)
    if moved or parted:
        settle(draft)


def _parted(fight: HeroFight, combatant: HeroCombatant) -> Iterator[TimedEffect]:
    """A Grab by hand, and shielding someone, last only while the two are within reach."""
    for effect in combatant.effects if fight.board else ():
        if effect.kind == SHIELDING:
            holder, held = combatant, fight.combatants[effect.other]
        elif effect.kind == GRABBED and effect.source and not effect.power:
            holder, held = fight.combatants[effect.source], combatant
        else:
            continue
        here, there = holder.footing.at, held.footing.at
        if here and there and distance(here, there) > max(moving.TOKEN_WIDTH, BOARD.reach(fight, holder)):
            yield effect


def _settle_preparing(draft: HeroDraft, who: str, effect: TimedEffect) -> None:
    if preparing.is_spoiled(draft, who, effect):
        draft.end_effect(who, effect, quietly=True)
        draft.log("spoiled", who, what=effect.detail)


def _settle_continuing(draft: HeroDraft, who: str, effect: TimedEffect) -> None:
    if continuing.has_stopped(draft.fight, who, effect):
        draft.end_effect(who, effect, quietly=draft[who].removed)


def _settle_lockout(draft: HeroDraft, who: str, effect: TimedEffect) -> None:
    if effect.end is None and not powers.keeps_up(draft.fight, draft[who], effect.power):
        draft.end_effect(who, effect, quietly=True)


# The timed effects that no effect kind leaves, and that hang on something besides the clock.
_SETTLED = {
    preparing.PREPARING: _settle_preparing,
    aftermath.CONTINUING: _settle_continuing,
    LOCKED_OUT: _settle_lockout,
    SURPRISED: instincts.against_surprise,
}
