"""Links between sheets, when the linked one is about to be out of reach."""

from collections.abc import Iterable, Set

from characters.models import Hero
from characters.systems import plugin_of
from weghero_site.accounts.models import User


def links_of(hero: Hero) -> set[str]:
    plugin, found = plugin_of(hero), set()

    def note(reference: str) -> str:
        found.add(reference)
        return reference

    plugin.relinked(plugin.read(hero.document_json), note)
    return found


def unlink(heroes: Iterable[Hero], lost: Set[str], by: User) -> None:
    """Puts the total of each `lost` sheet in place of the link to it. Call this while it is in reach."""
    for hero in heroes:
        if (links := links_of(hero)) & lost:
            plugin_of(hero).cut_links(hero, links - lost, by)
