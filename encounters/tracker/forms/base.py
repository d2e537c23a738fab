"""What every form that changes a fight has in common. A form reads a request as moves, and makes none."""

import re
from collections.abc import Iterable
from typing import Any, ClassVar

from django import forms
from django.http import QueryDict

from encounters.storage.moves import Move, PlayCommand
from encounters.tracker.choices import TurnChoices
from encounters.tracker.context import InvalidInput, TrackerContext
from encounters.tracker.rolls import typed_totals
from rules.engine.core.refusal import Refused
from rules.engine.fight.command import Command
from rules.engine.fight.state import AnyCombatant


class CommandForm(forms.Form):
    do: ClassVar[str]
    gm_only: ClassVar[bool] = True
    # In a dialog: its heading, its button (with none it saves each change), and whether that closes it.
    title = ""
    button = ""
    closes = False
    choices: TurnChoices | None = None  # the turn panel's, which any request may bring

    def __init__(self, context: TrackerContext, data: QueryDict | None = None, **initial: str) -> None:
        """`initial` also tells apart several forms of one kind in a dialog."""
        self.id = data.get("form", "") if data else "-".join((self.do, *initial.values()))
        self.id = re.sub(r"[^\w-]", "_", self.id)
        super().__init__(data, initial=initial, auto_id=f"{self.id}-%s")
        self.set_up(context)

    def set_up(self, context: TrackerContext) -> None:
        """Fit the choices and starting values to the fight."""

    @property
    def edited(self) -> dict[str, Any]:
        """The values to store. A form that saves each change names one, as its others may be stale."""
        changed = self.data.get("changed")
        return {name: value for name, value in self.cleaned_data.items() if changed in (None, name)}

    def commands(self, context: TrackerContext) -> Iterable[Command]:
        raise NotImplementedError

    def moves(self, context: TrackerContext) -> list[Move]:
        """What the valid form asks for. Raises Refused or Unreadable."""
        turn, typed = context.data.get("turn", ""), typed_totals(context.data)
        return [PlayCommand(command, turn, typed) for command in self.commands(context)]

    def require_valid(self) -> None:
        if not self.is_valid():
            raise InvalidInput(
                " ".join(str(error) for errors in self.errors.values() for error in errors), form=self
            )

    def placed(self, refusal: Refused) -> Refused:
        """The refusal, shown beside its field if this form has that field."""
        if refusal.field not in self.fields:
            return refusal
        self.add_error(refusal.field, str(refusal))
        return InvalidInput(str(refusal), form=self)


class CombatantForm(CommandForm):
    """A form about the combatant `who`."""

    who = forms.CharField(widget=forms.HiddenInput)

    def set_up(self, context: TrackerContext) -> None:
        combatant = context.fight.combatants.get((self.data or self.initial).get("who", ""))
        if combatant is None or combatant.removed or not context.seat.controls(combatant):
            raise Refused("They are not in this fight.")
        self.fit(context, combatant)

    def fit(self, context: TrackerContext, combatant: AnyCombatant) -> None:
        """Fit the choices and starting values to the combatant."""


def choose_from(field: forms.Field, choices: Iterable[tuple[Any, str]]) -> None:
    assert isinstance(field, forms.ChoiceField)
    field.choices = list(choices)
