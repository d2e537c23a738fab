"""Setting a fight up: a new one or a copy of an old one."""

import secrets
from collections.abc import Sequence

from django.db import transaction
from msgspec.structs import replace

from characters.models import Campaign, Hero, Membership
from encounters.access import Visitor
from encounters.models import Encounter
from encounters.notebook.notes import copy_notes
from encounters.scenes import reusing
from encounters.storage import journal
from encounters.storage.reading import as_prepared
from encounters.systems import TRACKER_PLUGINS
from encounters.tracker.joining import carried_by, joins, players_of
from encounters.tracker.updating import heroes_in
from rules.engine.fight.state import Fight


def empty_encounter(campaign: Campaign, name: str) -> Encounter:
    rules = TRACKER_PLUGINS[campaign.system].rules_of(campaign)
    return journal.open_encounter(campaign, name, Fight(rules, secrets.token_hex(8)))


@transaction.atomic
def new_encounter(campaign: Campaign, name: str, party: Sequence[Hero], gm: Visitor) -> Encounter:
    encounter = empty_encounter(campaign, name)

    def bring_in(locked: journal.Journal) -> None:
        for join in joins(TRACKER_PLUGINS[campaign.system], party):
            locked.play(join)

    return journal.write(encounter.pk, gm, bring_in).encounter


@transaction.atomic
def copy_encounter(encounter: Encounter, name: str) -> Encounter:
    """Copies a fight as prepared, with today's sheets and options, and the party as it is today."""
    game, campaign, fight = TRACKER_PLUGINS[encounter.system], encounter.campaign, as_prepared(encounter)
    heroes = heroes_in(campaign, fight)
    current = game.todays_sheets(heroes)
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
    copy_notes(encounter, made)

    def bring_a_late_board(locked: journal.Journal) -> None:
        if not fight.scene.board and (scene := reusing.as_set_up(encounter)).board:
            locked.play(reusing.taking(scene, locked.fight))

    return journal.write(made.pk, gm, bring_a_late_board).encounter  # which applies what other fights left
