"""Who controls a combatant after the campaign's people change, at every point that undo and redo reach."""

import pytest

from characters.campaigns import seats
from characters.heroes.placing import assign, take_out
from encounters.models import Encounter
from rules.engine.fight.roster import Edit
from rules.engine.fight.rulings import Harm
from rules.engine.fight.turns import Declare
from rules.engine.refusal import Refused


def holders(gm, name):
    """Everyone who holds them at any point in the journal."""
    found = set()
    while gm.encounter.head:
        gm.undo()
    while gm.encounter.head < gm.encounter.tip:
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
