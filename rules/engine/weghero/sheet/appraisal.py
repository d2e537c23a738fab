"""What every part of one appraisal shares: whose sheet, under which rules, and the problems found so far."""

from collections.abc import Callable, Hashable, Iterable, Mapping
from typing import Literal

from msgspec import Struct

from rules.engine.core.words import did_you_mean
from rules.engine.weghero.sheet.catalogue import Catalogue, Entry, Section
from rules.engine.weghero.sheet.hero import Hero
from rules.engine.weghero.sheet.memory import PricedPower
from rules.engine.weghero.sheet.options import Options
from rules.engine.weghero.sheet.sheet import ModifierLine, Problem, Sheet

# A stored hero with one of these still opens. A file with one is refused.
UNKNOWN_ENTRY = "unknown-entry"
UNKNOWN_CHOICE = "unknown-choice"

LinkFault = Literal["binned", "archived", "elsewhere", "links-back"]


class Appraisal(Struct):
    hero: Hero
    catalogue: Catalogue
    options: Options
    linked_sheet: Callable[[str], Sheet | None] = lambda _: None
    link_faults: Mapping[str, LinkFault] = {}  # by the sheet's reference
    problems: list[Problem] = []
    hints_left: int = 10
    earlier: Mapping[str, PricedPower] = {}  # by id, from an appraisal on the same terms
    priced: dict[str, PricedPower] = {}
    valued: dict[Hashable, ModifierLine] = {}  # the first modifier with each set of choices

    def error(self, code: str, words: str, item: str = "") -> None:
        self.problems.append(Problem("error", code, words, item))

    def warn(self, code: str, words: str, item: str = "") -> None:
        self.problems.append(Problem("warning", code, words, item))

    def hint(self, word: str, known: Iterable[str]) -> str:
        """Finding the nearest word is slow, so a file that is wrong throughout gets only a few."""
        self.hints_left -= 1
        return did_you_mean(word, known) if self.hints_left >= 0 else ""

    def entry(self, key: str, sections: tuple[Section, ...], item: str) -> Entry | None:
        """The entry, if it can be priced; and a problem if it should not be on this sheet."""
        entry = self.catalogue.get(key)
        if entry is not None and entry.dropped:
            instead = " or ".join(f'"{other}"' for other in entry.instead)
            advice = f" Take {instead} instead." if instead else ""
            self.error(UNKNOWN_ENTRY, f'"{key}" is not in this game. {entry.dropped}{advice}', item)
            return None
        if entry is None or entry.section not in sections:
            self.error(UNKNOWN_ENTRY, self._not_found(key, entry, sections), item)
            return None
        if key in self.options.banned:
            self.error("banned", f"{entry.name} is banned in this campaign.", item)
        if entry.retired:
            self.warn("retired", f"{entry.name} is no longer offered. It stays until you remove it.", item)
        return entry

    def carried(self, entry: Entry) -> bool:
        return entry.key in self.catalogue.carried

    def _not_found(self, key: str, misplaced: Entry | None, sections: tuple[Section, ...]) -> str:
        kind = "modifier" if Section.ADVANTAGE in sections else sections[0]
        if misplaced:
            return f'"{key}" is among the {misplaced.section}s, and cannot be taken as a {kind}.'
        offered = self.catalogue.offered(*sections) if self.hints_left > 0 else []
        spoken = key.replace("-", " ")
        meant = next((entry.key for entry in offered if spoken in map(str.lower, entry.aliases)), key)
        return f'There is no {kind} "{key}".{self.hint(meant, (entry.key for entry in offered))}'
