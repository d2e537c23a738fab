"""Changes to the catalogue that have been asked for, and are looked over before they are made."""

from collections.abc import Iterable
from functools import cached_property
from hashlib import sha256

import msgspec

from rules.engine.core.refusal import Refused
from rules.models import StoredEntry
from rules.systems.weghero.store.reading import OfferedEntry, current_cache
from rules.systems.weghero.store.users import RepriceImpact, count_hidden, impacts_of
from rules.systems.weghero.store.writing import changing, save_listings
from weghero_site.accounts.models import User


def fingerprint(value: object) -> str:
    return sha256(msgspec.json.encode(value, order="deterministic")).hexdigest()[:32]


class Proposal:
    def __init__(self, listings: Iterable[OfferedEntry], reader: User) -> None:
        self.cache, self.reader = current_cache(), reader
        self.listings = [listing for listing in listings if listing != self.before(listing)]

    def before(self, listing: OfferedEntry) -> OfferedEntry | None:
        return self.cache.listings.get(listing.entry.key)

    @cached_property
    def _impacts(self) -> list[RepriceImpact]:
        return impacts_of(self.listings, self.cache, self.reader) if self.listings else []

    @property
    def impacts(self) -> list[RepriceImpact]:
        """The changes of price that the reader may see."""
        return [impact for impact in self._impacts if not impact.hero.hidden]

    @property
    def hidden(self) -> int:
        return count_hidden(impact.hero for impact in self._impacts)

    @property
    def blocked(self) -> bool:
        return any(impact.losses for impact in self._impacts)

    @property
    def token(self) -> str:
        """Stands for all that a preview shows, so that agreeing to one thing never saves another."""
        heroes = [(impact.hero.name, impact.after - impact.before) for impact in self.impacts]
        changes = [(self.before(listing), listing) for listing in self.listings]
        return fingerprint([changes, heroes, self.hidden])

    def save(self) -> list[StoredEntry]:
        if self.blocked:
            raise Refused("A hero uses what this would take away. Retire it instead.")
        with changing():
            now = current_cache().listings
            if any(now.get(listing.entry.key) != self.before(listing) for listing in self.listings):
                raise Refused("Someone else changed the catalogue just now. Try again.")
            return save_listings(self.listings)
