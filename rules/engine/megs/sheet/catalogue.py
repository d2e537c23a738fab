"""What Hero Points can buy, by key and by name."""

import re
from collections.abc import Collection, Iterable, Iterator, Mapping, Set
from functools import cached_property, lru_cache

from rules.engine.core.refusal import Unreadable
from rules.engine.core.words import did_you_mean
from rules.engine.megs.sheet.block import Ability
from rules.engine.megs.sheet.entry import MODIFIERS, Entry, Section
from rules.engine.megs.sheet.play import Kind


class Catalogue:
    """Entries by key, in order. Of two with one key, the later counts.

    `withheld` has the keys of other campaigns' entries, each with those campaigns. Such an entry is found
    only by its key, for a character who took it before leaving one of them.
    """

    def __init__(self, entries: Iterable[Entry] = (), withheld: Mapping[str, Set[int]] | None = None) -> None:
        self._entries = {entry.key: entry for entry in entries}
        self.withheld = withheld or {}

    def __iter__(self) -> Iterator[Entry]:
        return iter(self._entries.values())

    def __len__(self) -> int:
        return len(self._entries)

    def __getitem__(self, key: str) -> Entry:
        return self._entries[key]

    def __contains__(self, key: object) -> bool:
        return key in self._entries

    def carrying(self, entries: Iterable[Entry]) -> "Catalogue":
        """With those of a character's own entries whose keys it lacks or withholds."""
        new = tuple(entry for entry in entries if entry.key not in self.shown)
        return self._with(new) if new else self

    @lru_cache(maxsize=32)  # noqa: B019 (the same catalogue must come back, since it is a key of other caches)
    def _with(self, new: tuple[Entry, ...]) -> "Catalogue":
        keys = {entry.key for entry in new}
        return Catalogue([*self, *new], {key: ids for key, ids in self.withheld.items() if key not in keys})

    @cached_property
    def shown(self) -> "Catalogue":
        """Without what is withheld."""
        return Catalogue(each for each in self if each.key not in self.withheld) if self.withheld else self

    def get(self, key: str) -> Entry | None:
        return self._entries.get(key)

    def offered(self, *sections: Section) -> list[Entry]:
        return [entry for entry in self if entry.offered and (not sections or entry.section in sections)]

    def subskills_of(self, key: str, taken: Collection[str] = ()) -> list[Entry]:
        """A withheld one counts only if it was `taken`, or if everyone who could take the skill had it."""
        buyers = self.withheld.get(key)
        return [
            each
            for each in self._subskills.get(key, ())
            if each.key not in self.withheld
            or each.key in taken
            or (buyers and buyers <= self.withheld[each.key])
        ]

    def named(self, typed: str, sections: tuple[Section, ...]) -> Entry | None:
        """The entry with this name or alias, whatever its case, spaces and marks. It never guesses.

        Words in brackets may finish the name, as in "Control (Fire)", or pick a subskill, as in
        "Weaponry (Melee)". Otherwise they are a remark, as in "Flight (wings)", unless they could be
        telling one power from its namesakes: "Control (Gravity)" is not Control. The name of a Bonus or a
        Limitation could not, so "Growth (always on)" is Growth.
        """
        name, remark = name_and_remark(typed)
        whole = self._called(typed, sections) or self._called(remark + name, sections)
        if whole or not (entry := self._called(name, sections)):
            return whole if _bare(name) else None
        if (
            entry.section is Section.POWER
            and _bare(name) in self._shared_last_words
            and not self.remarked(remark)
        ):
            return None
        picked = self._subskill(remark, entry.key)
        return picked if picked and picked.section in sections else entry

    def remarked(self, remark: str, skill: str = "") -> list[Entry]:
        """The Bonuses, Limitations and subskills of the skill that a remark lists, if it says no more."""
        found = [self._subskill(part, skill) or self._modifier(part) for part in re.split("[,;]", remark)]
        return [each for each in found if each] if all(found) else []

    def _subskill(self, words: str, skill: str) -> Entry | None:
        start = _bare(words.replace("&", "and"))
        picked = [each for each in self.subskills_of(skill) if start and _bare(each.name).startswith(start)]
        return picked[0] if len(picked) == 1 else None

    def _modifier(self, words: str) -> Entry | None:
        """Its degree may come first, as in "Serious Power Burnout"."""
        degree, _, rest = words.strip().partition(" ")
        return self._called(words, MODIFIERS) or self._called(rest + degree, MODIFIERS)

    def ignored_remark(self, typed: str, entry: Entry) -> str:
        """The words in brackets, if they had no part in the match and say what the entry does not."""
        name, remark = name_and_remark(typed)
        plain = remark and self._called(name, (entry.section,)) == entry == self.named(typed, tuple(Section))
        return remark if plain and remark.casefold() not in (*entry.words, *entry.tags) else ""

    def _called(self, name: str, sections: tuple[Section, ...]) -> Entry | None:
        return next((each for each in self._by_name.get(_bare(name), ()) if each.section in sections), None)

    def hint(self, key: str, sections: tuple[Section, ...]) -> str:
        meant = self.named(key, sections)
        return did_you_mean(meant.key if meant else key, (each.key for each in self.offered(*sections)))

    @cached_property
    def tags(self) -> tuple[str, ...]:
        """Every tag that an attack here carries."""
        return tuple(sorted({tag for entry in self.shown for tag in entry.tags}))

    @cached_property
    def repertoire(self) -> tuple[Ability, ...]:
        """The powers that a mimic can act as."""
        return tuple(
            Ability(name=entry.name, key=entry.key, play=entry.play)
            for entry in self.offered(Section.POWER)
            if entry.kinds and not {Kind.MIMIC, Kind.RESERVE}.intersection(entry.kinds)
        )

    @cached_property
    def _subskills(self) -> dict[str, list[Entry]]:
        subskills: dict[str, list[Entry]] = {}
        for entry in self:
            if entry.of:
                subskills.setdefault(entry.of, []).append(entry)
        return subskills

    @cached_property
    def _shared_last_words(self) -> set[str]:
        names = (each.name.split() for each in self.shown if each.section is Section.POWER)
        return {_bare(words[-1]) for words in names if len(words) > 1}

    @cached_property
    def _by_name(self) -> dict[str, list[Entry]]:
        """A name comes before another entry's alias, and whatever is offered before whatever is retired."""
        names = [(each.name, each) for each in self.shown] + [
            (name, each) for each in self.shown for name in each.aliases
        ]
        found: dict[str, list[Entry]] = {}
        for name, entry in sorted(names, key=lambda pair: pair[1].retired):
            if bare := _bare(name):
                found.setdefault(bare, []).append(entry)
        return found


def name_and_remark(typed: str) -> tuple[str, str]:
    name, _, rest = typed.partition("(")
    return name, rest.partition(")")[0].strip()


def _bare(name: str) -> str:
    return "".join(filter(str.isalnum, name.casefold()))


def require_sound(catalogue: Catalogue) -> None:
    """Raises `Unreadable` for what no entry can see about itself."""
    for entry in catalogue:
        if entry.of and not ((skill := catalogue.get(entry.of)) and skill.section is Section.SKILL):
            hint = catalogue.hint(entry.of, (Section.SKILL,))
            raise Unreadable(f'In {entry.key}: There is no skill "{entry.of}".{hint}')
