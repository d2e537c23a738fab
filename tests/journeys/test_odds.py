import pytest
from msgspec.structs import replace
from playwright.sync_api import expect

from rules.engine.fight.rulings import SetTable
from rules.engine.fight.state import TableSettings
from rules.engine.fight.turns import Start
from tests.encounters.tracker.desk import Desk
from tests.encounters.tracker.test_slow_odds import linked, set_up
from tests.factories.encounters import EncounterFactory, Sitting
from tests.factories.heroes import HeroFactory, arc_lamp, hero_file
from tests.journeys.visitors import scrolls_sideways
from tests.rules.weghero.odds.duel import power


@pytest.mark.parametrize("phone", [False, True])
def test_a_visitor_works_out_an_attack_and_shares_it(site, gm, phone):
    page = site.open(None, "/odds/", phone=phone)
    answer, ocv = page.locator("#answer"), page.get_by_label("OCV", exact=True)
    page.get_by_label("against DCV").fill("1d6")
    ocv.fill("")
    ocv.press_sequentially("1d6", delay=200)
    expect(answer).to_contain_text("58% to hit")
    expect(ocv).to_be_focused()

    ocv.fill("100d6")
    expect(page.locator("#question")).to_contain_text("too many dice")
    expect(answer).to_contain_text("58% to hit")
    ocv.fill("1d6+1")
    expect(answer).to_contain_text("72% to hit")
    expect(page.locator("#question")).not_to_contain_text("too many dice")
    assert site.page_loads(page) == 1
    assert not scrolls_sideways(page)

    expect(page.get_by_label("Link to these odds")).to_have_value(page.url)
    friend = site.open(None, page.url[page.url.index("/odds/") :])
    expect(friend.locator("#answer")).to_contain_text("72% to hit")


@pytest.fixture
def fight(campaign, gm, player):
    """Arc Lamp is up, against a Dredger whose numbers are open."""
    sitting = Sitting(EncounterFactory(campaign=campaign, name="Pier 9"), gm)
    dredger = hero_file("Dredger", stats={"str": "3d6", "con": "3d6", "dex": "2d6"}, skills={"ocv": 4})
    sitting.add(HeroFactory(owner=player, campaign=campaign, document=arc_lamp()), initiative=14)
    sitting.add(HeroFactory(owner=gm, campaign=campaign, document=dredger, gms_own=True), initiative=9)
    sitting.play(SetTable(TableSettings(players_act=True, open_numbers=True)))
    sitting.play(Start())
    return sitting.encounter.get_absolute_url()


@pytest.mark.parametrize("phone", [False, True])
def test_a_line_of_advice_is_taken_and_undone(site, gm, player, fight, phone):
    page = site.open(player if phone else gm, fight, phone=phone)
    odds, advice = page.get_by_role("group", name="The odds"), page.get_by_role("region", name="Advice")
    expect(odds).to_contain_text("94% to hit")  # 3d6+2 against 2d6
    expect(advice).to_be_hidden()

    page.get_by_role("checkbox", name="Advice").check()
    safest_pair = advice.locator("tbody").first.locator("tr").last.get_by_role("button").nth(1)
    safest_pair.click()
    expect(safest_pair).to_have_attribute("aria-pressed", "true")
    expect(page.get_by_role("status", name="Actions")).to_have_text("2")
    expect(odds).to_contain_text("76% to hit")  # 2d6+2 against 2d6
    assert not scrolls_sideways(page)
    assert advice.locator(".table-scroll").first.evaluate("each => each.scrollWidth <= each.clientWidth")

    page.get_by_role("button", name="Undo").first.click()
    expect(odds).to_contain_text("94% to hit")
    expect(safest_pair).to_have_attribute("aria-pressed", "false")


def test_the_builders_advice_keeps_up_and_buys_in_one_click(site, campaign, player):
    steady = replace(arc_lamp(), skills=arc_lamp().skills | {"mental-defense": 2})
    hero = HeroFactory(owner=player, campaign=campaign, document=steady)
    page = site.open(player, hero.get_absolute_url())
    advice = page.locator("#advice")
    expect(advice).to_contain_text("No glaring weak spot")
    advice.get_by_role("button", name="Buy more DCV for 2").click()
    expect(page.get_by_role("textbox", name="DCV", exact=True)).to_have_value("3d6+2")

    page.get_by_role("textbox", name="STUN", exact=True).fill("10")
    page.keyboard.press("Enter")
    expect(advice).to_contain_text("chiefly because your STUN is 10")
    assert site.page_loads(page) == 1


@pytest.mark.parametrize("phone", [False, True])
def test_slow_odds_and_advice_fill_in_after_the_panel(site, campaign, gm, phone):
    desk = Desk(EncounterFactory(campaign=campaign), gm)
    set_up(desk, power("zap", 12, shots=5), *linked([1, 2, 2], activation=11), ocv=9)
    page = site.open(gm, desk.encounter.get_absolute_url(), phone=phone)
    odds, advice = page.get_by_role("group", name="The odds"), page.get_by_role("region", name="Advice")
    expect(odds).to_contain_text("STUN on a hit")
    page.get_by_role("checkbox", name="Advice").check()
    pair = advice.locator("tbody tr").first.get_by_role("button").nth(1)
    pair.click()
    expect(page.get_by_role("status", name="Actions")).to_have_text("2")
    expect(pair).to_have_attribute("aria-pressed", "true")
    expect(odds).to_contain_text("STUN on a hit")
    assert site.page_loads(page) == 1
