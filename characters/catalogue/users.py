"""Tells a catalogue's admin which campaigns there are, and which heroes an edit would reach."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence, Set
from contextlib import suppress
from typing import Any

import msgspec
from django.db.models import Q

from characters.models import Campaign, Hero, Membership, Revision
from characters.models.revision import DamagedVersion
from rules.catalogue.users import HeroInUse
from weghero_site.accounts.models import User

LATEST_SHEETS = 8
Appraiser = Callable[[Any], Any]  # from a catalogue to a priced sheet


class Buyers(ABC):
    """One game's heroes, as its store's `CatalogueUsers`."""

    system: str

    @abstractmethod
    def load(self, document: Any) -> Any: ...

    @abstractmethod
    def purchases(self, heroes: Iterable[Hero]) -> Iterator[tuple[Hero, Set[str], Appraiser]]:
        """Each hero with the keys of the entries that they use."""

    @abstractmethod
    def appraiser(self, hero: Hero, version: Any) -> Appraiser: ...

    def way_bought(self, version: Any, key: str) -> Hashable | None:
        """What tells apart the versions that have this entry. None for one that lacks it."""
        return key if key in version.keys_named() else None

    def campaigns(self) -> dict[int, str]:
        return dict(Campaign.objects.filter(system=self.system).values_list("pk", "name"))

    def heroes_using(self, keys: Set[str], reader: User) -> list[HeroInUse]:
        return self.heroes_whose(lambda used: not keys.isdisjoint(used), reader)

    def heroes_reached(self, keys: Set[str], reader: User) -> list[HeroInUse]:
        return self.heroes_using(keys, reader)

    def would_notice(self, entries: Sequence[Any], reader: User) -> bool:
        return bool(self.heroes_using({entry.key for entry in entries}, reader))

    def heroes_whose(self, keys_pass: Callable[[Set[str]], bool], reader: User) -> list[HeroInUse]:
        heroes = Hero.objects.filter(system=self.system).select_related("campaign").iterator()
        hidden = _hidden_from(reader)
        return [
            _in_use(hero, hero.name, appraise, hero.pk in hidden)
            for hero, used, appraise in self.purchases(heroes)
            if keys_pass(used)
        ]

    def versions_using(self, key: str, reader: User) -> list[HeroInUse]:
        """Histories are stored compressed, so each version is read to see whether it has the key."""
        heroes = Hero.objects.filter(system=self.system)
        latest: dict[tuple[int, Hashable], tuple[int, Any]] = {}
        for revision in Revision.objects.filter(hero__in=heroes).defer("changes").in_order():
            with suppress(DamagedVersion):  # which nobody can restore
                if f'"{key}"'.encode() in (text := bytes(revision.content().document)):
                    version = self.load(msgspec.json.decode(text))
                    if (way := self.way_bought(version, key)) is not None:
                        latest[revision.hero_id, way] = revision.number, version
        users = heroes.select_related("campaign").in_bulk({hero_id for hero_id, _ in latest})
        found, hidden = [], _hidden_from(reader)
        for (hero_id, _), (number, version) in latest.items():
            hero = users[hero_id]
            secret = hero.pk in hidden or number < hero.handed_over
            found.append(
                _in_use(hero, f"{hero.name}, version {number}", self.appraiser(hero, version), secret)
            )
        return found

    def latest_sheets(self, owner: User) -> list[Any]:
        heroes = Hero.objects.visible_to(owner).filter(system=self.system, owner=owner)
        return [self.load(hero.document_json) for hero in heroes.order_by("-updated")[:LATEST_SHEETS]]


def _hidden_from(reader: User) -> set[int]:
    """A GM's own characters, and any that a GM has in no campaign, since it may be the next villain."""
    gms = Membership.objects.filter(role=Membership.Role.GM).values("user")
    secret = Hero.objects.filter(Q(gms_own=True) | Q(campaign=None, owner__in=gms))
    return set(secret.exclude(pk__in=Hero.objects.visible_to(reader)).values_list("pk", flat=True))


def _in_use(hero: Hero, name: str, appraise: Appraiser, hidden: bool) -> HeroInUse:
    campaign = hero.campaign.name if hero.campaign else ""
    return HeroInUse(hero.pk, name, hero.campaign_id, campaign, appraise, hidden)
