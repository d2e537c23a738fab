"""The control for an item's descriptors, on the items where a fight reads them."""

import re
from collections.abc import Callable, Container, Iterator
from dataclasses import dataclass

from msgspec import Raw, Struct, json

from characters.editing.controls import Control, Controls
from characters.models import Hero
from rules.engine.weghero.combat.powers import is_hand_weapon
from rules.engine.weghero.descriptors import DESCRIPTORS, suggested_by, tidied
from rules.engine.weghero.effects.absorption import Absorption
from rules.engine.weghero.effects.kind import KINDS
from rules.engine.weghero.sheet.catalogue import PlayChange, Section
from rules.engine.weghero.sheet.effects import is_attack
from rules.engine.weghero.sheet.hero import Disadvantage, Modifier, Power
from rules.engine.weghero.sheet.sheet import DisadvantageLine, ModifierLine, PowerLine
from weghero_site.accounts.models import User

MOST_CAMPAIGN_WORDS = 30
_LISTED = re.compile(rb'"descriptors": ?(\[(?:"(?:[^"\\]|\\.)*",? ?)*\])')

# A label, and what choosing some does.
_ATTACK = "What it is", "Vulnerabilities, Absorption and some defenses answer to these words."
_ABSORBED = "What it absorbs", "With none, it absorbs all energy or all physical damage, as chosen above."
_STANDING = "What it is", "While it is on, it stops an NND that names one of these words."
_WEAKNESS = "Attacks that set it off", "With none, the GM is asked. With some, it applies by itself."
_MODIFIERS = {
    PlayChange.NND: ("Stopped by a power of", "With none, the GM says who has the defense."),
    PlayChange.ONLY_AGAINST: ("Works only against", "With none, the GM says when it works."),
}


class DescriptorField(Struct, frozen=True):
    control: Control
    about: str
    chosen: tuple[str, ...]
    suggested: tuple[str, ...]
    usual: tuple[str, ...]
    own_id: str
    own: tuple[str, ...] | None  # the campaign's own words, or none if the page has them already

    @property
    def controls(self) -> tuple[Control]:
        return (self.control,)


@dataclass(frozen=True, slots=True)
class DescriptorFields:
    control: Controls
    shown: Container[str]
    own_words: Callable[[], tuple[str, ...]]

    def power(self, line: PowerLine) -> DescriptorField | None:
        ability, power = line.ability, line.power
        words = f"{power.name} {power.subject} {power.notes}"
        if ability and ability.kind == Absorption.key:
            return self._field(power, _ABSORBED, words)
        if ability and (any(map(is_attack, ability.effects)) or is_hand_weapon(ability)):
            return self._field(power, _ATTACK, words)
        is_power = line.entry and line.entry.section is Section.POWER
        if power.descriptors or (is_power and ability and KINDS[ability.kind].is_switched(ability)):
            return self._field(power, _STANDING, words)
        return None

    def modifier(self, line: ModifierLine) -> DescriptorField | None:
        wording = _MODIFIERS.get(line.entry.changes) if line.entry else None
        return self._field(line.modifier, wording, line.modifier.name) if wording else None

    def disadvantage(self, line: DisadvantageLine) -> DescriptorField | None:
        taken = line.disadvantage
        if taken.descriptors or line.answers_to_descriptors:
            return self._field(taken, _WEAKNESS, f"{taken.name} {taken.subject}")
        return None

    def _field(
        self, item: Power | Modifier | Disadvantage, wording: tuple[str, str], words: str
    ) -> DescriptorField:
        """The campaign's words are read as the item opens, and not again for each edit of it."""
        label, about = wording
        chosen, own_id = tidied(item.descriptors), f"own-words-{item.id}"
        at, hint = f"item.{item.id}.descriptors", "Up to three words, with commas"
        return DescriptorField(
            self.control("text", at, f"{label} (descriptors)", ", ".join(chosen), hint),
            about,
            chosen,
            suggested_by(words),
            tuple(DESCRIPTORS),
            own_id,
            None if own_id in self.shown else self.own_words(),
        )


def own_words(hero: Hero, user: User) -> tuple[str, ...]:
    """Those beyond the usual, from the sheets of this hero's campaign that the user may see."""
    documents = [hero.document_json]
    if hero.campaign_id:
        others = Hero.objects.visible_to(user).filter(campaign_id=hero.campaign_id, binned=False)
        documents += others.filter(document__icontains='"descriptors"').values_list("document", flat=True)
    found = set(tidied(word for each in documents for word in _words_in(each))) - DESCRIPTORS.keys()
    return tuple(sorted(found)[:MOST_CAMPAIGN_WORDS])


def _words_in(document: Raw) -> Iterator[str]:
    """A search of its text is a hundred times quicker than a walk through its items."""
    for listed in set(_LISTED.findall(memoryview(document))):
        yield from json.decode(listed)
