"""The forms for a place, a hazard and a countdown. Each saves only what its user changed."""

import secrets
from collections.abc import Iterable
from typing import Any, ClassVar

from django import forms
from msgspec.structs import asdict, replace

from encounters.scenes import examples
from encounters.scenes.terms import SceneTerms
from encounters.tracker.context import TrackerContext
from encounters.tracker.forms.base import CommandForm, choose_from
from rules.engine.core import emblems
from rules.engine.core.refusal import Refused, Unreadable
from rules.engine.fight.board import editing
from rules.engine.fight.command import Command
from rules.engine.fight.roster import MAX_NAME
from rules.engine.fight.scene import MAX_NOTE, Countdown, Hazard, Place, PlaceState
from rules.engine.fight.space import Outline
from weghero_site.common.merging.forms import MergingForm

GONE = "That has been removed from the scene."
_SIZES = ("east", "south", "width", "depth", "radius")


def terms_of(context: TrackerContext) -> SceneTerms:
    if context.game.scene_terms is None:
        raise Refused("This game has no board.")
    return context.game.scene_terms


def _tick(label: str, help_text: str = "") -> forms.BooleanField:
    return forms.BooleanField(label=label, help_text=help_text, required=False)


def emblem_field() -> forms.ChoiceField:
    return forms.ChoiceField(choices=[("", "Goes by name"), *emblems.CHOICES], required=False)


def _metres(label: str, placeholder: str = "") -> forms.IntegerField:
    """The engine holds each to its limits."""
    widget = forms.NumberInput({"placeholder": placeholder} if placeholder else {})
    return forms.IntegerField(label=label, required=False, widget=widget)


class ScenePartForm(CommandForm, MergingForm):
    """With no `part`, it adds one."""

    noun: ClassVar[str]
    closes = True
    remove: Command | None = None

    part = forms.CharField(required=False, widget=forms.HiddenInput)
    name = forms.CharField(max_length=MAX_NAME, widget=forms.TextInput({"data-autofocus": True}))

    @property
    def part_id(self) -> str:
        return str((self.data or self.initial).get("part", ""))

    def open_on(self, part: Place | Countdown | None) -> None:
        if self.part_id and part is None:
            raise Refused(GONE)
        self.title, self.button = (part.name, "Save") if part else (f"A new {self.noun}", "Add")
        if part is None:
            del self.fields["opened_with"]  # there is nothing stored to merge with


def _new_id() -> str:
    """Not a count, since a gap in that would betray something hidden."""
    return secrets.token_hex(4)


class PlaceForm(ScenePartForm):
    do = "scene-place"
    noun = "place"

    cover = forms.TypedChoiceField(
        choices=[(0, "None"), (1, "Half"), (2, "Heavy")], coerce=int, required=False
    )
    sealed = _tick("Sealed")
    hazard = _tick("Hazard")
    safe = _tick("Safe")
    dark = _tick("Dark")
    slow = _tick("Slow")
    hidden = _tick("Hidden")
    defense = forms.CharField(label="Defense of its walls", required=False, max_length=20)
    bars_teleporting = _tick("Bars teleporting")
    strength = forms.CharField(required=False, max_length=20)
    grows = _metres("Spreads, m a round", "0")
    dormant = _tick("Not begun, or stopped")
    emblem = emblem_field()
    kind = forms.ChoiceField(label="Kind of harm", required=False)
    against = forms.ChoiceField(required=False)
    descriptors = forms.CharField(
        required=False, max_length=200, widget=forms.TextInput({"placeholder": "fire, gas"})
    )
    ticked = forms.MultipleChoiceField(
        label="Lands on, at each round’s end", required=False, widget=forms.CheckboxSelectMultiple
    )
    shape = forms.ChoiceField(
        choices=[("rectangle", "Rectangle"), ("circle", "Circle"), ("", "None: tick whom it lands on")],
        required=False,
    )
    east = _metres("East")
    south = _metres("South")
    width = _metres("Width")
    depth = _metres("Depth")
    radius = _metres("Radius")
    ceiling = _metres("Ceiling", "none")

    def set_up(self, context: TrackerContext) -> None:
        """A new one may be given `drawn`, as the five figures of an outline."""
        self.terms, self.on_board = terms_of(context), context.fight.board is not None
        place = next((each for each in context.fight.scene.places if each.id == self.part_id), None)
        self.open_on(place if place and not place.power else None)
        self.place = place or self._new_place(context)
        self.remove = editing.RemoveFromScene(place=place.id) if place else None
        self.fields["strength"].label = f"Harm ({self.terms.strength_label})"
        self.harms, self._encounter = (
            examples.graded(self.terms, "strength", examples.HARM),
            context.encounter,
        )
        choose_from(self.fields["kind"], self.terms.kinds.items())
        choose_from(self.fields["against"], self.terms.defenses.items())
        choose_from(self.fields["ticked"], [(each.id, each.name) for each in context.fight.present])
        self.stored = self._values_of(self.place, {each.id for each in context.fight.present})
        self.initial = dict(self.initial) | self.stored
        asked = {
            "kind": self.terms.kinds,
            "against": self.terms.defenses,
            "descriptors": self.terms.has_descriptors,
        }
        needs_board = ("cover", "sealed", "hazard", "safe", "dark", "slow", "defense", "bars_teleporting")
        asked |= dict.fromkeys((*needs_board, "grows", "shape", *_SIZES, "ceiling"), self.on_board)
        self.fields = {name: field for name, field in self.fields.items() if asked.get(name, True)}

    @property
    def properties(self) -> list[forms.BoundField]:
        names = ("sealed", "hazard", "safe", "dark", "slow", "hidden")
        return [self[name] for name in names if name in self.fields]

    @property
    def shows_outline(self) -> bool:
        """Its fields are folded, unless nothing was drawn, or they were changed or must be put right."""
        in_hand = {*self.errors, *self.changed_data} if self.is_bound else set()
        return not (self.part_id or self._drawn) or not in_hand.isdisjoint(("shape", *_SIZES))

    @property
    def _drawn(self) -> str:
        """A posted form has its outline in the name of its dialog, "place::OUTLINE"."""
        return str(self.initial.get("drawn") or self.data.get("dialog", "").partition("::")[2])

    def _new_place(self, context: TrackerContext) -> Place:
        board, figures = context.fight.board, self._drawn.split("_")
        drawn = Outline(board.width // 2 - 5, board.depth // 2 - 4, 10, 8) if board else None
        if len(figures) == len(_SIZES) and all(each.isdecimal() and len(each) < 6 for each in figures):
            drawn = Outline(*map(int, figures))
        return Place(_new_id(), "", drawn, hazard=None if board else Hazard(self.terms.grades["mild"]))

    def _values_of(self, place: Place, present: set[str]) -> dict[str, Any]:
        terms, drawn = self.terms, place.drawn or Outline(0, 0)
        hazard = place.hazard or Hazard(terms.grades["mild"])
        return {
            **{name: getattr(place, name) for name in ("name", "cover", "safe", "dark", "slow")},
            **asdict(drawn),
            "shape": ("circle" if drawn.radius else "rectangle") if place.drawn else "",
            "width": drawn.width or 2 * drawn.radius or 10,
            "depth": drawn.depth or 2 * drawn.radius or 8,
            "radius": drawn.radius or min(drawn.width, drawn.depth) // 2 or 4,
            "ceiling": place.ceiling or None,
            "hidden": place.state.hidden,
            "sealed": place.defense is not None,
            "defense": terms.write_strength(terms.grades["wall"] if place.defense is None else place.defense),
            "bars_teleporting": place.bars_teleporting,
            "hazard": place.hazard is not None,
            **examples.hazard_values(hazard, terms),
            "dormant": place.state.dormant,
            "ticked": [who for who in hazard.ticked if who in present],
        }

    def commands(self, context: TrackerContext) -> Iterable[Command]:
        given, state = self.stored | self.cleaned_data, self.place.state
        if not given["hazard"]:
            state = PlaceState(opened=state.opened)
        place = replace(
            self.place,
            **{name: given[name] for name in ("name", "safe", "dark", "slow")},
            cover=given["cover"] or 0,
            drawn=_outline(given),
            ceiling=given["ceiling"] or 0,
            defense=self._strength(given, "defense") if given["sealed"] else None,
            bars_teleporting=given["sealed"] and given["bars_teleporting"],
            hazard=self._hazard(given) if given["hazard"] else None,
            state=replace(
                state,
                hidden=given["hidden"],
                opened=state.opened and given["sealed"],
                dormant=given["hazard"] and given["dormant"],
                stopped=state.stopped and given["dormant"],
            ),
        )
        return [editing.SavePlace(place)] if place != self.place else []

    def _hazard(self, given: dict[str, Any]) -> Hazard:
        return Hazard(
            self._strength(given, "strength"),
            given["against"],
            given["kind"],
            tuple(filter(None, map(str.strip, given["descriptors"].split(",")))),
            given["grows"] or 0,
            tuple(given["ticked"]),
            given["emblem"],
        )

    def _strength(self, given: dict[str, Any], field: str) -> int:
        try:
            return self.terms.read_strength(given[field])
        except Unreadable as problem:
            raise Refused(str(problem), field) from None


def _outline(given: dict[str, Any]) -> Outline | None:
    east, south, width, depth, radius = (given[name] or 0 for name in _SIZES)
    if given["shape"] == "circle":
        if radius < 1:
            raise Refused("Give a radius of at least 1 m.", "radius")
        return Outline(east, south, radius=radius)
    return Outline(east, south, width, depth) if given["shape"] else None


class HazardForm(PlaceForm):
    do = "hazard"
    noun = "hazard"

    def starting_points(self) -> list[examples.Example]:
        return [] if self.part_id else examples.hazards_to_start_from(self._encounter, self.terms)

    def _new_place(self, context: TrackerContext) -> Place:
        board = context.fight.board
        drawn = Outline(board.width // 2, board.depth // 2, radius=4) if board else None
        return Place(_new_id(), "", drawn, hazard=Hazard(self.terms.grades["mild"]))


class CountdownForm(ScenePartForm):
    do = "countdown"
    noun = "countdown"

    segments = forms.IntegerField()
    each_round = _tick("Fills one each round")
    hidden = _tick("Hidden from the players")
    note = forms.CharField(
        label="Shows you this note", required=False, max_length=MAX_NOTE, widget=forms.Textarea({"rows": 2})
    )
    opens = forms.ChoiceField(label="Opens or reveals", required=False)
    starts = forms.ChoiceField(required=False)
    reveals = forms.MultipleChoiceField(
        label="Brings out of hiding", required=False, widget=forms.CheckboxSelectMultiple
    )

    def set_up(self, context: TrackerContext) -> None:
        terms_of(context)
        scene = context.fight.scene
        found = next((each for each in scene.countdowns if each.id == self.part_id), None)
        self.open_on(found)
        self.countdown = countdown = found or Countdown(_new_id(), "", 4, each_round=True)
        self.remove = editing.RemoveFromScene(countdown=found.id) if found else None
        places = [each for each in scene.places if not each.power]
        hidden = [each for each in context.fight.present if each.hidden or each.id in countdown.reveals]
        shut = [
            each
            for each in places
            if each.defense is not None or each.state.hidden or each.id == countdown.opens
        ]
        hazards = [each for each in places if each.hazard or each.id == countdown.starts]
        for name, some in ("opens", shut), ("starts", hazards):
            choose_from(self.fields[name], [("", "Nothing"), *((each.id, each.name) for each in some)])
        choose_from(self.fields["reveals"], [(each.id, each.name) for each in hidden])
        self.initial = (
            dict(self.initial)
            | asdict(countdown)
            | {"reveals": [each.id for each in hidden if each.id in countdown.reveals]}
        )

    @property
    def consequences(self) -> list[forms.BoundField]:
        """Those that have something to choose."""
        fields = (self[name] for name in ("opens", "starts", "reveals"))
        return [each for each in fields if any(key for key, _ in each.field.choices)]  # type: ignore[attr-defined]

    def commands(self, context: TrackerContext) -> Iterable[Command]:
        given = {name: value for name, value in self.cleaned_data.items() if name != "part"}
        given |= {"reveals": tuple(given["reveals"]), "filled": min(self.countdown.filled, given["segments"])}
        countdown = replace(self.countdown, **given)
        return [editing.SaveCountdown(countdown)] if countdown != self.countdown else []


FORMS = (PlaceForm, HazardForm, CountdownForm)
