"""The forms that play a fight: buttons, the turn, waiting dice, undo and striking out."""

from collections.abc import Iterable

import msgspec
from django import forms
from msgspec.structs import replace

from encounters.storage.journal import Journal, require_turn
from encounters.tracker.choices import TurnChoices
from encounters.tracker.context import InvalidInput, TrackerContext
from encounters.tracker.forms.base import CommandForm
from encounters.tracker.rolls import PREFIX, typed_totals
from rules.engine.core.refusal import Refused
from rules.engine.fight.command import Action, Command
from rules.engine.fight.state import MAX_COMBATANTS
from rules.engine.fight.turns import Skip, Start, Wait


class ButtonForm(CommandForm):
    """A button that carries its whole command."""

    do = "press"
    gm_only = False

    press = forms.CharField(max_length=10_000)

    def commands(self, scene: TrackerContext) -> Iterable[Command]:
        try:
            return [msgspec.json.decode(self.cleaned_data["press"], type=scene.game.buttons)]
        except msgspec.DecodeError:
            raise InvalidInput("That button is out of date. Reload the page.") from None


class TurnForm(CommandForm):
    """The turn panel's big button, and Skip and Wait beside it."""

    do = "act"
    gm_only = False

    instead = forms.ChoiceField(choices=[("skip", "Skip"), ("wait", "Wait")], required=False)
    together = forms.BooleanField(required=False)

    def commands(self, scene: TrackerContext) -> Iterable[Command]:
        require_turn(scene.encounter, scene.visitor, scene.data.get("turn"))
        clock, instead = scene.fight.clock, self.cleaned_data["instead"]
        if not clock.round:
            return [Start()]
        if not clock.actor:
            raise Refused("Nobody is left to act.")
        command: Command = Wait(who=clock.actor) if instead == "wait" else Skip(who=clock.actor)
        scene.seat.check(scene.fight, command)
        if not instead:
            command = TurnChoices(scene).command(as_sent=True)
        if self.cleaned_data["together"] and isinstance(command, Action):
            command = replace(command, together=True)
        return [command]


class ResumeForm(CommandForm):
    do = "resume"
    gm_only = False

    def carry_out(self, journal: Journal, scene: TrackerContext) -> None:
        typed = typed_totals(scene.data)
        try:
            journal.resume(turn=scene.data.get("turn", ""), typed=typed)
        except Refused as refusal:
            if refusal.field in typed:  # a decision out of its range
                raise InvalidInput(str(refusal), PREFIX + refusal.field) from None
            raise


class UndoForm(CommandForm):
    do = "undo"
    gm_only = False

    def carry_out(self, journal: Journal, scene: TrackerContext) -> None:
        journal.undo()


class RedoForm(CommandForm):
    do = "redo"

    def carry_out(self, journal: Journal, scene: TrackerContext) -> None:
        journal.redo()


class StrikeOutForm(CommandForm):
    do = "strike"

    entry = forms.IntegerField(min_value=1, max_value=2**31 - 1)
    part = forms.IntegerField(required=False, min_value=0, max_value=MAX_COMBATANTS)

    def carry_out(self, journal: Journal, scene: TrackerContext) -> None:
        # After an undo in another tab, the same number may be another entry.
        require_turn(scene.encounter, scene.visitor, scene.data.get("turn"))
        journal.strike(self.cleaned_data["entry"], self.cleaned_data["part"])


FORMS = (ButtonForm, TurnForm, ResumeForm, UndoForm, RedoForm, StrikeOutForm)
