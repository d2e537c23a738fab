"""Losing and regaining STUN, moving on the wound ladder, and objects breaking."""

from rules.engine.fight.limits import MOST_REPEATS
from rules.engine.weghero.combat.chart import Wound
from rules.engine.weghero.combat.condition import HeroDraft, How, WoundMark, is_out, stun_left

STUN = "stun"


def lose_stun(draft: HeroDraft, who: str, amount: int, *, by: str = "", kind: str = "harm") -> None:
    if amount <= 0:
        return
    standing = not is_out(draft.fight, draft[who])
    draft.set_condition(who, lost=draft[who].condition.lost + amount)
    draft.log(kind, who, other=by, what="STUN", amount=amount)
    if standing and stun_left(draft.fight, draft[who]) <= 0:
        draft.log("knocked-out", who)


def regain_stun(draft: HeroDraft, who: str, amount: int) -> None:
    was_out, lost = is_out(draft.fight, draft[who]), draft[who].condition.lost
    regained = min(amount, lost)
    draft.set_condition(who, lost=lost - regained)
    draft.log("relief", who, what="STUN", amount=regained)
    if was_out and not is_out(draft.fight, draft[who]):
        draft.log("back-up", who)


def mark_wound(draft: HeroDraft, who: str, how: How, wound: Wound = Wound.UNHURT) -> None:
    condition = draft[who].condition
    number = 1 + max((int(mark.id) for mark in condition.marks), default=0)
    mark = WoundMark(str(number), how, wound, draft.fight.clock.round)
    before, was_out = condition.wound, is_out(draft.fight, draft[who])
    after = mark.applied_to(before)
    if after is not before or len(condition.marks) < MOST_REPEATS:
        draft.set_condition(who, marks=(*condition.marks, mark))
    if after is before:
        kind = "wound-unchanged"  # it may yet count, if an earlier wound is struck out
    elif after < before:
        kind = "mended"
    else:
        # Onlookers see someone fall once, and learn nothing from a wound to one already down.
        kind = "felled" if after >= Wound.INCAPACITATED and not was_out else "wounded"
    draft.log(kind, who, what=wound_in_words(after))
    if was_out and not is_out(draft.fight, draft[who]):
        draft.log("back-up", who)


def wound_in_words(wound: Wound) -> str:
    """Someone with no wound may still be short of STUN, so they are not called unhurt."""
    return wound.label if wound else "free of wounds"


def break_object(draft: HeroDraft, who: str, by: str) -> None:
    """The power behind a broken wall goes off, and frees its share of a reserve."""
    thing = draft[who]
    draft.log("broken", who, other=by)
    draft.set(who, removed=True)
    if thing.owner:
        on = draft[thing.owner].condition.on
        draft.set_condition(thing.owner, on=tuple(each for each in on if each != thing.condition.made_by))
