"""Storing what was previewed."""

from hashlib import blake2b
from typing import Any

from django.db import transaction
from msgspec.structs import replace

from characters.heroes.flags import flags_of
from characters.heroes.portraits import store_portrait
from characters.importers.preview import ImportedCharacter
from characters.models import Hero
from characters.systems import CHARACTER_PLUGINS
from weghero_site.accounts.models import User


@transaction.atomic
def save(arrival: ImportedCharacter, owner: User, preview: str) -> Hero:
    """`preview` names one preview, so that sending it twice stores nothing more."""

    def reference(sheet: str) -> str:
        return blake2b(f"{owner.pk} {preview} {arrival.key} {sheet}".encode(), digest_size=12).hexdigest()

    if stored := Hero.objects.filter(reference=reference(""), owner=owner).first():
        return stored
    plugin = CHARACTER_PLUGINS[arrival.system]
    *linked, (own_reference, document) = plugin.sheets_to_store(arrival.imported.hero, reference)
    for linked_reference, sheet in linked:
        _store(sheet, linked_reference, arrival, owner)
    return _store(document, own_reference, arrival, owner, flags_of(arrival.imported.report))


def _store(
    document: Any,
    reference: str,
    arrival: ImportedCharacter,
    owner: User,
    flags: list[Any] | None = None,
) -> Hero:
    place = arrival.place
    hero = CHARACTER_PLUGINS[arrival.system].create(
        owner, replace(document, portrait=b""), place.campaign, preset=place.options, gms_own=place.gms_own
    )
    hero.reference, hero.import_flags = reference, flags or []
    hero.save(update_fields=["reference", "import_flags"])
    if document.portrait:
        store_portrait(hero, document.portrait)
    return hero
