from io import BytesIO

from PIL import Image

from characters.heroes import history, placing
from characters.heroes.portraits import portrait_of, replace_portrait
from characters.pictures import re_encoded
from characters.systems.weghero.writing import write_hero
from encounters.campaign_file.opening import opened
from encounters.campaign_file.whole import import_campaign
from tests.factories.campaign_files import export_campaign
from tests.factories.campaigns import CampaignFactory
from tests.factories.heroes import HeroFactory

PRIMARIES = ("red", "lime", "blue")


def paint(hero, color):
    Image.new("RGB", (40, 50), color).save(picture := BytesIO(), "PNG")
    write_hero(
        hero.pk, hero.owner, lambda draft: replace_portrait(draft.hero, re_encoded(picture.getvalue()))
    )


def color_of(hero):
    if not (picture := portrait_of(hero)):
        return None
    pixel = Image.open(BytesIO(picture)).convert("RGB").getpixel((9, 9))
    return PRIMARIES[pixel.index(max(pixel))]


def test_each_version_comes_back_with_the_portrait_that_it_had(campaign, gm):
    hero = HeroFactory(owner=gm, campaign=campaign)
    for color in ("red", "lime", "red", "blue"):
        paint(hero, color)
    arrived = import_campaign(export_campaign(campaign, gm), gm).campaign.heroes.get()
    assert color_of(arrived) == "blue"
    restored = [color_of(history.restore(each, gm).hero) for each in arrived.revisions.order_by("number")]
    assert restored == [None, "red", "lime", "red", "blue"]


def test_a_portrait_from_its_time_in_another_campaign_stays_behind(campaign, gm, player):
    hero = HeroFactory(owner=player, campaign=CampaignFactory(name="Elsewhere", players=[player]))
    paint(hero, "red")
    paint(hero, "blue")
    placing.bring_in(hero, campaign, player)
    assert opened(BytesIO(export_campaign(campaign, gm))).characters[0].earlier_portraits == ()
