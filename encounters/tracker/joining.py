"""Bringing a campaign's stored characters into a fight."""

from collections.abc import Collection, Iterable, Sequence
from typing import Any

from django.db.models import F, QuerySet

from characters.models import Hero, Membership
from encounters import stored
from encounters.models import Carried
from encounters.storage.engines import COMBAT_RULES
from encounters.tracker.fight_plugin import FightPlugin
from rules.engine.fight.roster import MAX_NAME, Join
from rules.engine.fight.state import Side
from weghero_site.common.prepared import prepared

_CONDITION = "hero__reference", "condition", "format"


def players_of(heroes: Collection[Hero]) -> dict[str, int]:
    """Who plays each, by the hero's reference. Those that the GM plays are left out."""
    players = set(_players_in({hero.campaign_id for hero in heroes if hero.campaign_id}))
    return {
        hero.reference: hero.owner_id
        for hero in heroes
        if (hero.campaign_id, hero.owner_id) in players and not hero.gms_own
    }


@prepared
def _players_in(campaign_ids: set[int]) -> QuerySet[Any, Any]:
    seats = Membership.objects.filter(campaign__in=campaign_ids, role=Membership.Role.PLAYER)
    return seats.values_list("campaign_id", "user_id")


def carried_by(heroes: Collection[Hero], system: str) -> dict[str, Any]:
    """The conditions that they bring from their last fight, by the hero's reference."""
    return _loaded(_carried_by({hero.pk for hero in heroes}), system)


@prepared
def _carried_by(hero_ids: set[int]) -> QuerySet[Any, Any]:
    theirs = Carried.objects.filter(hero__in=hero_ids, campaign=F("hero__campaign"))
    return theirs.in_force().values_list(*_CONDITION)


def conditions_in(rows: QuerySet[Carried], system: str) -> dict[str, Any]:
    return _loaded(rows.values_list(*_CONDITION), system)


def _loaded(rows: Iterable[tuple[Any, ...]], system: str) -> dict[str, Any]:
    condition_type = COMBAT_RULES[system].condition_type
    return {reference: stored.load(text, condition_type, format) for reference, text, format in rows}


def joins(game: FightPlugin, heroes: Sequence[Hero], **choices: Any) -> list[Join[Any, Any]]:
    """A command for each hero to join. Unless `choices` say otherwise, the GM's own join as foes."""
    sheets, players, carried = game.sheets_of(heroes), players_of(heroes), carried_by(heroes, game.engine.key)
    commands = []
    for hero in heroes:
        usual: dict[str, Any] = {
            "name": hero.name[:MAX_NAME],
            "side": Side.FOES if hero.gms_own else Side.HEROES,
            "player": players.get(hero.reference),
            "party": not hero.gms_own,
            "carried": carried.get(hero.reference),
        }
        commands.append(Join(sheet=sheets[hero.pk], source=hero.reference, **usual | choices))
    return commands
