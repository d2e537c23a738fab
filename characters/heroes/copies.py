"""A hero's copy, and its file."""

from django.db import transaction
from msgspec.structs import replace

from characters.heroes.portraits import store_portrait
from characters.heroes.sheets import terms_of
from characters.heroes.writing import create_hero
from characters.models import Hero, Portrait
from rules.data import built_in_catalogue
from rules.engine.sheet.edits.entered import MAX_NAME
from rules.engine.sheet.hero import Hero as HeroFile
from rules.engine.sheet.herofile import for_export
from weghero_site.accounts.models import User

_COPY = " (copy)"


@transaction.atomic
def copy_hero(hero: Hero, owner: User) -> Hero:
    document = hero.read()
    named = replace(document, name=document.name[: MAX_NAME - len(_COPY)] + _COPY)
    copy = create_hero(owner, named, hero.campaign, preset=hero.read_options(), gms_own=hero.gms_own)
    if portrait := Portrait.objects.filter(hero=hero).first():
        store_portrait(copy, bytes(portrait.image))
    return copy


def exported(hero: Hero) -> HeroFile:
    """With all that another installation needs to price it the same."""
    document = hero.read()
    terms = terms_of(hero, document)
    return for_export(document, terms.catalogue, built_in_catalogue(), terms.options, terms.linked)
