"""What only a browser can show of the tracker: clicks, keys, focus and fit."""

import pytest
from playwright.sync_api import expect

from encounters.systems import TRACKER_PLUGINS
from rules.engine.fight.roster import Join
from rules.engine.fight.rulings import AddEffect, Harm
from rules.engine.fight.state import Side
from rules.engine.fight.turns import Skip, Start
from tests.factories.encounters import EncounterFactory, Sitting
from tests.factories.heroes import HeroFactory, arc_lamp
from tests.journeys.building import button, field
from tests.journeys.fighting import (
    choose_action,
    expect_turn,
    key,
    latest,
    open_dialog,
    roll,
    row,
)
from tests.journeys.visitors import DOUBLE_CLICK_MS, press_once, saved, scrolls_sideways

TOUGH = "OCV 3d6, DCV 2d6, def 2d6, STUN 90"


def add(sitting, line, initiative, **choices):
    stock, copies = TRACKER_PLUGINS["weghero"].read_thug(line, sitting.fight.rules)
    choices = {"side": Side.FOES, "copies": copies, "initiative": initiative, **choices}
    sitting.play(Join(sheet=stock.sheet(), name=stock.name, **choices))


def type_totals(page, first, *others):
    page.keyboard.type(str(first))
    for total in others:
        page.keyboard.press("Tab")
        page.keyboard.type(str(total))


@pytest.fixture
def sitting(site, campaign, gm, player):
    """Arc Lamp is up. Then come Dredger, Pilot and a group of three Dockhands."""
    sitting = Sitting(EncounterFactory(campaign=campaign, name="Pier 9"), gm)
    sitting.add(HeroFactory(owner=player, campaign=campaign, document=arc_lamp()), initiative=20)
    add(sitting, f"Dredger {TOUGH}", 15)
    add(sitting, f"Pilot {TOUGH}", 10)
    add(sitting, "3 Dockhand: STUN 40", 5, grouped=True)
    sitting.play(Start())
    return sitting


@pytest.fixture
def page(site, sitting, gm):
    return site.open(gm, sitting.encounter.get_absolute_url(), viewport={"width": 1366, "height": 768})


def test_the_effect_dialog_asks_only_for_what_the_choice_needs(page):
    page.locator("#effect").click()
    dialog = page.get_by_role("dialog", name="Add an effect")
    expect(dialog.get_by_label("Name")).to_be_focused()
    expect(dialog.get_by_label("How much")).to_be_hidden()
    dialog.get_by_label("Effect", exact=True).select_option(label="Entangled")
    expect(dialog.get_by_label("Name")).to_be_hidden()
    dialog.get_by_label("Arc Lamp", exact=True).check()
    dialog.get_by_label("How much").fill("lots")
    press_once(button(dialog, "Add the effect"))
    expect(dialog).to_contain_text("not a die code")
    dialog.get_by_label("How much").fill("3d6")
    press_once(button(dialog, "Add the effect"))
    expect(row(page, "Arc Lamp")).to_contain_text("Entangled")
    expect(page.locator("#tracker")).to_contain_text("Break free")


def test_a_double_click_or_a_held_key_attacks_once(page, sitting):
    head = sitting.encounter.head
    box = page.locator("#go").bounding_box()
    page.clock.install(time=0)
    page.clock.pause_at(3600)
    for _ in range(2):  # the first reply is painted before the second click
        page.mouse.click(box["x"] + 20, box["y"] + 20)
        saved(page)
        page.clock.run_for(150)
    page.clock.resume()
    assert sitting.encounter.head == head + 1

    for _ in range(3):  # with no key-up between them, these repeat
        page.clock.fast_forward(DOUBLE_CLICK_MS + 1)
        page.keyboard.down("Enter")
        saved(page)
    page.keyboard.up("Enter")
    saved(page)
    assert sitting.encounter.head == head + 2


def test_a_stale_tab_does_nothing_and_catches_up(page, sitting):
    page.route("**/live/**", lambda route: route.fulfill(status=204))
    sitting.play(Skip(who=sitting["Arc Lamp"]))
    head = sitting.encounter.head
    roll(page)
    expect(page.get_by_text("The fight had moved on")).to_be_visible()
    expect_turn(page, "Dredger")
    assert sitting.encounter.head == head


def test_an_attack_sent_before_its_preview_has_the_target_just_chosen(page):
    page.route("**/live/**", lambda route: route.fulfill(status=204))
    row(page, "Pilot").click()
    key(page, "Enter")
    expect(latest(page)).to_contain_text("Arc Lamp attacks Pilot with Arc")


def test_a_round_plays_without_the_mouse_and_a_repeat_is_one_key(page):
    for name in ("+", "2", "j"):
        key(page, name)
    expect(field(page, "Pilot’s PD")).to_be_visible()
    key(page, "t")
    type_totals(page, 5, 9)
    key(page, "Enter")
    expect(latest(page)).to_contain_text("Arc Lamp punches Pilot")
    expect(latest(page)).to_contain_text("Miss")
    key(page, "w")
    expect_turn(page, "Pilot")
    for name in ("m", "ArrowDown", "Enter", "Enter"):
        key(page, name)
    expect(latest(page)).to_contain_text("Pilot is ready to block")
    key(page, "N")
    expect_turn(page, "Arc Lamp")
    key(page, "Enter")
    expect(latest(page)).to_contain_text("Arc Lamp punches Pilot")


def test_keys_typed_ahead_of_a_busy_browser_go_where_they_were_meant(page):
    page.evaluate("""() => {
        for (const late of ["toggle", "close"]) addEventListener(late, (e) => e.stopPropagation(), true);
    }""")
    press_once(page.locator("#effect"))
    expect(page.get_by_role("dialog").get_by_label("Name")).to_be_focused()
    key(page, "Escape")
    expect(page.locator("#effect")).not_to_be_focused()
    for name in ("m", "ArrowDown", "Enter", "Enter"):
        key(page, name)
    expect(latest(page)).to_contain_text("Arc Lamp is ready to block")


def test_what_is_half_done_outlasts_a_change_from_elsewhere(page, sitting):
    page.get_by_label("Push").select_option("2")
    page.locator(".member[title='Dockhand 2']").click()
    expect(field(page, "Dockhand 2’s DCV")).to_be_visible()
    field(page, "Arc Lamp’s OCV").fill("1")
    sitting.play(Harm((sitting["Pilot"],), "stun", 7))
    expect(row(page, "Pilot")).to_contain_text("83 / 90")
    type_totals(page, 4, 3, 20, 1)
    key(page, "Enter")
    expect(latest(page)).to_contain_text("Arc Lamp attacks Dockhand 2")
    expect(latest(page)).to_contain_text("19 STUN")
    expect(row(page, "Arc Lamp")).to_contain_text("23 / 25")


def test_a_target_aborts_before_the_roll_and_the_plan_stands(page):
    row(page, "Pilot").click()
    page.get_by_label("Range").select_option("1")
    expect(field(page, "Pilot’s DCV")).to_be_visible()
    press_once(button(page, "Abort to Dodge"))
    expect(page.locator(".pool", has_text="Pilot’s DCV")).to_contain_text("3d6")
    expect(page.locator(".pool").first).to_contain_text("range −1D")


def test_enter_in_an_open_menu_does_not_attack(page):
    for name in ("p", " ", "Enter"):
        key(page, name)
    expect(latest(page)).to_contain_text("Switched off: Corona")
    key(page, "w")
    page.get_by_text("Cut in with a DEX roll").click()
    field(page, "Arc Lamp’s DEX").fill("9")
    field(page, "Dredger’s DEX").fill("2")
    key(page, "Enter")
    expect(latest(page)).to_contain_text("Goes first")
    expect_turn(page, "Arc Lamp")


def test_an_old_mistake_is_found_and_struck_out(page, sitting):
    sitting.play(Harm((sitting["Pilot"],), "stun", 7))
    for _ in range(20):
        sitting.play(Skip(who=sitting.fight.clock.actor))
    expect_turn(page, "Pilot")
    expect(page.locator("#clock")).to_have_text("Round 4")
    mistake = page.locator(".told", has_text="7 STUN").last
    expect(mistake).to_be_hidden()
    button(page, "Show earlier").click()
    mistake.get_by_role("button", name="Strike out").click()
    expect(row(page, "Pilot")).to_contain_text("90 / 90")


def test_an_improvised_blast_over_an_area(page):
    choose_action(page, "Improvised attack")
    field(page, "Dice").fill("5D")
    page.get_by_text("Other…").click()
    page.get_by_label("An area: several").check()
    expect(page.get_by_role("checkbox", name="Dredger")).to_be_checked()
    row(page, "Pilot").click()
    expect(field(page, "Pilot’s PD")).to_be_visible()
    roll(page, {"Arc Lamp’s OCV": 9, "Arc Lamp’s Damage": 12, "Dredger’s PD": 10, "Pilot’s PD": 7})
    expect(row(page, "Dredger")).to_contain_text("88 / 90")
    expect(row(page, "Pilot")).to_contain_text("85 / 90")


def test_the_gm_overrules_from_a_row_and_by_dragging(page):
    dialog = open_dialog(page, "Dredger")
    stun = dialog.get_by_label("STUN, of 90")
    expect(stun).to_be_focused()
    page.keyboard.type("95\n")
    expect(dialog).to_contain_text("Dredger has at most 90 STUN")
    stun.fill("12")
    stun.press("Enter")
    expect(row(page, "Dredger")).to_contain_text("12 / 90")
    dialog.get_by_label("Wound").select_option(label="Wounded")
    dialog.get_by_label("Hidden from the players").check()
    expect(row(page, "Dredger")).to_contain_text("Hidden")

    dialog.get_by_role("button", name="+ effect").click()
    page.get_by_role("dialog", name="Add an effect").get_by_label("Name").fill("Slick floor")
    page.get_by_label("It changes").select_option(label="DCV")
    page.get_by_label("By", exact=True).first.fill("-2")
    page.keyboard.press("Enter")
    expect(page.get_by_role("dialog")).to_be_hidden()
    row(page, "Dredger").click()
    # DCV 2d6 is 6 pips: −3 for the wound, −2 for the floor.
    expect(page.locator(".pool", has_text="Dredger’s DCV").locator(".dice")).to_have_text("1d6-2")

    row(page, "Pilot").drag_to(row(page, "Dredger"), target_position={"x": 60, "y": 3})
    expect(page.locator(".place .name")).to_have_text(["Arc Lamp", "Pilot", "Dredger", "Dockhand"])

    open_dialog(page, "Pilot").get_by_role("button", name="Remove").click()
    expect(page.get_by_role("dialog")).to_be_hidden()
    page.keyboard.press("a")
    press_once(page.get_by_role("dialog").get_by_role("button", name="Pilot", exact=True))
    expect(row(page, "Pilot")).to_be_visible()


def test_twelve_fit_a_laptop_and_with_more_the_actor_stays_in_view(page, sitting):
    for n in range(8):
        add(sitting, f"Guard{'s' * n}", 1)
    sitting.play(AddEffect((sitting["Dredger"], sitting["Pilot"]), "On fire", rounds=2))
    expect(row(page, "Pilot")).to_contain_text("On fire")
    expect(page.locator(".place")).to_have_count(12)
    for part in (page.locator(".place").last, page.locator("#go")):
        expect(part).to_be_in_viewport(ratio=0.99)

    add(sitting, "20 Extra", 1)
    while sitting.fight.clock.actor != sitting["Extra 20"]:
        sitting.play(Skip(who=sitting.fight.clock.actor))
    expect_turn(page, "Extra 20")
    expect(row(page, "Extra 20")).to_be_in_viewport(ratio=0.99)


def test_a_gm_runs_it_from_a_phone(site, sitting, gm):
    phone = site.open(gm, sitting.encounter.get_absolute_url(), phone=True)
    phone.get_by_label("Target", exact=True).select_option(label="Pilot")
    choose_action(phone, "Grab")
    expect(phone.locator("#go")).to_have_text("Grab")
    roll(phone, {"Arc Lamp’s OCV": 12, "Pilot’s DCV": 4})
    expect(row(phone, "Pilot")).to_contain_text("Grabbed")
    assert not scrolls_sideways(phone)
    dialog = open_dialog(phone, "Pilot")
    assert dialog.evaluate("each => each.scrollWidth <= each.clientWidth")


def test_the_big_button_stays_in_sight_with_advice_open(page):
    key(page, "i")
    page.get_by_text("Every split of levels").click()
    page.evaluate("scrollTo(0, 0)")
    expect(page.locator("#go")).to_be_in_viewport(ratio=1)


def test_a_whole_group_or_side_is_one_click(page):
    choose_action(page, "Awe")
    row(page, "Dockhand").locator(".name").click()
    expect(page.locator(".member.aimed")).to_have_count(3)
    key(page, "d")
    button(page, "All foes").click()
    expect(page.get_by_role("dialog").get_by_role("checkbox", checked=True)).to_have_count(5)


def test_a_row_shows_the_whole_of_each_effect_and_its_end(page, sitting):
    for name in ("Soaked", "Deafened", "Convinced that the harbor master is a very old friend"):
        sitting.play(AddEffect((sitting["Pilot"],), name, turn_of=sitting["Dredger"]))
    tags = row(page, "Pilot").locator(".tag")
    expect(tags.locator("small:visible")).to_have_text(["until after Dredger's turn"] * 3)
    assert tags.evaluate_all("tags => tags.every((tag) => tag.scrollWidth <= tag.clientWidth)")


def test_acting_brings_the_log_back_to_its_newest_entry(page, sitting):
    for _ in range(16):
        sitting.play(Harm((sitting["Pilot"], sitting["Dredger"]), "stun", 1))
    expect(row(page, "Pilot")).to_contain_text("74")
    button(page, "Show earlier").scroll_into_view_if_needed()
    key(page, "n")
    expect(latest(page)).to_be_in_viewport()
