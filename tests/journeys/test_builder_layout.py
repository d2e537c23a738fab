from rules.data.starters import archetypes
from tests.factories.heroes import HeroFactory, hero_file
from tests.journeys.visitors import scrolls_sideways

LONG = "W" * 100


def test_a_boosted_stat_keeps_its_name_on_one_line_on_a_phone(site, player):
    armor = next(starter.hero for starter in archetypes(250) if starter.key == "powered-armor")
    page = site.open(player, HeroFactory(owner=player, document=armor).get_absolute_url(), phone=True)
    boosted, plain = (page.locator(f"#trait-{stat} .name").bounding_box() for stat in ("str", "con"))
    assert boosted["height"] == plain["height"]


def test_long_names_and_large_text_do_not_widen_a_phones_page(site, campaign, player):
    campaign.name = LONG
    campaign.save()
    power = {"key": "armor", "dice": "2d6", "name": LONG, "focus": "f"}
    document = hero_file(
        LONG,
        identity=LONG,
        foci=[{"id": "f", "name": LONG}],
        powers=[power | {"modifiers": [{"name": LONG, "value": "-1/4"}]}],
        named_skills=[{"key": "language", "subject": LONG}],
        maneuvers=[{"name": LONG, "ocv": 3}],
    )
    hero = HeroFactory(owner=player, campaign=campaign, document=document)
    for path in hero.get_absolute_url(), "/heroes/":
        page = site.open(player, path, phone=True)
        assert not scrolls_sideways(page), path
        page.evaluate("document.documentElement.style.fontSize = '200%'")
        assert not scrolls_sideways(page), path
        page.close()
