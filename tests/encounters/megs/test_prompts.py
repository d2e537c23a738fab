"""What the MEGS turn panel asks for. Kite is up, then Ox."""

from rules.engine.fight.rulings import SetTable
from rules.engine.fight.state import TableSettings
from rules.engine.megs.combat.actions import Hasten
from rules.engine.megs.combat.menu import CHECK


def test_a_bid_at_the_prompt_for_initiative_shows_in_the_roll_asked_for(desk):
    desk.play(SetTable(TableSettings(always_ask=True)))
    desk.skip(2)
    assert desk.pools() == ["1D10+20", "1D10+10"]  # DEX + INT + INFL
    desk.press(Hasten(who=desk["Kite"], points=5))
    assert desk.pools() == ["1D10+25", "1D10+10"]
    desk.post("resume", **{f"roll-initiative-2.{desk['Kite']}": 35})
    assert desk.combatant("Kite").initiative == 35


def test_a_blank_ev_is_offered_as_the_av(desk):
    fields = {each.field.name: each.field for each in desk.look(option=CHECK).turn.settings}
    assert fields["ev"].choices[0] == ("", "The same as AV")
