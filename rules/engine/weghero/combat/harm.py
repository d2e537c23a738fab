"""Losing and regaining STUN, moving on the wound ladder, and objects breaking."""

from rules.engine.weghero.combat import powers
from rules.engine.weghero.combat.chart import Wound
from rules.engine.weghero.combat.condition import HeroDraft, How, WoundMark, active_sheet, is_out, stun_left

STUN = "stun"


def lose_stun(draft: HeroDraft, who: str, amount: int, *, by: str = "", kind: str = "harm") -> None:
    if amount <= 0:
        return
    standing = not is_out(draft.fight, draft[who])
    draft.set_condition(who, lost=draft[who].condition.lost + amount)
    draft.log(kind, who, other=by, what="STUN", amount=amount, ref=STUN)
    if standing and stun_left(draft.fight, draft[who]) <= 0:
        draft.log("knocked-out", who)


def regain_stun(draft: HeroDraft, who: str, amount: int) -> None:
    was_out, lost = is_out(draft.fight, draft[who]), draft[who].condition.lost
    regained = min(amount, lost)
    draft.set_condition(who, lost=lost - regained)
    draft.log("relief", who, what="STUN", amount=regained, ref=STUN)
    if was_out and not is_out(draft.fight, draft[who]):
        draft.log("back-up", who)


def mark_wound(draft: HeroDraft, who: str, how: How, wound: Wound = Wound.UNHURT) -> None:
    condition = draft[who].condition
    number = 1 + max((int(mark.id) for mark in condition.marks), default=0)
    mark = WoundMark(str(number), how, wound, draft.fight.clock.round)
    before, was_out = condition.wound, is_out(draft.fight, draft[who])
    after = mark.applied_to(before)
    draft.set_condition(who, marks=(*condition.marks, mark))
    if after is before:
        kind = "wound-unchanged"  # it may yet count, if an earlier wound is struck out
    elif after < before:
        kind = "mended"
    else:
        # Onlookers see someone fall once, and learn nothing from a wound to one already down.
        kind = "felled" if after >= Wound.INCAPACITATED and not was_out else "wounded"
    draft.log(kind, who, what=_in_words(after), ref=mark.id)
    if was_out and not is_out(draft.fight, draft[who]):
        draft.log("back-up", who)


def _in_words(wound: Wound) -> str:
    """Someone with no wound may still be short of STUN, so they are not called unhurt."""
    return wound.label if wound else "free of wounds"


WOUND_EVENTS = ("wound-unchanged", "mended", "felled", "wounded")


def unmark_wound(draft: HeroDraft, who: str, mark_id: str) -> None:
    condition = draft[who].condition
    draft.set_condition(who, marks=tuple(mark for mark in condition.marks if mark.id != mark_id))
    if (wound := draft[who].condition.wound) is not condition.wound:
        draft.log("wound-now", who, what=_in_words(wound))


def break_object(draft: HeroDraft, who: str, by: str) -> None:
    """The power behind a broken wall goes off, and frees its share of a reserve."""
    thing = draft[who]
    draft.log("broken", who, other=by)
    draft.set(who, removed=True)
    if thing.owner:
        on = draft[thing.owner].condition.on
        draft.set_condition(thing.owner, on=tuple(each for each in on if each != thing.condition.made_by))


def mend_object(draft: HeroDraft, who: str) -> None:
    """A wall stands again only if its owner has neither raised another nor spent its points since."""
    thing = draft[who]
    if thing.owner:
        owner = draft[thing.owner]
        on = (*owner.condition.on, thing.condition.made_by)
        if on[-1] in on[:-1] or powers.overdrawn(
            active_sheet(draft.fight, owner), on, owner.condition.dialed
        ):
            return
        draft.set_condition(owner.id, on=on)
    draft.set(who, removed=False)
