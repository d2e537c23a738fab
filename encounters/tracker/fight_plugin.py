"""What the tracker's pages and forms ask of a game. `TrackerPlugin` adds the game's own forms and pages."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from characters.faces import Face, emblem_face
from characters.models import Campaign, Hero
from encounters.scenes.terms import SceneTerms
from encounters.storage.seat_view import SeatView
from encounters.tracker.hand_effects import HandEffect
from encounters.tracker.odds import Advice, OddsSummary
from encounters.tracker.play_sheet import SheetSection
from rules.engine.core.emblems import for_stranger
from rules.engine.core.refusal import Unreadable
from rules.engine.core.work import WorkBudget
from rules.engine.fight import roster, rulings, turns
from rules.engine.fight.board import editing, moves
from rules.engine.fight.command import Command
from rules.engine.fight.menu import ActionMenu
from rules.engine.fight.scene import Footing, Vehicle
from rules.engine.fight.space import Point
from rules.engine.fight.state import AnyFight, Side
from rules.engine.fight.system import AnyCombatRules

# The commands that a button may carry whole. None holds a sheet, a log entry or free text.
SharedButton = (
    turns.Start
    | turns.NextRound
    | turns.Finish
    | turns.Declare
    | turns.TakeWaiting
    | roster.Remove
    | roster.Restore
    | rulings.EndEffect
    | moves.Step
    | moves.MoveTo
    | moves.Carry
    | moves.SetDown
    | moves.GetIn
    | editing.UseBoard
    | editing.LayOut
    | editing.SetPlace
    | editing.FillCountdown
    | editing.RemoveFromScene
)


@dataclass(frozen=True, slots=True)
class StockCombatant:
    """A foe or an object that joins with no stored sheet."""

    key: str
    name: str
    sheet: Callable[[], Any]
    side: Side = Side.FOES
    shelf: str = ""  # its heading in the Add dialog
    note: str = ""
    vehicle: Vehicle | None = None
    emblem: str = ""  # its sheet's, so that a list of them need build none
    suits: str = ""  # whom it is a fair fight for

    @property
    def face(self) -> Face:
        return emblem_face(for_stranger(self.name, self.emblem), self.side)

    def join(self, copies: int, spots: Sequence[Point] = (), **choices: Any) -> roster.Join[Any, Any]:
        """Those past the last of the `spots` are laid out with their side."""
        footings = tuple(Footing(at, vehicle=self.vehicle) for at in [*spots, *[None] * copies][:copies])
        choices = {"side": self.side, "footings": footings, **choices}
        return roster.Join(sheet=self.sheet(), name=self.name, copies=copies, **choices)


@dataclass(frozen=True, slots=True)
class PagePart:
    """A system's own piece of a page. Its template finds it under the name that it was included by."""

    template: str
    id: str = ""
    data: Any = None


class FightPlugin(ABC):
    """A game must set `engine`, `menu` and `meters`, and write the two abstract methods."""

    engine: AnyCombatRules
    menu: ActionMenu
    meters: Mapping[str, str]  # names by key, for damage by hand
    buttons: Any = SharedButton  # joined with any such commands of the game's own
    scene_terms: SceneTerms | None = None  # if its engine has a board
    lasting_harm = "wounds"  # its word for what may carry to the next fight
    thug_example = ""
    thug_help = ""
    change_example = ""
    ailments: Mapping[str, HandEffect] = {}  # for the Effect dialog, by key
    rule_anchors: Mapping[str, str] = {}  # for the links on initiative, reactions, waiting and harm

    @abstractmethod
    def rules_of(self, campaign: Campaign) -> Any:
        """The campaign's options, as a fight keeps them."""

    @abstractmethod
    def sheets_of(self, heroes: Iterable[Hero]) -> dict[int, Any]:
        """The copy of each sheet that joins a fight, by the hero's id."""

    def todays_sheets(self, heroes: Sequence[Hero]) -> dict[str, Any]:
        """The same, by the hero's reference. Until a fight starts, every request asks for these."""
        by_id = self.sheets_of(heroes)
        return {hero.reference: by_id[hero.pk] for hero in heroes}

    def cautions(self, fight: AnyFight) -> list[str]:
        """What the GM should know of the cast before starting the fight, or trusting its forecast."""
        return []

    def play_sheet(self, fight: AnyFight, who: str) -> list[SheetSection]:
        """A player's own sheet, as it would roll just now. Its rolls must be among the `buttons`."""
        return []

    def stock(self, campaign: Campaign) -> list[StockCombatant]:
        """The game's ready-made cast. `extras` has what every game shares."""
        return []

    def read_thug(self, line: str, rules: Any, campaign_id: int | None = None) -> tuple[StockCombatant, int]:
        """A thug typed in one line, and how many. Raises Unreadable."""
        raise Unreadable("This game has no thugs in one line.")

    def traits(self, fight: AnyFight) -> dict[str, str]:
        """What an effect of the GM's own can change: names by key."""
        return {}

    def read_change(self, text: str) -> tuple[int, str]:
        """How much such an effect changes a trait, and that amount in words. Raises Unreadable."""
        raise Unreadable("This game’s effects change no traits.")

    def stance(self, view: SeatView, who: str, *, overrule: bool = False) -> PagePart | None:
        """Controls for what a combatant settles before acting. The template is given them as `stance`."""
        return None

    def odds(self, view: SeatView, command: Command, budget: WorkBudget) -> OddsSummary | None:
        """The odds of a command that is about to roll, or has paused, from numbers that the seat sees."""
        return None

    def advice(self, view: SeatView, command: Command, budget: WorkBudget) -> Advice | None:
        """Called only if the command's odds are `advisable`. Both raise Refused past their budget."""
        return None
