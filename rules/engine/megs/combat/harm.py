"""RAPs landing and healing, and Hero Points leaving the purse."""

from rules.engine.core.refusal import Refused
from rules.engine.core.words import counted
from rules.engine.fight.rolls import Decision
from rules.engine.megs.combat.condition import (
    WRECKED,
    MegsCombatant,
    MegsDraft,
    MegsFight,
    best_aps,
    block_of,
    current,
    is_dead,
    is_out,
    state_of,
)
from rules.engine.megs.sheet.block import Attribute
from rules.engine.megs.sheet.play import Kind


def change_pool(draft: MegsDraft, who: str, pool: str, loss: int, by: str = "") -> None:
    """A negative `loss` heals, up to the attribute."""
    lost = dict(draft[who].condition.lost)
    before, was = state_of(draft.fight, draft[who]), lost.pop(pool, 0)
    loss = max(loss, -was)
    if not loss:
        return
    draft.set_condition(who, lost={**lost, pool: was + loss} if was + loss else lost)
    if not was + loss and pool in (killed := draft[who].condition.killed):
        draft.set_condition(who, killed=tuple(each for each in killed if each != pool))
    draft.log("harm" if loss > 0 else "relief", who, other=by, what=pool.upper(), amount=abs(loss))
    if (after := state_of(draft.fight, draft[who])) != before:
        draft.log(after or "conscious", who)
        if after == WRECKED and draft.fight.board:  # so that it stops nobody, and its riders are let out
            draft.set(who, removed=True)


def land(
    draft: MegsDraft,
    who: str,
    pool: Attribute,
    raps: int,
    *,
    killing: bool,
    by: str,
    tag: str = "",
    last_ditch: bool = True,
    drains: bool = False,
) -> int:
    """Bashing damage stops at 0. Someone whose attribute is 0 has no such condition to harm.

    The `tag` tells this harm's Last Ditch Defense from another's in the same command.
    Returns the RAPs that landed.
    """
    fight, target = draft.fight, draft[who]
    now = current(fight, target, pool)
    if not block_of(fight, target).stat(pool) or (now <= 0 and not killing):
        return 0
    raps -= _last_ditch(draft, who, pool, raps, tag, killing=killing, drains=drains) if last_ditch else 0
    if killing and raps:
        if pool in (killed := target.condition.killed):
            draft.reaffirm(who, "killed", pool)
        else:
            draft.set_condition(who, killed=tuple(sorted((*killed, pool))))
    change_pool(draft, who, pool, raps if killing else min(raps, now), by)
    return raps


def _last_ditch(
    draft: MegsDraft, who: str, pool: Attribute, raps: int, tag: str, *, killing: bool, drains: bool
) -> int:
    fight, target = draft.fight, draft[who]
    condition, price, now = target.condition, fight.rules.last_ditch_price, current(fight, target, pool)
    most = min(raps, block_of(fight, target).stat(pool), condition.hero_points // price)
    if not most or condition.last_ditch == "never" or is_dead(fight, target):
        return 0
    needed = raps - now + 1
    to_stand = needed if 0 < needed <= most and not is_out(fight, target) else 0
    # A round's end may be played ahead for a seat that cannot see whose turn it is, so it must not ask.
    if condition.last_ditch == "to-stand" or draft.upkeep:
        cancelled = to_stand
    elif needed > most and not (killing or drains):  # bashing stops at 0 whatever is paid
        draft.log("no-last-ditch", who)
        draft.log("last-ditch-short", who, what=_plight(fight, target, pool), detail=f"{most} of {raps} RAPs")
        return 0
    else:
        if needed > most:
            stake = f"{target.name} {_plight(fight, target, pool)}. "
            stake += (
                _against_death(fight, target, pool, raps, most)
                if killing
                else "Cancelled RAPs are not drained. "
            )
        elif to_stand:
            stake = f"Cancel {to_stand} to stay conscious. "
            stake += "Fewer gain nothing. " * (to_stand > 1 and not (killing or drains))
        else:
            stake = "Cancel how many? "
        question = (
            f"{counted(raps, 'RAP')} against current {pool.upper()} {now}. {stake}"
            f"Each costs {counted(price, 'Hero Point')}, of {condition.hero_points}."
        )
        cancelled = draft.decide(
            f"last-ditch{tag}.{who}", "Last Ditch Defense", who, Decision(most, question)
        )
    spend(draft, who, cancelled * price, f"Last Ditch Defense, cancelling {counted(cancelled, 'RAP')}")
    return cancelled


def _plight(fight: MegsFight, target: MegsCombatant, pool: Attribute) -> str:
    """What Last Ditch Defense cannot prevent."""
    if is_out(fight, target):
        return "is already unconscious"
    endures = pool == "body" and best_aps(fight, target, Kind.HEAL, "endure")
    return "cannot keep any BODY" if endures else "cannot stay conscious"


def _against_death(fight: MegsFight, target: MegsCombatant, pool: Attribute, raps: int, most: int) -> str:
    """What cancelling up to `most` killing RAPs gains for someone whom they take to 0 or less anyway."""
    below = raps - current(fight, target, pool)
    to_live = below - block_of(fight, target).stat(pool)
    if to_live > most:
        return f"Even cancelling {most} leaves them dead. "
    goals = [(to_live, "to stay alive"), (below, "to stop at 0, and not be dying")]
    gains = ", or ".join(f"{count} {goal}" for count, goal in goals if 0 < count <= most)
    return f"Cancel {gains}. " if gains else "Each RAP cancelled is one fewer to recover. "


def spend(draft: MegsDraft, who: str, points: int, on: str, field: str = "") -> None:
    if not points:
        return
    left = draft[who].condition.hero_points
    if points > left:
        raise Refused(
            f"{draft[who].name} has {counted(left, 'Hero Point')} left, and that takes {points}.", field
        )
    draft.set_condition(who, hero_points=left - points)
    draft.log("spent", who, what=on, detail=counted(points, "Hero Point"), amount=points)


def change_hero_points(draft: MegsDraft, who: str, gain: int) -> None:
    left = draft[who].condition.hero_points
    if gain := max(gain, -left):
        draft.set_condition(who, hero_points=left + gain)
        draft.log("hero-points", who, amount=gain)
