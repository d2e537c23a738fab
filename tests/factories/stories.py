"""Heroes with long stories and long histories."""

from random import Random
from string import ascii_lowercase

import msgspec
from msgspec.structs import replace

from characters.deltas import WholeCopy
from characters.heroes.revisions import Kind
from characters.models import Hero, Revision
from characters.systems import plugin_of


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
