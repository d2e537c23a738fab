"""The GM's say over the whole fight: how the table plays, and by which options."""

from collections.abc import Iterable

from django import forms
from msgspec.structs import replace

from encounters.tracker.context import TrackerContext
from encounters.tracker.forms.base import CommandForm
from rules.engine.fight import rulings
from rules.engine.fight.command import Command


class TableSettingsForm(CommandForm):
    do = "table"
    title = "At this table"

    players_act = forms.BooleanField(
        label="Players take their own turns", help_text="From their phones. You still can.", required=False
    )
    open_numbers = forms.BooleanField(
        label="Open numbers",
        help_text="Players see the dice and numbers of every foe in sight.",
        required=False,
    )
    always_ask = forms.BooleanField(
        label="Pause for every roll that nobody calls for",
        help_text="Such as breaking free or clinging to life, so that real dice can be typed in.",
        required=False,
    )

    def set_up(self, context: TrackerContext) -> None:
        self.initial.update({name: getattr(context.fight.table, name) for name in self.fields})

    def commands(self, context: TrackerContext) -> Iterable[Command]:
        return [rulings.SetTable(replace(context.fight.table, **self.edited))]


class TakeUpOptionsForm(CommandForm):
    do = "options"

    def commands(self, context: TrackerContext) -> Iterable[Command]:
        return [rulings.SetRules(rules=context.game.rules_of(context.encounter.campaign))]


FORMS = (TableSettingsForm, TakeUpOptionsForm)
