"""What a game system brings to the forecast: ways to play, and what can befall a combatant."""

import re
from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from enum import Enum
from operator import attrgetter
from typing import Any, ClassVar, Generic

from rules.engine.fight.board.moves import MoveTo
from rules.engine.fight.command import Command
from rules.engine.fight.order import takes_turns
from rules.engine.fight.play import CommandResult
from rules.engine.fight.rolls import Dice, SecondThrow
from rules.engine.fight.state import Combatant, ConditionT, Fight, RulesT, SheetT
from rules.engine.fight.system import AnyCombatRules, CombatRules

SENSIBLE, PLAIN = "sensible", "plain"
_JOINED = attrgetter("joined")


class WhyUnused(Enum):
    """Why a power had no part in a forecast."""

    NOT_CHOSEN = "Never chosen", "The tactics always did something else"
    NO_OCCASION = "No occasion", "This fight has no friend, crowd or foe for it"
    NEEDS_POSITIONS = "Needs positions", "With no board, there are no distances"
    PROMPTED = "Prompted", "In play, the GM says what it does"
    STORY = "Story", "It has no part in a fight"

    def __init__(self, heading: str, meaning: str) -> None:
        self.heading, self.meaning = heading, meaning


class Tactics(ABC, Generic[SheetT, ConditionT, RulesT]):
    """One way to play. It may remember its sums, but its choices depend on the fight alone."""

    summary: ClassVar[str]

    def __init__(self, *, lethal: bool = False) -> None:
        self.lethal = lethal  # every attack is meant to kill, whatever each combatant's switch says

    def prepare(
        self, fight: Fight[SheetT, ConditionT, RulesT], combatant: Combatant[ConditionT]
    ) -> Sequence[Command]:
        """What they settle as a round begins, before anyone attacks them."""
        return ()

    @abstractmethod
    def act(
        self, fight: Fight[SheetT, ConditionT, RulesT], combatant: Combatant[ConditionT]
    ) -> Sequence[Command]:
        """The commands of the combatant's turn: any choices and free steps, and last the action."""

    def rally(
        self, fight: Fight[SheetT, ConditionT, RulesT], combatant: Combatant[ConditionT]
    ) -> Sequence[Command]:
        """The next try of someone who is down, as a round begins or before the fight is called."""
        return ()

    def react(
        self, fight: Fight[SheetT, ConditionT, RulesT], target: Combatant[ConditionT], action: Command
    ) -> Sequence[Command]:
        """What the target, or a friend of theirs, does out of turn before an enemy's action is rolled."""
        return ()

    def second_throw(
        self, result: CommandResult[SheetT, ConditionT, RulesT], dice: Dice, throws: Sequence[SecondThrow]
    ) -> SecondThrow | None:
        """Which of their side's rolls to throw again, if any, now that they have seen what came of them."""
        return None


class Playbook(ABC, Generic[SheetT, ConditionT, RulesT]):
    """It holds nothing, so that it can be sent to another process."""

    system: CombatRules[SheetT, ConditionT, RulesT]
    tactics: Mapping[str, type[Tactics[SheetT, ConditionT, RulesT]]]  # SENSIBLE and PLAIN
    fates: tuple[str, ...]  # the names of what `befell` reports
    lethal_label: str  # for the switch that makes every attack lethal
    lethal_note: str  # which attacks are lethal without it
    spending = ""  # the heading over what `spent` reports, if the game has something that outlasts a fight

    @abstractmethod
    def befell(
        self,
        fight: Fight[SheetT, ConditionT, RulesT],
        before: Combatant[ConditionT],
        after: Combatant[ConditionT],
    ) -> tuple[bool, ...]:
        """Which fates they met between the start of the forecast and the end of one fight."""

    def spent(self, before: Combatant[ConditionT], after: Combatant[ConditionT]) -> int:
        return 0

    @abstractmethod
    def powers_to_use(
        self, fight: Fight[SheetT, ConditionT, RulesT], combatant: Combatant[ConditionT]
    ) -> Iterable[str]:
        """The names of their powers that count for nothing unless the tactics use them."""

    @abstractmethod
    def powers_behind(self, fight: Fight[SheetT, ConditionT, RulesT], command: Command) -> Iterable[str]:
        """The names of the powers that a command, which has just led to `fight`, put to work."""

    def powers_behind_reaction(
        self, fight: Fight[SheetT, ConditionT, RulesT], reaction: Command, action: Command
    ) -> Iterable[str]:
        """The same for the target's reaction to an `action` that is still to be rolled."""
        return ()

    def why_unused(
        self, fight: Fight[SheetT, ConditionT, RulesT], combatant: Combatant[ConditionT], name: str
    ) -> WhyUnused:
        """What explains it, if one of the `powers_to_use` in this fight never was."""
        return WhyUnused.NOT_CHOSEN

    def is_hostile(
        self, fight: Fight[SheetT, ConditionT, RulesT], who: Combatant[ConditionT], command: Command
    ) -> bool:
        """Whether it attacks an enemy, or is a way of getting at one. A fight with none of that is stuck."""
        return isinstance(command, MoveTo) or any(
            fight.combatants[each].side is not who.side for each in command.aimed_at()
        )

    def compelled(
        self, fight: Fight[SheetT, ConditionT, RulesT], combatant: Combatant[ConditionT]
    ) -> Sequence[Command]:
        """The turn of someone who is not their own master, under any tactics. Empty if they are."""
        return ()


AnyPlaybook = Playbook[Any, Any, Any]


def standing(system: AnyCombatRules, fight: Fight[Any, ConditionT, Any]) -> list[Combatant[ConditionT]]:
    """The combatants still in the fight, in the order that they joined."""
    found = [each for each in fight.combatants.values() if takes_turns(system, fight, each)]
    return sorted(found, key=_JOINED)


def unnumbered(name: str) -> str:
    """What numbered copies are copies of."""
    return re.sub(r" \d+$", "", name)
