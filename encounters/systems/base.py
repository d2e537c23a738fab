"""What a game system brings to the web side of the tracker."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from typing import Any

from characters.models import Campaign, Hero
from rules.engine.fight.system import AnySystem


class Game(ABC):
    engine: AnySystem

    @abstractmethod
    def rules_of(self, campaign: Campaign) -> Any:
        """The campaign's options, as a fight keeps them."""

    @abstractmethod
    def sheets_of(self, heroes: Iterable[Hero]) -> dict[int, Any]:
        """The copy of each sheet that joins a fight, by the hero's id."""
