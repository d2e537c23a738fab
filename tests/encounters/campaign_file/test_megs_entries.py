"""Home-made MEGS entries travel in a character's file and in a campaign's."""

import json

import pytest
from msgspec.structs import replace

from characters.models import Hero
from characters.systems import plugin_of
from characters.systems.megs.sheets import sheets_of
from encounters.campaign_file.whole import import_campaign
from rules.catalogue.offers import OfferedEntry
from rules.catalogue.store import changing
from rules.data.megs import built_in_catalogue
from rules.engine.megs.sheet.appraise import appraise
from rules.engine.megs.sheet.block import MAX_ITEMS, Ability, new_block
from rules.engine.megs.sheet.blockfile import check_block, dump_block, load_block
from rules.engine.megs.sheet.entry import Entry, Section
from rules.systems.megs.models import MegsEntry
from rules.systems.megs.store import STORE, current_catalogue
from tests.factories.campaign_files import export_campaign
from tests.factories.campaigns import CampaignFactory
from tests.factories.catalogue import EditorFactory
from tests.factories.megs import BlockFactory

TOTAL = 3 * 7 + 6 * 6 + 4 + 5  # nine attributes of 2; then 2 APs at Factor Cost 4, with a Base Cost of 5
GULLS = Entry(key="gulls", section=Section.SKILL, name="Gulls", base_cost=5, factor_cost=5)
ENTRIES = (
    GULLS,
    *(Entry(key=key, section=Section.SUBSKILL, name=key, of="gulls") for key in ("calling", "feeding")),
    Entry(key="unused", section=Section.ADVANTAGE, name="Unused"),
)


@pytest.fixture
def hero(gm, player):
    campaign = CampaignFactory(system="megs", options={}, gm=gm, players=[player])
    STORE.save_listings(OfferedEntry(entry, frozenset({campaign.pk})) for entry in ENTRIES)
    skill = Ability(name="Gulls", key="gulls", aps=2, subskills=("calling",))
    document = replace(new_block("Kite"), budget=450, skills=(skill,))
    return BlockFactory(owner=player, campaign=campaign, block=document)


def test_a_characters_file_is_priced_the_same_with_only_the_built_in_catalogue(hero):
    block = check_block(json.loads(plugin_of(hero).exported(hero)), built_in_catalogue())
    assert block.entries == ENTRIES[:3]
    assert appraise(block, built_in_catalogue()).total == sheets_of([hero])[hero.pk].priced.total == TOTAL


@pytest.mark.parametrize("is_editor", [True, False])
def test_only_an_editors_import_lists_them_but_the_character_keeps_its_price(hero, gm, stranger, is_editor):
    data = export_campaign(hero.campaign, gm)
    Hero.objects.update(document=dump_block(new_block("Kite")))  # as on a site where nobody has them
    with changing():
        MegsEntry.objects.filter(position=None).delete()
    campaign = import_campaign(data, EditorFactory() if is_editor else stranger).campaign
    arrived = campaign.heroes.get()
    assert sheets_of([arrived])[arrived.pk].priced.total == TOTAL
    assert (ENTRIES[-1] in current_catalogue(campaign.pk).offered()) == is_editor
    assert GULLS not in current_catalogue(None).offered()
    assert len(arrived.document["entries"]) == (
        3 if is_editor else 4
    )  # the unused one waits here, if nowhere else


def test_a_character_can_keep_more_of_them_than_one_of_its_lists_holds(hero, gm, stranger):
    STORE.save_listings(OfferedEntry(replace(ENTRIES[-1], key=f"knack-{n}")) for n in range(MAX_ITEMS))
    data = export_campaign(hero.campaign, gm)
    with changing():
        MegsEntry.objects.filter(position=None).delete()
    arrived = import_campaign(data, stranger).campaign.heroes.get()
    assert len(load_block(arrived.document).entries) == MAX_ITEMS + len(ENTRIES)
