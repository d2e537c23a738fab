"""The GM undoes, a player taps, and the GM redoes. Then the player takes back a roll, and the night ends."""

from playwright.sync_api import expect

from rules.engine.fight.rulings import Harm, SetTable
from rules.engine.fight.state import TableSettings
from rules.engine.fight.turns import Start
from tests.factories.encounters import EncounterFactory, Sitting
from tests.factories.heroes import HeroFactory, arc_lamp, hero_file
from tests.journeys.building import button, press
from tests.journeys.fighting import roll, row
from tests.journeys.visitors import press_once


def test_the_gm_loses_nothing_and_misses_nothing(site, campaign, gm, player):
    table = Sitting(EncounterFactory(campaign=campaign, name="Pier 9"), gm)
    dredger = hero_file("Dredger", stats={"str": "3d6", "con": "3d6"})  # 18 STUN
    table.add(HeroFactory(owner=player, campaign=campaign, document=arc_lamp()), initiative=14)
    table.add(HeroFactory(owner=gm, campaign=campaign, document=dredger, gms_own=True), initiative=9)
    for command in (SetTable(TableSettings(players_act=True)), Start(), Harm((table["Dredger"],), "stun", 5)):
        table.play(command)
    path = table.encounter.get_absolute_url()
    desk, phone = site.open(gm, path), site.open(player, path, phone=True)

    press_once(desk.locator("#undo"))
    expect(row(desk, "Dredger")).to_contain_text("18 / 18")
    press(phone, "One action more")
    expect(desk.locator("#log")).to_contain_text("Arc Lamp declares 2 actions")
    press(desk, "Redo")
    expect(row(desk, "Dredger")).to_contain_text("13 / 18")
    expect(phone.locator("#log")).to_contain_text("Redo takes back: Arc Lamp declares 2 actions")

    roll(phone, {"Arc Lamp’s OCV": 0})
    press_once(phone.locator("#undo"))
    expect(desk.locator("#log")).to_contain_text("Priya takes back a roll")

    desk.locator("#fight-menu summary").click()
    button(desk, "Pause until next time").click()
    expect(phone.locator("#cue")).to_contain_text("Paused")
    expect(phone.locator("#go")).to_have_count(0)
