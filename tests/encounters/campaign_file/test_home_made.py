"""A campaign's home-made entries travel with it, whether or not anyone has taken them."""

from decimal import Decimal

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from characters.heroes import history
from characters.systems.weghero.sheets import sheet_of
from characters.systems.weghero.stored import document_of
from encounters.campaign_file.whole import import_campaign
from rules.catalogue.offers import OfferedEntry
from rules.catalogue.store import changing
from rules.engine.weghero.sheet.catalogue import Entry, Section
from rules.engine.weghero.sheet.recipe_items import RecipeItem, Role
from rules.models import StoredEntry
from rules.systems.weghero.store import STORE, current_catalogue
from tests.factories.campaign_files import export_campaign
from tests.factories.campaigns import CampaignFactory
from tests.factories.catalogue import EditorFactory
from tests.factories.heroes import HeroFactory, hero_file


def talent(key, cost=7):
    return Entry(key=key, section=Section.TALENT, name=key.title(), cost=Decimal(cost))


def forget_them():
    with changing():
        StoredEntry.objects.filter(position=None).delete()


def offered(campaign_id):
    return {entry.key for entry in current_catalogue(campaign_id).offered()} & {"gulls", "tides", "secret"}


@pytest.fixture
def data(campaign, gm, player):
    """Nobody has Gulls, which is this campaign's, or Tides, which is everyone's. Secret is another's."""
    elsewhere = frozenset({CampaignFactory().pk})
    ours = OfferedEntry(talent("gulls"), frozenset({campaign.pk}))
    STORE.save_listings([ours, OfferedEntry(talent("tides")), OfferedEntry(talent("secret"), elsewhere)])
    HeroFactory(owner=player, campaign=campaign)
    return export_campaign(campaign, gm)


def test_an_editors_import_offers_them_to_that_campaign_alone(data, client):
    forget_them()
    client.force_login(editor := EditorFactory())
    upload = {"file": SimpleUploadedFile("a.gz", data)}
    page = client.post(reverse("encounters:import_campaign"), upload, follow=True).text
    assert "its home-made entries: Gulls, Tides." in page
    assert (offered(editor.memberships.get().campaign_id), offered(None)) == ({"gulls", "tides"}, set())


def test_on_the_same_installation_both_campaigns_have_them(data, campaign):
    new = import_campaign(data, EditorFactory()).campaign
    assert (offered(new.pk), offered(campaign.pk), offered(None)) == (*[{"gulls", "tides"}] * 2, {"tides"})


def test_anyone_elses_keeps_them_in_its_characters_for_the_next_trip(data, stranger):
    forget_them()
    arrival = import_campaign(data, stranger)
    assert (arrival.unlisted, offered(arrival.campaign.pk)) == (["Gulls", "Tides"], set())
    assert {entry.key for entry in document_of(arrival.campaign.heroes.get()).entries} == {"gulls", "tides"}
    onward = import_campaign(export_campaign(arrival.campaign, stranger), EditorFactory()).campaign
    assert offered(onward.pk) == {"gulls", "tides"}


def test_those_characters_can_find_them(data, stranger, client):
    forget_them()
    hero = import_campaign(data, stranger).campaign.heroes.get()
    client.force_login(stranger)
    assert "Gulls" in client.get(reverse("characters:find_for_hero", args=[hero.pk]), {"q": "gull"}).text


def test_an_import_reprices_nobody_who_is_already_here(data, stranger):
    forget_them()
    cheap = {"key": "gulls", "section": "talent", "name": "Gulls", "cost": 2}
    theirs = HeroFactory(owner=stranger, document=hero_file(talents=[{"key": "gulls"}], entries=[cheap]))
    assert import_campaign(data, EditorFactory()).listed == []
    assert sheet_of(theirs).total == 2


def test_a_hero_may_need_more_of_them_than_one_list_holds(campaign, gm, stranger):
    keys = [f"knack-{n}" for n in range(310)]
    STORE.save_listings(OfferedEntry(talent(key, 1)) for key in keys)
    talents = [{"key": key} for key in keys[:300]]
    HeroFactory(owner=gm, campaign=campaign, document=hero_file(talents=talents))
    data = export_campaign(campaign, gm)
    forget_them()
    hero = import_campaign(data, stranger).campaign.heroes.get()
    assert (sheet_of(hero).total, len(document_of(hero).entries)) == (300, 310)
    assert history.restore(hero.revisions.get(number=1), stranger).sheet.total == 300


def test_a_theme_and_its_ready_made_power_travel_too(campaign, gm):
    theme = Entry(key="glass", section=Section.THEME, name="Glass")
    items = (RecipeItem(key="energy-blast", against="pd"),)
    power = Entry(
        key="shards", section=Section.READY_MADE, name="Shards", theme="glass", role=Role.ATTACK, items=items
    )
    STORE.save_listings(map(OfferedEntry, (theme, power)))
    data = export_campaign(campaign, gm)
    forget_them()
    catalogue = current_catalogue(import_campaign(data, EditorFactory()).campaign.pk)
    assert (catalogue["glass"], catalogue["shards"]) == (theme, power)
