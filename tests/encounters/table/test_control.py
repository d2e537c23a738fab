"""Who controls a combatant after the campaign's people change, at every point that undo and redo reach."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from characters.campaigns import seats
from characters.heroes.placing import assign, take_out
from encounters.models import Encounter, JournalEntry
from rules.engine.core.refusal import Refused
from rules.engine.fight.roster import Edit
from rules.engine.fight.rulings import Harm
from rules.engine.fight.turns import Declare
from tests.encounters.table.browsing import Browser
from tests.factories.accounts import UserFactory
from tests.factories.campaigns import CampaignFactory
from tests.factories.encounters import EncounterFactory, Sitting
from tests.factories.heroes import HeroFactory


def holders(gm, name):
    """Everyone who holds them at any point in the journal."""
    found = set()
    while gm.encounter.head:
        gm.undo()
    while gm.encounter.undone:
        gm.redo()
        found |= {each.player for each in gm.fight.combatants.values() if each.name == name}
    return found


def test_a_reassigned_hero_obeys_the_new_player_and_no_undo_changes_that(table, cast, gm):
    arc_lamp = table.gm["Arc Lamp"]
    table.gm.play(Harm((arc_lamp,), "stun", 5))
    revision = table.priya.revision
    assign(cast.arc_lamp, cast.quinn, gm)
    assert table.priya.revision > revision
    with pytest.raises(Refused):
        table.priya.play(Declare(who=arc_lamp, actions=2))
    table.quinn.play(Declare(who=arc_lamp, actions=2))
    assert holders(table.gm, "Arc Lamp") == {cast.quinn.pk}


def test_a_hero_that_becomes_the_gms_own_or_leaves_the_campaign_goes_to_the_gm(table, cast, gm):
    assign(cast.arc_lamp, gm, gm, gms_own=True)
    take_out(cast.bulwark, cast.quinn)
    assert holders(table.gm, "Arc Lamp") == holders(table.gm, "Bulwark") == {None}


def test_a_villains_sheet_given_to_a_player_does_not_give_them_the_foe(table, cast, gm, player):
    assign(cast.shade, player, gm)
    assign(cast.dredger, player, gm)
    assert holders(table.gm, "Shade") == holders(table.gm, "Dredger") == {None}


def test_a_removed_player_holds_nobody_and_what_they_borrowed_goes_home(table, cast, campaign, gm, player):
    table.gm.play(Edit(table.gm["Bulwark"], player=player.pk))
    table.gm.play(Edit(table.gm["Dredger"], player=player.pk))
    table.gm.undo()
    seats.remove(campaign.memberships.get(user=player), gm)
    assert holders(table.gm, "Arc Lamp") == holders(table.gm, "Dredger") == {None}
    assert holders(table.gm, "Bulwark") == {cast.quinn.pk}


def test_a_whole_campaign_can_still_be_deleted(table, campaign):
    campaign.delete()
    assert not Encounter.objects.exists()


def test_a_hand_over_rewrites_no_journal_row(table, cast, campaign, gm, player):
    table.gm.play(Harm((table.gm["Arc Lamp"],), "stun", 5))
    table.gm.play(Edit(table.gm["Dredger"], player=cast.quinn.pk))
    rows = list(JournalEntry.objects.order_by("pk").values())
    assign(cast.arc_lamp, cast.quinn, gm)
    seats.remove(campaign.memberships.get(user=cast.quinn), gm)
    assert list(JournalEntry.objects.order_by("pk").values()) == rows
    assert {each.player for each in table.gm.fight.combatants.values()} == {None}


@pytest.mark.parametrize("change", ["assign", "remove"])
def test_a_hand_over_makes_as_many_queries_with_200_old_fights_as_with_20(gm, change):
    def queries(old_fights):
        one, other = UserFactory.create_batch(2)
        campaign = CampaignFactory(gm=gm, players=[one, other])
        hero = HeroFactory(owner=one, campaign=campaign)
        first = Sitting(EncounterFactory(campaign=campaign), gm)
        first.add(hero)
        first.add(HeroFactory(owner=other, campaign=campaign), player=one.pk)
        fights = EncounterFactory.create_batch(old_fights - 1, campaign=campaign, fight=first.fight)
        seat = campaign.memberships.get(user=one)
        with CaptureQueriesContext(connection) as made:
            assign(hero, other, gm) if change == "assign" else seats.remove(seat, gm)
        held = [each.player for each in Sitting(fights[-1], gm).fight.present]
        assert held == ([other.pk, one.pk] if change == "assign" else [None, other.pk])
        return len(made)

    assert queries(200) == queries(20)


def test_lending_is_no_step_of_undo_and_leaves_redo_alone(table, player):
    gm = table.gm
    gm.play(Harm((gm["Dredger"],), "stun", 5))
    gm.undo()
    gm.play(Edit(gm["Dredger"], player=player.pk))
    gm.redo()
    assert gm.combatant("Dredger").condition.lost == 5
    assert holders(gm, "Dredger") == {player.pk}


def test_one_who_joins_in_an_undone_combatants_place_is_not_their_players(prepared, cast):
    gm = prepared.gm
    while "Bulwark" in {each.name for each in gm.fight.present}:
        gm.undo()
    gm.add(cast.dredger)
    assert [each.player for each in gm.fight.present if each.name.startswith("Dredger")] == [None, None]


def test_a_hand_over_redraws_each_page_once_so_that_a_hidden_move_is_still_no_news(table, cast, gm):
    browser, revision = Browser(cast.quinn), table.quinn.revision
    assign(cast.arc_lamp, cast.quinn, gm)
    revision = browser.get("live", table.gm.pk, revision=revision).context["revision"]
    table.gm.play(Harm((table.gm["Shade"],), "stun", 1))
    assert browser.get("live", table.gm.pk, revision=revision).status_code == 204
