from playwright.sync_api import expect

from characters.models import Hero
from rules.engine.sheet.options import PRESETS
from tests.journeys.building import build_arc_lamp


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
    assert Hero.objects.get().read().skills["ocv"] == 4
