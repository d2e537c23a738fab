import pytest
from django.test import Client
from django.urls import reverse

from characters.campaigns.seats import start_campaign
from characters.heroes.placing import assign
from characters.heroes.portraits import store_portrait
from characters.importers.reading import read_character
from characters.models import Hero, ShareLink
from characters.templatetags.paper import track
from rules.data import built_in_catalogue
from rules.engine.fight.state import Side
from rules.engine.megs.methods import MegsOptions
from rules.engine.weghero.combat.glance import glance
from rules.engine.weghero.conversion.notes import players_own
from rules.engine.weghero.sheet.appraise import appraise
from tests.factories.encounters import EncounterFactory, Sitting
from tests.factories.heroes import HeroFactory, arc_lamp, hero_file
from tests.factories.megs import BlockFactory, block

MARKUP = "<script>alert(1)</script>"


def signed_in(user):
    client = Client()
    client.force_login(user)
    return client


def link_to(hero):
    signed_in(hero.owner).post(reverse("characters:share_link", args=[hero.pk]))
    return ShareLink.objects.get(hero=hero).get_absolute_url()


@pytest.fixture
def hero(campaign, player):
    document = hero_file(
        MARKUP,
        background="Raised by gulls",
        notes="SECRET plan",
        powers=[{"key": "flight", "notes": "SECRET wings"}],
        frameworks=[{"kind": "multipower", "points": 20, "notes": "SECRET belt"}],
        disadvantages=[{"name": "Glows", "points": 5, "notes": "SECRET glow"}],
    )
    made = HeroFactory(owner=player, campaign=campaign, document=document)
    store_portrait(made, b"a picture")
    return made


def test_a_link_shows_the_sheet_and_portrait_and_nothing_private(hero, client):
    link = link_to(hero)
    page, portrait = client.get(link), client.get(f"{link}portrait/")
    assert "Raised by gulls" in page.text
    assert portrait.content == b"a picture"
    for private in ("SECRET", "Priya", "Harbor Watch", "/heroes/", MARKUP):
        assert private not in page.text
    assert "noindex" in page["X-Robots-Tag"]
    assert "noindex" in portrait["X-Robots-Tag"]
    printout = signed_in(hero.owner).get(reverse("characters:print_hero", args=[hero.pk])).text
    assert printout.count("SECRET") == 4
    assert MARKUP not in printout


def test_a_link_does_not_name_a_linked_sheet(player, client):
    form = HeroFactory(owner=player, name="SECRET self")
    made = HeroFactory(
        owner=player, document=hero_file(powers=[{"key": "multiform", "sheet": form.reference}])
    )
    page = client.get(link_to(made)).text
    assert "Multiform" in page
    assert "SECRET" not in page


def test_the_text_block_pastes_back_in(campaign, player):
    for made in (
        HeroFactory(owner=player, campaign=campaign, document=arc_lamp()),
        BlockFactory(owner=player),
    ):
        text = signed_in(player).get(reverse("characters:share_hero", args=[made.pk])).context["text"]
        pasted = read_character(text.encode(), "pasted.txt").hero
        assert (pasted.name, pasted.stats) == (made.name, made.document["stats"])


def test_a_link_to_a_stat_block_has_its_limitations_and_no_notes(player, client):
    powers = [{"name": "Bolt", "aps": 8, "notes": "Only in a storm"}]
    made = BlockFactory(owner=player, block=block("Kite", [2] * 9, powers=powers, notes="SECRET"))
    page = client.get(link_to(made)).text
    assert "Bolt" in page
    assert "Only in a storm" in page
    assert "SECRET" not in page


@pytest.mark.parametrize("how", ["withdrawn", "binned", "taken by the GM"])
def test_a_link_stops_working(hero, gm, client, how):
    link = link_to(hero)
    if how == "withdrawn":
        signed_in(gm).post(reverse("characters:share_link", args=[hero.pk]), {"revoke": ""})
        assert link_to(hero) != link
    elif how == "binned":
        Hero.objects.update(binned=True)
    else:
        assign(hero, gm, gm, gms_own=True)
    assert (client.get(link).status_code, client.get(f"{link}portrait/").status_code) == (404, 404)


def test_a_second_press_keeps_the_link(hero):
    assert link_to(hero) == link_to(hero)


def test_arc_lamps_pools_and_maneuvers():
    sheet = appraise(arc_lamp(), built_in_catalogue())
    seen = glance(sheet.fighter, sheet.options)
    assert [line.dice for line in seen.fighting[:4]] == ["3d6+2", "3d6+1", "3d6+2", "3d6+2"]
    assert [(line.name, line.dice) for line in seen.attacks] == [("Arc", "4d6"), ("Punch", "1d6+1")]
    defensive = seen.maneuvers[0]  # +1 OCV, +3 DCV
    assert (defensive.ocv, defensive.dcv) == ("4d6", "4d6+1")


@pytest.mark.parametrize(
    ("points", "most", "boxes"),
    [(3, 60, [3, 2, 1]), (0, 60, []), (7, 4, [7, 6, 4, 2]), (20, 4, [20, 15, 10, 5])],
)
def test_a_track_counts_down(points, most, boxes):
    assert track(points, most)["boxes"] == boxes


def test_a_fights_cards_have_tracks_for_each_foe_and_none_for_heroes(campaign, gm, hero):
    sitting = Sitting(EncounterFactory(campaign=campaign), gm)
    sitting.add(HeroFactory(owner=gm, campaign=campaign, name="Rat"), copies=4, side=Side.FOES)
    sitting.add(hero)
    page = signed_in(gm).get(reverse("encounters:encounter_cards", args=[sitting.pk]))
    assert [card.members for card in page.context["cards"]] == [("Rat 1", "Rat 2", "Rat 3"), ("Rat 4",)]


def cards_of(villain, gm):
    """From the campaign's page, and from a fight."""
    sitting = Sitting(EncounterFactory(campaign=villain.campaign), gm)
    sitting.add(villain, side=Side.FOES)
    addresses = (
        reverse("encounters:campaign_cards", args=[villain.campaign_id]),
        reverse("encounters:encounter_cards", args=[sitting.pk]),
    )
    return [signed_in(gm).get(address).text for address in addresses]


def test_a_megs_foe_card_has_drawbacks_equipment_and_limitations(gm):
    campaign = start_campaign(gm, "Gull Point", MegsOptions(), "megs")
    powers = [{"name": "Bolt", "aps": 8, "notes": "Only in a storm"}]
    made = block("Kite", [2] * 9, powers=powers, drawbacks="Serious Rage", equipment="Boathook")
    for page in cards_of(BlockFactory(owner=gm, campaign=campaign, gms_own=True, block=made), gm):
        for words in ("Only in a storm", "Serious Rage", "Boathook"):
            assert words in page


def test_a_foe_card_has_disadvantages(campaign, gm):
    document = hero_file("Rat", disadvantages=[{"name": "Fears cats", "points": 10}])
    for page in cards_of(HeroFactory(owner=gm, campaign=campaign, gms_own=True, document=document), gm):
        assert "Fears cats" in page


@pytest.mark.parametrize(
    ("notes", "printed"),
    [
        ("Hums.\n\nIn HERO: Flight 5", "Hums."),
        ("In HERO: Flight 5\r\nHums.", "Hums."),
        ("- Buy milk\n\nLeft out on import:\n- SPD +2\nOwes Sal", "- Buy milk\n\nOwes Sal"),
    ],
)
def test_what_a_player_adds_to_an_imports_notes_is_printed(notes, printed):
    assert players_own(notes) == printed
