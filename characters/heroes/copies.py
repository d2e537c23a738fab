"""A hero's copy."""

from django.db import transaction
from msgspec.structs import replace

from characters.heroes.portraits import store_portrait
from characters.models import Hero, Portrait
from characters.systems import ruleset_of
from rules.engine.sheet.edits.entered import MAX_NAME
from weghero_site.accounts.models import User

_COPY = " (copy)"


@transaction.atomic
def copy_hero(hero: Hero, owner: User) -> Hero:
    ruleset = ruleset_of(hero)
    document = ruleset.read(hero.document)
    named = replace(document, name=document.name[: MAX_NAME - len(_COPY)] + _COPY)
    copy = ruleset.create(owner, named, hero.campaign, preset=ruleset.options_of(hero), gms_own=hero.gms_own)
    if portrait := Portrait.objects.filter(hero=hero).first():
        store_portrait(copy, bytes(portrait.image))
    return copy
