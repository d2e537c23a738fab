"""Bringing a campaign's stored characters into a fight."""

from collections.abc import Sequence
from typing import Any

from characters.models import Hero, Membership
from encounters.systems import GAMES
from rules.engine.fight.roster import MAX_NAME, Join
from rules.engine.fight.state import Side


def joins(heroes: Sequence[Hero], system: str, **choices: Any) -> list[Join[Any, Any]]:
    """A command for each. Unless `choices` say otherwise, the GM's own are foes and the rest are heroes."""
    sheets = GAMES[system].sheets_of(heroes)
    players = set(
        Membership.objects.filter(
            campaign__in={hero.campaign_id for hero in heroes}, role=Membership.Role.PLAYER
        ).values_list("campaign_id", "user_id")
    )
    commands = []
    for hero in heroes:
        played = (hero.campaign_id, hero.owner_id) in players and not hero.gms_own
        usual: dict[str, Any] = {
            "name": hero.name[:MAX_NAME],
            "side": Side.FOES if hero.gms_own else Side.HEROES,
            "player": hero.owner_id if played else None,
        }
        commands.append(Join(sheet=sheets[hero.pk], source=hero.reference, **usual | choices))
    return commands
