"""What rolling an ability can cost: a gadget's shot, fatigue, or the ability itself."""

from collections.abc import Iterable, Sequence
from typing import Any

from rules.engine.core.refusal import Refused
from rules.engine.fight.effects import TimedEffect, TraitChange
from rules.engine.megs.action import ActionResult, ActionValues
from rules.engine.megs.combat import harm
from rules.engine.megs.combat.condition import MegsCombatant, MegsDraft, MegsFight, aps_of, block_of
from rules.engine.megs.combat.rolling import roll_unasked
from rules.engine.megs.sheet import usable
from rules.engine.megs.sheet.block import Ability, AttackKind, Attribute, Gadget, StatBlock
from rules.engine.megs.sheet.usable import BURNT_OUT, FAILED, ability_of, gadget_of, play_of

ENDINGS = {FAILED: "until repaired", usable.TAKEN: "until picked up"}


def put_out_of_use(
    draft: MegsDraft, who: str, kind: str, label: str, keys: Iterable[str], **more: Any
) -> None:
    traits = block_of(draft.fight, draft[who]).traits()
    changes = tuple(TraitChange(key, -traits[key][1]) for key in keys)
    draft.begin_effect(who, TimedEffect(kind, label, changes=changes, **more), quietly=True)


def shots_left(combatant: MegsCombatant, gadget: Gadget) -> int:
    return max(0, gadget.shots - combatant.condition.fired.get(gadget.id, 0))


def gadgets_in_hand(fight: MegsFight, combatant: MegsCombatant) -> list[Gadget]:
    return usable.in_hand(block_of(fight, combatant), combatant.effects)


def show(draft: MegsDraft, who: str, gadget: Gadget | None) -> None:
    """Onlookers now know of the gadget, unless its user is hidden or the fight has yet to start."""
    if gadget is None or draft[who].hidden or not draft.fight.clock.round:
        return
    if gadget.id in (shown := draft[who].condition.shown):
        draft.reaffirm(who, "shown", gadget.id)
    else:
        draft.set_condition(who, shown=tuple(sorted((*shown, gadget.id))))


def _fired(block: StatBlock, keys: Sequence[str]) -> Gadget | None:
    """The gadget with shots whose attack is the first of the keys. A blow with its STR uses none."""
    gadget = gadget_of(block, keys[0])
    return gadget if gadget and gadget.shots and play_of(ability_of(block, keys[0])).uses else None


def why_not_ready(block: StatBlock, user: MegsCombatant, keys: Sequence[str], *, fires: bool) -> str:
    for key in keys if user.effects else ():
        if effect := usable.outage(key, user.effects):
            return f"{effect.label}, so it cannot be used."
    gadget = _fired(block, keys) if fires else None
    return f"{gadget.name} has no shots left." if gadget and not shots_left(user, gadget) else ""


def require_ready(fight: MegsFight, user: MegsCombatant, keys: Sequence[str], *, fires: bool = True) -> None:
    if why := why_not_ready(block_of(fight, user), user, keys, fires=fires):
        raise Refused(why, "using" if fires else "av")


def _numbers(block: StatBlock, keys: Sequence[str]) -> list[tuple[int, str, str]]:
    """Each number that a first throw must beat, with the ability and what would become of it."""
    found: list[tuple[int, str, str]] = []
    for key in keys if block.resolved else ():
        if gadget := gadget_of(block, key):
            found.append((gadget.reliability, key, FAILED))
        found.append((play_of(ability_of(block, key)).burnout, key, BURNT_OUT))
    return found


def fails_on(block: StatBlock, keys: Sequence[str]) -> int:
    return max((number for number, _, _ in _numbers(block, keys)), default=0)


def fire(draft: MegsDraft, who: str, keys: Sequence[str]) -> None:
    if gadget := _fired(block_of(draft.fight, draft[who]), keys):
        fired = draft[who].condition.fired
        draft.set_condition(who, fired={**fired, gadget.id: fired.get(gadget.id, 0) + 1})


def gives_out(draft: MegsDraft, who: str, keys: Sequence[str], result: ActionResult) -> bool:
    """Whether the throw cancelled the action. Then the ability with the highest number is at 0."""
    if result.cancelled_by is None:
        return False
    block = block_of(draft.fight, draft[who])
    number, key, kind = max(_numbers(block, keys), key=lambda each: each[0])
    ability = ability_of(block, key)
    name = ability.name if ability else block.traits()[key][0]
    label = f"{name} has failed" if kind == FAILED else f"{name} has burnt out"
    put_out_of_use(draft, who, kind, label, [key], power=key)
    draft.log("gives-out", who, what=label, detail=f"{result.cancelled_by} is not over {number}")
    return True


def fatigue_of(
    fight: MegsFight, user: MegsCombatant, keys: Sequence[str]
) -> list[tuple[Ability, Attribute, ActionValues]]:
    """Each Fatiguing power, with the condition that it harms and its attack on its user."""
    block, found = block_of(fight, user), []
    for power in usable.usable(block) if block.resolved else ():
        if power.id in keys and play_of(power).fatigue:
            pool, aps = (
                (play_of(power).against or AttackKind.PHYSICAL).attributes[2],
                aps_of(fight, user, power.id),
            )
            found.append((power, pool, ActionValues(aps, power.aps, aps, aps_of(fight, user, pool))))
    return found


def tire(draft: MegsDraft, who: str, keys: Sequence[str]) -> None:
    """The damage is bashing, with no Last Ditch Defense. A power that gave out has no APs to tire with."""
    for power, pool, action in fatigue_of(draft.fight, draft[who], keys):
        if not action.av:
            continue
        draft.log("tires", who, what=power.name, detail=f"{pool.upper()} {action.rv}")
        acting = f"AV and EV {action.av} ({power.name})"
        if raps := roll_unasked(draft, action, "Fatigue", f"-fatigue-{power.id}", who, acting).raps:
            harm.land(draft, who, pool, raps, killing=False, by="", last_ditch=False)
        else:
            draft.log("no-worse", who)
