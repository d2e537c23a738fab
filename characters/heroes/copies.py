"""A hero's copy."""

from django.db import transaction
from msgspec.structs import replace

from characters.heroes.placing import kept_with
from characters.heroes.portraits import portrait_of, store_portrait
from characters.models import Hero
from characters.systems import plugin_of
from rules.engine.core.limits import MAX_NAME
from weghero_site.accounts.models import User

_COPY = " (copy)"


@transaction.atomic
def copy_hero(hero: Hero, owner: User) -> Hero:
    """Copies the hero with its forms and followers, so that changing one never changes the original's."""
    return _copy(hero, owner, {other.reference: other for other in kept_with(hero)}, {})


def _copy(hero: Hero, owner: User, to_copy: dict[str, Hero], copied: dict[str, str]) -> Hero:
    def copy_of(reference: str) -> str:
        if reference in to_copy:
            copied[reference] = _copy(to_copy.pop(reference), owner, to_copy, copied).reference
        return copied.get(reference, reference)

    plugin = plugin_of(hero)
    document = plugin.relinked(plugin.read(hero.document_json), copy_of)
    named = replace(document, name=document.name[: MAX_NAME - len(_COPY)] + _COPY)
    copy = plugin.create(owner, named, hero.campaign, preset=plugin.options_of(hero), gms_own=hero.gms_own)
    if portrait := portrait_of(hero):
        store_portrait(copy, portrait)
    return copy
