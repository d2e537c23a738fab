"""The fields of whichever item is open. Only that one is worked out and drawn."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from characters.editing.controls import Control, Controls
from characters.editing.controls import Kind as ControlKind
from characters.editing.rows import RowEditor
from characters.systems.megs.builder.quotes import Quotes
from rules.engine.megs.action import signed
from rules.engine.megs.sheet.block import (
    ATTRIBUTES,
    BARE_VALUES,
    RELIABILITIES,
    STAND_INS,
    Ability,
    AttackKind,
    Feature,
    Gadget,
    Item,
    Modifier,
    SavedAttack,
    SavedDefense,
)
from rules.engine.megs.sheet.difference import LABELS
from rules.engine.megs.sheet.entry import Entry, Section
from rules.engine.megs.sheet.play import CHOSEN, MAX_SHIFTS, Kind
from rules.engine.megs.sheet.prices import LINKING
from rules.engine.megs.sheet.pricing import RELIABILITY_CHANGES
from rules.engine.megs.sheet.purchases import Purchases
from rules.engine.megs.sheet.resolving import subskills_kept, subskills_open, tags_to_choose
from rules.systems.megs.listing import SECTION_RULES
from rules.systems.megs.play_words import anchor_of, play_in_words

_GADGETS = "Its abilities replace its user’s. It fails on a first throw at or under its Reliability Number."


class BlockEditor(RowEditor, frozen=True, kw_only=True):
    template = "characters/megs/builder/editor.jinja"

    usable: bool = False  # a saved attack or defense can be made from it
    matchable: bool = False  # it can be told which entry it works as
    attributes: tuple[tuple[Control, ...], ...] = ()  # a gadget's, each with its checkboxes


@dataclass(frozen=True, slots=True)
class BlockEditors:
    purchases: Purchases
    control: Controls

    def of(self, item: Item) -> BlockEditor:
        sheet, quotes = self.purchases.sheet, Quotes(self.purchases)
        entry, play = sheet.entries.get(item.id), getattr(item, "play", None)
        price = (self.purchases.grown if self.purchases.start else sheet.prices).get(item.id)
        about, rule = "", ""
        if isinstance(item, Gadget):
            about, rule = _GADGETS, "megs-gadgets"
        elif entry and isinstance(item, Modifier):
            about, rule = entry.description, SECTION_RULES[entry.section]
        elif entry and play:
            about = " ".join(each.words for each in play_in_words(play)) or "It has no part in a fight."
            rule = anchor_of(play.kinds[0]) if play.kinds else SECTION_RULES[entry.section]
        title, extras = self._extras(item, entry) if isinstance(item, Ability) and entry else ("", [])
        fields = tuple(self._fields(item, entry))
        return BlockEditor(
            id=item.id,
            name=item.name,
            about=about,
            rule=rule,
            fields=fields
            if isinstance(item, SavedAttack | SavedDefense)
            else tuple(map(quotes.priced, fields)),
            extras=tuple(map(quotes.priced, extras)),
            extras_title=title,
            extras_matter=True,
            steps=price.steps if price else (),
            listed=not isinstance(item, Modifier),
            removal=quotes.removal(item.id),
            duplication=quotes.duplication(item.id),
            usable=isinstance(item, Ability),
            matchable=isinstance(item, Ability) and not sheet.is_bought and entry is not None,
            attributes=tuple(
                tuple(map(quotes.priced, self._attribute(item, key)))
                for key in ATTRIBUTES
                if isinstance(item, Gadget)
            ),
        )

    def _field(self, item: Item, kind: ControlKind, name: str, label: str = "", **more: Any) -> Control:
        value = getattr(item, name)
        shown = (value or "") if kind == "check" else value
        return self.control(kind, f"{item.id}.{name}", label or LABELS[name], shown, **more)

    def _fields(self, item: Item, entry: Entry | None) -> Iterator[Control]:
        yield self._field(item, "text", "name")
        if hasattr(item, "notes"):
            yield self._field(item, "text", "notes")
        if isinstance(item, Ability):
            yield from self._ability(item, entry)
        elif isinstance(item, Feature):
            yield from self._feature(item, entry) if entry else ()
        elif isinstance(item, Modifier):
            yield from self._modifier(item, entry)
        elif isinstance(item, Gadget):
            yield from self._gadget(item)
        else:
            yield from self._saved(item)

    def _change(self, factor: int, label: str = "Factor Cost") -> str:
        return f" · {label} {signed(factor, plus=True)}" * bool(factor and self.purchases.sheet.is_bought)

    def _ability(self, ability: Ability, entry: Entry | None) -> Iterator[Control]:
        if entry and entry.link:
            yield self._field(
                ability, "check", "linked", f"Linked to {entry.link.upper()}{self._change(LINKING)}"
            )
        elif ability.linked:
            yield self._field(ability, "check", "linked", "Linked")
        if ability.factor_change:
            yield self._field(ability, "signed", "factor_change", "Other Bonuses and Limitations")

    def _extras(self, ability: Ability, entry: Entry) -> tuple[str, list[Control]]:
        block, catalogue = self.purchases.sheet.block, self.purchases.catalogue

        def ticks(field: str, names: dict[str, str], ticked: Any) -> list[Control]:
            return [
                self.control("check", f"{ability.id}.{field}.{key}", name, "1" * (key in ticked))
                for key, name in names.items()
            ]

        if Kind.RESERVE in entry.kinds:
            powers = {each.id: each.name for each in block.powers if each.id != ability.id}
            names = {str(key): key.upper() for key in ATTRIBUTES} | powers
            return "Adds to (with none ticked, anything)", ticks("adds_to", names, ability.adds_to)
        every = {each.key: each.name for each in subskills_open(ability, catalogue)}
        kept = {each.key for each in subskills_kept(ability, catalogue)}
        return "Subskills" + " (each one dropped is Factor Cost −1)" * block.is_bought, ticks(
            "subskills", every, kept
        )

    def _feature(self, feature: Feature, entry: Entry) -> Iterator[Control]:
        if entry.variable and self.purchases.sheet.is_bought:
            yield self._field(feature, "count", "price", "Hero Points, as agreed with the GM")
        if entry.only == CHOSEN:
            known = (*tags_to_choose(self.purchases.catalogue), feature.only)
            tags = [(tag, tag.capitalize()) for tag in dict.fromkeys(known) if tag]
            yield self._field(
                feature, "select", "only", "Type of attack", choices=[("", "Choose one"), *tags]
            )
            shifts = feature.shifts or entry.shifts
            choices = [(str(each), signed(each)) for each in range(-1, -MAX_SHIFTS - 1, -1)]
            yield self.control(
                "select", f"{feature.id}.shifts", "Column Shifts to OV and RV", shifts, choices=choices
            )

    def _modifier(self, modifier: Modifier, entry: Entry | None) -> Iterator[Control]:
        if entry is None:
            yield self._field(modifier, "signed", "factor_change")
        elif entry.variable:
            label = f"{'Adds to' if entry.section is Section.BONUS else 'Takes off'} the Factor Cost"
            yield self._field(modifier, "count", "factor_change", label)

    def _gadget(self, gadget: Gadget) -> Iterator[Control]:
        choices = [
            (str(each), f"{each}{self._change(RELIABILITY_CHANGES[each], 'FC')}") for each in RELIABILITIES
        ]
        yield self._field(gadget, "select", "reliability", "Reliability Number", choices=choices)
        yield self._field(gadget, "count", "shots", "Shots (0 for no limit)")
        for value in BARE_VALUES:
            yield self._field(
                gadget, "count", value, f"Its {LABELS[value] if value == 'range' else value.upper()}"
            )
        yield self._field(gadget, "check", "can_be_taken", "It can be taken away")

    def _attribute(self, gadget: Any, key: str) -> Iterator[Control]:
        aps = gadget.stat(key)
        yield self.control("count", f"{gadget.id}.{key}", f"Its {key.upper()}", aps)
        if aps:
            ticked = "1" * (key in gadget.substitutes)
            yield self.control(
                "check", f"{gadget.id}.substitutes.{key}", f"Stands in for {key.upper()}", ticked
            )
        if key == "body":
            yield self._field(gadget, "check", "hardened", "Hardened (no effect in a fight)")

    def _saved(self, saved: Any) -> Iterator[Control]:
        acting, effect, resisting = (key.upper() for key in saved.kind.attributes)
        blank = {"av": acting, "ov": acting, "ev": effect, "rv": resisting}
        traits = [(key, f"{name} {aps}") for key, (name, aps) in self.purchases.sheet.block.traits().items()]
        yield self._field(saved, "select", "kind", choices=[(kind, kind.title()) for kind in AttackKind])
        for name in filter(saved.__struct_fields__.__contains__, STAND_INS):
            usual = f"{blank[name]}, as usual" if name in blank else "Nothing"
            yield self._field(saved, "select", name, choices=[("", usual), *traits])
        if isinstance(saved, SavedAttack):
            yield self._field(saved, "check", "killing", "Always killing combat")
