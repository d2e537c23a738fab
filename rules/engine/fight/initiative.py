"""Who stands where in the order. A group rolls once and stays together."""

import re
from collections.abc import Iterable, Sequence

from rules.engine.fight.draft import AnyDraft
from rules.engine.fight.state import AnyCombatant, AnyFight, Side

INITIATIVE = "Initiative"
_NUMBERED = re.compile(r"(.+) \d+")


def place_of(combatant: AnyCombatant) -> str:
    return combatant.group or combatant.id


def sharing_place(fight: AnyFight, who: str) -> list[str]:
    place = place_of(fight.combatants[who])
    return [other for other in fight.order if place_of(fight.combatants[other]) == place]


def place_name(names: Sequence[str]) -> str:
    """What those who share a place go by: Thug 1 and Thug 2 are Thug."""
    numbered = map(_NUMBERED.fullmatch, names) if len(names) > 1 else ()
    return next((match[1] for match in numbered if match), names[0])


def roll_initiative(draft: AnyDraft, combatants: Iterable[AnyCombatant], *, unasked: bool = False) -> None:
    fight = draft.fight
    rollers: dict[str, AnyCombatant] = {}
    for combatant in combatants:
        roller = rollers.get(place_of(combatant))
        # A group that is partly hidden rolls in plain sight.
        if combatant.side is not Side.BYSTANDERS and (not roller or roller.hidden > combatant.hidden):
            rollers[place_of(combatant)] = combatant
    prefix = f"initiative-{fight.clock.round}" if unasked else "initiative"
    requests = [
        draft.ask(f"{prefix}.{roller.id}", INITIATIVE, roller.id, draft.system.initiative(fight, roller))
        for roller in rollers.values()
    ]
    draft.stage(*requests, unasked=unasked)
    totals = {place: draft.roll(request) for place, request in zip(rollers, requests, strict=True)}
    for combatant in list(fight.combatants.values()):
        if place_of(combatant) in totals:
            draft.set(combatant.id, initiative=totals[place_of(combatant)])


def _ranks(draft: AnyDraft) -> dict[str, tuple[bool, int, int, int]]:
    """Sort keys, lowest first. A group ranks as its first member."""
    fight = draft.fight
    places: dict[str, tuple[bool, int, int, int]] = {}
    for each in map(fight.combatants.__getitem__, fight.order):
        if place_of(each) not in places:
            tiebreak = draft.system.tiebreak(fight, each)
            places[place_of(each)] = each.initiative is None, -(each.initiative or 0), -tiebreak, each.joined
    return {who: places[place_of(draft[who])] for who in fight.order}


def sort_order(draft: AnyDraft) -> None:
    draft.set_fight(order=tuple(sorted(draft.fight.order, key=_ranks(draft).__getitem__)))


def move_ahead_of(draft: AnyDraft, who: str, other: str | None) -> None:
    """Put `who`, with their group, just ahead of `other`'s place, or last."""
    moving = sharing_place(draft.fight, who)
    if other in moving:
        return
    rest = [each for each in draft.fight.order if each not in moving]
    at = rest.index(sharing_place(draft.fight, other)[0]) if other else len(rest)
    draft.set_fight(order=(*rest[:at], *moving, *rest[at:]))


def slot_in(draft: AnyDraft, ids: Iterable[str]) -> None:
    """Place these by initiative, and leave any order that the GM dragged as it is."""
    ranks = _ranks(draft)
    # In a fight started without initiative, those who have none keep ahead of a latecomer.
    rivals = {
        each.id
        for each in draft.fight.combatants.values()
        if each.initiative is not None or each.side is Side.BYSTANDERS or not draft.fight.clock.round
    }
    for who in {place_of(draft[who]): who for who in sorted(ids, key=ranks.__getitem__)}.values():
        slower = (other for other in draft.fight.order if other in rivals and ranks[other] > ranks[who])
        move_ahead_of(draft, who, next(slower, None))
