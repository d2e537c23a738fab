from typing import Any

from django import forms

from rules.engine.fight.state import MAX_COMBATANTS
from rules.engine.forecast.playbook import AnyPlaybook
from rules.engine.forecast.runner import ForecastPlan

MAX_SEED = 999_999_999


class PlanForm(forms.Form):
    """Whatever the address leaves out is the usual plan's."""

    tactics = forms.ChoiceField(required=False)
    lethal = forms.BooleanField(required=False)
    seed = forms.IntegerField(
        min_value=0, max_value=MAX_SEED, required=False, help_text="The same seed gives the same result."
    )

    def __init__(self, playbook: AnyPlaybook, asked: dict[str, Any]) -> None:
        super().__init__(
            {"tactics": ForecastPlan().tactics, "seed": ForecastPlan().seed} | asked, label_suffix=""
        )
        self.fields["lethal"].label = playbook.lethal_label
        self.ways = [(name, way.summary) for name, way in playbook.tactics.items()]
        self.fields["tactics"].choices = self.ways  # type: ignore[attr-defined]

    def plan(self) -> ForecastPlan:
        return ForecastPlan(
            **{name: value for name, value in self.cleaned_data.items() if value not in (None, "")}
        )


class NumberForm(forms.Form):
    thug = forms.CharField()
    count = forms.IntegerField(min_value=0, max_value=MAX_COMBATANTS)
