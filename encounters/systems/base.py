"""What a game system brings to the web side of the tracker."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from django.db.models import QuerySet

from characters.models import Campaign, Hero
from encounters.campaign_file.soundness import ImportChecks
from encounters.systems.ailment import HandEffect
from encounters.systems.sheet import SheetSection
from encounters.tracker.odds import Advice, OddsSummary
from rules.engine.core.work import WorkBudget
from rules.engine.fight import roster, rulings, turns
from rules.engine.fight.command import Command
from rules.engine.fight.menu import ActionMenu
from rules.engine.fight.state import AnyFight, Side
from rules.engine.fight.system import AnyCombatRules
from rules.engine.forecast.playbook import AnyPlaybook

if TYPE_CHECKING:
    from encounters.tracker.context import TrackerContext
    from encounters.tracker.forms.base import CommandForm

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


@dataclass(frozen=True, slots=True)
class PagePart:
    """A system's own piece of a page. Its template finds it under the name that it was included by."""

    template: str
    id: str
    data: Any


class TrackerPlugin(ABC):
    engine: AnyCombatRules
    playbook: AnyPlaybook  # for the forecast
    menu: ActionMenu
    checks = ImportChecks()  # for a fight that comes in a campaign file
    buttons: Any  # the union of SharedButton and its own such commands
    forms: Sequence[type["CommandForm"]]  # its own, besides the shared ones
    meters: Mapping[str, str]  # names by key, for damage by hand
    lasting_harm: str  # its word for what may carry to the next fight
    thug_example: str
    thug_help: str
    change_example: str
    ailments: Mapping[str, HandEffect] = {}  # for the Effect dialog, by key
    rule_anchors: Mapping[str, str] = {}  # for the links on initiative, reactions, waiting and harm

    @abstractmethod
    def rules_of(self, campaign: Campaign) -> Any:
        """The campaign's options, as a fight keeps them."""

    @abstractmethod
    def sheets_of(self, heroes: Iterable[Hero]) -> dict[int, Any]:
        """The copy of each sheet that joins a fight, by the hero's id."""

    def able_to_join(self, heroes: QuerySet[Hero]) -> QuerySet[Hero]:
        """Those of these sheets that can be added to a fight by themselves."""
        return heroes

    @abstractmethod
    def play_sheet(self, fight: AnyFight, who: str) -> list[SheetSection]:
        """A player's own sheet, as it would roll just now. Its rolls must be among the `buttons`."""

    @abstractmethod
    def stock(self, campaign: Campaign) -> list[StockCombatant]:
        """Ready-made foes and objects."""

    @abstractmethod
    def read_thug(self, line: str, rules: Any) -> tuple[StockCombatant, int]:
        """A thug typed in one line, and how many. Raises Unreadable."""

    @abstractmethod
    def traits(self, fight: AnyFight) -> dict[str, str]:
        """What an effect of the GM's own can change: names by key."""

    @abstractmethod
    def read_change(self, text: str) -> tuple[int, str]:
        """How much such an effect changes a trait, and that amount in words. Raises Unreadable."""

    @abstractmethod
    def stance(self, scene: "TrackerContext", who: str, *, overrule: bool = False) -> PagePart | None:
        """Controls for what a combatant settles before acting. It is included as `stance`."""

    def odds(self, scene: "TrackerContext", command: Command, budget: WorkBudget) -> OddsSummary | None:
        """For a command that is about to roll, or has paused. It may use only numbers that the seat sees."""
        return None

    def advice(self, scene: "TrackerContext", command: Command, budget: WorkBudget) -> Advice | None:
        """Asked for only if the command's strip is `advisable`. Either raises Refused past its limits."""
        return None

    @abstractmethod
    def condition_forms(self, scene: "TrackerContext", who: str) -> list["CommandForm"]:
        """For a row's dialog: what the GM sets by hand, besides the meters."""

    @abstractmethod
    def roll_forms(self, scene: "TrackerContext", who: str) -> list["CommandForm"]:
        """For a row's dialog: rolls that take no action."""
