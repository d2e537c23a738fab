import re

import pytest
from playwright.sync_api import expect

from tests.journeys.building import build_arc_lamp, button, field, press
from tests.journeys.fighting import (
    add_thug,
    expect_pools,
    expect_turn,
    latest,
    roll,
    row,
    skip,
)


@pytest.mark.long
def test_a_newcomer_builds_arc_lamp_and_fights_to_a_knockout(fresh_site):
    page = fresh_site.set_up()
    page.get_by_role("link", name="New campaign").click()
    page.get_by_label("Name").fill("Harbor Watch")
    page.get_by_role("button", name="Start it").click()
    page.get_by_label("Invitation link").wait_for()
    build_arc_lamp(page, "Harbor Watch")
    page.get_by_role("link", name="Encounters", exact=True).click()
    page.get_by_role("link", name=re.compile("encounter$")).first.click()
    page.get_by_label("Name").fill("Pier 9")
    page.get_by_role("button", name="Set it up").click()
    add_thug(page, "Dredger: DEX 2d6, OCV 3d6, DCV 2d6+1, def 2d6, punch 4d6, STUN 20")
    loads, arc_lamp, dredger = fresh_site.page_loads(page), row(page, "Arc Lamp"), row(page, "Dredger")

    expect_pools(page, "2d6+1", "2d6")
    roll(page, {"Arc Lamp’s Initiative": 11, "Dredger’s Initiative": 7})

    # Round 1. Two actions take OCV 3d6+2 to 2d6+2. A Martial Strike is +2 DCV, and +2 on Arc's 4d6.
    expect_turn(page, "Arc Lamp")
    press(page, "One action more")
    press(page, "Martial Strike")
    expect_pools(page, "2d6+2", "2d6+1", "4d6+2", "2d6")
    expect(page.locator("#turn")).to_contain_text("3d6+2, actions −1D")
    # 10 beats 8, and a typed hit waits for its damage.
    roll(page, {"Arc Lamp’s OCV": 10, "Dredger’s DCV": 8})
    expect_pools(page, "4d6+2", "2d6")
    expect(field(page, "Arc Lamp’s Damage")).to_be_focused()
    # 13 − 8 is 5 STUN. 13 is over 8 and not over 16: shaken −1D, and no wound.
    roll(page, {"Arc Lamp’s Damage": 13, "Dredger’s ED": 8})
    expect(latest(page)).to_contain_text("5 STUN · Shaken −1D")
    expect(dredger).to_contain_text("15 / 20 STUN")
    expect(dredger).to_contain_text(re.compile("Shaken −1D until after Arc Lamp.s turn"))

    # Shaken lowers OCV 3d6 and the 4d6 punch. Arc Lamp has DCV 3d6+1 +2, and PD 2d6 + 1d6+2 of Armor.
    expect_turn(page, "Dredger")
    expect_pools(page, "2d6", "4d6", "3d6", "3d6+2")
    roll(page, {"Dredger’s OCV": 6, "Arc Lamp’s DCV": 14})
    expect(latest(page)).to_contain_text("Miss")

    # The second action has the same penalty. Dredger's DCV and ED are each down a die.
    expect(page.locator("#clock")).to_have_text("Round 1 · 2nd actions")
    expect_pools(page, "2d6+2", "1d6+1", "4d6+2", "1d6")
    roll(page, {"Arc Lamp’s OCV": 4, "Dredger’s DCV": 7})

    # Round 2. One action, so no penalty. Dredger is shaken until this turn is over.
    expect(page.locator("#clock")).to_have_text("Round 2")
    expect_pools(page, "3d6+2", "1d6+1", "4d6+2", "1d6")
    roll(page, {"Arc Lamp’s OCV": 5, "Dredger’s DCV": 7})
    expect(latest(page)).to_contain_text("Dredger: Shaken ends")
    expect(dredger).not_to_contain_text("Shaken")
    # A tie hits. 14 − 11 is 3 STUN, and shaken −1D until after Dredger's turn in round 3.
    expect_pools(page, "3d6", "4d6", "4d6", "3d6+2")
    roll(page, {"Dredger’s OCV": 15, "Arc Lamp’s DCV": 15, "Dredger’s Damage": 14, "Arc Lamp’s PD": 11})
    expect(arc_lamp).to_contain_text("22 / 25 STUN")

    # Round 3. Shaken lowers OCV, and not a power's dice. 14 − 5 is 9 STUN; 14 is over 5 × 2, so shaken
    # −2D; and 14 − 2 × 5 is 4, a wound.
    expect_pools(page, "2d6+2", "2d6+1", "4d6+2", "2d6")
    roll(page, {"Arc Lamp’s OCV": 12, "Dredger’s DCV": 9, "Arc Lamp’s Damage": 14, "Dredger’s ED": 5})
    expect(latest(page)).to_contain_text("9 STUN · Shaken −2D · Wounded")
    expect(dredger).to_contain_text("6 / 20 STUN")
    expect(dredger).to_contain_text("Wounded −1D")
    skip(page)

    # Round 4. −3D empties Dredger's DCV and ED. 6 against 0 takes the last 6 STUN, with a second wound.
    expect_pools(page, "3d6+2", "0d6", "4d6+2", "0d6")
    roll(page, {"Arc Lamp’s OCV": 9, "Arc Lamp’s Damage": 6})
    expect(dredger).to_contain_text("0 / 20 STUN")
    expect(dredger).to_contain_text("Knocked out")
    expect(dredger).to_contain_text("Wounded twice −2D")
    expect(page.get_by_text("Only the heroes are left standing.")).to_be_visible()

    page.keyboard.press("z")
    expect(dredger).to_contain_text("6 / 20 STUN")
    expect(dredger).to_contain_text("Wounded −1D")
    expect(dredger).not_to_contain_text("Knocked out")
    expect(page.locator("#clock")).to_have_text("Round 4")
    expect_pools(page, "3d6+2", "0d6", "4d6+2", "0d6")
    assert fresh_site.page_loads(page) == loads

    # A restart loses nothing, not even the dice that were undone.
    before = page.locator("#fight").inner_text()
    fresh_site.restart()
    page.reload()
    assert page.locator("#fight").inner_text() == before
    press(page, "Redo")
    expect(dredger).to_contain_text("Knocked out")
    button(page, "End the fight").locator("visible=true").click()
    expect(page.locator("#clock")).to_have_text("Over")
