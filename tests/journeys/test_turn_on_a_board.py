"""The turn panel beside the board, on a small laptop."""

from playwright.sync_api import expect

from encounters.demo import create_demo
from rules.engine.fight.board.moves import Put
from rules.engine.fight.space import Point
from rules.engine.fight.state import Side
from rules.engine.fight.turns import Start
from tests.encounters.tracker.desk import Desk
from tests.journeys.fighting import choose_action, expect_turn, key, roll

LAPTOP = {"width": 1366, "height": 768}
OVERFLOW = (
    "[document.documentElement, document.getElementById('panel')].map((e) => e.scrollHeight - e.clientHeight)"
)


def test_a_short_blow_a_step_and_an_area_placed_and_taken_back(site, gm):
    desk = Desk(create_demo(gm), gm)
    desk.play(Start(keep_order=True))
    desk.play(Put(desk["Bollard"], Point(2, 34)))
    page = site.open(gm, desk.encounter.get_absolute_url(), viewport=LAPTOP)
    page.wait_for_selector("#board[data-mode]")

    expect(page.locator("#refusal")).to_contain_text("m short")
    page.locator("#close-in").get_by_role("button", name="Move Through").click()
    expect(page.locator("#plan-measured")).to_contain_text("by Running")
    roll(page, {"Bollard’s OCV": 0})
    expect_turn(page, "Kittiwake")

    choose_action(page, "Move")
    page.get_by_label("To", exact=True).select_option("way/up")
    expect(page.locator("#go")).to_have_text("Step")
    key(page, "Enter")
    expect(page.locator("#whereabouts")).to_contain_text("4 m up · 8 m of free move left")

    choose_action(page, "Squall")
    caught, spots = page.locator("#caught"), page.get_by_label("At", exact=True)
    expect(caught).to_contain_text("Wharf rat")
    assert page.evaluate(OVERFLOW) == [0, 0]
    page.locator(f"#token-{desk['Clerk 2']}").click()
    expect(caught).to_contain_text("Clerk 2, a bystander")
    ground = page.locator("#board-ground").bounding_box()
    page.mouse.click(ground["x"] + ground["width"] * 0.95, ground["y"] + ground["height"] * 0.6)
    expect(caught).to_have_text("It catches nobody in sight.")
    spots.select_option("best")
    expect(caught).to_contain_text("Wharf rat")
    expect(caught).not_to_contain_text("bystander")


def test_the_real_dice_stay_in_reach_with_advice_open(site, gm):
    desk = Desk(create_demo(gm), gm)
    desk.play(Start(keep_order=True))
    foe = next(each for each in desk.fight.present if each.side is Side.FOES and not each.hidden)
    desk.play(Put(desk["Bollard"], foe.footing.at))
    page = site.open(gm, desk.encounter.get_absolute_url(), viewport=LAPTOP)
    key(page, "i")
    expect(page.locator(".advice table").first).to_be_visible()
    on_top = """(box) => {
      const { x, y, width, height } = box.getBoundingClientRect();
      return document.elementFromPoint(x + width / 2, y + height / 2) === box;
    }"""
    assert page.get_by_label("Bollard’s OCV").evaluate(on_top)
