"""The admin's pages count a GM's secret characters, and never describe them."""

import pytest

from characters.heroes.placing import assign
from characters.systems.weghero.writing import write_hero
from rules.models import StoredEntry
from tests.factories.accounts import AdminFactory
from tests.factories.campaigns import MembershipFactory
from tests.factories.heroes import HeroFactory, hero_file
from tests.rules.weghero.admin.test_entry_page import (
    ADD,
    FROST,
    LIST,
    agree,
    entry,
    option,
    submit,
    url_of,
    words,
)
from tests.rules.weghero.admin.test_spreadsheet import upload

LANCE = {"key": "frost-lance", "name": "Zzicicle", "dice": "2d6", "adders": {"barbed": 1}}
PAGES = {
    "reprice": lambda client: submit(client, url_of("frost-lance"), rate="9"),
    "remove an option": lambda client: submit(client, url_of("frost-lance"), **option(0, DELETE="on")),
    "spreadsheet": lambda client: upload(client, "key,rate\nfrost-lance,9\n"),
    "delete": lambda client: client.post(url_of("frost-lance", "delete"), {"post": "yes"}),
}
COUNTED = "1 character that only a GM may see"


@pytest.fixture
def admin(client, campaign):
    """The site's admin, who plays in the campaign, and has added Frost Lance."""
    client.force_login(MembershipFactory(campaign=campaign, user=AdminFactory()).user)
    submit(client, ADD, **FROST, **option(0, name="Barbed", cost="5"), **{"choices-TOTAL_FORMS": 1})
    return client


@pytest.fixture
def villain(admin, campaign, gm):
    return HeroFactory(
        owner=gm, campaign=campaign, gms_own=True, document=hero_file("Zzshade", powers=[LANCE])
    )


@pytest.mark.parametrize("page", PAGES)
def test_a_villain_is_counted_for_a_player_and_named_for_the_gm(admin, villain, gm, page):
    shown = PAGES[page](admin)
    assert (COUNTED in words(shown), "Zzshade" in shown.text, "Zzicicle" in shown.text) == (
        True,
        False,
        False,
    )
    assert entry("frost-lance").rate == 7.5
    gm.is_staff = gm.is_superuser = True
    gm.save()
    admin.force_login(gm)
    assert "Zzshade" in PAGES[page](admin).text


def test_an_action_on_the_list_does_not_name_it_and_an_agreed_change_is_saved(admin, campaign, gm):
    flier = hero_file("Zzshade", powers=[{"key": "flight", "dice": "2d6"}])
    HeroFactory(owner=gm, campaign=campaign, gms_own=True, document=flier)
    agree(admin, submit(admin, url_of("flight"), rate="9"))
    assert entry("flight").rate == 9
    shown = admin.post(
        LIST, {"action": "restore", "_selected_action": StoredEntry.objects.get(key="flight").pk}
    )
    assert (COUNTED in words(shown), "Zzshade" in shown.text) == (True, False)


def test_nor_is_a_character_named_that_a_gm_keeps_in_no_campaign(admin, gm):
    HeroFactory(owner=gm, document=hero_file("Zzshade", powers=[LANCE]))
    shown = PAGES["reprice"](admin)
    assert (COUNTED in words(shown), "Zzshade" in shown.text) == (True, False)


@pytest.mark.parametrize("page", ["remove an option", "delete"])
def test_nor_what_a_hero_had_before_the_gm_handed_it_over(admin, villain, gm, player, page):
    write_hero(villain.pk, gm, lambda draft: setattr(draft, "document", hero_file("Zzshade")))
    villain.refresh_from_db()
    assign(villain, player, gm)
    shown = PAGES[page](admin)
    assert (COUNTED in words(shown), "Zzshade" in shown.text) == (True, False)
    assert entry("frost-lance").adders
