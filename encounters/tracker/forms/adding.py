"""The Add dialog: heroes, numbered copies, the ready-made cast, objects, and a thug in one line."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from django import forms
from django.db.models.fields.json import KT
from msgspec.structs import replace

from characters.faces import Face, emblem_face
from characters.heroes.sizes import require_small_enough
from characters.models import Hero
from characters.systems import plugin_of
from encounters.tracker.context import TrackerContext
from encounters.tracker.extras import extras
from encounters.tracker.forms.base import CommandForm
from encounters.tracker.joining import joins
from rules.engine.core.emblems import for_stranger
from rules.engine.core.refusal import Refused, Unreadable
from rules.engine.fight.command import Command
from rules.engine.fight.limits import MAX_NUMBER
from rules.engine.fight.state import MAX_COMBATANTS, Side

SIDES = [(side.value, side.value.title()) for side in Side]


class Shelved(NamedTuple):
    field: forms.BoundField
    face: Face | None
    suits: str = ""
    emblem: str = ""  # one more word to find it by


def _copies(label: str, note: str = "") -> forms.IntegerField:
    widget = forms.NumberInput({"placeholder": "0"})
    return forms.IntegerField(
        label=label, help_text=note, required=False, min_value=0, max_value=MAX_COMBATANTS, widget=widget
    )


class AddCombatantsForm(CommandForm):
    do = "add"
    closes = True

    line = forms.CharField(label="A thug in one line", required=False, max_length=500)
    side = forms.ChoiceField(choices=[("", "As usual"), *SIDES], required=False)
    initiative = forms.IntegerField(
        required=False, min_value=0, max_value=MAX_NUMBER, widget=forms.NumberInput({"placeholder": "rolled"})
    )
    grouped = forms.BooleanField(label="Copies share one place", required=False, initial=True)
    hidden = forms.BooleanField(label="Hidden from the players", required=False)

    def set_up(self, context: TrackerContext) -> None:
        self.fields["line"].widget.attrs |= {"placeholder": context.game.thug_example, "data-autofocus": True}
        self.fields["line"].help_text = context.game.thug_help
        here = {each.source for each in context.fight.present}
        gone = {each.source for each in context.fight.combatants.values()} - here
        heroes = Hero.objects.in_play().filter(
            campaign=context.encounter.campaign_id, system=context.encounter.system
        )
        self._able = plugin_of(context.encounter.campaign).without_linked_sheets(heroes)
        # Only those who join have their whole documents read.
        listed = self._able.defer("document", "prices").annotate(emblem=KT("document__emblem"))
        self._heroes = {f"hero-{hero.pk}": hero for hero in listed}
        stock = [*context.game.stock(context.encounter.campaign), *extras(context.game, context.fight)]
        self._stock = {f"stock-{each.key}": each for each in stock}
        # One of the cast who was made the campaign's own keeps their side for as long as their name.
        self._sides = {each.name: each.side for each in stock}
        shelves: dict[str, list[Shelved]] = {"The party": [], "Your characters": []}
        for name, hero in self._heroes.items():
            if hero.gms_own:
                self.fields[name] = _copies(hero.name, "in the fight" if hero.reference in here else "")
            elif hero.reference not in here:
                # A new fight is nearly always for the whole party.
                first = not context.fight.clock.round and not here and hero.reference not in gone
                self.fields[name] = forms.BooleanField(label=hero.name, required=False, initial=first)
            else:
                continue
            shelved = Shelved(self[name], self._face_of(hero, hero.emblem or ""))
            shelves["Your characters" if hero.gms_own else "The party"].append(shelved)
        for name, each in self._stock.items():
            self.fields[name] = _copies(each.name, each.note)
            shelves.setdefault(each.shelf, []).append(Shelved(self[name], each.face, each.suits, each.emblem))
        self.shelves = [(title, shelved) for title, shelved in shelves.items() if shelved]
        self.makes_objects = context.game.scene_terms is not None

    def _side_of(self, hero: Hero) -> Side:
        return self._sides.get(hero.name, Side.FOES) if hero.gms_own else Side.HEROES

    def _face_of(self, hero: Hero, emblem: str) -> Face | None:
        """Only the GM's own have one here, since theirs needs no sheet to be priced."""
        if not hero.gms_own:
            return None
        if portrait := hero.portrait_url():
            return Face(portrait, self._side_of(hero), is_portrait=True)
        return emblem_face(for_stranger(hero.name, emblem), self._side_of(hero))

    def commands(self, context: TrackerContext) -> Iterable[Command]:
        given = self.cleaned_data
        choices: dict[str, Any] = {name: given[name] for name in ("grouped", "hidden", "initiative")}
        if given["side"]:
            choices["side"] = Side(given["side"])
        commands: list[Command] = []
        require_small_enough(
            Hero.objects.filter(pk__in=[hero.pk for name, hero in self._heroes.items() if given.get(name)])
        )
        for copies in sorted({int(given.get(name) or 0) for name in self._heroes} - {0}):
            chosen = [hero.pk for name, hero in self._heroes.items() if given.get(name) == copies]
            heroes = list(self._able.filter(pk__in=chosen))
            for hero, join in zip(heroes, joins(context.game, heroes, copies=copies, **choices), strict=True):
                commands.append(replace(join, side=choices.get("side", self._side_of(hero))))
        wanted = [(each, given[name]) for name, each in self._stock.items() if given[name]]
        if given["line"]:
            try:
                wanted.append(
                    context.game.read_thug(given["line"], context.fight.rules, context.encounter.campaign_id)
                )
            except Unreadable as problem:
                raise Refused(str(problem), "line") from None
        commands += [each.join(copies, **choices) for each, copies in wanted]
        if not commands:
            raise Refused("Type a thug, or choose someone from the lists.", "line")
        return commands
