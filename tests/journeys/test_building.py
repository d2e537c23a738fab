import time
from io import BytesIO

import pytest
from PIL import Image
from playwright.sync_api import expect

from characters.models import Hero
from characters.systems.weghero.stored import document_of
from rules.engine.weghero.sheet.options import PRESETS
from tests.factories.heroes import HeroFactory, arc_lamp, hero_file
from tests.journeys.building import (
    add,
    build_arc_lamp,
    button,
    choose,
    enter,
    expect_total,
    field,
    open_row,
    pick,
    press,
    raise_by,
    start_hero,
)
from tests.journeys.visitors import past_double_click, saved, scrolls_sideways


@pytest.fixture
def builder(site, player):
    """A browser on a new hero of the player's."""

    def open_it(document=None, **options):
        hero = HeroFactory(owner=player, document=document or hero_file())
        return site.open(player, hero.get_absolute_url(), **options)

    return open_it


def slow_replies(page):
    def late(route):
        time.sleep(0.15)
        route.continue_()

    page.route("**/set/**", late)


@pytest.mark.long
def test_a_player_builds_arc_lamp(site, campaign, player):
    campaign.set_options(PRESETS[250])
    campaign.save()
    page = site.open(player)
    build_arc_lamp(page, "Harbor Watch")

    assert site.page_loads(page) == 4  # home, heroes, new hero, and the builder just once
    expect(page.get_by_text("✓ Legal in Harbor Watch")).to_be_visible()
    expect(page.get_by_text("60 active ÷ 1½ = 40")).to_be_visible()
    page.locator("#trait-dex .cost").hover()
    expect(page.get_by_role("tooltip")).to_have_text("5 pips × 5")
    assert document_of(Hero.objects.get()).skills == arc_lamp().skills


def test_a_newcomer_gets_a_legal_hero_from_an_archetype(site, player):
    page = site.open(player)
    start_hero(page, "Slab", "No campaign, 350 points", start="Brick")
    expect(page.get_by_text("✓ Legal")).to_be_visible()
    expect_total(page, "of 350")


def test_ten_fast_clicks_give_ten_pips_though_replies_are_slow(builder):
    page = builder()
    slow_replies(page)
    button(page, "Raise STR").click(click_count=10)
    saved(page)
    expect(field(page, "STR")).to_have_value("4d6")


def test_up_then_down_shows_the_old_value_though_both_were_sent_from_it(builder):
    page = builder()
    slow_replies(page)
    field(page, "STR").focus()
    page.keyboard.press("ArrowUp")
    page.keyboard.press("ArrowDown")
    saved(page)
    assert (Hero.objects.get().revision, field(page, "STR").input_value()) == (3, "1d6-1")


def test_a_warning_goes_with_its_cause(site, builder):
    page = builder(arc_lamp())
    enter(page, "STUN", 24)
    enter(page, "INT", "3d6")
    raise_by(page, "PRE", 1)
    expect(page.get_by_text("3 points over the budget of 250.")).to_be_visible()
    press(page, "Undo")
    expect_total(page, "248 of 250")
    expect(page.get_by_role("heading", name="To fix")).to_be_hidden()

    enter(page, "PRE", "plenty")
    raise_by(page, "Lifting", 1)
    expect(field(page, "PRE")).to_have_value("plenty")
    expect(field(page, "PRE")).to_have_accessible_description(
        '"plenty" is not a die code. Write it like 3d6 or 3d6+1.'
    )
    enter(page, "PRE", "1D")
    expect(field(page, "PRE")).to_have_value("1d6")
    expect(page.locator("[aria-invalid], .field-error")).to_have_count(0)
    page.keyboard.press("Control+z")
    expect_total(page, "248 of 250")
    assert site.page_loads(page) == 1


def test_typing_is_saved_without_enter(builder):
    page = builder()
    field(page, "DEX").fill("3d6")
    page.get_by_role("link", name="Heroes").click()
    page.get_by_role("link", name="Nightjar").click()
    expect(field(page, "DEX")).to_have_value("3d6")


def test_two_tabs_both_win(site, builder, player):
    first = builder()
    second = site.open(player, Hero.objects.get().get_absolute_url())
    second.route("**/poll/**", lambda route: route.fulfill(status=204))
    field(first, "Background").fill("Half a thou")
    first.evaluate("document.querySelector('[aria-label=\"Raise STR\"]').click()")  # the cursor stays put
    saved(first)
    pick(second, "Add a skill under DEX", "stealth")
    for page in (first, second):
        expect(field(page, "STR")).to_have_value("1d6")
        expect(field(page, "Stealth")).to_have_value("1d6")
    expect(field(first, "Background")).to_have_value("Half a thou")


def test_a_price_follows_a_power_into_and_out_of_a_multipower(builder):
    page = builder()
    add(page, "multipower")
    add(page, "energy blast")
    enter(page, "Energy Blast dice", "4d6")
    expect_total(page, "120 of")
    choose(page, "Framework", "Multipower")
    expect_total(page, "66 of")
    page.reload()
    expect_total(page, "66 of")
    open_row(page, "Energy Blast")
    choose(page, "Framework", "On its own")
    expect_total(page, "120 of")
    press(page, "Remove")
    expect_total(page, "60 of")
    past_double_click(page)
    press(page, "Put it back")
    expect_total(page, "120 of")


def test_a_suit_of_armor_on_a_phone(builder):
    page = builder(phone=True)
    page.get_by_role("combobox", name="Add a power, skill").tap()
    page.get_by_role("option", name="Armor power").tap()
    enter(page, "Armor dice", "2d6")
    add(page, "boost")
    choose(page, "Raises", "STR")
    add(page, "focus group")
    enter(page, "The object", "Suit")
    for power in ("Armor", "Boost"):
        page.get_by_role("checkbox", name=power).tap()
    expect_total(page, "18 of 250")  # 12 ÷ 1½ and 15 ÷ 1½
    expect(page.get_by_text("Without it:")).to_contain_text("PD 3d6+2 → 1d6-1")

    page.get_by_role("link", name="Story", exact=True).tap()
    Image.new("RGB", (40, 50)).save(face := BytesIO(), "PNG")
    page.get_by_label("+ portrait").set_input_files(
        {"name": "me.png", "mimeType": "image/png", "buffer": face.getvalue()}
    )
    expect(page.locator(".portrait img")).to_have_js_property("naturalWidth", 40)
    expect(page.locator("#bar .big")).to_be_in_viewport()
    assert not scrolls_sideways(page)
    small = page.locator(
        "#builder :is(button, select, textarea, summary, a:not([href^=https])):visible"
    ).evaluate_all("all => all.filter(one => one.offsetHeight < 44).map(one => one.textContent)")
    assert small == []
