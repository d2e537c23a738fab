"""The order of play: rounds, passes and turns, and the effects that end as they go by."""

from collections.abc import Callable
from operator import attrgetter

from rules.engine.fight.draft import AnyDraft
from rules.engine.fight.effects import Expiry, TimedEffect
from rules.engine.fight.initiative import roll_initiative, sort_order
from rules.engine.fight.state import AnyCombatant, AnyFight, Clock, Side
from rules.engine.fight.system import AnyCombatRules

WAITING = "waiting"
_HOW_IT_HINDERS = attrgetter("hinders")


def takes_turns(system: AnyCombatRules, fight: AnyFight, combatant: AnyCombatant) -> bool:
    return not (combatant.removed or combatant.side is Side.BYSTANDERS or system.is_down(fight, combatant))


def is_hindered(combatant: AnyCombatant, how: str) -> bool:
    return how in map(_HOW_IT_HINDERS, combatant.effects)


def can_act(system: AnyCombatRules, fight: AnyFight, combatant: AnyCombatant) -> bool:
    return takes_turns(system, fight, combatant) and not is_hindered(combatant, "idle")


def declared(fight: AnyFight, who: str) -> int:
    return fight.clock.declared.get(who, 1)


def actions_gone(system: AnyCombatRules, fight: AnyFight, who: str) -> int:
    """How many of this round's actions are used or missed."""
    clock = fight.clock
    actions, is_passed = declared(fight, who), who in clock.passed
    if is_passed and system.acts_together(fight.rules):
        return actions
    missed = clock.pass_no if is_passed else clock.pass_no - 1
    return min(actions, max(clock.spent.get(who, 0), missed))


def actions_left(system: AnyCombatRules, fight: AnyFight, who: str) -> int:
    return declared(fight, who) - actions_gone(system, fight, who)


def has_acted(system: AnyCombatRules, fight: AnyFight, who: str) -> bool:
    """Whether their first action of the round is behind them, used or missed. It fixes what they declared."""
    return actions_gone(system, fight, who) > 0 or declared(fight, who) == 0


def has_used_action(fight: AnyFight, who: str) -> bool:
    return who in fight.clock.spent


def has_turn(system: AnyCombatRules, fight: AnyFight, who: str) -> bool:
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


def coming_up(system: AnyCombatRules, fight: AnyFight) -> list[str]:
    """Who acts after the actor, as far as can be told: this pass, the next, then the next round."""
    clock = fight.clock
    able = [each.id for each in fight.present if can_act(system, fight, each)]
    this_pass = [who for who in still_to_come(fight) if who != clock.actor and has_turn(system, fight, who)]
    next_pass = [who for who in able if declared(fight, who) > max(clock.pass_no, clock.spent.get(who, 0))]
    return this_pass + ([] if system.acts_together(fight.rules) else next_pass) + able


def action_held(fight: AnyFight, who: str) -> TimedEffect | None:
    """The waiting action that `who` is taking now, if they are."""
    return fight.combatants[who].effect(WAITING) if who and who == fight.clock.cutting_in else None


def round_acted_in(fight: AnyFight, held: TimedEffect | None) -> int:
    """What a waiting action starts is timed from the round that it was held from."""
    return max(held.since, fight.clock.round - 1) if held else fight.clock.round


def expiry_after_rounds(fight: AnyFight, who: str, rounds: int = 1) -> Expiry:
    """When what `who` does now has lasted `rounds`. A waiting action counts from their own place."""
    held = action_held(fight, who)
    return Expiry(round_acted_in(fight, held) + rounds, who, held.tries if held else fight.clock.pass_no)


def first_turn_next_round(fight: AnyFight, who: str, held: TimedEffect | None = None) -> Expiry:
    """`held` is the waiting action that pays for it, if that is being spent out of turn."""
    return Expiry(round_acted_in(fight, held or action_held(fight, who)) + 1, who, before=True)


def is_past(end: Expiry, clock: Clock) -> bool:
    if not end.who:
        return end.round < clock.round
    if (end.round, end.pass_no) != (clock.round, clock.pass_no):
        return (end.round, end.pass_no) < (clock.round, clock.pass_no)
    return end.who in clock.passed or (end.before and end.who == clock.up)


def is_unanswered(
    is_down: Callable[[AnyFight, AnyCombatant], bool], fight: AnyFight, who: str, turn: int
) -> bool:
    """Whether a foe who can act has had no turn since that one. Counting the hidden would betray them."""
    sides = fight.combatants[who].side, Side.BYSTANDERS
    for each in fight.combatants.values() if turn > 0 else ():
        is_waited_for = each.last_turn < turn and each.side not in sides and not (each.hidden or each.removed)
        if is_waited_for and not (is_down(fight, each) or is_hindered(each, "idle")):
            return True
    return False


def has_run_out(
    system: AnyCombatRules, fight: AnyFight, who: str, effect: TimedEffect, *, round_over: bool = False
) -> bool:
    """Whether the clock has ended an effect on `who`. A waiting action lasts while they can still take it."""
    return (
        effect.end is not None
        and (is_past(effect.end, fight.clock) or (round_over and effect.end.round <= fight.clock.round))
        and not (effect.kind == WAITING and can_act(system, fight, fight.combatants[who]))
        and not is_unanswered(system.is_down, fight, who, effect.exposed_at)
    )


def next_turn(system: AnyCombatRules, fight: AnyFight, who: str, *, before: bool) -> Expiry:
    """The next turn of theirs that has not yet begun."""
    clock = fight.clock
    passes = 1 if system.acts_together(fight.rules) else declared(fight, who)
    pass_no = clock.pass_no + (who in clock.passed or who == clock.up)
    if clock.round and pass_no <= passes:
        return Expiry(clock.round, who, pass_no, before)
    return Expiry(clock.round + 1, who, before=before)


def rounds_left(fight: AnyFight, end: Expiry) -> int:
    """The rounds until `end`, rounded up."""
    clock = fight.clock
    begun = end.who in clock.passed or end.who == clock.up
    gone_by = bool(end.who) and (clock.pass_no, begun) >= (end.pass_no, True)
    return max(1, end.round - max(clock.round, 1) + (not gone_by))


def actions_declared_for(fight: AnyFight, who: str) -> int:
    """The declaration behind the action that `who` takes now. A waiting action keeps its own."""
    held = action_held(fight, who)
    return held.level if held else declared(fight, who)


def this_turn(fight: AnyFight) -> Expiry:
    """The end of the turn in progress. Where there is none, the end of the round."""
    clock = fight.clock
    return Expiry(clock.round, clock.up, clock.pass_no) if clock.up else Expiry(max(1, clock.round))


def hold_action(
    draft: AnyDraft, who: str, *, overtaken: bool = False, power: str = "", label: str = "Waiting"
) -> None:
    """The effect remembers the declaration and the pass that the action was held back from.

    With a `power`, it is an extra action that comes up at once, and is good only for that power's doing.
    """
    waiting = TimedEffect(
        WAITING,
        label,
        end=first_turn_next_round(draft.fight, who),
        obvious=True,
        helpful=True,
        power=power,
        level=declared(draft.fight, who),
        tries=draft.fight.clock.pass_no,
        overtaken=overtaken or bool(power),
    )
    draft.begin_effect(who, waiting, quietly=True)


def spend_action(draft: AnyDraft, who: str) -> None:
    if held := action_held(draft.fight, who):
        draft.end_effect(who, held, quietly=True)
    else:
        gone = actions_gone(draft.system, draft.fight, who)
        draft.set_clock(spent={**draft.fight.clock.spent, who: gone + 1})


def sit_out_round(draft: AnyDraft, who: str) -> None:
    draft.set_clock(declared={**draft.fight.clock.declared, who: 0})


def go_on(draft: AnyDraft) -> None:
    """Move play to the next who can act, unless whoever is up still can."""
    system = draft.system
    system.settle(draft)
    if not draft.fight.clock.round or draft.fight.over:
        return
    draft.begin_segment(upkeep=True)
    if (cutter := draft.fight.clock.cutting_in) and not (
        draft[cutter].effect(WAITING) and can_act(system, draft.fight, draft[cutter])
    ):
        draft.set_clock(cutting_in="")
    _expire(draft)
    up = draft.fight.clock.up
    # Time stands still for a waiting action, even if whoever is up aborts or falls meanwhile.
    if not (draft.fight.clock.cutting_in or (up and has_turn(system, draft.fight, up))):
        if up:
            _go_by(draft, up)
        while _anyone_standing(draft) and not _find_turn(draft):
            _next_pass(draft)
    if not (draft.fight.clock.cutting_in or draft.giving_way):
        _offer_overtaken(draft)
    draft.begin_segment()


def end_round(draft: AnyDraft) -> None:
    ending = draft.fight.clock.round
    _expire(draft, round_over=True)
    draft.system.end_round(draft)
    draft.system.settle(draft)
    clock = draft.fight.clock
    draft.set_fight(clock=Clock(ending + 1, spent=dict.fromkeys(clock.owed, 1), turns=clock.turns))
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
        if _is_offered_wait(draft, who):
            draft.set_clock(cutting_in=who)
            return True
        if has_turn(draft.system, draft.fight, who):
            draft.set_clock(up=who)
            _expire(draft)
            draft.system.begin_turn(draft, who)
            return True
        logged = len(draft.events)
        _go_by(draft, who)
        if len(draft.events) > logged:  # what just ended may have kept someone last
            places = still_to_come(draft.fight)
    return False


def _is_offered_wait(draft: AnyDraft, who: str) -> bool:
    """A waiting action never lapses unasked: it comes just before its holder's turn of the next round."""
    for each in draft[who].effects:
        if each.kind == WAITING and each.since < draft.fight.clock.round and not each.overtaken:
            return can_act(draft.system, draft.fight, draft[who])
    return False


def _offer_overtaken(draft: AnyDraft) -> None:
    for who in draft.fight.order:
        for effect in draft.fight.combatants[who].effects:
            if effect.overtaken and can_act(draft.system, draft.fight, draft[who]):
                draft.set_clock(cutting_in=who)
                return


def _go_by(draft: AnyDraft, who: str) -> None:
    draft.set_clock(up="", passed=(*draft.fight.clock.passed, who))
    _expire(draft)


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


def _expire(draft: AnyDraft, *, round_over: bool = False) -> None:
    system, fight, clock = draft.system, draft.fight, draft.fight.clock
    due = [
        (combatant, effect)
        for combatant in fight.combatants.values()
        for effect in combatant.effects
        if effect.end
        and effect.end.round <= clock.round  # which spares the forecast most of the calls
        and has_run_out(system, fight, combatant.id, effect, round_over=round_over)
    ]
    due.sort(key=lambda pair: (pair[0].joined, pair[1].weight))
    for combatant, effect in due:
        draft.end_effect(combatant.id, effect, quietly=combatant.removed or effect.fleeting)
        system.ran_out(draft, combatant.id, effect)
