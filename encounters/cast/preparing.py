"""Setting a fight up: a new one or a copy of an old one, kept up to date until it starts."""

import re
from collections.abc import Iterator, Sequence
from random import Random
from typing import Any

from django.db import transaction
from msgspec.structs import replace

from characters.models import Campaign, Hero, Membership
from encounters.access import Visitor
from encounters.cast.joining import carried_by, joins, players_of
from encounters.models import Encounter
from encounters.storage import journal
from encounters.storage.reading import as_prepared
from encounters.systems import TRACKER_PLUGINS
from rules.engine.fight import play
from rules.engine.fight.command import Command
from rules.engine.fight.rolls import Dice
from rules.engine.fight.roster import MAX_NAME, Edit, Refresh
from rules.engine.fight.rulings import SetRules
from rules.engine.fight.state import AnyFight


@transaction.atomic
def new_encounter(campaign: Campaign, name: str, party: Sequence[Hero], gm: Visitor) -> Encounter:
    encounter = journal.open_encounter(campaign, name)

    def bring_in(held: journal.Journal) -> None:
        for join in joins(party, campaign.system):
            held.play(join)

    return journal.write(encounter.pk, gm, bring_in)


def bring_up_to_date(held: journal.Journal) -> None:
    """Until it starts, a fight takes today's options and sheets. What the GM has set in it stays."""
    for command in _updates(held.encounter, held.fight):
        held.play(command)


def as_of_today(encounter: Encounter, fight: AnyFight) -> AnyFight:
    """What `bring_up_to_date` would make of it, to look at. Nothing is stored."""
    for command in _updates(encounter, fight):
        fight = play.apply(TRACKER_PLUGINS[encounter.system].engine, fight, command, Dice(Random())).fight
    return fight


def _updates(encounter: Encounter, fight: AnyFight) -> Iterator[Command]:
    if fight.clock.round:
        return
    game, campaign = TRACKER_PLUGINS[encounter.system], encounter.campaign
    if (rules := game.rules_of(campaign)) != fight.rules:
        yield SetRules(rules=rules)
    today = _todays_sheets(campaign, _heroes_in(campaign, fight))
    stale = [each for each in fight.present if today.get(each.source) not in (None, fight.sheets[each.sheet])]
    for each in {each.sheet: each for each in stale}.values():
        yield Refresh(who=each.id, sheet=today[each.source])
    for each in stale:
        was, now = fight.sheets[each.sheet].name, today[each.source].name
        if was != now and (named_for_it := re.fullmatch(rf"{re.escape(was)}( \d+)?", each.name)):
            number = named_for_it[1] or ""
            yield Edit(who=each.id, name=now[: MAX_NAME - len(number)] + number)


def _heroes_in(campaign: Campaign, fight: AnyFight) -> list[Hero]:
    return list(campaign.heroes.filter(reference__in={each.source for each in fight.combatants.values()}))


def _todays_sheets(campaign: Campaign, heroes: Sequence[Hero]) -> dict[str, Any]:
    by_id = TRACKER_PLUGINS[campaign.system].sheets_of(heroes)
    return {hero.reference: by_id[hero.pk] for hero in heroes}


@transaction.atomic
def copy_encounter(encounter: Encounter, name: str) -> Encounter:
    """As it was prepared, with today's sheets and options. The party arrives as it would at a new one."""
    game, campaign, fight = TRACKER_PLUGINS[encounter.system], encounter.campaign, as_prepared(encounter)
    heroes = _heroes_in(campaign, fight)
    current = _todays_sheets(campaign, heroes)
    party = {hero.reference for hero in heroes if not hero.gms_own}
    players, carried = players_of(heroes), carried_by(heroes, encounter.system)
    sheets, combatants = dict(fight.sheets), dict(fight.combatants)
    for who, each in fight.combatants.items():
        if each.source not in current:
            continue
        sheet = sheets[each.sheet] = current[each.source]
        if each.source in party:
            condition = game.engine.carried(sheet, carried.get(each.source) or game.engine.fresh(sheet))
            player = players.get(each.source) if each.player else None
            combatants[who] = replace(each, condition=condition, player=player)
        else:
            condition = game.engine.refitted(sheet, each.condition, fight.sheets[each.sheet])
            combatants[who] = replace(each, condition=condition)
    fight = replace(fight, rules=game.rules_of(campaign), sheets=sheets, combatants=combatants, struck=())
    gm = Visitor(campaign.memberships.get(role=Membership.Role.GM).user, gm=True)
    made = journal.open_encounter(campaign, name, fight)
    return journal.write(made.pk, gm, lambda held: None)  # which sets what follows from other fights
