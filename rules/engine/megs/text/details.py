"""What a stat block says in square brackets after an item, as in "Flight 7 [linked; with Fatiguing]".

A reader gives the item's fields as a file has them, or None if it does not understand every detail.
Other people's write-ups put remarks in square brackets too, and those must be kept as notes.
"""

import re
from collections.abc import Iterator, Mapping
from functools import cache
from typing import Any

from rules.engine.core.stat_blocks.lines import MASKS, Quotes, folded, split
from rules.engine.core.stat_blocks.wording import quoted, spoken
from rules.engine.megs.action import MAX_APS
from rules.engine.megs.real_units import Measure, ability_in_real_units, in_real_units
from rules.engine.megs.sheet.appraise import Sheet
from rules.engine.megs.sheet.block import (
    ATTRIBUTES,
    BARE_VALUES,
    Ability,
    Feature,
    Gadget,
    Listed,
    Modifier,
)
from rules.engine.megs.sheet.catalogue import Catalogue
from rules.engine.megs.sheet.entry import ABILITIES, FEATURES, MODIFIERS, Section
from rules.engine.megs.sheet.resolving import entry_of, sections_of

Fields = dict[str, Any]

_UNLISTED = "not in the catalogue"
_QUOTED = f"([{MASKS}])"
_MODIFIER = re.compile(rf"with (.+?)(?: ([-+]\d{{1,4}}))?(?: as {_QUOTED})?(?: note {_QUOTED})?", re.I)
_GADGET_VALUE = re.compile(rf"({'|'.join((*ATTRIBUTES, *BARE_VALUES))}) (\d{{1,4}})( for its user)?")
_FIGURES = {
    "factor_change": "Factor Cost {:+}",
    "price": "price {}",
    "shifts": "shifts {:+}",
    "shots": "shots {}",
    "reliability": "Reliability {}",
}


# Writing


def written(item: Listed | Gadget, sheet: Sheet, catalogue: Catalogue, labels: Mapping[str, str]) -> str:
    """`labels` names what an ability can add to, by id."""
    details = [f"as {quoted(item.key)}"] if isinstance(item, Listed) and _renamed(item, catalogue) else []
    if isinstance(item, Ability):
        details += _ability_details(item, sheet, catalogue, labels)
    elif isinstance(item, Gadget):
        details += _gadget_details(item)
    elif isinstance(item, Feature):
        details += [f"against {quoted(item.only)}"] * bool(item.only) + [_UNLISTED] * (not item.key)
    usual = type(item)(name="")
    details += [
        words.format(getattr(item, field))
        for field, words in _FIGURES.items()
        if getattr(item, field, None) != getattr(usual, field, None)
    ]
    if sheet.is_bought and item in (*sheet.block.abilities, *sheet.block.features, *sheet.block.gadgets):
        details.append(f"costs {sheet.cost_of(item.id)} HP")
    return f" [{'; '.join(details)}]" if details else ""


def gadget_in_words(gadget: Gadget) -> str:
    figures = [f"R#{gadget.reliability}"] * bool(gadget.reliability) + [f"Ammo {gadget.shots}"] * bool(
        gadget.shots
    )
    return f"{gadget.name} [{', '.join([*_gadget_details(gadget), *figures])}]"


def _renamed(item: Listed, catalogue: Catalogue) -> bool:
    found = catalogue.named(item.name, sections_of(item))
    return bool(item.key) and not (found and found.key == item.key)


def _ability_details(
    ability: Ability, sheet: Sheet, catalogue: Catalogue, labels: Mapping[str, str]
) -> Iterator[str]:
    if measured := ability_in_real_units(sheet.block, ability, ability.aps):
        yield measured
    if ability.linked:
        yield "linked"
    yield from (f"subskill {spoken(catalogue[key].name)}" for key in ability.subskills if key in catalogue)
    yield from (_modifier(each, catalogue) for each in ability.modifiers)
    yield from (f"adds to {spoken(labels[id])}" for id in ability.adds_to if id in labels)


def _modifier(modifier: Modifier, catalogue: Catalogue) -> str:
    words = f"with {spoken(modifier.name)}"
    if modifier.factor_change or not entry_of(modifier, catalogue):
        words += f" {modifier.factor_change:+}"
    if _renamed(modifier, catalogue):
        words += f" as {quoted(modifier.key)}"
    return f"{words} note {quoted(modifier.notes)}" if modifier.notes else words


def _gadget_details(gadget: Gadget) -> Iterator[str]:
    for key in ATTRIBUTES:
        if key in gadget.stats or key in gadget.substitutes:
            yield f"{key.upper()} {gadget.stat(key)}{' for its user' * (key in gadget.substitutes)}"
    yield from (f"{key.upper()} {aps}" for key in BARE_VALUES if (aps := getattr(gadget, key)))
    yield from ["hardened"] * gadget.hardened + ["cannot be taken away"] * (not gadget.can_be_taken)


# Reading


def parted(entry: str) -> tuple[str, list[str]]:
    """The words before the closing square brackets, and each detail inside them."""
    head, bracket, inside = entry.rpartition("[")
    return (head.strip(), split(inside[:-1], ";")) if bracket and inside.endswith("]") else (entry, [])


class DetailReader:
    def __init__(self, catalogue: Catalogue, quotes: Quotes) -> None:
        self.catalogue, self.quotes = catalogue.shown, quotes

    def ability(self, name: str, details: list[str]) -> Fields | None:
        """Its `adds_to` has labels, since what they name may come later in the text."""
        fields, details = self._common(details, ABILITIES, "factor_change")
        entry = entry_of(Ability(name=name, key=fields.get("key", "")), self.catalogue)
        subskills = self.catalogue.subskills_of(entry.key) if entry else []
        keys = {folded(each.name): each.key for each in subskills}
        for detail in details:
            if detail.lower() == "linked":
                fields["linked"] = True
            elif key := keys.get(folded(self._after("subskill", detail))):
                fields.setdefault("subskills", []).append(key)
            elif label := self._after("adds to", detail):
                fields.setdefault("adds_to", []).append(label)
            elif modifier := self._modifier(detail):
                fields.setdefault("modifiers", []).append(modifier)
            else:
                return None
        return fields

    def feature(self, name: str, details: list[str]) -> Fields | None:
        fields, rest = self._common(details, FEATURES, "price", "shifts")
        for detail in rest:
            if tag := self._after("against", detail):
                fields["only"] = tag
            elif detail != _UNLISTED:
                return None
        fields.setdefault("key", self.key_named(name, FEATURES))
        return fields if details or fields["key"] else None

    def gadget(self, details: list[str]) -> Fields | None:
        fields, details = self._common(details, (), "shots", "reliability")
        for detail in map(str.lower, details):
            if value := _GADGET_VALUE.fullmatch(detail):
                key, aps, substitutes = value.groups()
                (fields if key in BARE_VALUES else fields.setdefault("stats", {}))[key] = int(aps)
                if substitutes and key in ATTRIBUTES:
                    fields.setdefault("substitutes", []).append(key)
            elif detail == "hardened":
                fields["hardened"] = True
            elif detail == "cannot be taken away":
                fields["can_be_taken"] = False
            else:
                return None
        return fields

    def _common(
        self, details: list[str], sections: tuple[Section, ...], *figures: str
    ) -> tuple[Fields, list[str]]:
        """The key and these figures, and the details left. Costs and real units are worked out afresh."""
        fields: Fields = {}
        rest = []
        names = {_FIGURES[field].rpartition(" ")[0].lower(): field for field in figures}
        for detail in details:
            words, _, figure = detail.lower().rpartition(" ")
            if words in names and re.fullmatch(r"[-+]?\d{1,5}", figure):
                fields[names[words]] = int(figure)
            elif key := self._key(self._after("as", detail), sections):
                fields["key"] = key
            elif not (re.fullmatch(r"costs -?\d+ HP", detail) or detail in _real_units()):
                rest.append(detail)
        return fields, rest

    def _modifier(self, detail: str) -> Fields | None:
        if not (match := _MODIFIER.fullmatch(detail)):
            return None
        name, change, key, notes = (self.quotes.own(each or "") for each in match.groups())
        key = self._key(key, MODIFIERS) or self.key_named(name, MODIFIERS)
        if not (change or key):
            return None
        return {"name": name, "key": key, "factor_change": int(change or 0), "notes": notes}

    def key_named(self, name: str, sections: tuple[Section, ...]) -> str:
        entry = self.catalogue.named(name, sections)
        return entry.key if entry else ""

    def _key(self, key: str, sections: tuple[Section, ...]) -> str:
        entry = self.catalogue.get(key)
        return key if entry and entry.section in sections else ""

    def _after(self, words: str, detail: str) -> str:
        return self.quotes.own(detail[len(words) :]) if detail.lower().startswith(f"{words} ") else ""


@cache
def _real_units() -> frozenset[str]:
    return frozenset(in_real_units(aps, measure) for measure in Measure for aps in range(MAX_APS + 1))
