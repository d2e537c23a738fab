"""Dragging, panning and measuring, with a mouse and with fingers."""

import pytest
from playwright.sync_api import expect

from rules.engine.fight.board.editing import SetScene
from rules.engine.fight.board.moves import Put
from rules.engine.fight.roster import Edit
from rules.engine.fight.scene import Board, Scene
from rules.engine.fight.space import Point
from tests.encounters.tracker.desk import Desk
from tests.factories.encounters import EncounterFactory
from tests.journeys.building import button
from tests.journeys.visitors import saved, scrolls_sideways

WIDTH, DEPTH = 40, 30


@pytest.fixture
def desk(site, campaign, gm, player):
    """The player's Ace is up. Brute and Crony stand on one spot."""
    desk = Desk(EncounterFactory(campaign=campaign), gm)
    desk.play(SetScene(Scene(Board(WIDTH, DEPTH))))
    for place, (name, east) in enumerate({"Ace": 16, "Brute": 24, "Crony": 24}.items()):
        desk.thug(f"{name}: STR 3d6, OCV 5d6, DCV 3d6, STUN 30", 20 - place, "foes" if place else "heroes")
        desk.play(Put(desk[name], Point(east, 15)))
    desk.play(Edit(desk["Ace"], player=player.pk))
    desk.post("act")
    return desk


def opened(site, user, desk, **options):
    page = site.open(user, desk.encounter.get_absolute_url(), **options)
    page.wait_for_selector("#board[data-mode]")
    return page


def pixel(page, east, south):
    ground = page.locator("#board-ground").bounding_box()
    return ground["x"] + ground["width"] * east / WIDTH, ground["y"] + ground["height"] * south / DEPTH


def drag(page, start, end, *, release=True):
    page.mouse.move(*start)
    page.mouse.down()
    page.mouse.move(*end, steps=3)
    if release:
        page.mouse.up()


def touch(page, *fingers):
    """Each finger goes from its first spot to its second."""
    session = page.context.new_cdp_session(page)
    for step in range(5):
        spots = [
            {"x": x + (to_x - x) * step / 4, "y": y + (to_y - y) * step / 4}
            for (x, y), (to_x, to_y) in fingers
        ]
        session.send(
            "Input.dispatchTouchEvent", {"type": "touchMove" if step else "touchStart", "touchPoints": spots}
        )
    session.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})


def wait_for_view(page, condition):
    """The condition is on `view`, the board's transform."""
    page.locator("#board-svg").evaluate(
        f"""async (svg) => {{
          for (let frames = 0; frames < 600; frames += 1) {{
            const view = new DOMMatrix(getComputedStyle(svg).transform);
            if ({condition}) return;
            await new Promise(requestAnimationFrame);
          }}
          throw new Error("The view did not change");
        }}"""
    )


def test_the_gm_aims_pans_drags_and_measures(site, desk, gm):
    page = opened(site, gm, desk, viewport={"width": 1366, "height": 768})
    ace, brute, crony = (page.locator(f"#token-{desk[name]}") for name in ("Ace", "Brute", "Crony"))
    for name, token in ("Crony", crony), ("Brute", brute):
        token.locator("image").click()
        expect(page.locator("#order .aimed")).to_contain_text(name)

    button(page, "Zoom in").click()
    wait_for_view(page, "view.a > 1")
    drag(page, pixel(page, 20, 20), pixel(page, 18, 20))
    wait_for_view(page, "view.e < -30")
    view = page.locator("#board-ground").bounding_box()

    sent = []
    page.on(
        "request",
        lambda request: "revision=" in request.url or sent.append(request.url),
    )
    drag(page, pixel(page, 16, 15), pixel(page, 21, 11), release=False)
    desk.play(Put(desk["Crony"], Point(26, 20)))
    expect(crony).to_have_attribute("data-at", "26,20,0")
    expect(ace).to_have_attribute("style", "transform: translate(21px, 11px);")
    assert not sent
    page.mouse.up()
    expect(ace).to_have_attribute("data-at", "21,11,0")
    saved(page)
    assert page.locator("#board-ground").bounding_box() == view

    button(page, "Measure").click()
    drag(page, pixel(page, 21, 11), pixel(page, 24, 15))
    expect(page.locator("#ruler")).to_have_text("5 m")
    page.keyboard.press("Escape")
    expect(page.locator("#ruler")).to_have_count(0)


def test_a_player_pinches_scrolls_past_the_board_and_moves_their_hero(site, desk, player):
    page = opened(site, player, desk, phone=True)
    ace = page.locator(f"#token-{desk['Ace']}")
    touch(page, (pixel(page, 16, 15), pixel(page, 16, 12)))
    expect(ace).to_have_attribute("data-at", "16,12,0")

    desk.skip()
    expect(page.locator("#cue")).to_contain_text("Brute is up")
    touch(page, (pixel(page, 16, 12), pixel(page, 10, 12)))
    expect(page.locator("#refused-drop")).to_contain_text("on their own turn")
    expect(ace).to_have_css("transform", "matrix(1, 0, 0, 1, 16, 12)")

    touch(page, (pixel(page, 16, 22), pixel(page, 8, 22)), (pixel(page, 24, 22), pixel(page, 32, 22)))
    wait_for_view(page, "view.a > 1.3")
    button(page, "Fit").click()
    wait_for_view(page, "view.a === 1")
    assert not scrolls_sideways(page)
    assert page.evaluate("scrollY") == 0
    touch(page, (pixel(page, 35, 25), pixel(page, 35, 2)))
    page.wait_for_function("() => scrollY > 0")


CUT_OFF = """view => {
    const frame = view.getBoundingClientRect();
    return [...view.querySelectorAll(".token-body, .height, .token-name:not(.crowded)")].filter(each => {
        const box = each.getBoundingClientRect();
        return box.left < frame.left - 1 || box.right > frame.right + 1
            || box.top < frame.top - 1 || box.bottom > frame.bottom + 1;
    }).map(each => each.closest("[id]").id);
}"""


def test_tokens_in_the_corners_show_whole(site, desk, gm):
    for name, spot in {"Ace": Point(0, 0), "Brute": Point(WIDTH, 0, 120), "Crony": Point(WIDTH, 0)}.items():
        desk.play(Put(desk[name], spot))
    for phone in (False, True):
        assert opened(site, gm, desk, phone=phone).locator("#board-view").evaluate(CUT_OFF) == []
