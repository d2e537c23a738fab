"""The ready adventure from its first scene to its end, with a GM's laptop and a player's phone."""

import pytest
from django.urls import reverse
from playwright.sync_api import expect

from characters.models import Campaign
from encounters.demo import create_demo
from rules.engine.fight.turns import Skip, Start
from tests.factories.campaigns import MembershipFactory
from tests.factories.encounters import Sitting
from tests.factories.heroes import HeroFactory
from tests.journeys.test_heist import choose, next_round, pick, skip_to
from tests.journeys.visitors import press_once, saved, scrolls_sideways


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def read(page, title):
    page.locator("#adventure summary", has_text=title).click()


def start(page):
    page.get_by_role("link", name="Open the board").click()
    press(page, "Start")
    expect(page.locator("#clock")).to_contain_text("Round 1")


def from_the_menu(page, name):
    page.locator("#fight-menu summary").click()
    press(page, name)


@pytest.mark.long
def test_three_scenes_and_an_ending(site, gm, player):
    laptop = site.open(gm)
    press(laptop, "Open the demo")
    expect(laptop.locator("#hint")).to_contain_text("This is the Table")
    campaign = Campaign.objects.get()
    MembershipFactory(campaign=campaign, user=player)
    hero = HeroFactory(campaign=campaign, owner=player)
    phone = site.open(player, reverse("encounters:table", args=[campaign.pk]), phone=True)

    # A dismissal lasts, and turning hints off and on brings them back.
    press(laptop, "Got it")
    laptop.reload()
    expect(laptop.locator("#switch-hints")).to_have_text("Turn hints off")
    expect(laptop.locator("#hint")).to_be_hidden()
    for _ in range(2):
        laptop.locator(".account-name").click()
        laptop.locator("#switch-hints").click()
    expect(laptop.locator("#hint")).to_contain_text("This is the Table")

    read(laptop, "Who is playing")
    press(laptop, "Leave out Bowline")
    expect(laptop.locator("#adventure")).to_contain_text("Bowline is left out")
    read(laptop, "The back door")
    press(laptop, "Ask for Perception against 5")
    expect(phone.locator("#hint")).to_contain_text("The GM wants a roll")
    press(phone, f"Roll for {hero}")
    expect(phone.locator(".roll-call")).to_have_count(0)
    read(laptop, "A card from the floor")
    press(laptop, "Show it to the players")
    expect(phone.locator("#handout")).to_contain_text("order of sale")
    press(phone, "Close")

    start(laptop)
    phone.get_by_role("link", name="Join the fight").click()
    skip_to(laptop, hero.name)
    expect(phone.locator("#hint")).to_contain_text("Pick an action")
    press_once(phone.locator("#go"))
    expect(laptop.locator("#actor")).not_to_have_text(hero.name)
    assert not scrolls_sideways(phone)
    from_the_menu(laptop, "Next scene")

    expect(laptop.locator("#adventure-title")).to_have_text("Fire on the ferry pier")
    start(laptop)
    skip_to(laptop, "Bollard")
    choose(laptop, "Move")
    pick(laptop, "To", "Passenger 1")
    press_once(laptop.locator("#go"))
    next_round(laptop)
    skip_to(laptop, "Bollard")
    choose(laptop, "Carry")
    pick(laptop, "Target", "Passenger 1")
    press_once(laptop.locator("#go"))
    next_round(laptop)
    skip_to(laptop, "Bollard")
    choose(laptop, "Move")
    pick(laptop, "To", "to Shore")
    press_once(laptop.locator("#go"))
    expect(laptop.locator("#rescued")).to_contain_text("1 of 4")
    from_the_menu(laptop, "End the fight")
    laptop.get_by_role("link", name="Finish the scene").click()
    expect(laptop.get_by_text("A cheer goes up")).to_be_visible()
    press(laptop, "Next scene")

    start(laptop)
    saved(laptop)
    expect(laptop.locator("#order")).to_contain_text(hero.name)
    from_the_menu(laptop, "On to the ending")
    laptop.get_by_role("link", name="Award experience").click()
    expect(laptop.locator("main")).to_contain_text(hero.name)


def test_the_showdown_starts_with_every_name_on_a_phones_board(site, gm, player):
    fight = Sitting(create_demo(gm), gm)
    MembershipFactory(campaign=fight.encounter.campaign, user=player)
    fight.play(Start())
    phone = site.open(player, fight.encounter.get_absolute_url(), phone=True)
    while fight.fight.clock.round == 1:  # whoever is up has a ring, which takes room
        expect(phone.locator(".token-name[transform]")).to_have_count(len(fight.fight.present))
        expect(phone.locator(".token-name.crowded")).to_have_text([])
        fight.play(Skip(who=fight.fight.clock.actor))
        phone.reload()
