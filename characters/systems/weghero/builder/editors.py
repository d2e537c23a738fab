"""The fields of whichever item is open. Only that one is worked out and drawn."""

from collections.abc import Iterator
from dataclasses import dataclass

from characters.editing.controls import Control, Controls
from characters.editing.rows import RowEditor
from characters.systems.weghero.builder.descriptor_fields import DescriptorField, DescriptorFields
from characters.systems.weghero.builder.effect_fields import effect_fields
from characters.systems.weghero.builder.link_fields import LinkFields, Links
from characters.systems.weghero.builder.price_words import choice_label
from rules.engine.weghero.fighter import STATS
from rules.engine.weghero.sheet.catalogue import Catalogue, Entry, PlayChange
from rules.engine.weghero.sheet.frameworks import SLOT_DIVISORS
from rules.engine.weghero.sheet.hero import Framework, Power, SavedManeuver
from rules.engine.weghero.sheet.picks import open_choices
from rules.engine.weghero.sheet.sheet import (
    DisadvantageLine,
    FocusLine,
    FrameworkLine,
    ModifierLine,
    Pick,
    PowerLine,
    Sheet,
    SkillLine,
)
from rules.systems.weghero.rule_links import anchor_for


class ItemEditor(RowEditor, frozen=True, kw_only=True):
    template = "characters/weghero/builder/editor.jinja"

    links: Links | None = None
    descriptors: DescriptorField | None = None


@dataclass(frozen=True, slots=True)
class ItemEditors:
    sheet: Sheet
    catalogue: Catalogue
    control: Controls
    link_fields: LinkFields
    descriptors: DescriptorFields

    def power(self, line: PowerLine, framework: Framework | None) -> ItemEditor:
        power, entry = line.power, line.entry
        if entry is None:
            return ItemEditor(
                id=line.id, name=line.name, fields=(self._name(power.id, power.name, power.key),)
            )
        at, fields = f"item.{power.id}", [self._name(power.id, power.name, entry.name)]
        # Words for what it raises are only for a sheet that has them from before the choice was offered.
        if entry.subject and (power.subject or "raises" not in entry.asks):
            fields.append(self.control("text", f"{at}.subject", entry.subject, power.subject))
        fields += effect_fields(power, entry, self.sheet.hero, self.catalogue, self.control)
        links = self.link_fields(power, entry, self.sheet.hero) if entry.scale == "sheet" else None
        options, adders = self._choices(power.id, entry, line.picks)
        fields += [*options, *self._placing(line, framework), self._notes(power.id, power.notes)]
        return ItemEditor(
            id=line.id,
            name=line.name,
            about=entry.description,
            rule=anchor_for(entry),
            fields=tuple(fields),
            extras=adders,
            extras_matter=not (entry.cost or entry.scale or any(group.default for group in entry.groups)),
            steps=line.steps,
            links=links,
            descriptors=self.descriptors.power(line),
        )

    def framework(self, line: FrameworkLine) -> ItemEditor:
        framework, entry = line.framework, self.catalogue.get(line.framework.kind)
        return ItemEditor(
            id=line.id,
            name=line.name,
            about=entry.description if entry else "",
            rule=anchor_for(entry),
            fields=(
                self._name(line.id, framework.name, line.name),
                *self._focus(framework),
                self._notes(line.id, framework.notes),
            ),
            steps=line.steps,
            removal="Remove, keeping its powers" if framework.slots else "Remove",
        )

    def modifier(self, line: ModifierLine, holder: PowerLine | FrameworkLine) -> ItemEditor:
        at, entry, name = f"item.{line.id}", line.entry, line.modifier.name
        if entry is None:
            fields = [
                self.control("text", f"{at}.name", "Modifier", name),
                self.control("dice", f"{at}.value", "Value", line.value),
            ]
            about = "A plus is an advantage, and a minus a limitation. The GM will see that it is custom."
            return ItemEditor(id=line.id, name=line.label, about=about, fields=tuple(fields), listed=False)
        options, adders = self._choices(line.id, entry, line.picks)
        words = self.control("text", f"{at}.name", entry.subject or "Label, if you want one", name)
        fields = [*self._levels(line.id, entry, line.level), *options]
        if entry.changes is PlayChange.LINKED and isinstance(holder, PowerLine):
            fields[:0] = self._goes_off_with(holder)
        return ItemEditor(
            id=line.id,
            name=entry.name,
            about=entry.description,
            rule=anchor_for(entry),
            fields=(words, *fields) if entry.subject else (*fields, words),
            extras=adders,
            result=line.value,
            listed=False,
            descriptors=self.descriptors.modifier(line),
        )

    def focus(self, line: FocusLine) -> ItemEditor:
        id, entry = line.modifier.id, line.modifier.entry
        options, adders = self._choices(id, entry, line.modifier.picks) if entry else ((), ())
        holders: list[tuple[Power | Framework, str]] = [(one.power, one.name) for one in self.sheet.powers]
        holders += [(one.framework, one.name) for one in self.sheet.frameworks]
        holders += [(one.power, one.name) for one in self.sheet.talents]
        held = [
            self.control("check", f"item.{one.id}.focus", name, "1" if one.focus == id else "", ticked=id)
            for one, name in holders
        ]
        return ItemEditor(
            id=id,
            name=line.name,
            about="One object, entered once. Each power in it takes this limitation, and is lost with it.",
            rule="focus",
            fields=(self.control("text", f"item.{id}.name", "The object", line.name), *options, *adders),
            extras=tuple(held),
            extras_title="Powers in it",
            extras_matter=True,
            result=line.modifier.value,
            removal="Remove, keeping its powers",
        )

    def disadvantage(self, line: DisadvantageLine) -> ItemEditor:
        taken, entry = line.disadvantage, line.entry
        name = self._name(line.id, taken.name, entry.name if entry else "")
        question = (entry and entry.subject) or "Details"
        subject = self.control("text", f"item.{line.id}.subject", question, taken.subject)
        options, adders = self._choices(line.id, entry, line.picks) if entry else ((), ())
        levels = self._levels(line.id, entry, line.level) if entry else ()
        words = (subject, *levels, *options, name) if entry and not entry.custom else (name, subject)
        return ItemEditor(
            id=line.id,
            name=line.name,
            about=entry.description if entry else "",
            rule=anchor_for(entry),
            fields=(*words, self._notes(line.id, taken.notes)),
            extras=adders,
            steps=line.steps,
            descriptors=self.descriptors.disadvantage(line),
        )

    def skill(self, line: SkillLine) -> ItemEditor:
        assert line.named
        at, entry = f"item.{line.key}", self.catalogue[line.named.key]
        fields = [self.control("text", f"{at}.subject", entry.subject, line.named.subject)]
        if not entry.stat:
            stats = [(stat, stat.upper()) for stat in STATS]
            fields.append(self.control("select", f"{at}.stat", "Stat", line.stat, choices=stats))
        return ItemEditor(id=line.key, name=line.name, fields=tuple(fields), listed=False)

    def maneuver(self, saved: SavedManeuver) -> ItemEditor:
        split = [
            self.control("count", f"item.{saved.id}.{field}", label, getattr(saved, field))
            for field, label in (("ocv", "OCV"), ("dcv", "DCV"), ("damage", "Damage"))
        ]
        return ItemEditor(id=saved.id, name=saved.name, fields=(self._name(saved.id, saved.name, ""), *split))

    def _name(self, id: str, name: str, otherwise: str) -> Control:
        return self.control("text", f"item.{id}.name", "Name", name, otherwise)

    def _notes(self, id: str, notes: str) -> Control:
        return self.control("story", f"item.{id}.notes", "Notes", notes)

    def _levels(self, id: str, entry: Entry, level: int) -> Iterator[Control]:
        if entry.scale:
            yield self.control("count", f"item.{id}.levels", "Levels", level, entry.level_name)

    def _choices(
        self, id: str, entry: Entry, picks: tuple[Pick, ...]
    ) -> tuple[tuple[Control, ...], tuple[Control, ...]]:
        """A control for each group of options, and one for each adder."""
        offered = open_choices(entry, picks)
        chosen = {pick.choice.group: pick.choice.key for pick in picks}
        counts = {pick.choice.key: pick.count for pick in picks if not pick.choice.group}
        options = []
        for group in entry.groups:
            if choices := [(one.key, choice_label(entry, one)) for one in offered if one.group == group.key]:
                none = [] if group.default and group.key in chosen else [("", "None")]
                at, value = f"item.{id}.option.{group.key}", chosen.get(group.key, "")
                options.append(self.control("select", at, group.name, value, choices=none + choices))
        adders = [
            self.control(
                "check" if one.most == 1 else "count",
                f"item.{id}.adder.{one.key}",
                choice_label(entry, one),
                counts.get(one.key, "" if one.most == 1 else 0),
            )
            for one in offered
            if not one.group
        ]
        return tuple(options), tuple(adders)

    def _placing(self, line: PowerLine, framework: Framework | None) -> Iterator[Control]:
        power, at, sheet = line.power, f"item.{line.id}", self.sheet
        if framework or line in sheet.powers:
            if sheet.frameworks:
                places = [("", "On its own"), *((one.id, one.name) for one in sheet.frameworks)]
                place = framework.id if framework else ""
                yield self.control("select", f"{at}.framework", "Framework", place, choices=places)
            if framework and framework.kind == "multipower":
                slots = [(kind, f"{kind.capitalize()} (÷ {by})") for kind, by in SLOT_DIVISORS.items()]
                yield self.control("select", f"{at}.slot", "Slot", power.slot, choices=slots)
            if (
                framework
                and line.ability
                and line.ability.reserve
                and any(one.takes for one in framework.slots)
            ):
                hint = "a point of the reserve, while it is on"
                yield self.control("count", f"{at}.takes", "Takes at least", power.takes, hint)
            yield from self._goes_off_with(line)
        yield from self._focus(power, framework)

    def _goes_off_with(self, line: PowerLine) -> Iterator[Control]:
        linked_to = line.power.linked_to
        others = [
            (one.id, one.name)
            for one in self.sheet.power_lines()
            if one is not line and (not one.power.linked_to or one.id == linked_to)
        ]
        if others or linked_to:
            links = [("", "Nothing"), *others]
            yield self.control("select", f"item.{line.id}.linked_to", "Goes off with", linked_to, "", links)

    def _focus(self, holder: Power | Framework, within: Framework | None = None) -> Iterator[Control]:
        if choices := {focus.id: focus.name for focus in self.sheet.hero.foci}:
            shared = choices.pop(within.focus, "") if within else ""
            choices = {"": f"{shared}, with its framework" if shared else "None"} | choices
            at = f"item.{holder.id}.focus"
            yield self.control("select", at, "Focus group", holder.focus, "", choices.items())
