"""Which powers can be switched on when, and what has to go off to make room in a reserve."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence

from rules.engine.core.refusal import Refused
from rules.engine.fight import order
from rules.engine.weghero.combat import powers
from rules.engine.weghero.combat.condition import (
    Condition,
    HeroCombatant,
    HeroDraft,
    HeroFight,
    active_sheet,
    is_out,
)
from rules.engine.weghero.effects.kind import AIMED, KINDS
from rules.engine.weghero.fighter import Ability, Fighter, Reserve, once_a_sheet

AIRBORNE = ("flight", "gliding")  # the catalogue keys of what holds its user in the air


def why_no_switch(fight: HeroFight, who: str) -> str:
    if fight.clock.round and who != fight.clock.actor:
        return f"{fight.combatants[who].name} can switch powers on their own turn."
    return ""


def is_lasting(ability: Ability) -> bool:
    return powers.is_switched(ability) or powers.is_kept_up(ability)


def pool_to_change(fighter: Fighter, on: Collection[str], wanted: Iterable[str]) -> Reserve | None:
    """The pool that it would take an action to change, for these powers to be on."""
    if not (slow := _slow_pools(fighter)):
        return None
    new = set(wanted).difference(on)
    reserves = {each.reserve for each in fighter.abilities if each.id in new}
    return next((each for each in slow if each.id in reserves), None)


@once_a_sheet
def _slow_pools(fighter: Fighter) -> Sequence[Reserve]:
    return [each for each in fighter.reserves if each.slow]


# Making room


def with_room_for(
    fighter: Fighter, condition: Condition, wanted: Sequence[Ability]
) -> tuple[str, ...] | None:
    """What is on once these are. As much else stays on as fits, and nobody is dropped from the air."""
    loadout = _with_those_staying(fighter, condition, wanted)
    if loadout.is_overdrawn:
        return None
    for other in sorted(fighter.among(condition.on), key=_keeping_order):
        loadout.add(other.id)
    return loadout.on


def _with_those_staying(fighter: Fighter, condition: Condition, wanted: Sequence[Ability]) -> powers.PowersOn:
    staying = (each for each in fighter.among(condition.on) if each.key in AIRBORNE or each.play.always_on)
    loadout = powers.PowersOn(fighter, condition.dialed)
    loadout.add(*_needed(condition, (*wanted, *staying)), regardless=True)
    return loadout


def _needed(condition: Condition, wanted: Iterable[Ability]) -> Iterator[str]:
    """These, and the powers that keep them on."""
    for each in wanted:
        yield each.id
        if each.linked_to and powers.is_switched(each) and each.linked_to in condition.on:
            yield each.linked_to


def _keeping_order(ability: Ability) -> tuple[bool, bool, bool]:
    return bool(ability.reserve), KINDS[ability.kind].adds != "worn", not is_lasting(ability)


def can_have_on(fighter: Fighter, condition: Condition, wanted: Sequence[Ability]) -> bool:
    """Whether using these together can switch them all on."""
    off = [each.id for each in wanted if each.reserve and each.id not in condition.on]
    return not off or (
        not pool_to_change(fighter, condition.on, off)
        and not _with_those_staying(fighter, condition, wanted).is_overdrawn
    )


def that_fit(
    fighter: Fighter, condition: Condition, first: Ability, others: Sequence[Ability]
) -> tuple[list[Ability], list[Ability]]:
    """Those that using `first` can switch on with it, taken in turn, and the slots that it cannot."""
    if not any(each.reserve for each in others):
        return list(others), []
    loadout, on = _with_those_staying(fighter, condition, [first] if first.reserve else []), set(condition.on)
    slow = {each.id for each in fighter.reserves if each.slow}

    def is_unready(slot: Ability) -> bool:
        return slot.reserve in slow and slot.id not in on

    going, left_out = [], []
    all_on = not first.reserve or first.id in on
    for each in others:
        if not each.reserve:
            going.append(each)
        elif not (is_unready(first) or is_unready(each)) and loadout.add(
            *_needed(condition, [each]), regardless=all_on and each.id in on
        ):
            going.append(each)
            all_on = all_on and each.id in on
        else:
            left_out.append(each)
    return going, left_out


def displaced(fighter: Fighter, condition: Condition, wanted: Sequence[Ability]) -> list[Ability]:
    """The powers at work that using these would switch off."""
    if all(each.id in condition.on for each in wanted):
        return []
    return lost_by(fighter, condition, with_room_for(fighter, condition, wanted) or condition.on)


def lost_by(fighter: Fighter, condition: Condition, on: Iterable[str]) -> list[Ability]:
    """The powers at work that having only these on would switch off."""
    kept = set(on)
    return [each for each in fighter.among(condition.on) if each.id not in kept and is_lasting(each)]


def switch_to(draft: HeroDraft, who: str, used: Sequence[Ability]) -> None:
    """Using a slot, or a power that works by being on, switches it on."""
    condition, fighter = draft[who].condition, active_sheet(draft.fight, draft[who])
    wanted = [each for each in used if each.reserve or powers.is_switched(each)]
    new = [each for each in wanted if each.id not in condition.on]
    if not new:
        return
    if pool := pool_to_change(fighter, condition.on, (each.id for each in new)):
        raise Refused(f"{new[0].name} is not ready. Changing {pool.name} takes an action.", "using")
    on = with_room_for(fighter, condition, wanted)
    if on is None:
        raise Refused(why_no_room(fighter, condition, wanted), "using")
    dialed = {slot: pips for slot, pips in condition.dialed.items() if slot in on}
    if reason := why_kept_off(draft, who, on, dialed):
        raise Refused(reason, "using")
    draft.set_condition(who, on=on, dialed=dialed)
    if slots := [each.name for each in new if each.reserve]:
        draft.log("switched-to", who, what=", ".join(slots))
    for ability in lost_by(fighter, condition, on):
        draft.log("switched-off", who, what=ability.name)


def why_no_room(fighter: Fighter, condition: Condition, wanted: Sequence[Ability]) -> str:
    alone = powers.with_links(fighter, [each.id for each in wanted])
    aloft = " and ".join(
        each.name for each in fighter.abilities if each.id in condition.on and each.key in AIRBORNE
    )
    return (
        powers.overdrawn(fighter, alone, condition.dialed)
        or f"There are not the points for that in the air. Switch {aloft} off under Powers first."
    )


# What an attack keeps off


def is_exposed(draft: HeroDraft, who: str) -> bool:
    """Whether they have attacked, and a foe has yet to have a turn."""
    return is_unanswered(draft.fight, draft[who])


def is_unanswered(fight: HeroFight, combatant: HeroCombatant) -> bool:
    return order.is_unanswered(is_out, fight, combatant.id, combatant.condition.attacked_at)


def commit(draft: HeroDraft, who: str, used: Sequence[Ability]) -> None:
    """Note an attack, with the points of each reserve that went into it or into the boosts behind it."""
    condition, fighter = draft[who].condition, active_sheet(draft.fight, draft[who])
    committed = condition.committed if condition.committed and is_exposed(draft, who) else {}
    if fighter.reserves:
        behind = [each.id for each in fighter.among(condition.on) if KINDS[each.kind].adds == "own"]
        slots = [*behind, *(each.id for each in used)]
        committed = {
            each.id: max(committed.get(each.id, 0), powers.drawn(fighter, each.id, slots, condition.dialed))
            for each in fighter.reserves
        }
    draft.reaffirm(who, "committed")
    draft.set_condition(who, attacked_at=draft[who].last_turn, committed=committed)


def _protects(ability: Ability) -> bool:
    is_aimed = ability.kind in AIMED and not ability.play.shield
    return is_lasting(ability) and not is_aimed and KINDS[ability.kind].adds != "own"


def kept_off(
    fighter: Fighter, condition: Condition, on: Collection[str], dialed: Mapping[str, int]
) -> list[Ability]:
    """The powers in `on` that had to be off, or weaker, for their owner's last attack."""
    guards = [each for each in fighter.abilities if each.id in on and _protects(each)]
    ids = [each.id for each in guards]
    short = {
        each.id
        for each in fighter.reserves
        if powers.drawn(fighter, each.id, ids, dialed) + condition.committed.get(each.id, 0) > each.points
    }

    def pips(ability: Ability, strengths: Mapping[str, int]) -> int:
        return strengths.get(ability.id, ability.pips or 0)

    return [
        each
        for each in guards
        if (each.id not in condition.on or pips(each, dialed) > pips(each, condition.dialed))
        and (KINDS[each.kind].bars_attacks or each.reserve in short)
    ]


def why_kept_off(draft: HeroDraft, who: str, on: Collection[str], dialed: Mapping[str, int]) -> str:
    if is_exposed(draft, who) and (
        barred := kept_off(active_sheet(draft.fight, draft[who]), draft[who].condition, on, dialed)
    ):
        return f"{barred[0].name} was off for the attack, and stays off until each foe has had a turn."
    return ""
