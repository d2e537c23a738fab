"""No file, however it was edited, reads another campaign's home-made entry by naming its key."""

import gzip
import json
import re
from decimal import Decimal

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from characters.heroes.history import restore, step
from characters.heroes.revisions import Kind
from characters.models import Hero
from rules.catalogue.offers import OfferedEntry
from rules.engine.megs.sheet import entry as megs
from rules.engine.weghero.sheet.catalogue import Entry, Section
from rules.systems.megs.store import STORE as MEGS_STORE
from rules.systems.weghero.store import STORE
from tests.encounters.notebook.pad import browser
from tests.factories.campaign_files import export_campaign
from tests.factories.campaigns import CampaignFactory
from tests.factories.heroes import HeroFactory
from tests.factories.megs import BlockFactory

SECRET = "Moonrust"
TALENT, SKILL = {"talents": [{"key": "knack"}]}, {"skills": [{"key": "lore", "aps": 2}]}
# Each has the game, the character's fields, the entries that it carries, and whether it can be imported.
WAYS = {
    "bought": ("weghero", TALENT, [], False),
    "raised": ("weghero", {"powers": [{"key": "aid", "raises": "lore"}]}, [], False),
    "in a linked sheet": (
        "weghero",
        {
            "powers": [{"key": "multiform", "sheet": "form"}],
            "sheets": {"form": {"format": "weghero/1", "name": "Form", **TALENT}},
        },
        [],
        False,
    ),
    "carried": ("weghero", TALENT, [{"key": "knack", "section": "talent", "name": "Mine", "cost": 1}], True),
    "bought in MEGS": ("megs", SKILL, [], False),
    "by a subskill in MEGS": (
        "megs",
        {"skills": [{"key": "part", "aps": 2}]},
        [{"key": "part", "section": "subskill", "name": "Part", "of": "lore"}],
        False,
    ),
    "carried in MEGS": (
        "megs",
        SKILL,
        [{"key": "lore", "section": "skill", "name": "Mine", "factor_cost": 1}],
        True,
    ),
}


@pytest.fixture(autouse=True)
def _another_campaigns_entries(db):
    theirs = frozenset({CampaignFactory().pk})
    knack = Entry(key="knack", section=Section.TALENT, name=SECRET, cost=Decimal(7))
    lore = Entry(key="lore", section=Section.SKILL, name=f"{SECRET} lore", stat="int")
    STORE.save_listings(OfferedEntry(each, theirs) for each in (knack, lore))
    MEGS_STORE.save_listings(
        [OfferedEntry(megs.Entry(key="lore", section=megs.Section.SKILL, name=SECRET, factor_cost=3), theirs)]
    )


def blank_file(system, gm):
    campaign = CampaignFactory(gm=gm, system=system, options={})
    (BlockFactory if system == "megs" else HeroFactory)(owner=gm, campaign=campaign)
    return json.loads(gzip.decompress(export_campaign(campaign, gm)))


def upload(file, user):
    posted = {"file": SimpleUploadedFile("a.json", json.dumps(file).encode())}
    return browser(user).post(reverse("encounters:import_campaign"), posted, follow=True).text


def all_that_they_can_read(user):
    client, pages = browser(user), []
    for hero in Hero.objects.filter(owner=user):
        pages += [
            reverse(f"characters:{name}", args=[hero.pk]) for name in ("hero", "export_hero", "print_hero")
        ]
        if hero.campaign:
            pages.append(reverse("characters:campaign_options", args=[hero.campaign_id]))
    exports = [gzip.decompress(export_campaign(each.campaign, user)) for each in user.memberships.all()]
    return b"".join([*exports, *(client.get(page).getvalue() for page in pages)]).decode()


@pytest.mark.parametrize(("system", "fields", "entries", "arrives"), WAYS.values(), ids=WAYS)
def test_a_campaign_file(gm, stranger, system, fields, entries, arrives):
    file = blank_file(system, gm)
    (character,) = file["characters"]
    character["entries"] = entries
    character["history"][0]["document"] = {"format": f"{system}/1", "name": "Spy", **fields}
    reply = upload(file, stranger)
    read = all_that_they_can_read(stranger)
    assert SECRET not in reply + read
    assert ("Mine" in read, "the file does not carry it" in reply) == (arrives, not arrives)


def test_a_campaign_files_earlier_version(gm, stranger):
    file = blank_file("weghero", gm)
    (first,) = history = file["characters"][0]["history"]
    history[:] = [first | {"document": first["document"] | TALENT}, first | {"number": 2}]
    assert "the file does not carry it" in upload(file, stranger)


def test_a_campaign_files_options(gm, stranger):
    file = blank_file("weghero", gm)
    file["options"] |= {"banned": ["knack"], "trained_only": ["lore"]}
    assert "you are its GM" in upload(file, stranger)
    assert SECRET not in all_that_they_can_read(stranger)


@pytest.mark.parametrize(("system", "fields", "entries", "arrives"), WAYS.values(), ids=WAYS)
def test_a_characters_file(stranger, system, fields, entries, arrives):
    client = browser(stranger)
    posted = {"text": json.dumps({"format": f"{system}/1", "name": "Spy", "entries": entries, **fields})}
    preview = client.post(reverse("characters:preview_import"), posted)
    posted |= dict(re.findall(r'type="hidden" name="(shown|preview|place-\w+)" value="(.*?)"', preview.text))
    place = {f"place-{each.system}": each.place.key for each in preview.context["batch"].arrivals}
    client.post(reverse("characters:accept_import"), {**posted, **place, "take": posted.get("shown", "")})
    read = all_that_they_can_read(stranger)
    assert SECRET not in preview.text + read
    assert ("Mine" in read, stranger.heroes.exists()) == (arrives, arrives)


@pytest.mark.parametrize("way", ["carried", "carried in MEGS"])
def test_undo_brings_back_a_carried_entry_with_its_key(gm, stranger, way):
    system, fields, entries, _ = WAYS[way]
    (character,) = (file := blank_file(system, gm))["characters"]
    (first,) = character["history"]
    second = {"format": f"{system}/1", "name": "Spy", **fields}
    character["history"].append(first | {"number": 2, "document": second})
    character["entries"] = entries
    upload(file, stranger)
    hero = stranger.heroes.get()
    restore(hero.revisions.get(number=1), stranger)
    step(hero, stranger, Kind.UNDO)
    assert [each["name"] for each in stranger.heroes.get().document["entries"]] == ["Mine"]
