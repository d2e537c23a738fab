"""What a turn panel offers, in any system: actions, their settings, and one-click commands."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, Literal

from msgspec import Struct

from rules.engine.fight.board.marks import Marks
from rules.engine.fight.command import Command
from rules.engine.fight.seat import Seat
from rules.engine.fight.state import AnyFight

Settings = Mapping[str, Any]  # by the name of each ActionField


class ActionOption(Struct, frozen=True):
    """One thing that a combatant can do with their turn."""

    key: str  # for an attack, what a LastAttack remembers
    label: str
    verb: str  # on the button
    aims: Literal["", "foe", "friend"] = ""
    dice: str = ""
    stock: str = ""  # such as "3 left"
    notes: tuple[str, ...] = ()
    handy: bool = False  # in sight, and not under More
    spent: bool = False  # never the suggestion
    suggests: tuple[str, ...] = ()  # the likeliest targets
    might: int = 0  # until they have a habit, the mightiest attack is the suggestion
    rule: str = ""  # its anchor on the rules pages
    urgent: bool = False  # the suggestion, whatever their habit
    costly_notes: Callable[[], Iterable[str]] = tuple  # worked out only for the option that is chosen

    @property
    def all_notes(self) -> tuple[str, ...]:
        return *self.costly_notes(), *self.notes


class ActionField(Struct, frozen=True):
    """One setting of an option. A pick starts on `default`, or else on its first choice.

    A spot is a point on the board or the key of one that is `listed`: see `board.spots`.
    """

    name: str
    label: str
    kind: Literal["tick", "pick", "number", "text", "spot"]
    default: str | int | bool = ""
    choices: tuple[tuple[str, str], ...] = ()
    least: int = 0
    most: int = 0
    key: str = ""  # on the keyboard
    rare: bool = False  # folded away
    listed: Callable[[], Iterable[tuple[str, str]]] = tuple  # a spot's choices, worked out only if shown
    default_at: str = ""  # the point that a spot's default stands for, if finding it is costly


class Offer(Struct, frozen=True):
    """A whole command behind one button."""

    label: str
    command: Command
    on: bool = False
    note: str = ""
    group: str = ""  # offers that share one are folded under it


class Judgment(Struct, frozen=True):
    """A question that is put to the table. Play goes on if nobody answers."""

    about: str  # whose it is, and what it is called
    text: str
    answers: tuple[Offer, ...]


class ActionMenu(ABC):
    """A game's turn panel. No method may put in its answer what `seat` is not to know."""

    catches_self = False  # whether an attack on several can take in its own maker
    gear_field = ""  # the pick of a target's gear. One that is not on offer is refused, and never replaced

    @abstractmethod
    def options(self, fight: AnyFight, who: str, seat: Seat) -> list[ActionOption]: ...

    @abstractmethod
    def fields(self, fight: AnyFight, who: str, option: ActionOption, seat: Seat) -> list[ActionField]: ...

    @abstractmethod
    def takes_several(self, fight: AnyFight, who: str, option: ActionOption, settings: Settings) -> bool: ...

    @abstractmethod
    def target_fields(
        self,
        fight: AnyFight,
        who: str,
        option: ActionOption,
        targets: Sequence[str],
        seat: Seat,
        so_far: Settings,
    ) -> list[ActionField]:
        """The settings that depend on who is aimed at, or on the others. A bad one empties `so_far`."""

    @abstractmethod
    def command(
        self, fight: AnyFight, who: str, option: ActionOption, targets: Sequence[str], settings: Settings
    ) -> Command:
        """Raises Refused, naming the field, for a setting that cannot be read."""

    # On a board

    def aim_field(
        self, fight: AnyFight, who: str, option: ActionOption, seat: Seat, settings: Settings
    ) -> ActionField | None:
        """The spot that the action is aimed at, if that takes the place of choosing targets."""
        return None

    def found_at(self, fight: AnyFight, who: str, option: ActionOption, settings: Settings) -> list[str]:
        """The targets that come of the `aim_field`'s spot. Raises Refused."""
        return []

    def reaches(self, fight: AnyFight, who: str, option: ActionOption, target: str) -> bool:
        """Whether the option as it stands can be aimed at them, with the free step that it includes."""
        return True

    def marks(self, fight: AnyFight, who: str, command: Command | None) -> Marks | None:
        """What the board shows of the command. It may be one that is refused."""
        return None

    def ways_to_close(self, fight: AnyFight, who: str, command: Command) -> tuple[list[Offer], list[str]]:
        """For a command that is `OutOfReach`: the moves toward its target, and the options that get there."""
        return [], []

    def reactions(
        self, fight: AnyFight, targets: Sequence[str], coming: Command | None = None
    ) -> list[Offer]:
        """What may be done for those aimed at, before the roll. A rehearsal weeds out those not allowed."""
        return []

    def questions(self, fight: AnyFight, coming: Command | None, seat: Seat) -> list[Judgment]:
        """What needs a judgment just now, or would bear on the command that is `coming`."""
        return []

    def sheet_questions(self, fight: AnyFight, who: str) -> list[Judgment]:
        """What would bear on a roll from their sheet. It is for a seat that controls them."""
        return []

    def briefing(self, fight: AnyFight, who: str) -> list[str]:
        """What the GM should have in mind as they act. Nobody else is shown it."""
        return []

    @abstractmethod
    def out_of_turn_actions(self, fight: AnyFight, who: str) -> list[Offer]:
        """What `who` may do out of turn, weeded in the same way."""
