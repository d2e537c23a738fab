"""The demo's heist on its board, with a GM's laptop, a player's phone and the TV."""

import re

import pytest
from playwright.sync_api import expect

from encounters.demo import create_demo
from encounters.models import Screen
from rules.engine.fight.board.moves import Put
from rules.engine.fight.roster import Edit, Remove
from rules.engine.fight.rulings import SetTable
from rules.engine.fight.space import Point
from rules.engine.fight.state import TableSettings
from rules.engine.fight.turns import Reorder, Start
from tests.factories.campaigns import MembershipFactory
from tests.factories.encounters import Sitting
from tests.journeys.visitors import MOTION, press_once, saved, scrolls_sideways

# The Vault's west wall is 36 m east, and the Counter ends at 33.
SPOTS = {
    "Kittiwake": (14, 22),
    "Donkey Engine": (16, 22),
    "Bollard": (30, 6),
    "Wharf rat 1": (33, 6),
    "Wharf rat 2": (24, 20),
    "Wharf rat 3": (26, 20),
    "Clerk 1": (30, 20),
    "Clerk 2": (30, 10),
}
IN_VIEW = """parts => parts.filter(part => {
    const each = document.querySelector(part), box = each.getBoundingClientRect();
    return box.bottom > innerHeight || each.scrollHeight > each.clientHeight + 1;
})"""


@pytest.fixture
def heist(site, gm, player):
    heist = Sitting(create_demo(gm), gm)
    MembershipFactory(campaign=heist.encounter.campaign, user=player)
    heist.play(Remove(tuple(heist[name] for name in ("Bowline", "Saltrot", "Lady Last Word"))))
    for name, spot in SPOTS.items():
        heist.play(Put(heist[name], Point(*spot)))
    for place, name in enumerate(("Kittiwake", "Donkey Engine", "Bollard", "Wharf rat 1")):
        heist.play(Reorder(heist[name], initiative=20 - place))
    heist.play(Edit(heist["Kittiwake"], player=player.pk))
    heist.play(SetTable(TableSettings(players_act=True)))
    heist.play(Start(keep_order=True))
    return heist


def planned(page):
    page.locator("html:not([data-replanning])").wait_for(state="attached")


def choose(page, action):
    option = page.locator("#plan label", has_text=action).first
    if not option.is_visible():
        page.locator("[data-more]").click()
    option.click()
    planned(page)


def pick(page, field, words):
    """Chooses from a list in words, as a keyboard or a screen reader would."""
    listed = page.locator("#plan").get_by_label(field, exact=True)
    listed.select_option(listed.locator("option", has_text=words).first.get_attribute("value"))
    planned(page)


def roll(page, *totals):
    for field, total in zip(page.locator("#turn .pools input:visible").all(), totals, strict=False):
        field.fill(str(total))
    press_once(page.locator("#go"))


def next_round(gm):
    gm.locator("#fight-menu summary").click()
    gm.get_by_role("button", name="End this round now").click()
    saved(gm)


def skip_to(gm, name):
    while gm.locator("#actor").text_content() != name:
        press_once(gm.locator("#skip"))


@pytest.mark.long
def test_a_heist(site, heist, gm, player):
    address = heist.encounter.get_absolute_url()
    site.options |= MOTION
    laptop = site.open(gm, address, viewport={"width": 1366, "height": 768})
    phone = site.open(player, address, phone=True)
    tv = site.open(path=Screen.objects.create(campaign=heist.encounter.campaign).get_absolute_url())
    token = {name: f"#token-{heist[name]}" for name in SPOTS}

    # Kittiwake climbs higher than anyone can jump. Half her 25 m of Flight is free.
    choose(phone, "Move")
    pick(phone, "To", re.compile("^up"))
    phone.get_by_label("Height in metres").fill("12")
    planned(phone)
    press_once(phone.locator("#go"))
    for page in laptop, phone, tv:
        expect(page.locator(token["Kittiwake"])).to_have_attribute("data-at", "14,22,12")

    # Her Squall, 8 m in radius, would catch the hostage if it were aimed at the nearer thug.
    choose(phone, "Squall")
    aim = phone.locator("#plan .spot select").get_attribute("aria-label")
    pick(phone, aim, "Wharf rat 3")
    expect(phone.locator("#turn")).to_contain_text("Clerk 1, a bystander")
    pick(phone, aim, "Best spot")
    expect(phone.locator("#turn")).not_to_contain_text("Clerk")
    choose(laptop, "Squall")
    assert laptop.evaluate(IN_VIEW, ["html", "#board", "#order", "#go"]) == []
    roll(phone, 20, 14)
    expect(tv.locator(".comic")).to_contain_text("Kittiwake")
    expect(laptop.locator("#log")).to_contain_text("Squall")  # or its Skip could land on a later turn
    skip_to(laptop, "Donkey Engine")
    assert heist.combatant("Clerk 1").condition.lost == 0
    assert heist.combatant("Wharf rat 2").condition.lost > 0

    # The flyer is out of the loading frame's reach.
    laptop.locator(f"{token['Kittiwake']} image").click()
    planned(laptop)
    expect(laptop.locator("#refusal")).to_contain_text("reach")
    skip_to(laptop, "Bollard")

    # Bollard's punch includes his step, and throws the thug into the Vault's wall.
    choose(laptop, "Punch")
    laptop.locator(f"{token['Wharf rat 1']} image").click()
    planned(laptop)
    roll(laptop, 20, 3, 14, 3)
    expect(tv.locator(token["Wharf rat 1"])).to_have_attribute("data-at", "35,6,0")
    expect(tv.locator(".comic")).to_contain_text("Slams into Vault")

    # The fire spreads by a metre.
    next_round(laptop)
    expect(phone.locator("#log")).to_contain_text("Fire spreads")
    assert heist.fight.scene.place("fire").outline.radius == 5

    skip_to(laptop, "Bollard")
    choose(laptop, "Carry")
    pick(laptop, "Target", "Clerk 2")
    press_once(laptop.locator("#go"))
    next_round(laptop)
    skip_to(laptop, "Bollard")
    choose(laptop, "Move")
    pick(laptop, "To", "to Quay")
    press_once(laptop.locator("#go"))
    for page in laptop, phone, tv:
        expect(page.locator(".stakes")).to_contain_text("1 of 3")

    # The time lock's fourth segment fills as the fourth round ends.
    next_round(laptop)
    assert heist.fight.scene.place("vault").is_sealed
    next_round(laptop)
    expect(laptop.locator("#fight")).to_contain_text("The time lock gives")
    expect(phone.locator("#log")).to_contain_text("Vault is open")
    assert "The time lock gives" not in phone.content() + tv.content()
    assert not scrolls_sideways(phone)

    laptop.locator("#fight-menu summary").click()
    laptop.get_by_role("button", name="End the fight").click()
    expect(phone.get_by_role("link", name="Back to the Table")).to_be_in_viewport()
    laptop.get_by_role("link", name="Summary").first.click()
    expect(laptop.locator("main")).to_contain_text(re.compile(r"Saved.*Clerk 2", re.DOTALL))
