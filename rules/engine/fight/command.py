"""What all commands have in common, and what an action on one's turn adds to that."""

from typing import ClassVar

from msgspec import Struct
from msgspec.structs import replace

from rules.engine.core.refusal import Refused
from rules.engine.fight import order
from rules.engine.fight.draft import AnyDraft, FightDraft
from rules.engine.fight.events import ACTED
from rules.engine.fight.rolls import Rehearsal
from rules.engine.fight.state import AnyFight
from rules.engine.fight.system import AnyCombatRules


class Command(Struct, frozen=True, kw_only=True, omit_defaults=True, tag=True):
    """A change to a fight. Unless a subclass says otherwise, only the GM may make it."""

    # Whether it means something only on the turn it was sent for, so that a stale copy must not apply.
    turn_bound: ClassVar[bool] = False

    def perform(self, draft: AnyDraft) -> None:
        raise NotImplementedError

    def open_to(self, fight: AnyFight) -> str:
        """The combatant whose player may also give this command, if there is one."""
        return ""

    def aimed_at(self) -> tuple[str, ...]:
        """The other combatants it names. A player may name only those they can see."""
        return ()

    def examines(self, fight: AnyFight) -> tuple[str, ...]:
        """The combatants whose numbers decide whether it is allowed, so a refusal would give them away."""
        return ()

    def gear_unseen_on(self, fight: AnyFight) -> tuple[str, ...]:
        """Those whose gear it goes for, if onlookers have not seen that gear. It need not exist."""
        return ()


class Choice(Command, frozen=True, kw_only=True):
    """Something a combatant settles in advance. The GM may `overrule` the moment when that is too late."""

    who: str
    overrule: bool = False

    def open_to(self, fight: AnyFight) -> str:
        return "" if self.overrule else self.who


class GroupChoice(Choice, frozen=True, kw_only=True):
    """A choice that the GM can settle for the rest of a group too, with `together`."""

    together: bool = False

    def open_to(self, fight: AnyFight) -> str:
        return "" if self.together else Choice.open_to(self, fight)

    def followers(self, draft: AnyDraft) -> list[str]:
        return yet_to_act_with(draft.system, draft.fight, self.who) if self.together else []


def yet_to_act_with(system: AnyCombatRules, fight: AnyFight, who: str) -> list[str]:
    """The others of `who`'s group whose first action of the round is still to come."""
    lead = fight.combatants[who]
    return [
        each.id
        for each in (fight.present if lead.group else ())
        if (each.group, each.side) == (lead.group, lead.side)
        and each.id != who
        and order.can_act(system, fight, each)
        and not order.has_acted(system, fight, each.id)
    ]


class Action(Command, frozen=True, kw_only=True):
    """Uses up the actor's turn. With `together`, the rest of their group do the same in one step."""

    turn_bound: ClassVar[bool] = True

    who: str
    together: bool = False

    def act(self, draft: AnyDraft) -> None:
        raise NotImplementedError

    def suits(self, fight: AnyFight, power: str) -> bool:
        """Whether an extra action that is held for this power can be spent on it."""
        return False

    def open_to(self, fight: AnyFight) -> str:
        return self.who if fight.table.players_act and not self.together else ""

    def perform(self, draft: AnyDraft) -> None:
        actor = draft.present(self.who)
        clock = draft.fight.clock
        if self.who != clock.actor:
            raise Refused(f"It is not {actor.name}'s turn.")
        held = order.action_held(draft.fight, self.who)
        if held and held.power and not self.suits(draft.fight, held.power):
            raise Refused(f"This extra action is only for one thing: {held.label}.", "using")
        draft.set_clock(turns=clock.turns + 1)
        draft.set(self.who, last_turn=clock.turns + 1)
        draft.timed_from = order.round_acted_in(draft.fight, held)
        self.act(draft)
        draft.timed_from = 0
        draft.log(ACTED, self.who)
        order.spend_action(draft, self.who)
        if self.together and actor.group and not clock.cutting_in:
            self._follow(draft, actor.group)

    def _follow(self, draft: AnyDraft, group: str) -> None:
        """The group stops when a target goes down or a member cannot follow, so the GM can choose anew."""
        side = draft[self.who].side
        for member in order.still_to_come(draft.fight):
            if member == self.who or (draft[member].group, draft[member].side) != (group, side):
                continue
            if not order.has_turn(draft.system, draft.fight, member):
                continue
            order.go_on(draft)
            targets = [draft[target] for target in self.aimed_at()]
            fallen = any(each.removed or draft.system.is_down(draft.fight, each) for each in targets)
            if fallen or draft.fight.clock.up != member or draft.fight.clock.cutting_in:
                return
            copy = replace(self, who=member, together=False)
            try:
                copy.perform(FightDraft(draft.system, draft.fight, Rehearsal(member)))
            except Refused:
                return
            draft.scope, draft.part = f"{member}:", draft.part + 1
            draft.begin_segment()
            copy.perform(draft)
            draft.scope = ""
