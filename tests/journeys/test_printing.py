"""Sheets and cards as Chromium prints them, and a sheet shared from a phone."""

import re
from io import BytesIO

import pytest
from django.urls import reverse
from msgspec.structs import replace
from PIL import Image
from playwright.sync_api import expect
from pypdf import PdfReader

from characters.campaigns.seats import start_campaign
from characters.systems import CHARACTER_PLUGINS
from rules.data.starters import archetypes
from rules.engine.megs.methods import MegsOptions
from rules.engine.megs.sheet.block import Ability, new_block
from tests.characters.importers.files import SAMPLES, hdc, modifier, power, read, tag
from tests.factories.heroes import HeroFactory, arc_lamp, hero_file, set_portrait
from tests.factories.megs import BlockFactory
from tests.journeys.visitors import scrolls_sideways

PAPERS = ("A4", "Letter")


def with_portrait(hero):
    Image.radial_gradient("L").resize((300, 400)).save(picture := BytesIO(), "PNG")
    set_portrait(hero, picture.getvalue())
    return hero


def printed(page, paper):
    page.evaluate("document.fonts.ready")
    expect(page.locator("article.paper:not([data-pages])")).to_have_count(0)
    return PdfReader(BytesIO(page.pdf(format=paper))).pages


def letters(text):
    return re.sub(r"\W", "", text, flags=re.ASCII).casefold()


def text_of(pages):
    return "".join(each.extract_text() for each in pages)


def lost_words(page, text):
    """Those that the screen shows and the paper's text lacks."""
    on_paper = letters(text)
    return [word for word in page.locator(".paper").inner_text().split() if letters(word) not in on_paper]


def test_a_usual_hero_is_one_page_with_all_its_words(site, campaign, player):
    starters = [each.hero for preset in (250, 400) for each in archetypes(preset)]
    block = replace(new_block("Tidewrack"), powers=(Ability(id="i1", name="Water Control", aps=9),))
    heroes = [HeroFactory(owner=player, campaign=campaign, document=each) for each in (arc_lamp(), *starters)]
    page = site.open(player, color_scheme="dark")
    for hero in (*heroes, CHARACTER_PLUGINS["megs"].create(player, block)):
        page.goto(reverse("characters:print_hero", args=[with_portrait(hero).pk]))
        for paper in PAPERS:
            pages = printed(page, paper)
            assert len(pages) == 1, (hero.name, paper)
            assert len(pages[0].images) == 1
            text = text_of(pages)
            assert not lost_words(page, text)
            assert "Print or save" not in text
    page.emulate_media(media="print")
    expect(page.locator(".paper h1")).to_have_css("color", "rgb(25, 27, 38)")


def imported_and_full():
    """Each power has a doubt, so the import quotes its original in its notes."""
    limits = [modifier("MADEUP", -0.25, alias=f"Only on day {day} of a long month") for day in range(4)]
    powers = [power("FLIGHT", *limits, "<NOTES>Hums.</NOTES>", levels=5) for _ in range(28)]
    return read(hdc(*powers, characteristics=tag("SPD", levels=2))).hero


@pytest.mark.parametrize("phone", [False, True])
def test_a_full_imported_hero_is_one_page_without_the_imports_notes(site, player, phone):
    hero = HeroFactory(owner=player, document=imported_and_full())
    page = site.open(player, reverse("characters:print_hero", args=[hero.pk]), phone=phone)
    for paper in PAPERS:
        [only] = pages = printed(page, paper)
        assert not lost_words(page, text_of(pages))
        assert letters(only.extract_text()).count("hums") == 28
    expect(page.locator(".paper")).not_to_contain_text(re.compile("In HERO|Left out"))
    assert not scrolls_sideways(page)


@pytest.mark.skipif(not (SAMPLES / "hdc").exists(), reason="the samples are not in the repository")
def test_real_characters_are_one_page(site, player):
    page = site.open(player)
    for name in ("amadeus", "destroyer-agent", "henkle", "smash"):
        document = replace(read((SAMPLES / f"hdc/{name}.hdc").read_bytes()).hero, portrait=b"")
        hero = with_portrait(HeroFactory(owner=player, document=document))
        page.goto(reverse("characters:print_hero", args=[hero.pk]))
        pages = printed(page, "Letter")
        assert (len(pages), lost_words(page, text_of(pages))) == (1, []), name


@pytest.mark.parametrize("paper", PAPERS)
def test_a_long_sheet_flows_on_with_nothing_cut(site, player, paper):
    document = hero_file(
        "W" * 200,
        powers=[{"key": "energy-blast", "name": f"Ray{n}x", "notes": f"Note{n}x " * 9} for n in range(90)],
        named_skills=[{"key": "language", "subject": f"Tongue{n}x"} for n in range(90)],
        background=" ".join(f"word{n}x" for n in range(3000)),
        notes="unbroken" * 200,
    )
    page = site.open(
        player, reverse("characters:print_hero", args=[HeroFactory(owner=player, document=document).pk])
    )
    pages = printed(page, paper)
    assert len(pages) > 3
    assert set(lost_words(page, text_of(pages))) <= {document.notes}  # which may be split between columns
    assert not page.evaluate(
        "(each => each.scrollWidth > each.clientWidth)(document.querySelector('.paper'))"
    )


def test_foe_cards_come_four_to_a_page(site, campaign, gm):
    page = site.open(gm, campaign.get_absolute_url())
    page.get_by_role("link", name="Print foe cards").click()
    expect(page.locator(".foe-card")).to_have_count(6)
    for paper in PAPERS:
        pages = printed(page, paper)
        assert [each.extract_text().count("Punch") for each in pages] == [4, 2]
        assert not lost_words(page, text_of(pages))
    page.locator("label", has_text="Gunman").click()
    expect(page.locator(".foe-card")).to_have_count(5)


def test_megs_foe_cards_come_four_to_a_page(site, gm):
    campaign = start_campaign(gm, "Gull Point", MegsOptions(), "megs")
    for _ in range(8):
        BlockFactory(owner=gm, campaign=campaign, gms_own=True)
    page = site.open(gm, reverse("encounters:campaign_cards", args=[campaign.pk]))
    pages = printed(page, "Letter")
    assert [each.extract_text().count("Zap") for each in pages] == [4, 4]
    assert not lost_words(page, text_of(pages))


def test_a_sheet_is_shared_from_a_phone_over_plain_http(site, campaign, player):
    hero = with_portrait(HeroFactory(owner=player, campaign=campaign, document=arc_lamp()))
    page = site.open(player, reverse("characters:share_hero", args=[hero.pk]), phone=True)
    assert not page.evaluate("isSecureContext")
    page.get_by_role("button", name="Copy the text").click()
    page.evaluate("document.body.append(Object.assign(document.createElement('textarea'), {id: 'chat'}))")
    page.locator("#chat").press("Control+v")
    assert page.locator("#chat").input_value() == page.get_by_label("Stat block").input_value()
    assert "Arc Lamp" in page.locator("#chat").input_value()

    page.get_by_role("button", name="Make a link").click()
    visitor = site.open(path=page.get_by_label("Read-only link").input_value(), phone=True)
    expect(visitor.get_by_role("heading", name="Arc Lamp")).to_be_visible()
    expect(visitor.get_by_alt_text("Portrait of Arc Lamp")).to_have_js_property("naturalWidth", 300)
    assert not scrolls_sideways(visitor)
    assert not scrolls_sideways(page)

    page.get_by_role("button", name="Withdraw the link").click()
    expect(page.get_by_text("The link no longer works.")).to_be_visible()
    with site.expecting("status of 404"):
        visitor.reload()
    expect(visitor.get_by_role("heading", name="This link no longer works")).to_be_visible()


def test_paper_says_what_a_power_does(site, player):
    hero = HeroFactory(owner=player, document=hero_file(powers=[{"key": "shrinking", "dice": "1d6+1"}]))
    page = site.open(player, reverse("characters:print_hero", args=[hero.pk]))
    assert letters("a quarter of your height") in letters(printed(page, "A4")[0].extract_text())
