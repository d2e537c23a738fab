"""A hero under construction. Each purchase is priced, and kept only if the hero is still legal."""

from bisect import bisect_left
from collections.abc import Callable

from msgspec.structs import replace

from rules.engine.weghero.dice import MAX_PIPS, die_code
from rules.engine.weghero.fighter import STATS
from rules.engine.weghero.sheet.appraise import appraise
from rules.engine.weghero.sheet.catalogue import Catalogue
from rules.engine.weghero.sheet.hero import Hero
from rules.engine.weghero.sheet.memory import PriceMemory
from rules.engine.weghero.sheet.options import Options
from rules.engine.weghero.sheet.sheet import Problem, Sheet

Test = Callable[[Sheet], bool]


def _anything(sheet: Sheet) -> bool:
    return True


def _faults(sheet: Sheet) -> set[Problem]:
    return {each for each in sheet.problems if each.level == "error" or each.code == "retired"}


class Purchases:
    """Under caps so low that a blank sheet passes them, a purchase is kept if it makes nothing worse."""

    def __init__(self, hero: Hero, catalogue: Catalogue, options: Options) -> None:
        self.catalogue, self.options, self._memory = catalogue, options, PriceMemory()
        self.sheet = self.priced(hero)

    @property
    def hero(self) -> Hero:
        return self.sheet.hero

    @property
    def left(self) -> int:
        return self.sheet.left or 0

    def pips(self, trait: str) -> int:
        """A skill that is not on the sheet has none."""
        return self.sheet.pools[trait].pips if trait in self.sheet.pools else 0

    def priced(self, hero: Hero) -> Sheet:
        return appraise(hero, self.catalogue, self.options, memory=self._memory)

    def take(self, hero: Hero, suits: Test = _anything) -> bool:
        sheet = self.priced(hero)
        kept = _faults(sheet) <= _faults(self.sheet) and suits(sheet)
        if kept:
            self.sheet = sheet
        return kept

    def take_most(self, with_count: Callable[[int], Hero], most: int, suits: Test = _anything) -> bool:
        """Buys as many as will do, from 1 to `most`."""
        if most < 1 or self.take(with_count(most), suits):
            return most >= 1

        def too_many(count: int) -> bool:
            sheet = self.priced(with_count(count))
            new = {each.code for each in _faults(sheet) - _faults(self.sheet)}
            # Under pip-shift, too few dice are as illegal as too many.
            return "no-dice-left" not in new and bool(new or not suits(sheet))

        count = bisect_left(range(1, most), True, key=too_many)
        return count >= 1 and self.take(with_count(count), suits)

    def add_pips(self, trait: str, pips: int) -> bool:
        """Raises a stat or a skill by as many of these as will do."""
        hero = self.hero

        def raised(by: int) -> Hero:
            if trait in STATS:
                return replace(hero, stats={**hero.stats, trait: die_code(hero.stat(trait) + by)})
            return replace(hero, skills={**hero.skills, trait: hero.skills.get(trait, 0) + by})

        return self.take_most(raised, min(pips, MAX_PIPS - self.pips(trait)))

    def raise_to(self, trait: str, pips: int) -> bool:
        return self.add_pips(trait, pips - self.pips(trait))
