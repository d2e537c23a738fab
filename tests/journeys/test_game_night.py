"""A GM, two phones and the TV play three rounds. Every number is worked from the rules."""

import re
from types import SimpleNamespace

import pytest
from playwright.sync_api import expect

from tests.factories.accounts import UserFactory
from tests.factories.campaigns import MembershipFactory
from tests.factories.heroes import HeroFactory, arc_lamp, hero_file
from tests.journeys.building import button, field
from tests.journeys.fighting import (
    choose_action,
    expect_pools,
    expect_turn,
    latest,
    open_dialog,
    roll,
    row,
    skip,
)
from tests.journeys.visitors import press_once, saved, scrolls_sideways


@pytest.fixture
def night(site, campaign, gm, player):
    """STUN is STR and CON in pips: Slipknot has 18 and Dredger 21. Arc Lamp has 25."""
    quinn = MembershipFactory(campaign=campaign, user=UserFactory(username="Quinn")).user
    rope = {"key": "entangle", "name": "Rope", "dice": "3d6"}
    song = {"key": "mind-control", "name": "Song", "dice": "4d6"}
    sap = {"key": "drain", "name": "Sap", "dice": "2d6", "lowers": "str"}
    sheets = [
        (player, arc_lamp()),
        (quinn, hero_file("Slipknot", stats=stats("3d6", "3d6", "3d6", "2d6"), powers=[rope])),
        (gm, hero_file("Dredger", stats=stats("4d6", "3d6", "2d6", "1d6"))),
        (gm, hero_file("Siren", stats=stats("2d6", "2d6", "2d6", "3d6"), powers=[song, sap])),
    ]
    for owner, document in sheets:
        HeroFactory(owner=owner, campaign=campaign, document=document, gms_own=owner == gm)
    night = SimpleNamespace(
        gm=site.open(gm, campaign.get_absolute_url()),
        priya=site.open(player, phone=True),
        quinn=site.open(quinn, phone=True),
    )
    night.gm.get_by_role("link", name="TV screen").click()
    button(night.gm, "Make a link").click()
    night.tv = site.open(path=field(night.gm, "Screen link").input_value())
    night.room = night.priya, night.quinn, night.tv
    return night


def stats(*codes):
    return dict(zip(("str", "con", "dex", "ego"), codes, strict=True))


def from_the_menu(gm, item):
    gm.locator("#fight-menu summary").click()
    gm.locator("#fight-menu").get_by_text(item).click()
    return gm.get_by_role("dialog")


def add(gm, fields):
    button(gm, "Add").first.click()
    dialog = gm.get_by_role("dialog")
    for label, value in fields.items():
        control = dialog.get_by_label(label, exact=True)
        control.check() if value is True else control.fill(value)
    press_once(dialog.get_by_role("button", name="Add", exact=True))
    expect(dialog).to_be_hidden()


def aim_at(page, name):
    page.get_by_role("combobox", name="Target").select_option(label=name)


def cue(phone):
    return phone.locator("#cue h2")


def on_tv(night, name):
    return night.tv.locator(".tv-order > li", has_text=name)


def set_the_scene(night):
    gm = night.gm
    gm.get_by_role("link", name="Encounters").click()
    gm.get_by_role("link", name="New encounter").click()
    field(gm, "Name").fill("Pier 9")
    button(gm, "Set it up").click()
    add(gm, {"Dredger": "1"})
    add(gm, {"Siren": "1", "Hidden from the players": True})
    settings = from_the_menu(gm, "Table settings")
    for label in ("Players take their own turns", "Pause for every roll"):
        settings.get_by_label(label).check()
        saved(gm)
    button(settings, "Close").click()
    surprise = from_the_menu(gm, "Surprise")
    surprise.get_by_label("Dredger").check()
    press_once(button(surprise, "Surprise them"))
    expect(night.tv.get_by_text("as soon as the GM starts it")).to_be_visible()
    initiative = {"Arc Lamp": 12, "Siren": 10, "Slipknot": 9, "Dredger": 6}
    roll(gm, {f"{name}’s Initiative": total for name, total in initiative.items()})
    expect(night.priya.get_by_role("link", name="Join the fight")).to_be_visible()
    for phone in (night.priya, night.quinn):
        phone.get_by_role("link", name="Join the fight").click()


def round_one(night):
    gm, priya, quinn, tv = night.gm, *night.room
    expect(cue(priya)).to_have_text("Your turn")
    expect(cue(quinn)).to_have_text("You’re next")  # as far as he can tell
    expect(tv.get_by_role("heading", name="Arc Lamp is up")).to_be_visible()
    button(quinn, "One action more").tap()
    expect(quinn.get_by_text("−1D each")).to_be_visible()

    # Martial Strike puts two pips on damage. Priya sees her own dice, and the GM sees Dredger's too:
    # his DCV is 2d6, less 1D for surprise.
    button(priya, "Martial Strike").tap()
    expect_pools(priya, "3d6+2", "4d6+2")
    expect_pools(gm, "3d6+2", "1d6", "4d6+2", "3d6")
    assert not scrolls_sideways(priya)
    roll(priya, {"Arc Lamp’s OCV": 14})
    expect(cue(priya)).to_have_text("Over to you")
    expect_pools(gm, "4d6+2", "3d6")
    roll(gm, {"Arc Lamp’s Damage": 15, "Dredger’s ED": 10})
    expect(row(gm, "Dredger")).to_contain_text(re.compile("Shaken −1D.*16 / 21", re.S))
    expect(row(priya, "Dredger")).to_contain_text("reeling")
    expect(on_tv(night, "Dredger")).to_contain_text("reeling")

    # Siren is up, unseen. 15 is more than twice 7, which is the second rung.
    expect_turn(gm, "Siren")
    expect(tv.get_by_role("heading", name="Slipknot is up")).to_be_visible()
    aim_at(gm, "Slipknot")
    roll(gm, {"Siren’s EOCV": 12, "Slipknot’s EDCV": 5, "Siren’s Effect": 15, "Slipknot’s Mental Defense": 7})
    expect_pools(gm, "2d6", "4d6")
    roll(gm, {"Slipknot’s Mental Defense": 6, "Siren’s Power": 14})
    expect(quinn.locator(".vitals")).to_contain_text("Influence: Does what they would not mind")

    # Two actions take Slipknot's OCV to 2d6. Surprised and shaken, Dredger has no DCV at all.
    expect(cue(quinn)).to_have_text("Your turn")
    expect_pools(quinn, "2d6")
    roll(quinn, {"Slipknot’s OCV": 7})
    expect(on_tv(night, "Dredger")).to_contain_text("Entangled")

    # Dredger loses his turn, and the GM takes Slipknot's second. The damage is mistyped: 17 − 9 is 8 STUN.
    expect(gm.locator(".turn-head")).to_contain_text("action 2 of 2")
    choose_action(gm, "Punch")
    expect_pools(gm, "2d6", "0d6", "3d6", "3d6")
    roll(gm, {"Slipknot’s OCV": 8, "Slipknot’s Damage": 17, "Dredger’s PD": 9})
    expect(row(gm, "Dredger")).to_contain_text("8 / 21")
    expect(quinn.locator("#panel")).to_be_hidden()


def round_two(night):
    gm, priya, quinn, tv = night.gm, *night.room
    # A latecomer and another player's roll disturb nothing that Priya is typing.
    expect(priya.locator("#clock")).to_have_text("Round 2")
    field(priya, "Arc Lamp’s OCV").fill("15")
    add(gm, {"A thug in one line": "Dockhand: STUN 12", "Initiative": "3"})
    quinn.get_by_text("Sheet and skill rolls").tap()
    button(quinn, "Roll Perception 1d6-1").tap()
    expect(quinn.locator(".tray")).to_contain_text("Perception")
    expect(latest(priya)).to_contain_text("Slipknot tries Perception")
    expect(field(priya, "Arc Lamp’s OCV")).to_have_value("15")
    expect(field(priya, "Arc Lamp’s OCV")).to_be_focused()
    aim_at(priya, "Dockhand")
    roll(priya)
    expect_pools(gm, "4d6+2", "1d6-1")
    roll(gm, {"Arc Lamp’s Damage": 9, "Dockhand’s ED": 4})
    # Siren is next, but the table is shown Slipknot's turn, so its first roll is made now.
    expect_pools(gm, "3d6", "4d6")  # Slipknot's second try has 1D more
    roll(gm, {"Slipknot’s Mental Defense": 16, "Siren’s Power": 12})
    expect(row(gm, "Dockhand")).to_contain_text("7 / 12")

    # The mistake is struck out, and what came after it stands.
    mistake = gm.locator(".told", has_text="Slipknot punches Dredger")
    press_once(button(mistake, "Strike out"))
    expect(row(gm, "Dredger")).to_contain_text("16 / 21")
    expect(row(gm, "Dockhand")).to_contain_text("7 / 12")
    expect(quinn.locator(".struck")).to_contain_text("Slipknot punches Dredger")

    assert not any(re.search("Siren|Song|/ 21", page.content()) for page in night.room)
    siren = open_dialog(gm, "Siren")
    siren.get_by_label("Hidden from the players").uncheck()
    saved(gm)
    button(siren, "Close").click()
    expect(tv.get_by_role("heading", name="Siren is up")).to_be_visible()

    # Priya aborts: DCV 3d6+1, two levels and 1D is 5d6. With no Power Defense, 7 drains three pips.
    choose_action(gm, "Sap")
    aim_at(gm, "Arc Lamp")
    press_once(button(priya, "Abort to Dodge"))
    expect_pools(gm, "2d6", "5d6", "2d6", "0d6")
    roll(gm, {"Siren’s OCV": 11, "Arc Lamp’s DCV": 9, "Siren’s Effect": 7})
    expect(priya.locator(".vitals")).to_contain_text("STR drained −1D")
    expect(quinn.locator(".vitals")).not_to_contain_text("Influence")
    skip(quinn)

    expect_turn(gm, "Dredger")
    choose_action(gm, "Break free")
    expect_pools(gm, "4d6", "3d6")
    roll(gm, {"Dredger’s Hand-to-hand": 15, "Slipknot’s Entangle": 10})
    expect(on_tv(night, "Dredger")).not_to_contain_text("Entangled")
    expect_turn(gm, "Dockhand")
    skip(gm)


def round_three(night):
    gm, priya, quinn, tv = night.gm, *night.room
    expect_turn(gm, "Siren")  # the abort spent Arc Lamp's action
    skip(gm)
    skip(quinn)

    # A car is an area attack, so it needs a 5. Arc Lamp's PD of 3d6+2 is down three pips with his STR.
    expect_turn(gm, "Dredger")
    choose_action(gm, "Throw")
    field(gm, "Throwing").fill("a car")
    gm.get_by_label("kg (lifts").fill("1200")
    for name in ("Arc Lamp", "Slipknot"):
        gm.locator("#aim").get_by_role("checkbox", name=name).check()
    expect_pools(gm, "2d6", "4d6", "2d6+2", "3d6")
    roll(gm, {"Dredger’s OCV": 8, "Dredger’s Damage": 18, "Arc Lamp’s PD": 10, "Slipknot’s PD": 7})
    # 18 is more than twice 7, and by 4, which wounds.
    expect(priya.locator(".vitals")).to_contain_text(re.compile("17 / 25 STUN.*Shaken −1D", re.S))
    expect(quinn.locator(".vitals")).to_contain_text(re.compile("7 / 18 STUN.*Wounded.*Shaken −2D", re.S))
    expect(tv.locator(".comic")).to_contain_text("Dredger throws a car")
    skip(gm)
    expect(priya.locator(".vitals")).to_contain_text("STR drained −2")


@pytest.mark.long
def test_a_game_night(site, night, campaign):
    for part in (set_the_scene, round_one, round_two, round_three):
        part(night)
    gm, priya, quinn, tv = night.gm, *night.room
    assert [site.page_loads(page) for page in night.room] == [2, 2, 1]

    from_the_menu(gm, "End the fight")
    expect(tv.get_by_role("heading", name="The fight is over")).to_be_visible()
    for page in (gm, priya):
        page.get_by_role("link", name="Summary").click()
        expect(page.get_by_role("heading", name="in 3 rounds")).to_be_visible()
    for name, (dealt, taken) in {"Arc Lamp": (10, 8), "Slipknot": (0, 11), "Dredger": (19, 5)}.items():
        expect(gm.get_by_role("row", name=name).locator(".dice")).to_have_text([str(dealt), str(taken)])
    button(gm, "Carry them").click()
    expect(gm.get_by_text("Starts the next fight: Wounded")).to_be_visible()

    # Outside a fight, the wound still takes 1D from a roll.
    quinn.get_by_role("link", name="Heroes").tap()
    quinn.get_by_role("link", name="Slipknot").tap()
    quinn.get_by_role("link", name="Roll", exact=True).tap()
    button(quinn, "Roll DEX 2d6").tap()
    expect(quinn.locator("#rolls .die")).to_have_count(2)

    gm.goto(campaign.get_absolute_url())
    gm.get_by_role("link", name="TV screen").click()
    with site.expecting("status of 404"):
        button(gm, "Withdraw the link").click()
        expect(tv.get_by_role("heading", name="This screen is closed")).to_be_visible()
