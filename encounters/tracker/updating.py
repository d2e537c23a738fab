"""Until it starts, a fight takes today's options and sheets, and an adventure's scene today's party.

What the GM has set in it stays.
"""

import re
from collections.abc import Iterator
from functools import cache
from random import Random

from django.db.models import QuerySet

from characters.models import Campaign, Hero
from encounters.adventure.casting import recasting
from encounters.adventure.script import billing_of
from encounters.models import Encounter
from encounters.tracker.fight_plugin import FightPlugin
from rules.engine.fight import play
from rules.engine.fight.command import Command
from rules.engine.fight.rolls import Dice
from rules.engine.fight.roster import MAX_NAME, Edit, Refresh
from rules.engine.fight.rulings import SetRules
from rules.engine.fight.state import AnyFight
from weghero_site.common.prepared import prepared_models


def as_of_today(game: FightPlugin, encounter: Encounter, fight: AnyFight) -> AnyFight:
    """The fight with its `updates` applied, to look at. Nothing is stored."""
    for command in updates(game, encounter, fight):
        fight = play.apply(game.engine, fight, command, Dice(Random())).fight
    return fight


def updates(game: FightPlugin, encounter: Encounter, fight: AnyFight) -> Iterator[Command]:
    if fight.clock.round:
        return
    campaign = encounter.campaign
    if (rules := game.rules_of(campaign)) != fight.rules:
        yield SetRules(rules=rules)
    today = game.todays_sheets(heroes_in(campaign, fight))
    differs = cache(lambda source, sheet: today.get(source) not in (None, fight.sheets[sheet]))
    stale = [each for each in fight.present if differs(each.source, each.sheet)]
    for each in {each.sheet: each for each in stale}.values():
        yield Refresh(who=each.id, sheet=today[each.source])
    for each in stale:
        was, now = fight.sheets[each.sheet].name, today[each.source].name
        if was != now and (named_for_it := re.fullmatch(rf"{re.escape(was)}( \d+)?", each.name)):
            number = named_for_it[1] or ""
            yield Edit(who=each.id, name=now[: MAX_NAME - len(number)] + number)
    if billing := billing_of(encounter):
        yield from recasting(game, campaign, billing.scene, fight)


def heroes_in(campaign: Campaign, fight: AnyFight) -> list[Hero]:
    heroes = _heroes(campaign.pk, {each.source for each in fight.combatants.values()})
    for hero in heroes:
        hero.campaign = campaign  # which spares a query
    return heroes


@prepared_models
def _heroes(campaign_id: int, references: set[str]) -> QuerySet[Hero]:
    return Hero.objects.filter(campaign=campaign_id, reference__in=references)
