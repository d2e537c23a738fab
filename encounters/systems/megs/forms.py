"""The tracker's forms that only MEGS has."""

from collections.abc import Iterable

from django import forms

from encounters.tracker.context import TrackerContext
from encounters.tracker.forms.base import CombatantForm, choose_from
from encounters.tracker.rolls import PREFIX
from rules.engine.fight.command import Command
from rules.engine.fight.limits import MAX_NUMBER
from rules.engine.megs.action import MAX_APS
from rules.engine.megs.combat import actions
from rules.engine.megs.combat.condition import POOLS, MegsCombatant, block_of
from rules.engine.megs.combat.menu import trait_choices
from rules.engine.megs.combat.rolling import OPPOSING_ROLL, ROLL
from rules.engine.megs.methods import Method


class DiceActionForm(CombatantForm):
    button = "Roll"
    closes = True

    def fit(self, context: TrackerContext, combatant: MegsCombatant) -> None:
        rolls = {ROLL: "Total, from real dice"}
        if context.fight.rules.method is Method.UNDERGROUND:
            rolls[OPPOSING_ROLL] = "Opposing total"
        for name, label in rolls.items():
            self.fields[PREFIX + name] = forms.IntegerField(
                label=label, required=False, min_value=0, max_value=MAX_NUMBER
            )


class RestForm(DiceActionForm):
    do = "rest"
    title = "A recovery check after resting"

    pool = forms.ChoiceField(label="Current condition")

    def fit(self, context: TrackerContext, combatant: MegsCombatant) -> None:
        super().fit(context, combatant)
        choose_from(
            self.fields["pool"], [(pool, pool.upper()) for pool in POOLS if pool in combatant.condition.lost]
        )

    def commands(self, context: TrackerContext) -> Iterable[Command]:
        return [actions.Recover(who=self.cleaned_data["who"], pool=self.cleaned_data["pool"])]


class FreeCheckForm(DiceActionForm):
    do = "check"
    title = "A roll that takes no action"

    av = forms.ChoiceField(label="AV")
    ev = forms.ChoiceField(label="EV", required=False)
    ov = forms.IntegerField(label="OV", min_value=0, max_value=MAX_APS, initial=0)
    rv = forms.IntegerField(label="RV", min_value=0, max_value=MAX_APS, initial=0)

    def fit(self, context: TrackerContext, combatant: MegsCombatant) -> None:
        super().fit(context, combatant)
        traits = trait_choices(block_of(context.fight, combatant))
        choose_from(self.fields["av"], traits)
        choose_from(self.fields["ev"], [("", "The same"), *traits])

    def commands(self, context: TrackerContext) -> Iterable[Command]:
        given = self.cleaned_data
        return [
            actions.FreeCheck(
                actions.Check(**{name: given[name] for name in ("who", "av", "ev", "ov", "rv")})
            )
        ]
