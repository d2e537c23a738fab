"""Long stories, and long histories of every kind."""

from random import Random
from string import ascii_lowercase

import msgspec
from msgspec.structs import replace

from characters.deltas import WholeCopy
from characters.heroes.revisions import Kind
from characters.models import Hero, Revision
from characters.systems import plugin_of
from encounters.campaign_log.kinds.said import Said
from encounters.campaign_log.writing import fill
from encounters.models import CampaignEntry, CampaignLog, Encounter, JournalEntry
from encounters.storage.reading import in_force


def prose(length, seed=0):
    """Made-up words, which compress a little worse than English."""
    rng = Random(seed)
    words = ["".join(rng.choices(ascii_lowercase, k=rng.randint(2, 9))) for _ in range(3_000)]
    return " ".join(rng.choices(words, k=length // 3))[: length - 1] + "."


def edit(hero, **fields):
    def change(draft):
        draft.document = replace(draft.document, **fields)

    return plugin_of(hero).write(hero.pk, hero.owner, change, Kind.EDIT).hero


def add_versions(hero, count):
    """Far quicker than as many edits. Each version is named for its number."""
    hero = Hero.objects.get(pk=hero.pk)
    whole, rows = WholeCopy(), []
    for number in range(hero.revision + 1, hero.revision + count + 1):
        hero.document["name"], hero.revision = str(number), number
        stored = whole.store(number, msgspec.json.encode({"document": hero.document, "prices": hero.prices}))
        rows.append(
            Revision(
                hero=hero, number=number, kind=Kind.EDIT, author=hero.owner, base=whole.number, stored=stored
            )
        )
    Revision.objects.bulk_create(rows, batch_size=500)
    hero.name = hero.document["name"]
    hero.save()
    return hero


def add_talk(campaign, count):
    """Lines in the campaign's log, after any that it has."""
    log, _ = CampaignLog.objects.get_or_create(campaign=campaign)
    text, rows = prose(5_000), []
    for number in range(log.length + 1, log.length + count + 1):
        rows.append(entry := CampaignEntry(campaign=campaign, number=number, signed="Priya"))
        fill(entry, Said(text[number % 4_000 :][:300].strip()))
    CampaignEntry.objects.bulk_create(rows, batch_size=500)
    CampaignLog.objects.filter(pk=log.pk).update(length=log.length + count)


def add_entries(encounter, count):
    """Far quicker than playing on: the journal's last entry is there this many more times."""
    encounter = Encounter.objects.get(pk=encounter.pk)
    last = encounter.entries.values().get(pk=in_force(encounter)[0].pk) | {"id": None}
    numbers = range(encounter.head + 1, encounter.head + count + 1)
    JournalEntry.objects.bulk_create(
        (JournalEntry(**last | {"number": at}) for at in numbers), batch_size=500
    )
    Encounter.objects.filter(pk=encounter.pk).update(head=encounter.head + count)
