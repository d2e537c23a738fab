"""The order of play: rounds, passes and turns, and the effects that end as they go by."""

from collections.abc import Callable

from rules.engine.fight.draft import AnyDraft
from rules.engine.fight.effects import End
from rules.engine.fight.initiative import roll_initiative, sort_order
from rules.engine.fight.state import AnyCombatant, AnyFight, Clock, Moment, Side
from rules.engine.fight.system import AnySystem

WAITING = "waiting"


def takes_turns(system: AnySystem, fight: AnyFight, combatant: AnyCombatant) -> bool:
    return not (combatant.removed or combatant.side is Side.BYSTANDERS or system.is_down(fight, combatant))


def is_hindered(combatant: AnyCombatant, how: str) -> bool:
    return any(effect.hinders == how for effect in combatant.effects) if combatant.effects else False


def can_act(system: AnySystem, fight: AnyFight, combatant: AnyCombatant) -> bool:
    return takes_turns(system, fight, combatant) and not is_hindered(combatant, "idle")


def declared(fight: AnyFight, who: str) -> int:
    return fight.clock.declared.get(who, 1)


def actions_gone(system: AnySystem, fight: AnyFight, who: str) -> int:
    """How many of this round's actions are used or missed."""
    clock = fight.clock
    if system.acts_together(fight.rules) and who in clock.passed:
        return declared(fight, who)
    missed = clock.pass_no if who in clock.passed else clock.pass_no - 1
    return min(declared(fight, who), max(clock.spent.get(who, 0), missed))


def actions_left(system: AnySystem, fight: AnyFight, who: str) -> int:
    return declared(fight, who) - actions_gone(system, fight, who)


def has_acted(system: AnySystem, fight: AnyFight, who: str) -> bool:
    """Whether their first action of the round is behind them, used or missed. It fixes what they declared."""
    return actions_gone(system, fight, who) > 0 or declared(fight, who) == 0


def has_used_action(fight: AnyFight, who: str) -> bool:
    return who in fight.clock.spent


def has_turn(system: AnySystem, fight: AnyFight, who: str) -> bool:
    """Whether they have an action for this pass."""
    clock = fight.clock
    spent, actions = clock.spent.get(who, 0), clock.declared.get(who, 1)
    due = spent < actions if system.acts_together(fight.rules) else spent < clock.pass_no <= actions
    return due and can_act(system, fight, fight.combatants[who])


def still_to_come(fight: AnyFight) -> list[str]:
    passed = set(fight.clock.passed)
    places = [who for who in fight.order if who not in passed]
    places.sort(key=lambda who: is_hindered(fight.combatants[who], "last"))
    return places


def coming_up(system: AnySystem, fight: AnyFight) -> list[str]:
    """Who acts after the actor, as far as can be told: this pass, the next, then the next round."""
    clock = fight.clock
    able = [each.id for each in fight.present if can_act(system, fight, each)]
    this_pass = [who for who in still_to_come(fight) if who != clock.actor and has_turn(system, fight, who)]
    next_pass = [who for who in able if declared(fight, who) > max(clock.pass_no, clock.spent.get(who, 0))]
    return this_pass + ([] if system.acts_together(fight.rules) else next_pass) + able


def turn_of_the_wheel(fight: AnyFight, who: str, rounds: int = 1) -> End:
    """When what `who` does now has lasted `rounds`. A waiting action counts from their own place."""
    clock = fight.clock
    if who == clock.cutting_in and (waiting := fight.combatants[who].effect(WAITING)):
        return End(waiting.since + rounds, who, waiting.tries)
    return End(clock.round + rounds, who, clock.pass_no)


def first_turn_next_round(fight: AnyFight, who: str) -> End:
    return End(fight.clock.round + 1, who, before=True)


def next_turn(system: AnySystem, fight: AnyFight, who: str, *, before: bool) -> End:
    """The next turn of theirs that has not yet begun."""
    clock = fight.clock
    passes = 1 if system.acts_together(fight.rules) else declared(fight, who)
    pass_no = clock.pass_no + (who in clock.passed or who == clock.up)
    if clock.round and pass_no <= passes:
        return End(clock.round, who, pass_no, before)
    return End(clock.round + 1, who, before=before)


def rounds_left(fight: AnyFight, end: End) -> int:
    """Turns of the wheel until `end`, rounded up."""
    clock = fight.clock
    begun = end.who in clock.passed or end.who == clock.up
    gone_by = bool(end.who) and (clock.pass_no, begun) >= (end.pass_no, True)
    return max(1, end.round - max(clock.round, 1) + (not gone_by))


def actions_declared_for(fight: AnyFight, who: str) -> int:
    """The declaration behind the action that `who` takes now. A waiting action keeps its own."""
    if who == fight.clock.cutting_in and (waiting := fight.combatants[who].effect(WAITING)):
        return waiting.level
    return declared(fight, who)


def spend_action(draft: AnyDraft, who: str) -> None:
    clock = draft.fight.clock
    if who == clock.cutting_in and (waiting := draft[who].effect(WAITING)):
        draft.end_effect(who, waiting, quietly=True)
    else:
        draft.set_clock(spent={**clock.spent, who: actions_gone(draft.system, draft.fight, who) + 1})


def sit_out_round(draft: AnyDraft, who: str) -> None:
    draft.set_clock(declared={**draft.fight.clock.declared, who: 0})


def go_on(draft: AnyDraft) -> None:
    """Move play to the next who can act, unless whoever is up still can."""
    system = draft.system
    system.settle(draft)
    if not draft.fight.clock.round or draft.fight.over:
        return
    draft.upkeep = True
    if (cutter := draft.fight.clock.cutting_in) and not (
        draft[cutter].effect(WAITING) and can_act(system, draft.fight, draft[cutter])
    ):
        draft.set_clock(cutting_in="")
    up = draft.fight.clock.up
    # Time stands still for a waiting action, even if whoever is up aborts or falls meanwhile.
    if not (draft.fight.clock.cutting_in or (up and has_turn(system, draft.fight, up))):
        if up:
            _go_by(draft, up)
        while _anyone_standing(draft) and not _find_turn(draft):
            _next_pass(draft)
    clock = draft.fight.clock
    if not (clock.actor and draft[clock.actor].hidden):
        draft.set_clock(shown=Moment(clock.round, clock.pass_no, clock.actor))
    elif not clock.shown.round:
        # A fight that opened with no marker would betray that someone hidden goes first.
        first = next((who for who in coming_up(system, draft.fight) if not draft[who].hidden), "")
        draft.set_clock(shown=Moment(1, 1, first))
    draft.upkeep = False


def end_round(draft: AnyDraft) -> None:
    ending = draft.fight.clock.round
    _expire(draft, lambda end: end.round <= ending)
    draft.system.end_round(draft)
    draft.system.settle(draft)
    clock = draft.fight.clock
    draft.set_fight(clock=Clock(ending + 1, spent=dict.fromkeys(clock.owed, 1), shown=clock.shown))
    draft.log("round", amount=ending + 1)
    if draft.system.rolls_each_round(draft.fight.rules):
        roll_initiative(draft, draft.fight.present, unasked=True)
        sort_order(draft)


def _anyone_standing(draft: AnyDraft) -> bool:
    fight = draft.fight
    return any(takes_turns(draft.system, fight, combatant) for combatant in fight.combatants.values())


def _find_turn(draft: AnyDraft) -> bool:
    places = still_to_come(draft.fight)
    while places:
        who = places.pop(0)
        if has_turn(draft.system, draft.fight, who):
            draft.set_clock(up=who)
            _expire_at(draft, who, turn_over=False)
            draft.system.begin_turn(draft, who)
            return True
        logged = len(draft.events)
        _go_by(draft, who)
        if len(draft.events) > logged:  # what just ended may have kept someone last
            places = still_to_come(draft.fight)
    return False


def _go_by(draft: AnyDraft, who: str) -> None:
    draft.set_clock(up="", passed=(*draft.fight.clock.passed, who))
    _expire_at(draft, who, turn_over=True)


def _next_pass(draft: AnyDraft) -> None:
    system, fight = draft.system, draft.fight
    # Someone idle may be free again by their place in the next pass, so they count here.
    if any(
        actions > 1 and actions_left(system, fight, who) and takes_turns(system, fight, draft[who])
        for who, actions in fight.clock.declared.items()
    ):
        draft.set_clock(pass_no=fight.clock.pass_no + 1, passed=())
    else:
        end_round(draft)


def _expire_at(draft: AnyDraft, who: str, *, turn_over: bool) -> None:
    now = draft.fight.clock.round, draft.fight.clock.pass_no
    _expire(
        draft, lambda end: end.who == who and (end.round, end.pass_no) <= now and (turn_over or end.before)
    )


def _expire(draft: AnyDraft, is_due: Callable[[End], bool]) -> None:
    due = [
        (combatant, effect)
        for combatant in draft.fight.combatants.values()
        for effect in combatant.effects
        if effect.end and is_due(effect.end)
    ]
    due.sort(key=lambda pair: pair[0].joined)
    for combatant, effect in due:
        draft.end_effect(combatant.id, effect, quietly=combatant.removed)
