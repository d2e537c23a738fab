"""Setting a fight up: a new one with the party in it, or a fresh copy of an old one."""

from collections.abc import Sequence

from django.db import transaction
from msgspec.structs import replace

from characters.models import Campaign, Hero
from encounters.access import Visitor
from encounters.cast.joining import carried_by, joins, players_of
from encounters.models import Encounter
from encounters.storage import journal
from encounters.storage.reading import as_prepared
from encounters.systems import GAMES
from rules.engine.fight.state import AnyFight


@transaction.atomic
def new_encounter(campaign: Campaign, name: str, party: Sequence[Hero], gm: Visitor) -> Encounter:
    encounter = journal.open_encounter(campaign, name)

    def bring_in(held: journal.Journal) -> None:
        for join in joins(party, campaign.system):
            held.play(join)

    return journal.write(encounter.pk, gm, bring_in)


def copy_encounter(encounter: Encounter, name: str) -> Encounter:
    """As it was prepared, with today's sheets and options. The party arrives as it would at a new one."""
    game, campaign, fight = GAMES[encounter.system], encounter.campaign, as_prepared(encounter)
    heroes = list(campaign.heroes.filter(reference__in={each.source for each in fight.combatants.values()}))
    by_id = game.sheets_of(heroes)
    current = {hero.reference: by_id[hero.pk] for hero in heroes}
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
    return journal.open_encounter(campaign, name, fight)
