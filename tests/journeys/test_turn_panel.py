"""The turn panel keeps what was chosen and typed, and never shows one action for another."""

from playwright.sync_api import expect

from characters.models import Membership
from rules.engine.fight.roster import Edit, Remove
from rules.engine.fight.rulings import SetTable
from rules.engine.fight.state import Side, TableSettings
from rules.engine.weghero.combat.guarding import Abort
from tests.journeys.building import button, field
from tests.journeys.fighting import choose_action, expect_turn, key, latest, open_dialog, roll, row
from tests.journeys.test_tracker import page, sitting
from tests.journeys.visitors import OFFLINE, press_once, saved

__all__ = ["page", "sitting"]


def test_call_it_off_undo_and_abort_forget_nothing(page, sitting):
    choose_action(page, "Punch")
    row(page, "Pilot").click()
    page.get_by_label("Push").select_option("2")
    page.get_by_label("Haymaker").check()
    roll(page, {"Arc Lamp’s OCV": 12, "Pilot’s DCV": 4})
    press_once(button(page, "Call it off"))
    roll(page, {"Arc Lamp’s OCV": 3, "Pilot’s DCV": 9})
    expect_turn(page, "Dredger")
    key(page, "z")
    expect(page.get_by_label("Push")).to_have_value("2")
    expect(page.get_by_label("Haymaker")).to_be_checked()
    expect(field(page, "Arc Lamp’s OCV")).to_be_empty()

    field(page, "Arc Lamp’s OCV").fill("5")
    press_once(button(page, "Abort to Dodge"))
    expect(row(page, "Pilot")).to_contain_text("Dodging")
    field(page, "Pilot’s DCV").fill("11")
    sitting.play(Abort(sitting["Dredger"], "dodge"))
    expect(row(page, "Dredger")).to_contain_text("Dodging")
    roll(page)
    for words in ("Pilot", "typed 5", "typed 11", "pushes"):
        expect(latest(page)).to_contain_text(words)


def test_an_action_chosen_while_its_preview_fails_shows_itself_and_catches_up(site, page):
    with site.expecting(OFFLINE):
        page.route("**/live/**", lambda route: route.abort())
        choose_action(page, "Grab")
        expect(page.locator("#go")).to_have_text("Grab")
        expect(page.locator(".odds-summary")).to_have_css("opacity", "0")
        page.unroute("**/live/**")
        expect(field(page, "Arc Lamp’s Damage")).to_be_hidden()
    expect(page.locator(".odds-summary")).to_have_css("opacity", "1")


def test_a_dialog_takes_back_nothing_done_elsewhere(page, sitting):
    pilot = sitting["Pilot"]
    dialog = open_dialog(page, "Pilot")
    dialog.get_by_label("Name", exact=True).press("End")
    page.keyboard.type(" Grey")
    sitting.play(Edit(pilot, name="Old Pilot"))
    expect(row(page, "Old Pilot")).to_be_visible()
    page.route("**/live/**", lambda route: route.fulfill(status=204))
    sitting.play(Edit(pilot, hidden=True))
    page.keyboard.press("Enter")
    saved(page)
    expect(row(page, "Old Pilot Grey")).to_contain_text("Hidden")


def test_a_pick_stays_on_its_person_when_the_list_changes(page, sitting):
    page.locator("#effect").click()
    dialog = page.get_by_role("dialog")
    dialog.get_by_label("Pilot", exact=True).check()
    sitting.play(Remove((sitting["Dredger"],)))
    expect(dialog.get_by_label("Dredger", exact=True)).to_have_count(0)
    expect(dialog.locator("label:has([name=targets]:checked)")).to_have_text(["Pilot"])
    key(page, "Escape")

    # With no foe standing, the list begins with "Choose…", which goes as soon as someone is chosen.
    for name in ("Pilot", "Dockhand 1", "Dockhand 2", "Dockhand 3"):
        sitting.play(Edit(sitting[name], side=Side.BYSTANDERS))
    page.reload()
    target = page.get_by_label("Target", exact=True)
    expect(target).to_have_value("")
    target.select_option(sitting["Dockhand 1"])
    expect(target).not_to_contain_text("Choose…")
    expect(target).to_have_value(sitting["Dockhand 1"])


def test_a_phone_shows_the_roll_that_is_still_wanted(site, sitting, player):
    sitting.play(SetTable(TableSettings(players_act=True)))
    phone = site.open(player, sitting.encounter.get_absolute_url(), phone=True)
    phone.set_viewport_size({"width": 390, "height": 480})
    roll(phone, {"Arc Lamp’s OCV": 99})
    wanted = phone.locator("[data-wants-dice] .pool input")
    expect(wanted).to_be_focused()
    assert wanted.evaluate("""(box) => {
        const { x, y, width, height } = box.getBoundingClientRect();
        return document.elementFromPoint(x + width / 2, y + height / 2) === box;
    }""")


def test_a_removed_players_page_stops_calling_them_until_they_are_back(site, sitting, player):
    phone = site.open(player, sitting.encounter.get_absolute_url(), phone=True)
    expect(phone.get_by_text("Your turn")).to_be_visible()
    seat = Membership.objects.get(user=player)
    with site.expecting("404"):
        seat.delete()
        expect(phone.get_by_text("This fight is closed to you")).to_be_visible()
        expect(phone.get_by_text("Your turn")).to_be_hidden()
        seat.save()
        expect(phone.locator("#order")).to_be_visible()
