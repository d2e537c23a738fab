"""MEGS from end to end. Kite has DEX 9, STR 6 and BODY 5; Ox has DEX 5, STR 12, BODY 8 and RV 10."""

import pytest
from django.urls import reverse
from msgspec.structs import replace
from playwright.sync_api import expect

from encounters.models import Encounter
from rules.engine.fight.rulings import SetTable
from rules.engine.fight.state import TableSettings
from rules.engine.megs.sheet.block import new_block
from tests.encounters.tracker.desk import Desk
from tests.factories.campaigns import CampaignFactory
from tests.factories.encounters import EncounterFactory, Sitting
from tests.factories.megs import OX, BlockFactory
from tests.journeys.building import button, enter, field
from tests.journeys.building_megs import build_pulsar
from tests.journeys.fighting import choose_action, expect_turn, latest, roll, row
from tests.journeys.visitors import press_once, scrolls_sideways


@pytest.fixture
def duel(gm, player):
    def duel(method, table):
        campaign = CampaignFactory(system="megs", options={"method": method}, gm=gm, players=[player])
        sitting = Sitting(EncounterFactory(campaign=campaign), gm)
        sitting.add(BlockFactory(owner=player, campaign=campaign))
        sitting.add(BlockFactory(owner=gm, campaign=campaign, block=OX, gms_own=True))
        sitting.play(SetTable(table))
        return sitting.encounter.get_absolute_url()

    return duel


def expect_meters(page, name, *numbers):
    expect(row(page, name).locator(".gauge b")).to_have_text(
        [str(each).replace("-", "−") for each in numbers]
    )


def test_a_fight_by_the_standard_method(site, gm, player, duel):
    url = duel("standard", TableSettings())
    page = site.open(gm, url)
    roll(page, {"Kite’s Initiative": 24, "Ox’s Initiative": 19})
    phone = site.open(player, url, phone=True)

    choose_action(page, "Physical")
    expect(page.locator("#turn")).to_contain_text("AV 9 (DEX 9), EV 6 (STR 6)")
    field(page, "Kite’s Roll").fill("1")
    expect(page.get_by_text("2D10 makes 2 or more.")).to_be_visible()
    field(page, "Kite’s Roll").fill("12")
    expect(page.get_by_text("2D10 makes 2 or more.")).to_be_hidden()
    expect(page.locator("#turn .odds-figures")).to_contain_text("7 needed on 2D10")
    roll(page, {"Kite’s Roll": 12})  # needs 5 − 9 + 11 = 7, so 6 − 10 + 5 + 1
    expect(latest(page)).to_contain_text("Target number: OV 5 − AV 9 + 11 = 7")
    expect_meters(page, "Ox", 6, 4, 3)
    expect(row(phone, "Ox")).to_contain_text("hurt")

    expect_turn(page, "Ox")
    roll(page, {"Ox’s Roll": 15})  # needs 9 − 5 + 11 = 15, so 12 − 5 + 0 + 2
    expect(phone.locator("#turn")).to_contain_text("9 RAPs against current BODY 5")
    roll(phone, {"Kite’s Last Ditch Defense": 5})
    expect_meters(page, "Kite", 1, 5, 6, 25)
    assert not scrolls_sideways(phone)

    expect_turn(page, "Kite")  # 20 + 1D10 always beats 10 + 1D10
    choose_action(page, "Zap")
    expect(page.locator("#turn")).to_contain_text("AV 8 (Bolt 8)")
    page.get_by_label("Maneuver").select_option("critical-blow")
    field(page, "HP on AV").fill("2")
    expect(page.locator("#turn")).to_contain_text("AV 10 (Bolt 8, Hero Points +2)")
    roll(page, {"Kite’s Roll": 10})  # needs 9 − 10 + 11 = 10, so 12 − 4 + 0 + 2
    expect(latest(page)).to_contain_text("10 RAPs · −6 BODY · Unconscious")
    expect_meters(page, "Kite", 1, 5, 6, 23)

    press_once(button(page, "Undo"))
    expect_meters(page, "Kite", 1, 5, 6, 25)
    press_once(button(page, "Redo"))
    expect_meters(page, "Ox", 0, 4, 3)
    button(page, "End the fight").last.click()
    page.get_by_role("link", name="Summary").first.click()
    expect(page.get_by_text("The heroes win in 2 rounds")).to_be_visible()


def test_a_phone_keeps_an_error_and_a_ticked_target_in_sight(site, gm, player, duel):
    url = duel("standard", TableSettings(players_act=True))
    desk = Desk(Encounter.objects.get(), gm)
    desk.thug("9 Waterfront Enforcer: DEX 2", 1)
    desk.post("act")
    phone = site.open(player, url, phone=True, viewport={"width": 390, "height": 500})
    points = field(phone, "HP on EV")
    points.evaluate("field => field.scrollIntoView({ block: 'end' })")
    points.fill("99")
    error = phone.locator("#panel .field-error")
    expect(error).to_be_visible()
    assert (
        error.bounding_box()["y"] + error.bounding_box()["height"] < phone.locator("#go").bounding_box()["y"]
    )

    phone.get_by_label("Target", exact=True).select_option(desk["Waterfront Enforcer 9"])
    phone.get_by_text("Multi-attack").click()
    expect(phone.locator("#ticked")).to_have_text("1 ticked")
    assert phone.locator("#aim > .cluster").evaluate("list => list.scrollTop") > 0


def test_a_fight_by_undergrounds_method(site, gm, duel):
    page = site.open(gm, duel("underground", TableSettings(always_ask=True)))
    roll(page, {"Kite’s Initiative": 24, "Ox’s Initiative": 19})

    choose_action(page, "Physical")
    expect(page.locator("#turn")).to_contain_text("AV 9 (DEX 9)")
    roll(page, {"Kite’s Roll": 12, "Ox’s Roll": 9})  # (9 + 12) − (5 + 9) = 7, so 6 + 7 − 10
    expect(latest(page)).to_contain_text("Grade B · 3 RAPs")
    expect_meters(page, "Ox", 5, 4, 3)

    roll(page, {"Ox’s Roll": 14, "Kite’s Roll": 10})  # (5 + 14) − (9 + 10) = 0
    roll(page, {"Kite’s Initiative": 21, "Ox’s Initiative": 20})
    expect(latest(page)).to_contain_text("An Action Total of 0 or less fails")
    expect_meters(page, "Kite", 5, 5, 6, 30)

    choose_action(page, "Zap")
    expect(page.locator("#turn")).to_contain_text("AV 8 (Bolt 8)")
    page.locator("#plan").get_by_text("Killing").click()
    roll(page, {"Kite’s Roll": 13, "Ox’s Roll": 5})  # (8 + 13) − (5 + 5) = 11, so 12 + 11 − 10
    roll(page, {"Kite’s Initiative": 25})
    expect(latest(page)).to_contain_text("Grade A · 13 RAPs · −13 BODY · Dying")
    expect_meters(page, "Ox", -8, 4, 3)
    button(page, "End the fight").last.click()
    page.get_by_role("link", name="Summary").first.click()
    expect(page.get_by_text("The heroes win in 2 rounds")).to_be_visible()


def test_pulsar_is_built_and_fights_with_no_wiring(site, gm, player):
    campaign = CampaignFactory(system="megs", options={"budget": 450}, gm=gm, players=[player])
    pulsar = BlockFactory(owner=player, campaign=campaign, block=replace(new_block("New"), budget=450))
    build_pulsar(site.open(player, pulsar.get_absolute_url()))
    pulsar.refresh_from_db()
    sitting = Sitting(EncounterFactory(campaign=campaign), gm)
    sitting.add(pulsar)
    sitting.add(BlockFactory(owner=gm, campaign=campaign, block=OX, gms_own=True))
    page = site.open(gm, sitting.encounter.get_absolute_url())
    roll(page, {"Pulsar’s Initiative": 24, "Ox’s Initiative": 19})

    expect(page.locator("#turn")).to_contain_text("AV 8 (Energy Blast 8), EV 8 (Energy Blast 8)")
    roll(page, {"Pulsar’s Roll": 14})  # needs 5 − 8 + 11 = 8, so 8 − 10 + 6 + 1
    expect_meters(page, "Ox", 3, 4, 3)
    expect_turn(page, "Ox")
    expect(page.locator("#turn")).to_contain_text("Force Field")
    roll(page, {"Ox’s Roll": 15})  # needs 6 − 5 + 11 = 12, so 12 − (7 + 4) + 3 + 2
    expect(row(page, "Pulsar").locator(".gauge b").first).to_have_text("1")


def test_a_gm_starts_a_campaign_and_types_a_villain(site, gm):
    page = site.open(gm, reverse("characters:new_campaign"))
    page.get_by_role("link", name="MEGS (DC Heroes)").click()
    field(page, "Campaign name").fill("Vale")
    button(page, "Start it").click()
    page.get_by_role("link", name="+ foe").click()
    field(page, "Name").fill("Cinder")
    page.keyboard.press("Enter")

    enter(page, "DEX", 7)
    enter(page, "Add a power or gear", "Flame Project 9")
    expect(field(page, "Add a power or gear")).to_have_value("")
    expect(page.locator("#side tr", has_text="Flame Project").locator("td")).to_have_text(["9", "9"])
    expect(page.locator("#initiative-total")).to_have_text("11")
    enter(page, "BODY", -3)
    expect(page.get_by_text("The least is 0.")).to_be_visible()
    page.reload()
    expect(field(page, "BODY")).to_have_value("2")
    expect(field(page, "DEX")).to_have_value("7")


def test_the_resolver_on_a_phone_with_no_sign_in(site):
    page = site.open(None, reverse("odds:resolver"), phone=True)
    field(page, "EV").fill("12")
    field(page, "Your dice").fill("15")  # needs 7 − 9 + 11 = 9, so 12 − 9 + 6 + 2
    expect(page.locator("#resolved").get_by_text("11 RAPs")).to_be_in_viewport()
    field(page, "Your dice").fill("")
    button(page, "Roll").click()
    expect(page.locator("#resolved .die").first).to_be_visible()
    assert not scrolls_sideways(page)
