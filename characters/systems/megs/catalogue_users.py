"""Which catalogue entries a MEGS character uses."""

from collections.abc import Iterable, Iterator, Sequence, Set
from typing import Any

from characters.catalogue.users import Appraiser, Buyers
from characters.models import Hero
from characters.systems.megs.writing import SYSTEM
from rules.catalogue.offers import OfferedEntry
from rules.catalogue.proposal import Proposal
from rules.catalogue.users import HeroInUse
from rules.engine.megs.sheet.appraise import appraise
from rules.engine.megs.sheet.block import StatBlock
from rules.engine.megs.sheet.blockfile import load_block
from rules.engine.megs.sheet.carrying import keys_used
from rules.systems.megs.store import STORE
from weghero_site.accounts.models import User


class MegsBuyers(Buyers):
    system = SYSTEM

    def load(self, document: Any) -> StatBlock:
        return load_block(document)

    def purchases(self, heroes: Iterable[Hero]) -> Iterator[tuple[Hero, set[str], Appraiser]]:
        cache = STORE.current_cache()
        for hero in heroes:
            block = load_block(hero.document_json)
            yield hero, keys_used(block, cache.catalogue(hero.campaign_id)), self.appraiser(hero, block)

    def appraiser(self, hero: Hero, version: StatBlock) -> Appraiser:
        """With no budget, since no entry can change that."""
        return lambda catalogue: appraise(version, catalogue, gms_own=True)

    def heroes_reached(self, keys: Set[str], reader: User) -> list[HeroInUse]:
        """Everyone: a new name may match a typed one, and a new subskill reprices its skill."""
        return self.heroes_whose(lambda _: True, reader)

    def would_notice(self, entries: Sequence[Any], reader: User) -> bool:
        proposal = Proposal(STORE, map(OfferedEntry, entries), reader)
        return bool(proposal.impacts or proposal.hidden) or super().would_notice(entries, reader)
