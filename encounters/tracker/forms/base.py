"""What every form that changes a fight has in common."""

import re
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any, ClassVar

from django import forms
from django.http import QueryDict

from encounters.tracker.context import InvalidInput, TrackerContext
from encounters.tracker.rolls import typed_totals
from rules.engine.core.refusal import Refused, Unreadable
from rules.engine.fight.command import Command
from rules.engine.fight.state import AnyCombatant

if TYPE_CHECKING:
    from encounters.storage.journal import Journal


class CommandForm(forms.Form):
    do: ClassVar[str]
    gm_only: ClassVar[bool] = True
    # In a dialog: its heading, its button (with none it saves each change), and whether that closes it.
    title = ""
    button = ""
    closes = False

    def __init__(self, scene: TrackerContext, data: QueryDict | None = None, **initial: str) -> None:
        """`initial` also tells apart several forms of one kind in a dialog."""
        self._scene = scene
        self.id = data.get("form", "") if data else "-".join((self.do, *initial.values()))
        self.id = re.sub(r"[^\w-]", "_", self.id)
        super().__init__(data, initial=initial, auto_id=f"{self.id}-%s")
        self.set_up(scene)

    def set_up(self, scene: TrackerContext) -> None:
        """Fit the choices and starting values to the fight."""

    @property
    def edited(self) -> dict[str, Any]:
        """A form that saves each change names the field. The others may be older than what is stored."""
        changed = self.data.get("changed")
        return {name: value for name, value in self.cleaned_data.items() if changed in (None, name)}

    def commands(self, scene: TrackerContext) -> Iterable[Command]:
        raise NotImplementedError

    def carry_out(self, journal: "Journal", scene: TrackerContext) -> None:
        typed = typed_totals(scene.data)
        for command in self.commands(scene):
            journal.play(command, turn=scene.data.get("turn", ""), typed=typed)

    def submit(self, journal: "Journal") -> None:
        if not self.is_valid():
            raise InvalidInput(
                " ".join(str(error) for errors in self.errors.values() for error in errors), form=self
            )
        try:
            self.carry_out(journal, self._scene)
        except Refused as refusal:
            if refusal.field not in self.fields:
                raise
            self.add_error(refusal.field, str(refusal))
            raise InvalidInput(str(refusal), form=self) from None
        except Unreadable as problem:
            raise InvalidInput(str(problem)) from None


class CombatantForm(CommandForm):
    """A form about the combatant `who`."""

    who = forms.CharField(widget=forms.HiddenInput)

    def set_up(self, scene: TrackerContext) -> None:
        combatant = scene.fight.combatants.get((self.data or self.initial).get("who", ""))
        if combatant is None or combatant.removed or not scene.seat.controls(combatant):
            raise Refused("They are not in this fight.")
        self.fit(scene, combatant)

    def fit(self, scene: TrackerContext, combatant: AnyCombatant) -> None:
        """Fit the choices and starting values to them."""


def choose_from(field: forms.Field, choices: Iterable[tuple[Any, str]]) -> None:
    assert isinstance(field, forms.ChoiceField)
    field.choices = list(choices)
