"""One member's look at the Table page."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property

from django.http import QueryDict

from characters.models import Campaign, Hero, Membership
from encounters.campaign_log.readers import Reader, reader_of
from encounters.rolls.cast import RollingCharacter, between_fights
from rules.engine.core.refusal import Refused


@dataclass(frozen=True)
class TableVisit:
    member: Membership
    data: QueryDict  # what the request sent
    problem: Refused | None = None  # why its change was refused; with a `field`, show it beside that
    _rolling: dict[Hero, RollingCharacter] = field(default_factory=dict, init=False)

    @property
    def campaign(self) -> Campaign:
        return self.member.campaign

    @cached_property
    def reader(self) -> Reader:
        return reader_of(self.member)

    @cached_property
    def heroes(self) -> list[Hero]:
        """Those in play that the member may speak and roll for. The GM's are all of them."""
        heroes = self.campaign.heroes.in_play()
        return list(heroes if self.member.is_gm else heroes.filter(owner=self.member.user_id))

    def rolling(self, heroes: Sequence[Hero]) -> list[RollingCharacter]:
        """As `between_fights`, with each worked out once, though several cards want them."""
        new = [hero for hero in heroes if hero not in self._rolling]
        self._rolling.update(zip(new, between_fights(new), strict=True))
        return [self._rolling[hero] for hero in heroes]
